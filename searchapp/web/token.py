"""The secret that keeps a machine's other accounts out of a server on loopback."""

import hashlib
import hmac
import os
import re
import secrets
from contextlib import suppress
from datetime import timedelta
from urllib.parse import quote, urlencode

from flask import redirect, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized
from werkzeug.wrappers import Response

from extractor.errors import AskwhoError
from searchapp.index.folder import IndexFolder
from searchapp.index.signing import sign
from searchapp.index.writing import replace_file

_RANDOM_DIGITS = 16
_COOKIE_LIFE = timedelta(days=400)  # the most that browsers allow


def token_for(folder: IndexFolder) -> str:
    """The user's own, or else the one kept in the folder, which is made when first needed."""
    if chosen := os.environ.get("ASKWHO_TOKEN", "").strip():
        if not re.fullmatch("[!-~]+", chosen):
            raise AskwhoError(
                "$ASKWHO_TOKEN cannot be sent in a header. Use ASCII characters and no spaces."
            )
        return chosen
    with suppress(OSError, UnicodeError):
        kept = folder.token_path.read_text(encoding="ascii").strip()
        # Whoever sent a folder knows the token in it, so only one made here is used.
        if kept == _signed(kept[:_RANDOM_DIGITS]):
            return kept
    token = _signed(secrets.token_hex(_RANDOM_DIGITS // 2))
    # Where the folder is read-only or no index, the token lasts until the server stops.
    with suppress(OSError, AskwhoError):
        folder.create()
        replace_file(folder.token_path, [f"{token}\n".encode()], is_private=True)
    return token


def _signed(random: str) -> str:
    return random + sign(f"token {random}".encode()).hex()


def check_token(token: str) -> Response | None:
    """Refuse a request that lacks it. The printed link gets a cookie, and a URL without it."""

    def is_right(given: str) -> bool:
        return hmac.compare_digest(given.encode(), token.encode())

    # Browsers share cookies across ports, so each archive's has a name of its own.
    cookie = f"askwho-token-{hashlib.sha256(token.encode()).hexdigest()[:8]}"
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    is_in_link = is_right(request.args.get("token", ""))
    if is_in_link and request.method == "GET" and request.blueprint != "api":
        rest = urlencode([item for item in request.args.items(multi=True) if item[0] != "token"])
        response = redirect(quote(request.path) + (f"?{rest}" if rest else ""))
        response.set_cookie(cookie, token, _COOKIE_LIFE, httponly=True, samesite="Lax")
        return response
    if (
        is_in_link
        or is_right(request.cookies.get(cookie, ""))
        or (scheme.lower() == "bearer" and is_right(bearer.strip()))
        or request.endpoint == "static"  # the refusal's own styles; nothing of the archive
    ):
        return None
    raise Unauthorized(
        "This archive opens only with its token. Follow the link that `askwho serve` printed in "
        "its terminal. A program sends that link's token as `Authorization: Bearer TOKEN`.",
        www_authenticate=WWWAuthenticate("bearer", {"realm": "Askwho"}),
    )
