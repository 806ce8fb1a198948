"""Cuts text into pieces for templates to mark. No HTML is made here, so all of it is escaped."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from extractor.facts import Fact
from extractor.records import Evidence, Span, Statement
from searchapp.index.store import StoredDocument

Mark = tuple[str, Span]

_BREAK_IN_WRAPPED_TEXT = re.compile(r"\n(?=[ \t\r]*\n|[ \t]{2})")
_LONGEST_WRAPPED_LINE = 100
_COLUMN_GAP = re.compile(r"\S {3,}[\d($]")


class Piece(NamedTuple):
    """A stretch of text over which the marks do not change."""

    start: int
    text: str
    marks: frozenset[str]

    @property
    def party(self) -> str | None:
        return next((mark for mark in ("subject", "object") if mark in self.marks), None)

    @property
    def sentence(self) -> str | None:
        return next((mark for mark in ("sought", "stated") if mark in self.marks), None)


class Paragraph(NamedTuple):
    runs: list[tuple[str | None, list[Piece]]]  # by Piece.sentence
    page: int | None  # the page that begins with it
    is_table: bool


def cut(text: str, marks: Iterable[Mark], also_at: Iterable[int] = ()) -> list[Piece]:
    """The whole text, in order. Marks may overlap and may run past its end."""
    changes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for name, (start, end) in marks:
        if start < end:
            changes[start][name] += 1
            changes[end][name] -= 1
    edges = sorted(edge for edge in {0, len(text), *changes, *also_at} if edge <= len(text))
    pieces = []
    depth: Counter[str] = Counter()
    for start, end in pairwise(edges):
        depth.update(changes.get(start, ()))
        pieces.append(Piece(start, text[start:end], frozenset(+depth)))
    return pieces


def _parties(statement: Statement, evidence: Evidence) -> list[Mark]:
    spans = {"subject": evidence.subject_span, "object": evidence.object_span}
    if statement.category and not statement.object_span:
        # With no object, the other party is what the subject is said to be.
        category = re.search(rf"(?i)\b{re.escape(statement.category)}\w*", evidence.text)
        spans["object"] = category.span() if category else None
    return [(party, span) for party, span in spans.items() if span]


def marked_sentences(statement: Statement) -> list[list[Piece]]:
    """In the document's order."""
    return [cut(each.text, _parties(statement, each)) for each in statement.in_reading_order]


def _marks_within(text: str, statement: Statement, evidence: Evidence) -> Iterator[Mark]:
    """A party's span counts each run of white space as one space, and the text does not."""
    span = evidence.span or (0, len(text))
    yield "stated", span
    letters = [i for i in range(span[0], min(span[1], len(text))) if not text[i].isspace()]
    for party, party_span in _parties(statement, evidence):
        first, end = (len("".join(evidence.text[:edge].split())) for edge in party_span)
        if first < end <= len(letters):
            yield party, (letters[first], letters[end - 1] + 1)


def _marks(text: str, statements: Iterable[Statement], *, is_title: bool) -> list[Mark]:
    return [
        mark
        for statement in statements
        for evidence in statement.sentences
        if (evidence.span is None) == is_title
        for mark in _marks_within(text, statement, evidence)
    ]


def marked_title(title: str, statements: Iterable[Statement]) -> list[Piece]:
    return cut(title, _marks(title, statements, is_title=True))


def marked_text(
    document: StoredDocument, statements: Iterable[Statement], sought: Span | None
) -> Iterator[Paragraph]:
    text = document.text
    marks = _marks(text, statements, is_title=False)
    if sought:
        marks.append(("sought", sought))
    is_wrapped = all(len(line) <= _LONGEST_WRAPPED_LINE for line in text.split("\n"))
    breaks = re.finditer(_BREAK_IN_WRAPPED_TEXT if is_wrapped else "\n", text)
    starts = sorted({*(match.end() for match in breaks), *document.page_starts})
    last_page = 0
    for _, group in groupby(cut(text, marks, starts), lambda p: bisect_right(starts, p.start)):
        pieces = list(group)
        words = "".join(piece.text for piece in pieces)
        if words.isspace():
            continue
        page = bisect_right(document.page_starts, pieces[0].start)
        runs = [(kind, list(run)) for kind, run in groupby(pieces, lambda piece: piece.sentence)]
        yield Paragraph(runs, page if page != last_page else None, bool(_COLUMN_GAP.search(words)))
        last_page = page


def linked_names(text: str, facts: Sequence[Fact]) -> list[tuple[str, str | None]]:
    """A sentence about some facts, in pieces, each with the id of the entity that it names."""
    ids = {fact.object_name: fact.object for fact in facts if fact.object and fact.object_name}
    ids |= {fact.subject_name: fact.subject for fact in facts}
    if not ids:
        return [(text, None)]
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    return [(part, ids.get(part)) for part in re.split(rf"(?<!\w)({names})(?!\w)", text) if part]
