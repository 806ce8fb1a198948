"""Runs the app on waitress, which keeps no access log, so no question is written down."""

import errno
import logging
import socket
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from extractor.errors import AskwhoError
from searchapp.web.access import Access

LARGEST_UPLOAD = 32 * 2**20


def reserve_port(address: str, port: int) -> socket.socket:
    """A bound socket. It refuses connections until `run` is given it."""
    listener = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    if hasattr(socket, "SO_REUSEPORT"):  # on Windows, the next line would share a port in use
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((address, port))
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise AskwhoError(f"Port {port} is in use. Choose another with --port.") from error
        raise AskwhoError(
            f"Cannot listen on {address!r}, port {port}: {error.strerror}. Check --host and --port."
        ) from error
    return listener


def run(
    app: Flask, listener: socket.socket, access: Access, announce: Callable[[str], None]
) -> None:
    """Serves until Ctrl-C. `announce` gets the URL once the server takes connections."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no fault
    server = create_server(
        app,
        sockets=[listener],
        ident="askwho",
        trusted_proxy=access.proxy,
        trusted_proxy_headers={"x-forwarded-proto", "x-forwarded-for"},
        max_request_body_size=LARGEST_UPLOAD,
    )
    address, port = listener.getsockname()[:2]
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    announce(f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/")
    server.run()
