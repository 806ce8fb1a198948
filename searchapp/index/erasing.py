"""Erases files, also on Windows, which deletes none that a program such as our server has open."""

import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

GRACE_SECONDS = 3  # for the answers that are still being read from the files


def erase(paths: Sequence[Path]) -> None:
    """A file that cannot be deleted is emptied, and left for a later call to delete."""
    deadline = time.monotonic() + GRACE_SECONDS
    while True:
        for path in paths:
            _try_to_delete(path)
        left = [file for path in paths for file in _files_with_content(path)]
        if not left or time.monotonic() >= deadline:
            break
        time.sleep(0.2)
    for file in left:
        os.truncate(file, 0)


def _try_to_delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()


def _files_with_content(path: Path) -> list[Path]:
    """Never what a link leads to: a folder that someone sent may link to the user's own files."""
    if path.is_symlink():
        return []
    if path.is_dir():
        return [file for child in path.iterdir() for file in _files_with_content(child)]
    return [path] if path.exists() and path.stat().st_size else []
