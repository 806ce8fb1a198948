"""askwho index"""

import time
from contextlib import closing
from pathlib import Path

import click

from extractor.records.document import COLUMN_PARTS
from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable


def _columns(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    if any(part not in COLUMN_PARTS or not heading.strip() for part, _, heading in pairs):
        raise click.BadParameter(
            f"write PART=HEADING, where PART is one of {', '.join(COLUMN_PARTS)}."
        )
    return {part: heading for part, _, heading in pairs}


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
    "--company",
    metavar="NAME",
    help="The company that these files' tables are about, where they do not name it. Remembered.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="PART=HEADING",
    help=f"A table's column, by its heading. PART is {', '.join(COLUMN_PARTS)}. Remembered.",
)
@click.option(
    "--notes",
    is_flag=True,
    help="These paths are your own notes: searched, but no evidence. Remembered.",
)
@click.option(
    "--drop-missing",
    is_flag=True,
    help="Confirm that a folder's files are gone, where most of them are.",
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
    company: str | None,
    columns: dict[str, str],
    notes: bool,
    drop_missing: bool,
    model: str | None,
    workers: int | None,
    scheduler: str | None,
    allow_unencrypted: bool,
) -> None:
    """Read files and folders into the index, and find the facts in them.

    Reads text, Markdown, web pages, PDF, scans, Word (.docx), .rtf, .odt, e-mail (.eml, .mbox,
    .msg), JSON, JSON Lines, CSV, TSV and sheets (.xlsx, .xls, .ods), and .gz and .zip files of
    these. Tables of holdings and officers, company registers, and exports from Nexis and Factiva
    are recognised by their content.

    A path that was indexed before is updated: new documents are added, changed ones replaced, and
    those that are gone dropped. With no path, the facts are rebuilt from the stored text.

    \b
    Examples:
      askwho index clippings/ wire.jsonl
      askwho index stories.xlsx --text-column Report
      askwho index exhibit-21.htm --company "Quell Holdings Inc"
      askwho index --relations lenders.toml
    """
    from searchapp.index.workers import start_workers

    for option, value in {
        "text-column": text_column,
        "company": company,
        "column": columns,
        "notes": notes,
    }.items():
        if value and not paths:
            raise click.UsageError(f"--{option} needs the paths of the files that it is for.")
    if workers is not None and scheduler is not None:
        raise click.UsageError("--workers is for this machine; leave it out with --scheduler.")
    start = time.perf_counter()
    # A worker takes two seconds to load, so it starts before the rest is imported.
    pool = start_workers(workers, scheduler, allow_unencrypted, is_reading=bool(paths))
    with closing(pool):
        from searchapp.cli import build_report as report

        with report.progress_bar() as reporter:
            from searchapp.index.build import build_index

            summary = build_index(
                index_path,
                paths,
                relations=relations,
                model=model,
                text_column=text_column,
                company=" ".join(printable(company or "").split()) or None,
                columns=columns,
                notes=notes,
                drop_missing=drop_missing,
                workers=pool,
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
    report.show_undated(summary)
    report.show_problems(summary.problems, report.PROBLEMS_IN_SUMMARY)
    report.show_notices(summary)
