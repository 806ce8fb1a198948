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
@click.option(
    "--news",
    "most_news",
    type=click.IntRange(min=0),
    default=10,
    metavar="N",
    help="List so many of the new and changed facts. Default: 10.",
)
def command(index_path: Path, as_json: bool, most_news: int) -> None:
    """Show what the index holds, which facts the last build changed, and what it could not read.

    \b
    Example:
      askwho status --index archive
    """
    from rich.filesize import decimal

    from searchapp.cli import build_report as report
    from searchapp.cli.news import news_as_json, news_lines
    from searchapp.corrections.review import questioned
    from searchapp.corrections.upkeep import standing_notices
    from searchapp.corrections.watching import watched_entities
    from searchapp.index.archive import Archive
    from searchapp.index.news import News
    from searchapp.index.status import read_status

    status = read_status(index_path)
    archive = None if status.rebuild or status.damaged else Archive(index_path).pinned()
    news = News(archive, watched_entities(archive)) if archive else None
    if as_json:
        more = {
            "questioned_corrections": len(questioned(archive)) if archive else None,
            "news": news_as_json(news, most_news),
        }
        click.echo(json.dumps(msgspec.to_builtins(status) | more, indent=2))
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
    lines += standing_notices(archive) if archive else []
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
    lines += news_lines(news, most_news)
    for line in lines:
        click.echo(printable(line))
    report.show_problems(status.problems)
    report.show_notices(build)
