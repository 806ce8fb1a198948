"""askwho index"""

import time
from pathlib import Path

import click

from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable


@click.command("index", short_help="Read files and folders into the index.")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@index_option
@click.option(
    "--relations",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.toml",
    help="Add the relation types in this file, or replace those of the same names. Remembered.",
)
@click.option(
    "--text-column",
    metavar="NAME",
    help="The column or field that holds the story, if it has an unusual name. Remembered.",
)
@click.option(
    "--model",
    metavar="NAME|DIR",
    help="An installed spaCy model or its folder; `default` for the downloaded one. Remembered.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many processes analyse stories. Default: the cores available.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Analyse on the Dask cluster at this address. Off this machine it must be tls://.",
)
@click.option(
    "--allow-unencrypted",
    is_flag=True,
    help="Let documents travel in the clear to a tcp:// scheduler on another machine.",
)
def command(
    paths: tuple[Path, ...],
    index_path: Path,
    relations: tuple[Path, ...],
    text_column: str | None,
    model: str | None,
    workers: int | None,
    scheduler: str | None,
    allow_unencrypted: bool,
) -> None:
    """Read files and folders into the index, and find the facts in them.

    Reads text, Markdown, web pages, PDF, Word (.docx), e-mail (.eml, .mbox), JSON, JSON Lines, CSV,
    TSV and Excel (.xlsx), and .gz and .zip files of these.

    A path that was indexed before is updated: new documents are added, changed ones replaced, and
    those that are gone dropped. With no path, the facts are rebuilt from the stored text.

    \b
    Examples:
      askwho index clippings/ wire.jsonl
      askwho index stories.xlsx --text-column Report
      askwho index --relations lenders.toml
    """
    from searchapp.cli import build_report as report

    if text_column is not None and not paths:
        raise click.UsageError("--text-column needs the paths of the files that it is for.")
    if workers is not None and scheduler is not None:
        raise click.UsageError("--workers is for this machine; leave it out with --scheduler.")
    start = time.perf_counter()
    with report.progress_bar() as reporter:
        from searchapp.index.build import build_index

        summary = build_index(
            index_path,
            paths,
            relations=relations,
            model=model,
            text_column=text_column,
            workers=workers,
            scheduler=scheduler,
            allow_unencrypted=allow_unencrypted,
            reporter=reporter,
        )
    changes = summary.changes
    if paths:
        click.echo(
            f"Read {report.counted(changes.read, 'document')} from "
            f"{report.counted(changes.files, 'file')}: {report.describe_changes(changes)}."
        )
    click.echo(
        f"Analysed {report.counted(summary.analyzed, 'new story', 'new stories')} "
        f"and built the index in {time.perf_counter() - start:.1f} s."
    )
    click.echo(printable(f"The index at {index_path} holds {report.describe_contents(summary)}."))
    report.show_problems(summary.problems, report.PROBLEMS_IN_SUMMARY)
    report.show_notices(summary)
