"""The stored text while a build changes it: a private copy, which a failed build throws away."""

import json
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from extractor.entries import Listed
from extractor.records import Document
from searchapp.index import uploads
from searchapp.index.schema import DocumentInfo
from searchapp.index.stored import (
    COLUMNS,
    COLUMNS_AS_READ,
    IS_UNDATED,
    as_row,
    damaged_rows,
    details_of,
    from_row,
    has_prose,
    lenient_text,
    story_of,
)

# As format 1 had it. A new index is made so too, and then brought up to date like an old one.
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

# One for each step of `PRAGMA user_version`.
_MIGRATIONS = (
    """
    ALTER TABLE files ADD readers TEXT;        -- the version of the readers that last read it
    ALTER TABLE files ADD table_options TEXT;  -- --company and --column, as JSON
    ALTER TABLE files ADD has_removals INTEGER DEFAULT 0;  -- since it was last named
    ALTER TABLE documents ADD has_prose INTEGER DEFAULT 1;
    ALTER TABLE documents ADD details BLOB;    -- see stored.py
    ALTER TABLE documents ADD listing BLOB;
    CREATE INDEX documents_listed ON documents (id, key) WHERE listing IS NOT NULL;
    CREATE TABLE scans (
        file TEXT REFERENCES files ON DELETE CASCADE, digest TEXT, words BLOB,  -- what OCR found
        PRIMARY KEY (file, digest)
    );
    CREATE INDEX scans_by_digest ON scans (digest);
    """,
    """
    ALTER TABLE documents ADD title_as_read TEXT;  -- only where the user set another
    ALTER TABLE documents ADD date_as_read TEXT;   -- likewise; empty if the file gave none
    CREATE TABLE notes (path TEXT PRIMARY KEY, is_notes INTEGER);  -- marks on files and folders
    ALTER TABLE files ADD is_notes INTEGER DEFAULT 0;              -- by the nearest mark
    """,
    "ALTER TABLE documents ADD has_undated_rows INTEGER DEFAULT 0",
)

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
        self._path = path
        self.scratch_path = path.with_suffix(".scratch.draft")  # swept away with the drafts
        self._index_path = path.parent.parent
        self.has_deleted = False
        self._numbered_at = -1  # the count of changes when the keys were last put right
        self._new_originals: dict[str, Path] = {}
        self._database = sqlite3.connect(path)
        self._database.text_factory = lenient_text
        # No journal: a draft that is interrupted is never used.
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY;"  # the system's temporary folder is no place for the text
        )
        if previous is None:
            self._database.executescript(_SCHEMA)
        [(version,)] = self.query("PRAGMA user_version")
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._database.executescript(f"{script}; PRAGMA user_version = {number};")
        self._database.execute(_FORGET_WORDS)
        self._earlier_uploads = self.files_under(uploads.SOURCE)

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
        story = story_of(document)
        has_undated_rows = any(not entry.date for entry in document.entries)
        number = self._database.execute(
            f"INSERT INTO documents (file, key, fingerprint, story, has_prose, has_undated_rows,"
            f" {COLUMNS}) VALUES (?{', ?' * 13})",
            (
                file,
                fingerprint,
                fingerprint,
                story,
                has_prose(document),
                has_undated_rows,
                *as_row(document),
            ),
        ).lastrowid
        self.query(
            "INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)",
            *(number, document.title, document.text),
        )
        return story

    def retitle(self, number: int, title: str) -> None:
        [(old, text)] = self.query("SELECT title, text FROM documents WHERE number = ?", number)
        if title != old:
            self.query(
                "INSERT INTO words (words, rowid, title, text) VALUES ('delete', ?, ?, ?)",
                *(number, old, text),
            )
            self.query(
                "INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)", number, title, text
            )
            self.query("UPDATE documents SET title = ? WHERE number = ?", title, number)
            self.has_deleted = True

    def keep_original(self, file: str, content: Path) -> None:
        """An uploaded file goes into the index folder once the draft is finished."""
        self._new_originals[file] = content

    def has_original(self, file: str) -> bool:
        return uploads.original(self._index_path, file) is not None

    def path_of(self, file: str) -> Path:
        """Where a stored file is. An upload's path is relative to the index folder."""
        return self._new_originals.get(file) or self._index_path.absolute() / file

    def delete_documents(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.query("DELETE FROM documents WHERE number = ?", number)
            self.has_deleted = True

    def delete_scans(self, file: str) -> None:
        if self._database.execute("DELETE FROM scans WHERE file = ?", (file,)).rowcount:
            self.has_deleted = True

    def delete_file(self, path: str) -> int:
        """Forget a file, and return how many documents went with it."""
        [(count,)] = self.query("SELECT count(*) FROM documents WHERE file = ?", path)
        self.query("DELETE FROM files WHERE path = ?", path)
        self.has_deleted = True
        return int(count)

    def files_under(self, path: str) -> list[str]:
        """The stored files that are at the path or in that folder."""
        folder = path.rstrip("/")
        # "0" follows "/" in the alphabet.
        sql = "SELECT path FROM files WHERE path = ? OR (path > ? AND path < ?) ORDER BY path"
        return [file for (file,) in self.query(sql, path, folder + "/", folder + "0")]

    def damaged(self) -> list[tuple[int, str]]:
        return damaged_rows(self._database)

    def delete_damaged(self, numbers: Iterable[int]) -> None:
        """Deletes documents whose text is not what the word index was told, which is made anew."""
        self.query("DROP TRIGGER forget_words")
        self.delete_documents(numbers)
        self.query("INSERT INTO words (words) VALUES ('rebuild')")
        self._database.execute(_FORGET_WORDS)

    def stories(self) -> list[bytes]:
        """Those that the language models have something to read in."""
        rows = self.query(
            "SELECT DISTINCT story FROM documents JOIN files ON path = file"
            " WHERE has_prose AND NOT is_notes"
        )
        return [story for (story,) in rows]

    def count_undated(self) -> int:
        sql = f"SELECT count(*) FROM documents JOIN files ON path = file WHERE {IS_UNDATED}"
        return int(self.query(sql)[0][0])

    def title_and_text(self, story: bytes) -> tuple[str, str]:
        """As the file gave them: a title that the user typed is no evidence."""
        [row] = self.query(
            f"SELECT {COLUMNS_AS_READ} FROM documents WHERE story = ? LIMIT 1", story
        )
        document = from_row((*row[:-1], None))
        return document.title, document.prose

    def dates_of(self, story: bytes) -> list[str | None]:
        rows = self.query("SELECT DISTINCT date FROM documents WHERE story = ?", story)
        return [date for (date,) in rows]

    def listed(self) -> Iterator[Listed]:
        """The documents with entries or parties, one at a time, by the keys of `catalogue`."""
        rows = self._database.execute(
            f"SELECT key, story, name, {COLUMNS} FROM documents JOIN files ON path = file"
            " WHERE listing IS NOT NULL AND NOT is_notes ORDER BY id, key"
        )
        for key, story, name, *row in rows:
            yield Listed(key, story.hex(), name, from_row(row))

    def to_analyse(self) -> list[tuple[str, str, str | None, bytes]]:
        """The key, id, date and story of each document whose story is one of `stories`."""
        self._number_copies()
        rows = self.query(
            "SELECT key, id, date, story FROM documents JOIN files ON path = file"
            " WHERE NOT is_notes"
        )
        with_prose = set(self.stories())
        return [row for row in rows if row[3] in with_prose]

    def catalogue(self) -> list[tuple[str, bytes, DocumentInfo]]:
        """Each document's key, story and particulars, in an order that they alone decide."""
        self._number_copies()
        rows = self.query(
            "SELECT key, story, id, title, date, url, page_starts, name, details, is_notes"
            " FROM documents JOIN files ON path = file ORDER BY id, key"
        )
        return [
            (key, story, DocumentInfo(id, title, date, url, pages, name, scanned, bool(is_notes)))
            for key, story, id, title, date, url, starts, name, details, is_notes in rows
            for pages, scanned in [(tuple(json.loads(starts)), details_of(details).scanned_pages)]
        ]

    def _number_copies(self) -> None:
        if self._numbered_at != self._database.total_changes:
            self.query(_NUMBER_COPIES)
            self._numbered_at = self._database.total_changes

    def finish(self) -> None:
        """Write it all out, leaving no trace of deleted text in the word index or free pages."""
        # An original from which a document was removed would still hold its text.
        sql = "SELECT path FROM files WHERE source = ? AND NOT has_removals"
        whole = {file for (file,) in self.query(sql, uploads.SOURCE)}
        if self.has_deleted:
            self.query("INSERT INTO words (words) VALUES ('optimize')")
        self._database.commit()
        if self.has_deleted:
            # A plain VACUUM would make its copy in memory, or in the system's temporary folder.
            packed = self._path.with_suffix(".packed.draft")
            self.query("VACUUM INTO ?", str(packed))
            self.close()
            packed.replace(self._path)
        # Before the switch, so that no fault can leave a file which nothing lists any more.
        for file in {*self._earlier_uploads, *self._new_originals}:
            if file not in whole:
                uploads.erase_original(self._index_path, file)
            elif file in self._new_originals:
                uploads.keep_original(self._index_path, file, self._new_originals[file])
