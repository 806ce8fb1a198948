"""The askwho command. Each subcommand is a module here with a `command`, imported when it runs."""

import gc
from importlib import import_module
from typing import Any

import click

from extractor.errors import AskwhoError
from searchapp import __version__
from searchapp.cli.terminal import printable, write_any_character

COMMANDS = (
    "demo",
    "index",
    "ask",
    "search",
    "serve",
    "status",
    "remove",
    "patterns",
    "correct",
    "watch",
    "export",
)


class _LazyCommands(click.Group):
    """Keeps `askwho ask` from paying for the imports of the other commands."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        write_any_character()
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Modules live until the exit, so looking for garbage among them only slows the start.
        gc.disable()
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        gc.freeze()
        gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except AskwhoError as error:
            raise click.ClickException(printable(str(error))) from error


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Ask who is who and who owns what in your own documents."""
