"""askwho remove"""

import sys
from pathlib import Path

import click

from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable


@click.command("remove", short_help="Take sources or documents out of the index, text and all.")
@click.argument("targets", nargs=-1, metavar="[PATH|ID]...")
@index_option
@click.option(
    "--relation",
    "relation_types",
    multiple=True,
    metavar="TYPE",
    help="Forget a relation type that you added. A built-in type that it replaced comes back.",
)
@click.option(
    "--erase-corrections/--keep-corrections",
    "erases",
    default=None,
    help="What to do with corrections that name what the documents said. Default: ask.",
)
def command(
    targets: tuple[str, ...], index_path: Path, relation_types: tuple[str, ...], erases: bool | None
) -> None:
    """Take sources or documents out of the index, and erase their text from it.

    Name a file or folder that was indexed, which need not exist any more, or a document's id. Your
    own files are not touched, so indexing them again brings their documents back.

    \b
    Examples:
      askwho remove clippings/2019
      askwho remove story-1042
      askwho remove --relation lender_to
    """
    from searchapp.cli import build_report as report

    if not targets and not relation_types:
        raise click.UsageError(
            "Name a source, file or document. `askwho status` lists the sources."
        )
    with report.progress_bar() as reporter:
        from searchapp.corrections.erasure import supported
        from searchapp.index.build import remove_from_index

        before = supported(index_path)
        summary = remove_from_index(
            index_path, targets, relation_types=relation_types, reporter=reporter
        )
    if targets:
        click.echo(f"Removed {report.counted(summary.changes.dropped, 'document')}.")
    for name in relation_types:
        click.echo(printable(f"Forgot your relation type {name}."))
    click.echo(printable(f"The index at {index_path} holds {report.describe_contents(summary)}."))
    report.show_notices(summary)
    if orphaned := before - supported(index_path):
        _offer_erasure(index_path, orphaned, erases)


def _offer_erasure(index_path: Path, correction_ids: set[str], erases: bool | None) -> None:
    from searchapp.cli.build_report import counted
    from searchapp.corrections import erasure

    if erases is False or not (left := erasure.idle(index_path, correction_ids)):
        return
    if erases is None:
        click.echo("These corrections still name what the removed documents said:")
        for correction in left:
            click.echo(printable(f"  {correction.id}  {correction.describe()}"))
        if not (sys.stdin.isatty() and click.confirm("Erase them too?")):
            ids = " ".join(correction.id for correction in left)
            click.echo(f"To erase them: askwho correct undo {ids}")
            return
    click.echo(f"Erased {counted(len(erasure.erase(index_path, correction_ids)), 'correction')}.")
