"""Keeps each story's analysis, so that no story is parsed twice, even across a crash."""

import sqlite3
from collections.abc import Iterable, Set
from pathlib import Path

_SCHEMA = """
CREATE TABLE IF NOT EXISTS analyses (story BLOB, version TEXT, analysis BLOB);
CREATE UNIQUE INDEX IF NOT EXISTS analyses_by_story ON analyses (story, version);
"""


class AnalysisCache:
    """The analyses that one version of the extractor made with one model."""

    def __init__(self, path: Path, version: str) -> None:
        self._version = version
        if path.exists() and not _is_sound(path):
            path.unlink()
        path.touch(mode=0o600)
        self._database = sqlite3.connect(path)
        self._database.executescript(_SCHEMA)

    def close(self) -> None:
        self._database.close()

    def stories(self) -> set[bytes]:
        sql = "SELECT story FROM analyses WHERE version = ?"
        return {story for (story,) in self._database.execute(sql, (self._version,))}

    def get(self, story: bytes) -> bytes:
        sql = "SELECT analysis FROM analyses WHERE story = ? AND version = ?"
        analysis: bytes = self._database.execute(sql, (story, self._version)).fetchone()[0]
        return analysis

    def put(self, analyses: Iterable[tuple[bytes, bytes]]) -> None:
        with self._database:
            self._database.executemany(
                "REPLACE INTO analyses VALUES (?, ?, ?)",
                ((story, self._version, analysis) for story, analysis in analyses),
            )

    def keep_only(self, stories: Set[bytes]) -> None:
        """Erase all else: an analysis holds sentences of its story."""
        unused = [
            (story, version)
            for story, version in self._database.execute("SELECT story, version FROM analyses")
            if version != self._version or story not in stories
        ]
        if unused:
            self._database.execute("PRAGMA secure_delete = ON")
            with self._database:
                self._database.executemany(
                    "DELETE FROM analyses WHERE story = ? AND version = ?", unused
                )
            self._database.execute("VACUUM")


def _is_sound(path: Path) -> bool:
    database = sqlite3.connect(path)
    try:
        return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        raise  # a fault of the disk, such as no space, and not of the file
    except sqlite3.DatabaseError:
        return False
    finally:
        database.close()
