"""Keeps the newest generation open, with the newest corrections applied."""

import threading
from pathlib import Path
from typing import NamedTuple

from extractor.errors import AskwhoError
from searchapp.corrections.records import Correction, read_corrections
from searchapp.index.changes import Changes
from searchapp.index.corrected import changes_by
from searchapp.index.folder import IndexFolder
from searchapp.index.generation import Generation
from searchapp.index.names import Names

_FileState = tuple[int, int, int] | None


class Snapshot(NamedTuple):
    generation: Generation
    changes: Changes
    names: Names
    corrections: list[tuple[Correction, bool]]  # each with whether it applies
    corrections_state: _FileState


def _state(path: Path) -> _FileState:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class LiveIndex:
    def __init__(self, index_path: Path) -> None:
        self._folder = IndexFolder(index_path)
        self._lock = threading.Lock()
        self._latest: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        latest = self._latest
        if latest is None or not self._is_fresh(latest):
            with self._lock:
                latest = self._latest
                if latest is None or not self._is_fresh(latest):
                    latest = self._latest = self._load(latest)
        return latest

    def _is_fresh(self, snapshot: Snapshot) -> bool:
        return (
            snapshot.generation.folder == self._folder.generation()
            and snapshot.corrections_state == _state(self._folder.corrections_path)
        )

    def _load(self, previous: Snapshot | None) -> Snapshot:
        generation = self._open(previous.generation if previous else None)
        # Taken before reading, so that a correction made meanwhile is noticed the next time.
        state = _state(self._folder.corrections_path)
        corrections = read_corrections(self._folder.corrections_path)
        changes, applying = changes_by(generation, corrections)
        names = Names(generation.entities, changes.entities)
        applied = list(zip(corrections, applying, strict=True))
        return Snapshot(generation, changes, names, applied, state)

    def _open(self, previous: Generation | None) -> Generation:
        while True:
            folder = self._folder.require()
            if previous and previous.folder == folder:
                return previous
            try:
                return Generation(folder)
            except AskwhoError:
                # Not damaged if a build has replaced it while it was being opened.
                if self._folder.generation() == folder:
                    raise
