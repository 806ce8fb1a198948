"""Searches the documents' own words, for whatever the facts have missed."""

import re
from typing import Any

from msgspec import Struct

from extractor.entities.keys import name_words
from extractor.errors import AskwhoError
from extractor.facts.periods import first_day, last_day
from extractor.records import Entity, Span
from extractor.vocabulary import words
from searchapp.index.store import DocumentStore

LONGEST_QUERY = 1000  # characters
_MOST_NAMES = 10  # of one entity
_WORDS_SHOWN = 40
_MARK = "\uffff"  # a noncharacter, so no text has it
_MATCHING = "FROM words JOIN documents ON number = words.rowid WHERE words MATCH ?"
_TERM = re.compile(r'(?P<minus>-)?(?:"(?P<phrase>[^"]*)"?|(?P<word>[^\s"]+))')
_QUOTES = str.maketrans({**dict.fromkeys("“”„«»", '"'), "\0": " ", _MARK: " "})
_DATE = re.compile(r"[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?")


class Hit(Struct, frozen=True):
    """A document that has the words, with its best passage."""

    key: str
    id: str
    title: str
    date: str | None
    passage: str  # each run of white space as one space
    marks: list[Span]  # of the words that were sought, in the passage
    span: Span | None  # of the passage in the document's text
    is_notes: bool  # the user's own, and no evidence


class Results(Struct, frozen=True):
    """One page of the documents that match, best first."""

    query: str
    hits: list[Hit]
    total: int
    page: int
    pages: int

    def as_json(self) -> dict[str, Any]:
        results = [
            {
                "document": hit.id,
                "key": hit.key,
                "title": hit.title,
                "date": hit.date,
                "passage": hit.passage,
                "marks": hit.marks,
                "notes": hit.is_notes,
            }
            for hit in self.hits
        ]
        paging = {"total": self.total, "page": self.page, "pages": self.pages}
        return {"query": self.query, "results": results, **paging}


def match_expression(text: str) -> str:
    """The query in FTS5's syntax, or nothing if it seeks no word.

    Every term is quoted, so that nothing which a user types is taken for syntax.
    """
    wanted: list[list[str]] = []
    unwanted: list[str] = []
    is_alternative = False
    for term in _TERM.finditer(text.translate(_QUOTES)):
        typed = term["phrase"] or term["word"] or ""
        if term[0] == "OR" and wanted and not is_alternative:
            is_alternative = True
        elif term[0] != "AND" and any(map(str.isalnum, typed)):
            if term["minus"]:
                unwanted.append(f'"{typed}"')
            elif is_alternative:
                wanted[-1].append(f'"{typed}"')
            else:
                wanted.append([f'"{typed}"'])
            is_alternative = False
    expression = " AND ".join(f"({' OR '.join(group)})" for group in wanted)
    return f"({expression}) NOT ({' OR '.join(unwanted)})" if wanted and unwanted else expression


def query_for(entity: Entity) -> str:
    """For all the documents that name it. A bare surname would find too many others."""
    names = (entity.name, *entity.aliases, *(name for name, _ in entity.former_names))
    phrases = dict.fromkeys(map(_without_legal_form, names))
    if entity.kind == "person":
        phrases = {each: None for each in phrases if " " in each} or phrases
    return " OR ".join(f'"{phrase}"' for phrase in list(phrases)[:_MOST_NAMES])[:LONGEST_QUERY]


def _without_legal_form(name: str) -> str:
    parts = name.replace('"', " ").split()
    while len(parts) > 1 and "".join(name_words(parts[-1])) in words("legal", "legal_forms"):
        parts.pop()
    return " ".join(parts).rstrip(",")


def search(
    store: DocumentStore,
    text: str,
    *,
    since: str | None = None,
    until: str | None = None,
    page: int = 1,
    per_page: int = 25,
) -> Results:
    """`since` and `until` are a year, a month or a day, and leave out undated documents."""
    check_search(text, since, until)
    # A shell passes on bytes that are not UTF-8 as surrogates, which SQLite cannot take.
    text = text.encode(errors="replace").decode()
    expression = match_expression(text)
    if not expression:
        return Results(text, [], 0, 1, 1)
    matching = _MATCHING
    values = [expression]
    if since or until:
        matching += " AND date BETWEEN ? AND ?"
        values += [first_day(since or "0000"), last_day(until or "9999")]
    [(total,)] = store.query(f"SELECT count(*) {matching}", *values)
    pages = max(1, -(-total // per_page))
    page = min(page, pages)
    best = store.query(
        f"SELECT number {matching} ORDER BY rank, key LIMIT ? OFFSET ?",
        *(*values, per_page, (page - 1) * per_page),
    )
    return Results(
        text, [_hit(store, expression, number) for (number,) in best], total, page, pages
    )


def check_search(text: str, since: str | None, until: str | None) -> None:
    if len(text) > LONGEST_QUERY:
        raise AskwhoError(
            f"The search has {len(text):,} characters; the limit is {LONGEST_QUERY:,}."
        )
    for date in filter(None, (since, until)):
        if not _DATE.fullmatch(date):
            raise AskwhoError(f"{date[:20]!r} is no date. Write 2019, 2019-03 or 2019-03-05.")


def _hit(store: DocumentStore, expression: str, number: int) -> Hit:
    [(key, id, title, date, text, snippet)] = store.query(
        "SELECT key, id, documents.title, date, documents.text, snippet(words, 1, ?, ?, '', ?)"
        f" {_MATCHING} AND words.rowid = ?",
        *(_MARK, _MARK, _WORDS_SHOWN, expression, number),
    )
    plain = snippet.replace(_MARK, "")
    start = text.find(plain)
    passage, marks = "", []
    for place, piece in enumerate(" ".join(snippet.split()).split(_MARK)):
        if place % 2:
            marks.append((len(passage), len(passage) + len(piece)))
        passage += piece
    span = (start, start + len(plain)) if marks and start >= 0 else None
    return Hit(key, id, title, date, passage, marks, span, store.is_notes(key))
