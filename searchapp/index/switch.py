"""Makes the next generation of an index beside the live one, and switches to it in one step."""

import os
import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from extractor.errors import AskwhoError
from searchapp.index.draft import Draft
from searchapp.index.erasing import erase
from searchapp.index.folder import FORMAT, GENERATION, IndexFolder, documents_file
from searchapp.index.seal import write_seal
from searchapp.index.store import damaged_text

_OF_A_GENERATION = re.compile(rf"{GENERATION}(\.sqlite|.*\.draft)?")


@contextmanager
def next_generation(folder: IndexFolder) -> Iterator[tuple[Draft, Path]]:
    """Give a draft of the text and an empty folder for the facts. They go live if all goes well."""
    try:
        folder.create()
        # The system releases the lock when its process dies, so a stale one cannot block.
        with FileLock(folder.path / "build.lock", timeout=0, mode=0o600):
            try:
                _sweep(folder)
                yield from _draft_and_switch(folder)
            except BaseException:
                with suppress(OSError):  # the next build sweeps again
                    _sweep(folder)
                raise
            _sweep_after_switch(folder)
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
    for path in (draft_path, *generation.rglob("*")):
        path.chmod(path.stat().st_mode & 0o700)
        _flush(path)
    for path in (write_seal(generation), generation, folder.derived_path):
        _flush(path)
    # Only now, so that the earlier release can still open a folder whose upgrade failed.
    if folder.check_format() < FORMAT:
        folder.mark_as_current()
    draft_path.rename(documents_file(generation))
    _flush(folder.documents_path)


def _sweep_after_switch(folder: IndexFolder) -> None:
    """A failure is no success here: the old generation holds the text that the user removed."""
    try:
        _sweep(folder)
    except OSError as error:
        raise AskwhoError(
            f"The index was updated, but its old text is still in {error.filename} "
            f"({error.strerror}). Close the programs that use it, and run `askwho index`."
        ) from error


def _sweep(folder: IndexFolder) -> None:
    """Erase the generations that are not live: old ones, and what failed builds left."""
    live = folder.generation()
    kept = (live, documents_file(live)) if live else ()
    paths = [*folder.documents_path.iterdir(), *folder.derived_path.iterdir()]
    erase([path for path in paths if _OF_A_GENERATION.fullmatch(path.name) and path not in kept])


def _flush(path: Path) -> None:
    """Make sure that it is on the disk, so that a power cut cannot leave half a generation."""
    is_folder = path.is_dir()
    # Windows cannot open a folder, and flushes a file only if it is open for writing.
    if is_folder and os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
