"""A document as a row of the table `documents`, and the digests by which it is known."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from extractor.records import Document, Span
from extractor.records.document import Entry, Party, Table

COLUMNS = "id, date, url, page_starts, title, text, details, listing"
# `title` and `date` are the user's where they set one. These are what the file gave.
TITLE_AS_READ = "coalesce(title_as_read, title)"
DATE_AS_READ = "iif(date_as_read IS NULL, date, nullif(date_as_read, ''))"
COLUMNS_AS_READ = COLUMNS.replace("date", DATE_AS_READ).replace("title", TITLE_AS_READ)
# A register or a sheet needs no date if each of its rows has one.
IS_UNDATED = "(date IS NULL AND (has_prose OR has_undated_rows) AND NOT is_notes)"


class Details(msgspec.Struct, omit_defaults=True, frozen=True):
    """What showing and citing a document need besides its columns."""

    publisher: str = ""
    scanned_pages: tuple[int, ...] = ()
    cut_off_at: int | None = None
    tables: tuple[Table, ...] = ()


_Listing = tuple[tuple[Entry, ...], tuple[Party, ...]]


def as_row(document: Document) -> tuple[Any, ...]:
    d = document
    details = Details(d.publisher, d.scanned_pages, d.cut_off_at, d.tables)
    return (
        *(d.id, d.date, d.url, json.dumps(d.page_starts), d.title, d.text),
        msgspec.msgpack.encode(details) if details != Details() else None,
        msgspec.msgpack.encode((d.entries, d.parties)) if d.entries or d.parties else None,
    )


def details_of(stored: bytes | None) -> Details:
    return msgspec.msgpack.decode(stored, type=Details) if stored else Details()


def from_row(row: Sequence[Any]) -> Document:
    record_id, date, url, pages, title, text, details, listing = row
    entries, parties = msgspec.msgpack.decode(listing, type=_Listing) if listing else ((), ())
    return Document(
        *(record_id, text, title, date, url, tuple(json.loads(pages))),
        **msgspec.structs.asdict(details_of(details)),
        entries=entries,
        parties=parties,
    )


def fingerprint_of(row: Sequence[Any]) -> str:
    """Of the whole record. One without details has the same as in format 1."""
    record_id, date, url, pages, title, text, *more = row
    fields = (record_id, title, date, url, text, json.loads(pages), *filter(None, more))
    return _digest(fields).hex()[:20]


def lenient_text(stored: bytes) -> str:
    """A flipped bit may leave text that is not UTF-8. It is to be named, and not to end a query."""
    return stored.decode(errors="replace")


def damaged_rows(database: sqlite3.Connection) -> list[tuple[int, str]]:
    """The number and id of each document that no longer has its fingerprint."""
    damaged = []
    for number, fingerprint, *row in database.execute(
        f"SELECT number, fingerprint, {COLUMNS_AS_READ} FROM documents"
    ):
        with suppress(ValueError, TypeError):
            if fingerprint_of(row) == fingerprint:
                continue
        damaged.append((number, str(row[0])))
    return damaged


def story_of(document: Document) -> bytes:
    """Of what the language models are given and the text that it is from, so copies share it."""
    unread: tuple[Table | Span | int | None, ...] = ()
    if document.tables or document.cut_off_at is not None:
        unread = (*document.tables, document.cut_off_at)
    return _digest((document.title, document.text, *unread))


def has_prose(document: Document) -> bool:
    return bool(document.prose.strip())


def _digest(fields: tuple[object, ...]) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(fields)).digest()[:16]
