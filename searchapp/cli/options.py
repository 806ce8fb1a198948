"""Options that several commands share."""

from pathlib import Path

import click


def _default_index() -> Path:
    from platformdirs import user_data_path

    return user_data_path("askwho") / "index"


index_option = click.option(
    "--index",
    "index_path",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="ASKWHO_INDEX",
    default=_default_index,
    help="The index folder. Default: $ASKWHO_INDEX, or askwho/index in your data folder.",
)
