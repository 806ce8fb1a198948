"""Shows a build in the terminal: its progress, and then its summary."""

from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn, TimeRemainingColumn

from extractor.readers import Problem
from searchapp.cli.terminal import printable
from searchapp.index.summary import Changes, Reporter, Summary

PROBLEMS_IN_SUMMARY = 50
_INTERRUPTED = 130  # the shell's exit code for Ctrl-C


class _ProgressBar(Reporter):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._stage = "Starting"
        self._task = progress.add_task(self._stage, total=None, count="")

    def notice(self, message: str) -> None:
        self._progress.console.out(printable(message), highlight=False)

    def stage(self, name: str, done: int = 0, total: int | None = None) -> None:
        if name != self._stage:
            self._stage = name
            self._progress.remove_task(self._task)
            self._task = self._progress.add_task(name, total=None, count="")
        count = f"{done:,} of {total:,} stories" if total else f"{done:,} new" if done else ""
        self._progress.update(self._task, completed=done, total=total, count=count)

    def problems(self, problems: list[Problem]) -> None:
        lost = [problem for problem in problems if problem.lost]
        for problem in lost[:PROBLEMS_IN_SUMMARY]:
            self.notice(f"Not read: {problem.where}: {problem.reason}")


@contextmanager
def progress_bar() -> Iterator[Reporter]:
    console = Console(stderr=True)
    progress = Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.fields[count]}"),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        refresh_per_second=4,
    )
    try:
        if console.is_terminal:
            progress.start()
        try:
            yield _ProgressBar(progress)
        finally:
            if console.is_terminal:
                progress.stop()
    except KeyboardInterrupt:
        click.echo("Stopped. Run the command again, and it will carry on from here.", err=True)
        raise click.exceptions.Exit(_INTERRUPTED) from None


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def describe_changes(changes: Changes) -> str:
    kept = f", {changes.kept:,} kept from damaged files" if changes.kept else ""
    return (
        f"{changes.added:,} added, {changes.updated:,} updated, {changes.dropped:,} dropped, "
        f"{changes.unchanged:,} unchanged{kept}"
    )


def describe_contents(summary: Summary) -> str:
    copies = summary.documents - summary.stories
    return (
        counted(summary.documents, "document")
        + (f" ({counted(copies, 'is a copy', 'are copies')})" if copies else "")
        + f", with {counted(summary.statements, 'statement')}"
        + f" about {counted(summary.entities, 'entity', 'entities')}"
    )


def show_undated(summary: Summary) -> None:
    if summary.undated:
        click.echo(
            f"{counted(summary.undated, 'document is', 'documents are')} undated, "
            "and so never taken for the latest word."
        )


def show_problems(problems: list[Problem], limit: int | None = None) -> None:
    for heading, lost in (("Not read", True), ("Read with a warning", False)):
        group = [problem for problem in problems if problem.lost == lost]
        if group:
            click.echo(f"{heading} ({len(group):,}):")
        for problem in group[:limit]:
            click.echo(printable(f"  {problem.where}: {problem.reason}"))
        if limit is not None and len(group) > limit:
            click.echo(f"  and {len(group) - limit:,} more, which `askwho status` lists")


def show_notices(summary: Summary) -> None:
    for notice in summary.notices:
        click.echo(printable(notice))
