"""askwho watch"""

from pathlib import Path

import click

from extractor.errors import AskwhoError
from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable
from searchapp.corrections.watching import is_watched, set_watched, watched_names
from searchapp.index.folder import IndexFolder


@click.command("watch", short_help="Put a name first in the news of each build, and in review.")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--stop", is_flag=True, help="Stop watching these names.")
@index_option
def command(names: tuple[str, ...], stop: bool, index_path: Path) -> None:
    """Watch names, and list all that are watched. A name need not be in the index yet.

    Facts about them come first in `askwho status` and on the Review page.

    \b
    Examples:
      askwho watch "Pellam Shipping" "Una Vell"
      askwho watch --stop "Una Vell"
    """
    IndexFolder(index_path).require()
    for name in (each for each in names if stop and not is_watched(index_path, each)):
        raise AskwhoError(f'"{name}" is not watched. `askwho watch` lists the names that are.')
    for name in names:
        set_watched(index_path, name, watched=not stop)
    watched = watched_names(index_path)
    click.echo(printable(f"Watched: {'; '.join(watched)}" if watched else "No name is watched."))
