"""The key by which this user's Askwho knows what it wrote. It is never in an index folder."""

import hmac
import os
from functools import cache
from pathlib import Path

from platformdirs import user_state_path

from extractor.errors import AskwhoError

SIGNATURE_BYTES = 16
_KEY_BYTES = 32


def sign(data: bytes) -> bytes:
    return hmac.digest(_key(), data, "sha256")[:SIGNATURE_BYTES]


@cache
def key_path() -> Path:
    return user_state_path("askwho") / "key"


@cache
def _key() -> bytes:
    path = key_path()
    try:
        return _read(path) or _create(path)
    except OSError as error:
        raise AskwhoError(
            f"Cannot keep Askwho's key in {path}: {error.strerror}. Check that folder's "
            "permissions or, on Linux, set $XDG_STATE_HOME to a folder of your own."
        ) from error


def _read(path: Path) -> bytes | None:
    key = path.read_bytes() if path.exists() else b""
    return key if len(key) == _KEY_BYTES else None


def _create(path: Path) -> bytes:
    from filelock import FileLock

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), mode=0o600):
        # Another process may have made it while this one waited for the lock.
        if key := _read(path):
            return key
        key = os.urandom(_KEY_BYTES)
        path.touch(mode=0o600)
        path.write_bytes(key)
        return key
