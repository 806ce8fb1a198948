"""The stored text while a build changes it: a private copy, which a failed build throws away."""

import hashlib
import json
import shutil
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from extractor.records import Document
from searchapp.index.schema import DocumentInfo

_SCHEMA = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE relation_types (type TEXT PRIMARY KEY, file_name TEXT, file_text TEXT);
CREATE TABLE sources (path TEXT PRIMARY KEY, text_column TEXT);
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    source TEXT,
    name TEXT,
    text_column TEXT,
    signature TEXT,    -- while it is the same, the file need not be read again
    known_losses TEXT  -- the reasons why parts were unreadable when the file was last trusted
);
CREATE TABLE problems (file TEXT REFERENCES files ON DELETE CASCADE, place TEXT, reason TEXT, lost);
CREATE TABLE documents (
    number INTEGER PRIMARY KEY,
    file TEXT REFERENCES files ON DELETE CASCADE,
    key TEXT,
    fingerprint TEXT,  -- of the whole record
    story BLOB,        -- a digest of the title and text alone, so copies share it
    id TEXT, date TEXT, url TEXT, page_starts TEXT, title TEXT, text TEXT
);
CREATE INDEX problems_by_file ON problems (file);
CREATE INDEX documents_by_file ON documents (file, fingerprint, id);
CREATE INDEX documents_by_id ON documents (id, key);
CREATE INDEX documents_by_key ON documents (key);
CREATE INDEX documents_by_story ON documents (story);

CREATE VIRTUAL TABLE words USING fts5 (
    title, text, content=documents, content_rowid=number, tokenize='unicode61 remove_diacritics 2'
);
"""

# Inserts have no trigger, as FTS5 would then write a segment for every document.
_FORGET_WORDS = """
CREATE TEMP TRIGGER forget_words AFTER DELETE ON documents BEGIN
    INSERT INTO words (words, rowid, title, text)
    VALUES ('delete', old.number, old.title, old.text);
END
"""

# Identical records are all kept. They are numbered anew so that keys do not depend on history.
_NUMBER_COPIES = """
UPDATE documents SET key = wanted FROM (
    SELECT number AS row, fingerprint || iif(copy = 1, '', '-' || copy) AS wanted FROM (
        SELECT number, fingerprint,
            row_number() OVER (PARTITION BY fingerprint ORDER BY name, path, number) AS copy
        FROM documents JOIN files ON path = file
    )
) WHERE number = row AND key != wanted
"""


class Draft:
    """The tables of the next generation."""

    def __init__(self, path: Path, previous: Path | None) -> None:
        if previous is not None:
            shutil.copyfile(previous, path)
        self._has_deleted = False
        self._database = sqlite3.connect(path)
        # No journal: a draft that is interrupted is never used.
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON;"
        )
        if previous is None:
            self._database.executescript(_SCHEMA)
        self._database.execute(_FORGET_WORDS)

    def close(self) -> None:
        self._database.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        return self._database.execute(sql, parameters).fetchall()

    def setting(self, name: str) -> str | None:
        rows = self.query("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def remember(self, name: str, value: str | None) -> None:
        self.query("REPLACE INTO settings VALUES (?, ?)", name, value)

    def add(self, file: str, document: Document, fingerprint: str) -> bytes:
        """Store a document, and return its story."""
        story = _digest((document.title, document.text))
        number = self._database.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(file, fingerprint, fingerprint, story, document.id, document.date, document.url),
                *(json.dumps(document.page_starts), document.title, document.text),
            ),
        ).lastrowid
        self.query(
            "INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)",
            *(number, document.title, document.text),
        )
        return story

    def delete_documents(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.query("DELETE FROM documents WHERE number = ?", number)
            self._has_deleted = True

    def delete_file(self, path: str) -> int:
        """Forget a file, and return how many documents went with it."""
        [(count,)] = self.query("SELECT count(*) FROM documents WHERE file = ?", path)
        self.query("DELETE FROM files WHERE path = ?", path)
        self._has_deleted = True
        return int(count)

    def files_under(self, path: str) -> list[str]:
        """The stored files that are at the path or in that folder."""
        folder = path.rstrip("/")
        # "0" follows "/" in the alphabet.
        sql = "SELECT path FROM files WHERE path = ? OR (path > ? AND path < ?) ORDER BY path"
        return [file for (file,) in self.query(sql, path, folder + "/", folder + "0")]

    def stories(self) -> list[bytes]:
        return [story for (story,) in self.query("SELECT DISTINCT story FROM documents")]

    def title_and_text(self, story: bytes) -> tuple[str, str]:
        [(title, text)] = self.query(
            "SELECT title, text FROM documents WHERE story = ? LIMIT 1", story
        )
        return title, text

    def catalogue(self) -> list[tuple[str, bytes, DocumentInfo]]:
        """Each document's key, story and particulars, in an order that they alone decide."""
        self.query(_NUMBER_COPIES)
        rows = self.query(
            "SELECT key, story, id, title, date, url, page_starts, name"
            " FROM documents JOIN files ON path = file ORDER BY id, key"
        )
        return [
            (key, story, DocumentInfo(record_id, title, date, url, tuple(json.loads(pages)), name))
            for key, story, record_id, title, date, url, pages, name in rows
        ]

    def finish(self) -> None:
        """Write it all out, leaving no trace of deleted text in the word index or free pages."""
        if self._has_deleted:
            self.query("INSERT INTO words (words) VALUES ('optimize')")
        self._database.commit()
        if self._has_deleted:
            self.query("VACUUM")


def fingerprint_of(document: Document) -> str:
    fields = (document.id, document.title, document.date, document.url, document.text)
    return _digest((*fields, document.page_starts)).hex()[:20]


def _digest(fields: tuple[object, ...]) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(fields)).digest()[:16]
