"""askwho search"""

import json
from pathlib import Path

import click

from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable
from searchapp.index.archive import Archive
from searchapp.index.search import Hit, search

_DATE = "YYYY[-MM[-DD]]"


# So that a word with a minus before it is part of the search, and no unknown option.
@click.command(
    "search", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", nargs=-1, required=True)
@index_option
@click.option("--since", metavar=_DATE, help="Only documents from this date on.")
@click.option("--until", metavar=_DATE, help="Only documents up to this date.")
@click.option(
    "--page", type=click.IntRange(min=1), default=1, metavar="N", help="Which 25 to show."
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
def command(
    words: tuple[str, ...],
    index_path: Path,
    since: str | None,
    until: str | None,
    page: int,
    as_json: bool,
) -> None:
    """Find the documents that have some words.

    Put a phrase in double quotes, OR between alternatives, and a minus before a word to leave out.

    \b
    Example:
      askwho search '"joint venture" OR partnership -robots' --since 2019
    """
    if unknown := [word for word in words if word.startswith("--")]:
        raise click.NoSuchOption(unknown[0])
    archive = Archive(index_path).pinned()
    results = search(archive.store, " ".join(words), since=since, until=until, page=page)
    if as_json:
        click.echo(json.dumps(results.as_json(), indent=2))
        return
    for hit in results.hits:
        parts = (hit.id, hit.date or "undated", hit.title, "my notes" * hit.is_notes)
        source = ", ".join(filter(None, parts))
        click.echo(f"{click.style(printable(source), dim=True)}\n  {_marked(hit)}\n")
    more = f"; page {results.page} of {results.pages}. Use --page N" if results.pages > 1 else ""
    click.echo(f"{results.total:,} document{'s' * (results.total != 1)}{more}.")


def _marked(hit: Hit) -> str:
    text, done = "", 0
    for start, end in hit.marks:
        sought = click.style(printable(hit.passage[start:end]), bold=True)
        text, done = text + printable(hit.passage[done:start]) + sought, end
    return text + printable(hit.passage[done:])
