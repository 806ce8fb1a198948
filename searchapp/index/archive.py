"""The one way to read an index: its facts as the user has corrected them."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import overload

from msgspec.structs import replace

from extractor.entities.keys import name_key
from extractor.facts import Fact, rank
from extractor.facts.fact import Standing
from extractor.records import IS_A, OWNERSHIP, Entity, Pattern
from searchapp.corrections.records import Correction
from searchapp.index import layout
from searchapp.index.layout import Rankings, Side
from searchapp.index.live import LiveIndex, Snapshot
from searchapp.index.roles import RoleList, those_of_kind
from searchapp.index.schema import Citation, DocumentInfo, NameMatch, NearName, Overview
from searchapp.index.store import Passage, StoredDocument
from searchapp.index.view import View


def _turned(fact: Fact) -> Fact:
    assert fact.object and fact.object_name and fact.object_kind
    return replace(
        fact,
        subject=fact.object,
        subject_name=fact.object_name,
        subject_kind=fact.object_kind,
        object=fact.subject,
        object_name=fact.subject_name,
        object_kind=fact.subject_kind,
    )


def _sound(facts: Iterable[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.is_sound]


class Archive:
    """Safe across threads. It follows rebuilds and corrections, unless it is pinned.

    Nothing is opened until it is used, and then a missing or damaged index raises AskwhoError.
    """

    def __init__(self, index_path: Path) -> None:
        self.path = index_path
        self._live = LiveIndex(index_path)
        self._pin: Snapshot | None = None

    def pinned(self) -> "Archive":
        """The index as it is now, so that the lookups for one answer agree with each other."""
        return self if self._pin else self.latest()

    def latest(self) -> "Archive":
        """Pinned to the newest state, also where this archive is pinned to an older one."""
        latest = copy(self)
        latest._pin = self._live.snapshot()
        return latest

    def _snapshot(self) -> Snapshot:
        return self._pin or self._live.snapshot()

    @property
    def view(self) -> View:
        return self._snapshot().view

    # Entities

    def entity(self, entity_id: str) -> Entity | None:
        """The entity with an id, or the one that it was merged into."""
        view = self.view
        while (entity := view.entity(entity_id)) is None and entity_id in view.successors:
            entity_id = view.successors[entity_id]
        return entity

    def entities(self) -> Iterator[Entity]:
        view = self.view
        indexed = view.tables.scan(layout.ENTITIES)
        yield from (entity for entity in indexed if entity.id not in view.changed_entities)
        yield from filter(None, view.changed_entities.values())

    def entity_marks(self, entity_id: str) -> tuple[str, ...]:
        """What the user did to an entity: "renamed", "merged", "split"."""
        return self.view.entity_marks.get(entity_id, ())

    def named(self, text: str) -> list[NameMatch]:
        """The closest matches that there are, and all of that surname, best known first."""
        return self.view.names.named(text)

    def completions(self, prefix: str, limit: int = 8) -> list[Entity]:
        """The best known entities with a word of a name that begins so."""
        return self.view.names.completions(prefix, limit)

    def near(self, text: str, limit: int = 5) -> list[NearName]:
        """Names spelled almost so, fewest edits first."""
        return self.view.names.near(text, limit)

    # Facts

    def facts(
        self, subject: str | None = None, object: str | None = None, type: str | None = None
    ) -> list[Fact]:
        """Best first. An undirected fact is turned to have the given party where it was asked."""
        view = self.view
        party = subject or object
        if not party:
            return _sound(self._facts_of_type(type))
        sides: tuple[Side, Side] = ("subject", "object") if subject else ("object", "subject")
        found = view.facts(party, sides[0], type)
        undirected = [
            each
            for each, directed in view.directed.items()
            if not directed and type in (None, each)
        ]
        if turned := [
            _turned(fact) for each in undirected for fact in view.facts(party, sides[1], each)
        ]:
            found = sorted(found + turned, key=rank)
        return _sound(f for f in found if not (subject and object) or f.object == object)

    def _facts_of_type(self, type: str | None) -> list[Fact]:
        view = self.view
        if indexed := view.tables.get(layout.BY_TYPE, type or ""):
            changed = [fact for fact, _ in view.changed_facts() if fact.type == type]
            return (
                sorted(view.shown(indexed) + changed, key=rank) if changed else view.shown(indexed)
            )
        if type and type not in view.generation.summary.overview.facts_by_type:
            return []
        return sorted(
            (fact for fact, _ in view.everything() if type in (None, fact.type)), key=rank
        )

    def facts_about(self, entity_id: str) -> list[Fact]:
        return _sound(self.view.facts_about(entity_id))

    def set_aside(self, entity_id: str) -> list[Fact]:
        """The leads, allegations and denials about an entity, which no other lookup gives."""
        return [fact for fact in self.view.facts_about(entity_id) if not fact.is_sound]

    @overload
    def roles(self, category: str) -> RoleList: ...

    @overload
    def roles(self, category: str, object: str | None) -> Sequence[Fact]: ...

    def roles(self, category: str, object: str | None = None) -> Sequence[Fact]:
        """Everyone of a category, in the singular, or of its kinds. Read a long list in slices."""
        view = self.view
        if object:
            return those_of_kind(self.facts(object=object, type=IS_A), category)
        hidden = {row.role_number for row in view.hidden.values() if row.role_number is not None}
        added = those_of_kind(
            _sound(f for f, _ in view.changed_facts() if f.type == IS_A), category
        )
        return RoleList(view.generation, category, hidden, added)

    def roles_in_field(self, text: str) -> list[Fact]:
        """The roles whose object is no name, such as "marketing"."""
        view, key = self.view, name_key(text)
        changed = [
            fact
            for fact, _ in view.changed_facts()
            if fact.object is None and fact.object_name and name_key(fact.object_name) == key
        ]
        indexed = view.shown(view.tables.get(layout.BY_FIELD, key) or ())
        return sorted(_sound(indexed + changed), key=rank)

    def fact(self, fact_id: str) -> Fact | None:
        """The fact with an id, or the one that a correction made of it."""
        view = self.view
        while (fact := view.fact(fact_id)) is None and fact_id in view.successors:
            fact_id = view.successors[fact_id]
        return fact

    def citations(self, fact: Fact, limit: int | None = None) -> list[Citation]:
        """Those that give the fact's status come first, and reprints last."""
        return self.view.citations(fact.id, limit)

    def all_facts(self) -> Iterator[Fact]:
        return (fact for fact, _ in self.all_citations())

    def all_citations(
        self, standings: Container[Standing] = ("fact",)
    ) -> Iterator[tuple[Fact, list[Citation]]]:
        """Streamed, in an order that the content alone decides."""
        return (cited for cited in self.view.everything() if cited[0].standing in standings)

    # Documents

    def document(self, key: str) -> DocumentInfo | None:
        row = self.view.tables.get(layout.DOCUMENTS, key)
        return row.info if row else None

    def document_facts(self, key: str) -> list[tuple[Fact, Citation]]:
        """What a document says, in the order of its text."""
        view = self.view
        row = view.tables.get(layout.DOCUMENTS, key)
        indexed = (
            view.fact(each) for each in (row.fact_ids if row else ()) if each not in view.hidden
        )
        cited = [(fact, view.citations(fact.id)) for fact in indexed if fact]
        found = [
            (fact, citation)
            for fact, citations in (*cited, *view.changed_facts())
            for citation in citations
            if citation.document == key and fact.is_sound
        ]
        return sorted(
            found, key=lambda item: (item[1].span or (), item[1].subject_span or (), item[1].id)
        )

    def stored_document(self, key: str) -> StoredDocument | None:
        return self.view.generation.store.document(key)

    def documents(self, offset: int, limit: int, id: str | None = None) -> list[StoredDocument]:
        """In a fixed order; given an id, only the records that have it."""
        return self.view.generation.store.documents(offset, limit, id)

    def mentions(self, name: str, limit: int = 5) -> list[Passage]:
        return self.view.generation.store.passages(name, limit)

    # The index as a whole

    def patterns(self) -> list[Pattern]:
        view = self.view
        return [
            replace(pattern, enabled=(pattern.type, pattern.pattern) not in view.disabled_patterns)
            for pattern in view.tables.get(layout.PATTERNS, layout.WHOLE) or ()
        ]

    def relation_types(self) -> dict[str, bool]:
        """Every relation type, and whether it has a direction."""
        return dict(self.view.directed)

    def corrections(self) -> list[tuple[Correction, bool]]:
        """Oldest first, each with whether it still applies."""
        return list(self._snapshot().corrections)

    @property
    def newest_date(self) -> str | None:
        return self.view.generation.summary.overview.last_date

    def overview(self) -> Overview:
        view = self.view
        built = view.generation.summary.overview
        added = _sound(fact for fact, _ in view.changed_facts())
        gone = _sound(row.fact for row in view.hidden.values())
        by_type = Counter(built.facts_by_type) + Counter(fact.type for fact in added)
        by_type -= Counter(fact.type for fact in gone)
        more_entities = sum(
            (entity is not None) - (view.tables.get(layout.ENTITIES, entity_id) is not None)
            for entity_id, entity in view.changed_entities.items()
        )
        more_statements = sum(fact.statement_count for fact in added) - sum(
            fact.statement_count for fact in gone
        )
        return replace(
            built,
            entities=built.entities + more_entities,
            facts=by_type.total(),
            statements=built.statements + more_statements,
            facts_by_type=dict(by_type.most_common()),
        )

    def commonest_categories(self, limit: int) -> list[tuple[str, int]]:
        """Each with the length of its list."""
        archive = self.pinned()
        counted = archive._rankings().categories[:limit]
        if archive.view.changed_pairs:
            counted = [(category, len(archive.roles(category))) for category, _ in counted]
        return sorted((item for item in counted if item[1]), key=lambda item: -item[1])

    def largest_owners(self, limit: int) -> list[tuple[Entity, int]]:
        """Each with the number of its current holdings."""
        archive = self.pinned()
        view = archive.view
        owners = {entity.id: (entity, count) for entity, count in archive._rankings().owners}
        touched = [fact for fact, _ in view.changed_facts()] + [
            row.fact for row in view.hidden.values()
        ]
        for owner in sorted({fact.subject for fact in touched if fact.type == OWNERSHIP}):
            owners.pop(owner, None)
            count = sum(fact.status == "current" for fact in archive.facts(owner, type=OWNERSHIP))
            if count and (entity := view.entity(owner)):
                owners[owner] = entity, count
        return sorted(owners.values(), key=lambda item: -item[1])[:limit]

    def _rankings(self) -> Rankings:
        return self.view.tables.get(layout.RANKINGS, layout.WHOLE) or Rankings([], [])
