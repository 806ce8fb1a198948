"""askwho patterns"""

import json
from itertools import groupby
from pathlib import Path

import click
import msgspec

from extractor.errors import AskwhoError
from extractor.records import Pattern
from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable


@click.command("patterns", short_help="Show the patterns by which facts were found.")
@index_option
@click.option("--type", "type_name", metavar="TYPE", help="Only those of one type.")
@click.option(
    "--origin",
    type=click.Choice(["seed", "shipped", "learned"]),
    help="Only the seeds, those that came with Askwho, or those learned from your documents.",
)
@click.option("--json", "as_json", is_flag=True, help="Write a JSON list of objects.")
def command(index_path: Path, type_name: str | None, origin: str | None, as_json: bool) -> None:
    """Show the patterns by which facts were found, the best supported first.

    X stands for the subject (the owner, supplier or plaintiff, or who has the role) and Y for the
    object. Support is the number of distinct pairs that the pattern found in this index.

    \b
    Examples:
      askwho patterns --type ownership_of
      askwho patterns --origin learned --json
    """
    from searchapp.index.archive import Archive

    archive = Archive(index_path).pinned()
    patterns = archive.patterns()
    types = sorted({*archive.relation_types(), *(pattern.type for pattern in patterns)})
    if type_name is not None and type_name not in types:
        raise AskwhoError(f"The index has no type {type_name}. Choose from: {', '.join(types)}.")
    chosen = sorted(
        (p for p in patterns if type_name in (None, p.type) and origin in (None, p.origin)),
        key=lambda pattern: (pattern.type, -pattern.support, pattern.pattern),
    )
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(chosen), indent=2))
        return
    if not chosen:
        click.echo("The index has no such patterns.")
    for name, group in groupby(chosen, key=lambda pattern: pattern.type):
        click.secho(printable(name), bold=True)
        for pattern in group:
            click.echo(f"  {printable(pattern.pattern)}\n      {_particulars(pattern)}")
            if pattern.example:
                click.secho(f"      Example: {printable(pattern.example)}", dim=True)
        click.echo()


def _particulars(pattern: Pattern) -> str:
    parts = [
        pattern.origin,
        f"round {pattern.round}",
        f"direction {pattern.direction}",
        f"support {pattern.support:,}",
    ]
    if pattern.precision is not None:
        parts.append(f"precision {pattern.precision:.0%}")
    if not pattern.enabled:
        parts.append("switched off")
    return ", ".join(parts)
