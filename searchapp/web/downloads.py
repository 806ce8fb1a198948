"""Keeps long downloads from stalling the pages and answers of other clients."""

import threading
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice
from typing import Any

from flask import Flask, Response, make_response
from werkzeug.exceptions import TooManyRequests

from searchapp.web.replies import wants_download

MOST_AT_ONCE = 12  # each holds one of the server's threads until its client has read it
_ROWS_A_TURN = 50
_LONGEST_YIELD = 0.05  # seconds, so that a download still moves on a busy server


class _Queue:
    """Python runs one thread at a time. So downloads take turns, and give way to all else."""

    def __init__(self) -> None:
        self._places = threading.BoundedSemaphore(MOST_AT_ONCE)
        self._turn = threading.Lock()
        self._answering = 0
        self._answered = threading.Condition()

    def managed(self, view: Callable[..., Any]) -> Callable[..., Response]:
        @wraps(view)
        def managed_view(**arguments: Any) -> Response:
            serve = self._download if wants_download() else self._answer
            return serve(lambda: make_response(view(**arguments)))

        return managed_view

    def _answer(self, respond: Callable[[], Response]) -> Response:
        with self._answered:
            self._answering += 1
        try:
            return respond()
        finally:
            with self._answered:
                self._answering -= 1
                self._answered.notify()

    def _download(self, respond: Callable[[], Response]) -> Response:
        if not self._places.acquire(blocking=False):
            raise TooManyRequests(
                f"{MOST_AT_ONCE} downloads are under way. Try again when one has ended.",
                retry_after=10,
            )
        try:
            with self._turn:
                response = respond()
        except BaseException:
            self._places.release()
            raise
        if response.is_streamed and not response.direct_passthrough:
            response.response = self._in_turns(iter(response.iter_encoded()))
            response.call_on_close(self._places.release)
        else:
            self._places.release()
        return response

    def _in_turns(self, rows: Iterator[bytes]) -> Iterator[bytes]:
        while True:
            with self._turn:
                with self._answered:
                    self._answered.wait_for(lambda: not self._answering, _LONGEST_YIELD)
                piece = b"".join(islice(rows, _ROWS_A_TURN))
            if not piece:
                return
            yield piece  # outside the turn, as a slow client must hold up no other


def queue_downloads(app: Flask) -> None:
    queue = _Queue()
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = queue.managed(view)
