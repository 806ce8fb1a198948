"""What the pages ask of the documents. Each request waits in the index folder until a build has
taken it, so that stopping the server loses none.
"""

import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import IO

import msgspec
from msgspec import Struct

from extractor.errors import AskwhoError
from extractor.readers import Options, Problem
from searchapp.index.erasing import erase
from searchapp.index.folder import IndexFolder
from searchapp.index.uploads import safe_name
from searchapp.index.writing import replace_file

_REQUEST = "change.json"  # written last, so a folder without it is incomplete


class Upload(Struct, tag=True):
    """Files to add. Their contents lie beside the request, numbered in this order."""

    names: list[str]
    options: Options
    is_notes: bool

    @property
    def file_names(self) -> list[str]:
        return [f"{number}-{safe_name(name)}" for number, name in enumerate(self.names)]


class Edit(Struct, tag=True):
    """A document's title and date. Copies swap keys when one goes, so the file is named too."""

    file: str
    key: str
    title: str
    date: str | None


class NotesMark(Struct, tag=True):
    """Whether a file or folder is the user's own notes."""

    path: str
    is_notes: bool


class Removal(Struct, tag=True):
    """Documents of one file to take out, and the corrections to erase with them."""

    file: str
    keys: list[str]
    corrections: list[str]


Change = Upload | Edit | NotesMark | Removal


class FileOutcome(Struct, kw_only=True):
    """What became of one uploaded file."""

    name: str
    stored_as: str  # differs from the name where the same content was here already
    added: int
    updated: int  # as when it is added again with other options
    documents: int  # none if it was refused
    undated: int
    problems: list[Problem]


class Outcome(Struct):
    """What became of the changes that one build took."""

    files: list[FileOutcome] = []
    messages: list[str] = []
    error: str | None = None


class Progress(Struct):
    """How far a build has come."""

    stage: str
    done: int = 0
    total: int | None = None


def submit(folder: IndexFolder, change: Change, contents: Sequence[IO[bytes]] = ()) -> None:
    place = folder.waiting_path / f"{time.time_ns():020}-{secrets.token_hex(4)}"
    try:
        folder.create()
        folder.waiting_path.mkdir(mode=0o700, exist_ok=True)
        place.mkdir(mode=0o700)
        files = change.file_names if isinstance(change, Upload) else []
        for name, content in zip(files, contents, strict=True):
            replace_file(place / name, iter(partial(content.read, 2**20), b""), is_private=True)
        replace_file(place / _REQUEST, [msgspec.json.encode(change)], is_private=True)
    except OSError as error:
        shutil.rmtree(place, ignore_errors=True)
        raise AskwhoError(
            f"Could not write to the index at {folder.path}: {error.strerror}. Nothing was "
            "changed. Check the disk's free space and the folder's permissions."
        ) from error


def names(folder: IndexFolder) -> list[str]:
    """The names of the requests, oldest first."""
    if folder.waiting_path.is_symlink():
        return []
    return sorted(path.parent.name for path in folder.waiting_path.glob(f"*/{_REQUEST}"))


def read_change(folder: IndexFolder, name: str) -> Change | None:
    """None if another server has dealt with it."""
    with suppress(FileNotFoundError):
        request = (folder.waiting_path / name / _REQUEST).read_bytes()
        change: Change = msgspec.json.decode(request, type=Change)
        return change
    return None


def discard(folder: IndexFolder, taken: Sequence[str]) -> None:
    erase([folder.waiting_path / name for name in taken])


def discard_incomplete(folder: IndexFolder) -> None:
    """What a server was still writing when it was stopped."""
    if not folder.waiting_path.is_symlink():
        erase([path for path in folder.waiting_path.glob("*") if not (path / _REQUEST).exists()])
