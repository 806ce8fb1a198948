"""Options that several commands share."""

from pathlib import Path

import click

# These build the facts themselves, or must work where the facts cannot be built.
_NEED_NO_FACTS = (
    *(("index",), ("remove",), ("status",), ("watch",)),
    *(("correct", "export"), ("correct", "undo")),
)


def _default_index() -> Path:
    from platformdirs import user_data_path

    return user_data_path("askwho") / "index"


def _subcommand(context: click.Context) -> tuple[str | None, ...]:
    return (*_subcommand(context.parent), context.info_name) if context.parent else ()


def _with_facts_ready(context: click.Context, _: click.Parameter, index_path: Path) -> Path:
    if context.resilient_parsing or _subcommand(context) in _NEED_NO_FACTS:
        return index_path
    from searchapp.index.folder import IndexFolder
    from searchapp.index.seal import live_fault

    # Asked first, as the progress bar is slow to import.
    if live_fault(IndexFolder(index_path)):
        from searchapp.cli.build_report import progress_bar
        from searchapp.index.upgrade import make_ready

        with progress_bar() as reporter:
            make_ready(index_path, reporter)
    return index_path


index_option = click.option(
    "--index",
    "index_path",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="ASKWHO_INDEX",
    default=_default_index,
    callback=_with_facts_ready,
    help="The index folder. Default: $ASKWHO_INDEX, or askwho/index in your data folder.",
)
