"""Runs the app on waitress, which keeps no access log, so no question is written down."""

import errno
import logging
import os
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from flask import Flask
from waitress.server import create_server

from extractor.errors import AskwhoError
from searchapp.index.folder import IndexFolder
from searchapp.web.access import Access
from searchapp.web.downloads import MOST_AT_ONCE
from searchapp.web.limits import LARGEST_REQUEST, LARGEST_UPLOAD_REQUEST
from searchapp.web.site import Site

_THREADS_FOR_PAGES = 4


def _refusal(error: OSError, address: str, port: int) -> AskwhoError:
    if error.errno == errno.EADDRINUSE:
        return AskwhoError(f"Port {port} is in use. Choose another with --port.")
    return AskwhoError(
        f"Cannot listen on {address!r}, port {port}: {error.strerror}. Check --host and --port."
    )


def reserve_port(address: str, port: int) -> socket.socket:
    """A bound socket. It refuses connections until `run` is given it."""
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    if os.name == "posix":  # on Windows, this would share a port that is in use
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address, port))
    except OSError as error:
        listener.close()
        raise _refusal(error, address, port) from error
    return listener


def run(
    app: Flask, listener: socket.socket, access: Access, announce: Callable[[str], None]
) -> None:
    """Serves until Ctrl-C. `announce` gets the URL once the server takes connections."""
    address, port = listener.getsockname()[:2]
    try:
        listener.listen()  # of two that have reserved one port, only the first may
    except OSError as error:
        raise _refusal(error, address, port) from error
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no fault
    site: Site = app.extensions["askwho"]
    if site.changer:
        with suppress(OSError, AskwhoError):  # where it is read-only or no index, a page says so
            IndexFolder(site.index_path).create()
            # Waitress holds a large request in a temporary file, which is for this disk alone.
            tempfile.tempdir = str(site.index_path.absolute())
            site.changer.resume()
    server = create_server(
        app,
        sockets=[listener],
        ident="askwho",
        trusted_proxy=access.proxy,
        trusted_proxy_headers={"x-forwarded-proto", "x-forwarded-for"},
        max_request_body_size=LARGEST_UPLOAD_REQUEST if site.changer else LARGEST_REQUEST,
        threads=_THREADS_FOR_PAGES + MOST_AT_ONCE,
        # Past this size, waitress would keep the archive's text in the temporary folder.
        outbuf_overflow=sys.maxsize,
        outbuf_high_watermark=2**20,  # a download waits for a slow reader once so much is unsent
    )
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    url = f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
    announce(f"{url}?{urlencode({'token': access.token})}" if access.token else url)
    server.run()
