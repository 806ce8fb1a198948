"""What the user says of documents: a date, a title, and that a file is their own notes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from searchapp.index.draft import Draft
from searchapp.index.sources import is_gone
from searchapp.index.stored import DATE_AS_READ, TITLE_AS_READ

_IS_EDITED = "(title_as_read IS NOT NULL OR date_as_read IS NOT NULL)"
_AT_OR_UNDER = "(path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0'))"  # "0" follows "/"


def edit(draft: Draft, number: int, title: str, date: str | None) -> None:
    """The file's own are kept beside them, for the document's key and for the language models."""
    [(own_title, own_date)] = draft.query(
        f"SELECT {TITLE_AS_READ}, {DATE_AS_READ} FROM documents WHERE number = ?", number
    )
    draft.retitle(number, title)
    draft.query(
        "UPDATE documents SET date = ?, title_as_read = ?, date_as_read = ? WHERE number = ?",
        date,
        None if title == own_title else own_title,
        None if date == own_date else own_date or "",
        number,
    )


def mark_notes(draft: Draft, path: str, *, is_notes: bool) -> None:
    """For a file, or for a folder and whatever comes into it."""
    draft.query(f"DELETE FROM notes WHERE {_AT_OR_UNDER}", path.rstrip("/"))
    draft.query("INSERT INTO notes VALUES (?, ?)", path.rstrip("/"), is_notes)
    _settle_notes(draft)


def _settle_notes(draft: Draft) -> None:
    """A file goes by the nearest mark at or above it."""
    draft.query("UPDATE files SET is_notes = 0 WHERE is_notes")
    for path, is_notes in draft.query("SELECT path, is_notes FROM notes ORDER BY path"):
        draft.query(f"UPDATE files SET is_notes = ?2 WHERE {_AT_OR_UNDER}", path, is_notes)
        if not draft.files_under(path):
            draft.query("DELETE FROM notes WHERE path = ?", path)


class _Edited(NamedTuple):
    file: str
    fingerprint: str
    id: str
    story: bytes
    title: str
    title_as_read: str | None
    date: str | None
    date_as_read: str | None
    text: str


@contextmanager
def keeping_edits(draft: Draft, notices: list[str]) -> Iterator[None]:
    """While files are read: a document that is moved or rewritten takes its edits along."""
    known = {path for (path,) in draft.query("SELECT path FROM files")}
    edited = draft.query(f"SELECT {', '.join(_Edited._fields)} FROM documents WHERE {_IS_EDITED}")
    notes = draft.query(
        "SELECT file, story FROM files JOIN documents ON file = path WHERE is_notes"
    )
    yield

    def moved(file: str, story: bytes) -> list[tuple[int, str]]:
        copies = draft.query("SELECT number, file FROM documents WHERE story = ?", story)
        found = [(number, place) for number, place in copies if place not in known]
        return found if found and is_gone(draft.path_of(file)) else []

    for place in {place for file, story in notes for _, place in moved(file, story)}:
        draft.query("INSERT OR IGNORE INTO notes VALUES (?, 1)", place)
    _settle_notes(draft)
    for old in map(_Edited._make, edited):
        if elsewhere := moved(old.file, old.story):
            notices += _hand_on(draft, old, elsewhere[0][0])
        elif draft.files_under(old.file) and not draft.query(
            f"SELECT 1 FROM documents WHERE file = ? AND fingerprint = ? AND {_IS_EDITED}",
            *(old.file, old.fingerprint),
        ):
            notices += _hand_on(draft, old, _successor(draft, old))


def _successor(draft: Draft, old: _Edited) -> int | None:
    """An id is not enough: it may be a row's number, or the name of this year's report too."""
    rows = draft.query(
        f"SELECT number, text FROM documents WHERE file = ?1 AND NOT {_IS_EDITED}"
        " AND (story = ?2 OR id = ?3) ORDER BY story = ?2 DESC, id = ?3 DESC LIMIT 1",
        *(old.file, old.story, old.id),
    )
    for number, text in rows:
        before, after = _word_pairs(old.text), _word_pairs(text)
        if 2 * len(before & after) >= min(len(before), len(after)):
            return int(number)
    return None


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text)))


def _hand_on(draft: Draft, old: _Edited, number: int | None) -> Iterator[str]:
    if number is None:
        yield f"{old.id} is gone or has other text now, so the date or title that you set went too."
        return
    [(title, date)] = draft.query("SELECT title, date FROM documents WHERE number = ?", number)
    if old.title_as_read is not None:
        title = old.title
    if old.date_as_read is not None:
        if date in (None, old.date, old.date_as_read):
            date = old.date
        else:
            yield f"{old.id} now gives a new date, {date}, which replaces the one that you set."
    edit(draft, number, title, date)
