"""askwho export"""

from importlib import import_module
from pathlib import Path

import click

from extractor.facts.fact import STATUS_ORDER, Standing
from searchapp.cli.options import index_option
from searchapp.cli.output import write_output

_MODULES = {"jsonl": "jsonl", "csv": "table", "ftm": "ftm", "graphml": "graphml"}


@click.command("export")
@index_option
@click.option(
    "--format",
    type=click.Choice(list(_MODULES), case_sensitive=False),
    help="Default: the extension of --output, or jsonl.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="Write to this file, not to standard output.",
)
@click.option(
    "--type", "types", multiple=True, metavar="TYPE", help="Only this type, such as ownership_of."
)
@click.option(
    "--status", "statuses", multiple=True, type=click.Choice(STATUS_ORDER), help="Only this status."
)
@click.option(
    "--entity", "entities", multiple=True, metavar="NAME", help="Only facts about this name or id."
)
@click.option("--leads", is_flag=True, help="Also what is too doubtful to be a fact.")
@click.option("--claims", is_flag=True, help="Also allegations and denials.")
def command(
    index_path: Path,
    format: str | None,
    output: Path | None,
    types: tuple[str, ...],
    statuses: tuple[str, ...],
    entities: tuple[str, ...],
    leads: bool,
    claims: bool,
) -> None:
    """Write out the facts with their sources.

    jsonl and csv have a row for each statement, with the status that its document gives. ftm
    (FollowTheMoney, for Aleph) and graphml (for Gephi) have a link for each fact, with its latest
    status. Each filter can be given more than once. Rejected facts are left out, and so
    are leads, allegations and denials unless you ask for them.

    \b
    Examples:
      askwho export --format jsonl > statements.jsonl
      askwho export --type ownership_of --output owners.csv
      askwho export --format ftm --entity "Corvane Industries" --status current
    """
    from searchapp.export.selection import Selection
    from searchapp.index.archive import Archive

    extension = output.suffix.lower().lstrip(".") if output else ""
    module = _MODULES.get(format or extension, "jsonl")
    also: list[Standing] = ["alleged", "denied"] if claims else []
    if leads:
        also.append("lead")
    selection = Selection(Archive(index_path), types, statuses, entities, also)
    write_output(import_module(f"searchapp.export.{module}").export(selection), output, index_path)
