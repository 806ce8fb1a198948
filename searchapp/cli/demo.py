"""askwho demo"""

import gc
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from extractor.errors import AskwhoError
from searchapp.cli import index
from searchapp.cli.serve import port_option
from searchapp.index.folder import IndexFolder


@click.command("demo", short_help="Try Askwho on a sample of invented articles.")
@port_option
@click.option(
    "--index",
    "kept_path",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the sample's index in this new folder. Default: a temporary one.",
)
@click.option("--model", metavar="NAME|DIR", help="An installed spaCy model or its folder.")
@click.pass_context
def command(context: click.Context, port: int, kept_path: Path | None, model: str | None) -> None:
    """Index a bundled sample of invented articles and serve it, until Ctrl-C.

    Your own index is never touched.

    \b
    Example:
      askwho demo --port 8080
    """
    from searchapp.sample import FILES
    from searchapp.web.access import Access
    from searchapp.web.app import create_app
    from searchapp.web.server import reserve_port, run

    if kept_path and IndexFolder(kept_path).exists():
        raise AskwhoError(
            f"{kept_path} already holds an index, so the demo left it alone. "
            "Name a new folder, or serve that one with `askwho serve --index`."
        )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed then too
    access = Access()
    with (
        reserve_port(access.address, port) as listener,
        # Windows does not delete the files that are still open.
        TemporaryDirectory(ignore_cleanup_errors=True) as temporary,
    ):
        index_path = kept_path or Path(temporary, "askwho-demo")
        context.invoke(index.command, paths=FILES, index_path=index_path, model=model, workers=1)
        run(
            create_app(index_path, access, listener.getsockname()[1], is_demo=True),
            listener,
            access,
            lambda url: click.echo(f"Serving the invented sample at {url} (Ctrl-C stops it)"),
        )
        gc.collect()  # closes the index, which the app's cycles of references keep open
