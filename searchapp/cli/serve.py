"""askwho serve"""

import os
from dataclasses import replace
from pathlib import Path

import click

from extractor.errors import AskwhoError
from searchapp.cli.options import index_option
from searchapp.cli.terminal import printable
from searchapp.index.folder import IndexFolder

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="N",
    help="The port to listen on; 0 takes any free one. Default: 8000.",
)


def _read_password(path: Path | None) -> str | None:
    """A password is never an argument, where every user of the machine could read it."""
    if path is None:
        return os.environ.get("ASKWHO_PASSWORD") or None
    try:
        return path.read_text(encoding="utf-8-sig").partition("\n")[0].strip()
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise AskwhoError(
            f"Cannot read {path}: {reason}. Give --password-file a text file whose first line "
            "is the password."
        ) from error


@click.command("serve", short_help="Answer questions in a browser.")
@index_option
@port_option
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on. Default: 127.0.0.1, this machine alone.",
)
@click.option(
    "--allow-host",
    "allowed_hosts",
    multiple=True,
    metavar="NAME",
    help="A name or address by which others reach this server. May be repeated.",
)
@click.option(
    "--password-file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Ask for the password in this file, over HTTPS only. Default: $ASKWHO_PASSWORD.",
)
@click.option(
    "--proxy",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="The IP address of the HTTPS proxy in front of this server. Default: 127.0.0.1.",
)
@click.option(
    "--public",
    is_flag=True,
    help="Let anyone read the archive, full text included, and nobody correct it.",
)
def command(
    index_path: Path,
    port: int,
    host: str,
    allowed_hosts: tuple[str, ...],
    password_file: Path | None,
    proxy: str,
    public: bool,
) -> None:
    """Serve the index as web pages and a JSON API, until Ctrl-C.

    Only this machine can reach it, and only with the token in the printed link, which
    $ASKWHO_TOKEN can set. To share it, by --host or --allow-host, you must either set a password
    and put an HTTPS proxy in front, or make it --public and read-only.

    \b
    Examples:
      askwho serve --port 8080
      askwho serve --allow-host archive.example.org --password-file password.txt
      askwho serve --host 0.0.0.0 --allow-host 192.168.1.20 --public
    """
    from searchapp.web.access import Access, is_loopback
    from searchapp.web.app import create_app
    from searchapp.web.server import reserve_port, run
    from searchapp.web.token import token_for

    access = Access(host, allowed_hosts, _read_password(password_file), public, proxy=proxy)
    folder = IndexFolder(index_path)
    if os.path.exists(folder.marker_path):  # noqa: PTH110 - Path.exists raises if it may not look
        folder.check_format()

    def announce(url: str) -> None:
        click.echo(printable(f"Serving {index_path} at {url} (Ctrl-C stops it)"))
        if not folder.exists():
            how = "Build one with" if public else "Drop your files on that page, or run"
            click.echo(f"There is no index yet. {how} `askwho index PATH`.")
        if access.password is not None:
            click.echo(f"It asks for the password, and answers only the HTTPS proxy at {proxy}.")
        if public:
            click.echo("It is public and read-only: whoever reaches it can read every document.")
        if not is_loopback(host) and not allowed_hosts:
            click.echo("Other machines are refused until --allow-host names what they call it.")

    with reserve_port(host, port) as listener:
        if access.needs_token:
            access = replace(access, token=token_for(folder))
        run(create_app(index_path, access, listener.getsockname()[1]), listener, access, announce)
