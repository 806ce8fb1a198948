"""The records that an index holds besides the extractor's own."""

from typing import Literal

from msgspec import Struct

from extractor.facts.fact import digest
from extractor.records import Entity, Statement

Match = Literal["name", "spacing", "loose", "surname", "acronym"]


class DocumentInfo(Struct, frozen=True, gc=False):
    """What it takes to cite a document."""

    id: str
    title: str = ""
    date: str | None = None
    url: str | None = None
    page_starts: tuple[int, ...] = ()
    source: str = ""
    scanned_pages: tuple[int, ...] = ()
    is_notes: bool = False  # searched, but no evidence

    def is_scanned(self, page: int | None) -> bool:
        """Whether the page was read by OCR. A title has no page, and is from the first."""
        return (page or 1) in self.scanned_pages


class Citation(Statement, frozen=True, kw_only=True, array_like=True, gc=False):
    """A statement as the index gives it out: with its source, and as the user corrected it."""

    id: str  # URL-safe
    document_id: str  # the record's own id; `document` is the key
    title: str = ""
    url: str | None = None
    page: int | None = None  # counted from 1
    corrected: tuple[str, ...] = ()
    ocr: bool = False  # the sentence was read from a picture


def citation_id(fact_id: str, statement: Statement) -> str:
    """Begins with the fact's id, through which the statement is found."""
    own = digest(statement.document, statement.sentence, statement.status, statement.percent)
    return f"{fact_id}.{own[:8]}"


class NameMatch(Struct, frozen=True):
    """An entity that goes by a name, and how closely."""

    entity: Entity
    match: Match


class NearName(Struct, frozen=True):
    """An entity with a name that is spelled almost like another."""

    entity: Entity
    name: str  # the comparison form of the name that came close
    edits: int  # letters added, dropped, changed or transposed


class Overview(Struct, frozen=True, kw_only=True):
    """What an index holds."""

    documents: int
    first_date: str | None
    last_date: str | None
    entities: int
    facts: int
    statements: int
    facts_by_type: dict[str, int]
