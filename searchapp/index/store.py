"""Reads the stored text of one generation."""

import json
import re
import sqlite3
import threading
import unicodedata
from pathlib import Path
from typing import Any

from msgspec import Struct

from extractor.errors import AskwhoError
from extractor.records import Span
from extractor.records.document import Table
from searchapp.index.folder import documents_file
from searchapp.index.stored import damaged_rows, details_of, lenient_text

_PASSAGE_REACH = 240  # characters on either side of a name
_SENTENCE_BREAK = re.compile(r"(?<=[a-z\d)]{3}[.!?])[\"”’']?\s+(?=[\"“‘']?[A-Z])|\n\s*\n|\n[ \t]+")
_MARK = "\uffff"  # a noncharacter, so no text has it
_SELECT = (
    "SELECT key, id, title, date, url, text, page_starts, name, details,"
    " file, is_notes, title_as_read, date_as_read FROM documents JOIN files ON path = file"
)
# What stands for the columns that an earlier release's text lacks, until its first build.
_LATER_COLUMNS = {
    "documents": {
        "has_prose": "1",
        "has_undated_rows": "0",
        **dict.fromkeys(("details", "listing", "title_as_read", "date_as_read"), "NULL"),
    },
    "files": {"is_notes": "0"},
}


class StoredDocument(Struct, frozen=True):
    """A document as the index keeps it."""

    key: str  # URL-safe and unique; the same for as long as the record is the same
    id: str
    title: str
    date: str | None
    url: str | None
    text: str
    page_starts: tuple[int, ...]
    source: str  # the file's name, with the folders from the indexed one down
    publisher: str = ""
    scanned_pages: tuple[int, ...] = ()
    tables: tuple[Table, ...] = ()
    file: str = ""  # its path on this machine, which is nothing for a citation
    is_notes: bool = False  # searched, but no evidence
    title_as_read: str | None = None  # only where the user set another
    date_as_read: str | None = None  # likewise; empty if the file gave none


class Passage(Struct, frozen=True):
    """The words around a name in a document."""

    document: StoredDocument
    text: str  # each run of white space as one space
    span: Span | None  # in the document's text; None for the title


class DocumentStore:
    """Read-only and safe across threads. Once open, it outlasts its generation's deletion."""

    def __init__(self, generation: Path) -> None:
        self._path = documents_file(generation)
        self._lock = threading.Lock()
        # Immutable: no locks or side files, so a full or read-only disk still answers.
        address = f"{self._path.absolute().as_uri()}?mode=ro&immutable=1"
        try:
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._database.text_factory = lenient_text
            self._database.execute("PRAGMA temp_store = MEMORY")
            _show_as_migrated(self._database)
            self._database.create_function("folded", -1, _folded, deterministic=True)
        except sqlite3.Error as error:
            raise damaged_text(self._path, error) from error

    def close(self) -> None:
        self._database.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError as error:
            raise damaged_text(self._path, error) from error

    def document(self, key: str) -> StoredDocument | None:
        if not key.isascii():
            return None
        rows = self.query(f"{_SELECT} WHERE key = ?", key)
        return _stored_document(rows[0]) if rows else None

    def is_notes(self, key: str) -> bool:
        sql = "SELECT 1 FROM documents JOIN files ON path = file WHERE key = ? AND is_notes"
        return bool(self.query(sql, key))

    def documents(self, offset: int, limit: int, id: str | None = None) -> list[StoredDocument]:
        """A page of all the documents, or of those with one id, in the order of ids and keys."""
        condition, parameters = ("", ()) if id is None else ("WHERE id = ?", (id,))
        page = f"SELECT number FROM documents {condition} ORDER BY id, key LIMIT ? OFFSET ?"
        rows = self.query(
            f"{_SELECT} WHERE number IN ({page}) ORDER BY id, key",
            *(*parameters, limit, offset),
        )
        return list(map(_stored_document, rows))

    def damaged(self) -> list[str]:
        """The ids of the documents that are no longer as they were stored."""
        with self._lock:
            try:
                return [name for _, name in damaged_rows(self._database)]
            except sqlite3.DatabaseError as error:
                raise damaged_text(self._path, error) from error

    def passages(self, name: str, limit: int = 5) -> list[Passage]:
        """Where the name's words stand together, in any case or accent: best first, one a story."""
        words = re.findall(r"[^\W_]+", name)
        if not words:
            return []
        phrase = '"' + " ".join(words) + '"'
        # Some of the best matches may be copies of each other, so look at more than are wanted.
        best = self.query(
            "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT ?", phrase, 4 * limit
        )
        passages: dict[str, Passage] = {}
        for (number,) in best:
            passage = self._passage(phrase, number)
            passages.setdefault(passage.text, passage)
            if len(passages) == limit:
                break
        return list(passages.values())

    def _passage(self, phrase: str, number: int) -> Passage:
        [(marked,)] = self.query(
            "SELECT highlight(words, 1, ?, ?) FROM words WHERE words MATCH ? AND rowid = ?",
            *(_MARK, _MARK, phrase, number),
        )
        [row] = self.query(f"{_SELECT} WHERE number = ?", number)
        document = _stored_document(row)
        start = marked.find(_MARK)
        if start < 0:
            return Passage(document, " ".join(document.title.split()), None)
        start, end = _sentence_around(document.text, start, marked.find(_MARK, start + 1) - 1)
        return Passage(document, " ".join(document.text[start:end].split()), (start, end))


def damaged_text(path: Path, error: sqlite3.Error) -> AskwhoError:
    return AskwhoError(
        f"The stored text in {path} cannot be read ({error}). Restore it from a backup, "
        "or index your files again into a new folder with --index."
    )


def _show_as_migrated(database: sqlite3.Connection) -> None:
    for table, columns in _LATER_COLUMNS.items():
        there = {name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")}
        if missing := [
            f"{value} AS {name}" for name, value in columns.items() if name not in there
        ]:
            database.execute(
                f"CREATE TEMP VIEW {table} AS SELECT *, {', '.join(missing)} FROM main.{table}"
            )


def _folded(*texts: str) -> str:
    """For filters that ignore case and accents, which SQLite's own cannot."""
    letters = unicodedata.normalize("NFKD", " ".join(texts).casefold())
    return letters if letters.isascii() else re.sub("[\u0300-\u036f]", "", letters)


def _stored_document(row: tuple[Any, ...]) -> StoredDocument:
    key, record_id, title, date, url, text, page_starts, source, stored = row[:9]
    file, is_notes, title_as_read, date_as_read = row[9:]
    pages = tuple(json.loads(page_starts))
    details = details_of(stored)
    return StoredDocument(
        *(key, record_id, title, date, url, text, pages, source),
        publisher=details.publisher,
        scanned_pages=details.scanned_pages,
        tables=details.tables,
        file=file,
        is_notes=bool(is_notes),
        title_as_read=title_as_read,
        date_as_read=date_as_read,
    )


def _sentence_around(text: str, start: int, end: int) -> Span:
    """Roughly the sentence that holds a span; a very long one is cut between words."""
    low, high = max(0, start - _PASSAGE_REACH), min(len(text), end + _PASSAGE_REACH)
    if breaks := list(_SENTENCE_BREAK.finditer(text, low, start + 1)):
        low = min(breaks[-1].end(), start)
    elif low > 0:
        low = max(low, text.find(" ", low, start) + 1)
    if following := _SENTENCE_BREAK.search(text, end, high):
        high = following.start() + len(following[0].rstrip())
    elif high < len(text):
        high = max(end, text.rfind(" ", end, high))
    return low, high
