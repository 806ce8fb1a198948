"""What the speed benchmarks share: the command, and the Markdown table that they print."""

import sys

import click

ASKWHO = (sys.executable, "-m", "searchapp")
HEADER = "| what | measured | ratio |\n| --- | --- | --- |"


def row(what: str, measured: str, ratio: str = "") -> None:
    click.echo(f"| {what} | {measured} | {ratio} |")
