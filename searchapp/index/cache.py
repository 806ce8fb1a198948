"""Keeps each story's analysis, even across a crash, and its findings, so none is made twice."""

import sqlite3
from collections.abc import Iterable, Iterator, Set
from contextlib import closing
from pathlib import Path

from extractor.keeping import DIGEST_BYTES
from searchapp.index.signing import SIGNATURE_BYTES, sign

_SCHEMA = [
    "CREATE TABLE analyses (story BLOB, version TEXT, analysis BLOB)",
    "CREATE UNIQUE INDEX analyses_by_story ON analyses (story, version)",
]
_WRITTEN_TOGETHER = 5000
_MOST_READ_AHEAD = 100_000_000  # bytes
_FAULTS_OF_THE_DISK = ("SQLITE_IOERR", "SQLITE_FULL", "SQLITE_BUSY", "SQLITE_CANTOPEN")


class AnalysisCache:
    """The analyses that one version of the extractor made with one model.

    Each is signed, so one that is damaged, or that came from someone else, is made again.
    """

    def __init__(self, path: Path, version: str) -> None:
        self._path = path
        self._version = version
        self._compacted = path.with_suffix(".compacted")
        self._compacted.unlink(missing_ok=True)
        is_usable = path.exists() and not path.is_symlink() and _is_sound(path)
        if not is_usable:
            path.unlink(missing_ok=True)
            path.touch(mode=0o600)
        self._database = _connect(path)
        if not is_usable:
            self._database.executescript(";".join(_SCHEMA))

    def close(self) -> None:
        self._database.close()

    def size(self) -> int:
        return self._path.stat().st_size

    def items(self) -> Iterator[tuple[bytes, bytes]]:
        """Each story that `get` can give, with its analysis."""
        sql = "SELECT story, analysis FROM analyses WHERE version = ? AND typeof(analysis) = 'blob'"
        for story, signed in self._database.execute(sql, (self._version,)):
            if signed == self._signed(story, analysis := signed[SIGNATURE_BYTES:]):
                yield story, analysis

    def stories(self) -> set[bytes]:
        return {story for story, _ in self.items()}

    def get(self, story: bytes) -> bytes:
        return self._read(story)[SIGNATURE_BYTES:]

    def find(self, story: bytes) -> bytes | None:
        """As `get`, for any story."""
        signed = self._read(story)
        analysis = signed[SIGNATURE_BYTES:]
        return analysis if signed == self._signed(story, analysis) else None

    def put(self, analyses: Iterable[tuple[bytes, bytes]]) -> None:
        with self._database:
            self._database.executemany(
                "REPLACE INTO analyses VALUES (?, ?, ?)",
                ((story, self._version, self._signed(story, each)) for story, each in analyses),
            )

    def keep_only(self, stories: Set[bytes]) -> None:
        """Erase all else: an analysis holds sentences of its story."""
        unused = [
            (story, version)
            for story, version in self._database.execute("SELECT story, version FROM analyses")
            if version != self._version or story not in stories
        ]
        if not unused:
            return
        with self._database:
            self._database.executemany(
                "DELETE FROM analyses WHERE story = ? AND version = ?", unused
            )
        # A plain VACUUM would make its copy in the system's temporary folder.
        self._compacted.touch(mode=0o600)
        try:
            self._database.execute(
                "VACUUM INTO CAST(? AS TEXT)", (bytes(self._compacted.absolute()),)
            )
            self._database.close()
            self._compacted.replace(self._path)
        finally:
            self._compacted.unlink(missing_ok=True)
        self._database = _connect(self._path)

    def _read(self, story: bytes) -> bytes:
        if not self._database.in_transaction:
            self._database.execute("BEGIN")  # or the file would be locked anew for each story
        sql = "SELECT CAST(analysis AS BLOB) FROM analyses WHERE story = ? AND version = ?"
        row = self._database.execute(sql, (story, self._version)).fetchone()
        return (row and row[0]) or b""

    def _signed(self, story: bytes, analysis: bytes) -> bytes:
        return sign(self._version.encode() + story + analysis) + analysis


class KeptFindings:
    """What the corpus stage made of each story, kept and signed as its analysis is."""

    def __init__(self, path: Path, version: str) -> None:
        self._cache = AnalysisCache(path, version)
        self._used = bytearray()  # their digests, end to end: a set takes three times the memory
        self._new: dict[bytes, bytes] = {}
        self._read: dict[bytes, bytes] = {}

    def close(self) -> None:
        self._cache.close()

    def read_ahead(self) -> None:
        """A build needs each twice, and one by one they take three times as long to fetch."""
        if self._cache.size() < _MOST_READ_AHEAD:
            self._read = dict(self._cache.items())

    def get(self, digest: bytes) -> bytes | None:
        self._used += digest
        return self._new.get(digest) or self._read.get(digest) or self._cache.find(digest)

    def __setitem__(self, digest: bytes, findings: bytes) -> None:
        self._new[digest] = findings
        if len(self._new) == _WRITTEN_TOGETHER:
            self._write()

    def keep_only_used(self) -> None:
        self._write()
        used, starts = bytes(self._used), range(0, len(self._used), DIGEST_BYTES)
        self._cache.keep_only({used[start : start + DIGEST_BYTES] for start in starts})

    def _write(self) -> None:
        self._cache.put(self._new.items())
        self._new.clear()


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.executescript("PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY")
    return database


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("BEGIN IMMEDIATE")  # a damaged header can make it read-only
            schema = [sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")]
            check = database.execute("PRAGMA integrity_check(1)").fetchone()
            return schema == _SCHEMA and check == ("ok",)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_FAULTS_OF_THE_DISK):
            raise
        return False
