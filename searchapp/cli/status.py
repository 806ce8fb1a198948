"""askwho status"""

import json
from datetime import datetime
from pathlib import Path

import click
import msgspec

from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable


@click.command("status", short_help="Show the index's size and sources, and what was not read.")
@index_option
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object.")
def command(index_path: Path, as_json: bool) -> None:
    """Show what the index holds, where it came from, and what could not be read.

    \b
    Example:
      askwho status --index archive
    """
    from rich.filesize import decimal

    from searchapp.cli import build_report as report
    from searchapp.index.status import read_status

    status = read_status(index_path)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(status), indent=2))
        return
    build = status.last_build
    finished = datetime.fromisoformat(build.finished).astimezone()
    lines = [
        f"The index at {status.path} holds {report.describe_contents(build)}.",
        f"Size: {decimal(status.bytes)}",
        f"Last build: {finished:%Y-%m-%d %H:%M} ({report.describe_changes(build.changes)})",
    ]
    if status.rebuild:
        lines.append(f"{status.rebuild} Run `askwho index` to rebuild them from its text.")
    lines += status.damage
    if status.lapsed_corrections:
        lines.append(
            f"Corrections that find nothing to apply to: {status.lapsed_corrections:,}. "
            "`askwho correct list` shows which."
        )
    if status.model:
        lines.append(f"Model: {status.model}")
    if status.relation_types:
        lines.append(f"Your relation types: {', '.join(status.relation_types)}")
    lines.append(f"Sources ({len(status.sources):,}):")
    lines += [
        f"  {source.path}: {report.counted(source.documents, 'document')} from "
        + report.counted(source.files, "file")
        + ("" if source.exists else " (no longer there)")
        for source in status.sources
    ]
    for line in lines:
        click.echo(printable(line))
    report.show_problems(status.problems)
    report.show_notices(build)
