"""Makes the next generation of an index beside the live one, and switches to it in one step."""

import json
import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from extractor.errors import AskwhoError
from searchapp.index.draft import Draft
from searchapp.index.folder import FORMAT, IndexFolder, documents_file
from searchapp.index.store import damaged_text


@contextmanager
def next_generation(folder: IndexFolder) -> Iterator[tuple[Draft, Path]]:
    """Give a draft of the text and an empty folder for the facts. They go live if all goes well."""
    try:
        _prepare(folder)
        # The system releases the lock when its process dies, so a stale one cannot block.
        with FileLock(folder.path / "build.lock", timeout=0, mode=0o600):
            try:
                _sweep(folder)
                yield from _draft_and_switch(folder)
            finally:
                with suppress(OSError):  # the next build sweeps again
                    _sweep(folder)
    except Timeout as error:
        raise AskwhoError(
            f"Another build is running on the index at {folder.path}. "
            "Wait until it ends, and run the command again."
        ) from error
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise AskwhoError(
            f"Could not write the index at {folder.path}: {reason}. It is as it was before. "
            "Check the disk's free space and the folder's permissions, and run the command again."
        ) from error
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise damaged_text(folder.documents_path, error) from error
        raise


def _prepare(folder: IndexFolder) -> None:
    folder.check_format()
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.path.chmod(0o700)
    folder.marker_path.touch(mode=0o600)
    if not folder.marker_path.stat().st_size:
        folder.marker_path.write_text(json.dumps({"format": FORMAT}) + "\n")
    folder.documents_path.mkdir(mode=0o700, exist_ok=True)
    folder.derived_path.mkdir(mode=0o700, exist_ok=True)


def _draft_and_switch(folder: IndexFolder) -> Iterator[tuple[Draft, Path]]:
    live = folder.generation()
    number = int(live.name.partition("-")[0]) + 1 if live else 1
    # The random part tells a server that an index which was deleted and made again is another.
    generation = folder.derived_path / f"{number:08}-{secrets.token_hex(4)}"
    generation.mkdir(mode=0o700)
    draft_path = documents_file(generation).with_suffix(".draft")
    with closing(Draft(draft_path, documents_file(live) if live else None)) as draft:
        yield draft, generation
        draft.finish()
    for path in (draft_path, *generation.rglob("*"), generation, folder.derived_path):
        path.chmod(path.stat().st_mode & 0o700)
        _flush(path)
    draft_path.rename(documents_file(generation))
    _flush(folder.documents_path)


def _sweep(folder: IndexFolder) -> None:
    """Delete the generations that are not live: old ones, and what failed builds left."""
    live = folder.generation()
    for path in [*folder.documents_path.glob("[0-9]*-*"), *folder.derived_path.glob("[0-9]*-*")]:
        if live is not None and path in (live, documents_file(live)):
            continue
        if path.is_dir():
            shutil.rmtree(path)
        elif path.suffix in (".sqlite", ".draft"):
            path.unlink()


def _flush(path: Path) -> None:
    """Make sure that it is on the disk, so that a power cut cannot leave half a generation."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
