"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, chunks: Iterable[bytes], *, is_private: bool) -> None:
    """A private file is for its owner alone. Any other keeps the mode that it has."""
    draft = path.with_name(f".askwho-{secrets.token_hex(4)}.part")
    mode = 0o600 if is_private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if not is_private and path.exists():
                shutil.copymode(path, draft)
            stream.writelines(chunks)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
