"""Entries to statements."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from extractor.entries.groups import Groups
from extractor.entries.joining import Link, entity_of, join
from extractor.records import (
    IS_A,
    OWNERSHIP,
    Document,
    Entity,
    Evidence,
    Extraction,
    Span,
    Statement,
)
from extractor.records.document import Entry, Party
from extractor.records.stake import CONTROL, UNSIZED
from extractor.scratch import Pile, Scratch, Sorter, Table

# A table's columns and company are inferred, while a register's fields are defined.
_CONFIDENCE = {"table row": 0.95, "register record": 0.99}
_OCR_DOUBT = 0.9


class Listed(NamedTuple):
    """A document with entries or parties."""

    key: str
    story: str  # shared by its copies
    file: str
    document: Document


def with_entries(
    extraction: Extraction, documents: Callable[[], Iterable[Listed]], scratch: Scratch
) -> Extraction:
    """The extraction with the documents' entries added. They are read thrice and never kept."""
    groups = Groups(scratch)
    links: Pile[Link] = Pile(scratch, Link)
    links.extend(link for listed in documents() for link in _enter(listed, groups))
    if not any(groups):
        return extraction
    for listed in documents():
        for party in listed.document.parties:
            groups.name(party, listed.file)
    in_prose = join(groups, links, extraction, scratch)

    statements: Pile[Statement] = Pile(scratch, Statement)
    statements.extend(extraction.statements)
    uses: Sorter[Entity] = Sorter(scratch, Entity)  # one for each document that has the party
    types: dict[str, bool] = {}
    for listed in documents():
        parties: dict[str, Entity] = {}
        found = _without_repeats(list(_statements(listed, groups, in_prose, parties)))
        found = list(_with_renewals(found))
        for id in {party for s in found for party in (s.subject, s.object) if party}:
            uses.add(id, parties[id])
        types |= {s.type: True for s in found if s.type != IS_A}
        statements.extend(found)
    entities = Table(scratch, Entity, in_prose.items())
    for id, own in uses.groups():
        entities[id] = replace(own[0], document_count=own[0].document_count + len(own))
    directed = types | extraction.directed
    return replace(extraction, statements=statements, entities=entities, directed=directed)


def _enter(listed: Listed, groups: Groups) -> Iterator[Link]:
    for entry in listed.document.entries:
        subject = groups.add(entry.subject, listed.file)
        if entry.object:
            yield subject, groups.add(entry.object, listed.file)


def _statements(
    listed: Listed, groups: Groups, in_prose: Mapping[str, Entity], parties: dict[str, Entity]
) -> Iterator[Statement]:
    """Adds to `parties` the entities of those that it gives."""
    document = listed.document
    quoted: dict[Span, Evidence] = {}  # all the rows of a table share its headings

    def named(party: Party) -> tuple[str, str]:
        entity = entity_of(groups.of(party, listed.file), in_prose)
        parties[entity.id] = entity
        return entity.id, party.name or entity.name

    for entry in document.entries:
        subject, subject_name = named(entry.subject)
        other, object_name = named(entry.object) if entry.object else (None, entry.field)
        if other == subject:
            continue
        for span in entry.context:
            if span not in quoted:
                quoted[span] = Evidence(" ".join(document.text[slice(*span)].split()), span)
        has_ended = entry.status == "former"
        yield Statement(
            type=entry.type,
            subject=subject,
            object=other,
            subject_text=subject_name,
            object_text=object_name,
            category=entry.role,
            related_to="of" if entry.type == IS_A and object_name else None,
            status=entry.status,
            stake=(entry.stake or UNSIZED) if entry.type == OWNERSHIP else None,
            is_indirect=entry.is_indirect,
            is_joint=entry.is_joint,
            event_date=entry.end if has_ended else entry.start,
            since=entry.start if has_ended else None,
            stance=entry.stance,
            document=listed.key,
            date=entry.date or document.date,
            story=f"{listed.story} {entry.date}",  # a register's filings of two days are two
            sentences=(
                _row(document, entry, subject_name, object_name),
                *(quoted[span] for span in entry.context),
            ),
            registered=entry.origin == "register record",
            pattern=entry.origin,
            confidence=_confidence(entry, document),
        )


def _confidence(entry: Entry, document: Document) -> float:
    if entry.confidence is not None:
        return entry.confidence
    return round(_CONFIDENCE[entry.origin] * (_OCR_DOUBT if document.scanned_pages else 1), 2)


def _row(document: Document, entry: Entry, subject: str, object: str | None) -> Evidence:
    """Where the record has only a number, the name that another file gives it is put before it."""
    text = " ".join(document.text[slice(*entry.span)].split())
    for party, name in ((entry.subject, subject), (entry.object, object)):
        if (
            party
            and not party.name
            and name
            and not name.endswith(party.numbers[0].rpartition(":")[2])
        ):
            text = text.replace(party.numbers[0], f"{name} ({party.numbers[0]})", 1)
    return Evidence(text, entry.span, _place(subject, text), _place(object, text))


def _place(name: str | None, text: str) -> Span | None:
    start = text.find(name) if name else -1
    return (start, start + len(name)) if name and start >= 0 else None


def _with_renewals(statements: list[Statement]) -> Iterator[Statement]:
    """A register ends a band or a term on the day that the next begins, which is no ending."""
    held = {(_pair(s), s.date) for s in statements if s.status == "current" and s.date}
    for s in statements:
        if s.status != "former" or (_pair(s), s.event_date) not in held:
            yield s
        elif s.since and s.since != s.event_date:
            yield replace(s, status="current", date=s.since, event_date=s.since, since=None)


def _pair(s: Statement) -> tuple[object, ...]:
    return s.type, s.subject, s.object or s.object_text, s.category


def _without_repeats(statements: list[Statement]) -> list[Statement]:
    """A register gives one holding as shares and as votes, or as direct and as ultimate."""

    def pair(s: Statement) -> tuple[object, ...]:
        return _pair(s), s.status

    held = [s for s in statements if s.type == OWNERSHIP and s.status == "current"]
    sized = {pair(s) for s in held if s.stake not in (CONTROL, UNSIZED)}
    direct = {(pair(s), s.stake) for s in held if not s.is_indirect}
    kept: dict[tuple[object, ...], Statement] = {}
    for s in statements:
        is_vaguer = s.stake in (CONTROL, UNSIZED) and not s.is_indirect and pair(s) in sized
        if not is_vaguer and not (s.is_indirect and (pair(s), s.stake) in direct):
            kept.setdefault((pair(s), s.stake, s.is_indirect, s.date, s.event_date, s.since), s)
    return list(kept.values())
