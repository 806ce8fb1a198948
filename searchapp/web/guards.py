"""The checks that every request passes, and the headers on every response."""

import hmac
import threading
import time
from collections import Counter

from flask import Flask, Response, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, Forbidden, TooManyRequests, Unauthorized
from werkzeug.wrappers import Response as BaseResponse

from searchapp.web.access import Access
from searchapp.web.token import check_token

GUESSES_A_MINUTE = 20

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # A question is in the URL. The CSRF check needs the referrer within the site.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _PasswordCheck:
    """HTTP basic authentication, over HTTPS only, with a limit on each client's guesses."""

    def __init__(self, password: str) -> None:
        self._password = password.encode()
        self._lock = threading.Lock()
        self._minute = 0
        self._guesses: Counter[str | None] = Counter()

    def __call__(self) -> None:
        if not request.is_secure:
            # No challenge is sent, so a browser never offers the password in the clear.
            raise Forbidden("This archive takes its password only over HTTPS, through its proxy.")
        given = request.authorization
        if given is None or given.type != "basic" or not self._accepts(given.password or ""):
            raise Unauthorized(
                "This archive needs its password. Any user name will do.",
                www_authenticate=WWWAuthenticate("basic", {"realm": "Askwho", "charset": "UTF-8"}),
            )

    def _accepts(self, guess: str) -> bool:
        with self._lock:
            minute = int(time.monotonic() // 60)
            if minute != self._minute:
                self._minute, self._guesses = minute, Counter()
            if self._guesses[request.remote_addr] >= GUESSES_A_MINUTE:
                raise TooManyRequests("Too many wrong passwords. Wait a minute.", retry_after=60)
            right = hmac.compare_digest(guess.encode(), self._password)
            self._guesses[request.remote_addr] += not right
            return right


def guard(app: Flask, access: Access) -> None:
    check_password = _PasswordCheck(access.password) if access.password is not None else None

    @app.before_request
    def check_request() -> BaseResponse | None:
        if not access.allows(request.headers.get("Host", "")):
            raise BadRequest(
                "This server does not answer to that host name. Name it with --allow-host."
            )
        if check_password:
            check_password()
        # A report's POST only brings its diagram, to be sent back in the Word file.
        is_read = request.method in ("GET", "HEAD", "OPTIONS") or request.blueprint == "reports"
        if access.public and not is_read:
            raise Forbidden("This server is public and read-only, so it takes no corrections.")
        return check_token(access.token) if access.token else None

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        # Keeps the archive's text out of the browser's disk cache and out of proxies.
        response.headers.setdefault("Cache-Control", "no-store")
        return response
