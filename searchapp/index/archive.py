"""The one way to read an index: its facts as the user has corrected them."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from heapq import merge
from itertools import chain
from pathlib import Path
from typing import overload

from msgspec import Raw, msgpack
from msgspec.structs import replace

from extractor.entities.keys import name_key
from extractor.facts import Fact, rank
from extractor.facts.categories import head_noun, is_kind_of
from extractor.facts.fact import Standing, pair_of_fact
from extractor.records import IS_A, OWNERSHIP, Entity, Pattern
from searchapp.corrections.records import Correction
from searchapp.index.changes import Changes, Cited
from searchapp.index.fields import Lookup
from searchapp.index.generation import Generation, WhooshIndex
from searchapp.index.live import LiveIndex, Snapshot
from searchapp.index.names import Names
from searchapp.index.roles import RoleList
from searchapp.index.schema import Citation, NameMatch, NearName, Overview
from searchapp.index.store import DocumentStore, Passage, StoredDocument
from searchapp.index.view import View

_decode_list = msgpack.Decoder(list[Raw]).decode
_decode_citation = msgpack.Decoder(Citation).decode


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


def _citations(index: WhooshIndex[Fact], number: int, limit: int | None = None) -> list[Citation]:
    packed = _decode_list(*index.column("citations", (number,)))
    return list(map(_decode_citation, packed[:limit]))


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

    @classmethod
    def as_built(cls, generation: Generation) -> "Archive":
        """Pinned to one generation, before any correction."""
        archive, changes = cls(generation.folder.parent.parent), Changes()
        names = Names(generation.entities, changes.entities)
        archive._pin = Snapshot(generation, changes, names, [], None)
        return archive

    @property
    def generation(self) -> Generation:
        return self._snapshot().generation

    @property
    def changes(self) -> Changes:
        return self._snapshot().changes

    @property
    def names(self) -> Names:
        return self._snapshot().names

    @property
    def view(self) -> View:
        return View(self.pinned())

    # Entities

    def entity(self, entity_id: str) -> Entity | None:
        """The entity with an id, or the one that it was merged into."""
        generation, changes, *_ = self._snapshot()
        while True:
            if entity_id in changes.entities:
                entity = changes.entities[entity_id]
            else:
                entity = next(iter(generation.entities.find((("id", entity_id),))), None)
            if entity or entity_id not in changes.successors:
                return entity
            entity_id = changes.successors[entity_id]

    def entities(self) -> Iterator[Entity]:
        generation, changes, *_ = self._snapshot()
        indexed = map(generation.entities.record, range(len(generation.entities)))
        yield from (entity for entity in indexed if entity.id not in changes.entities)
        yield from filter(None, changes.entities.values())

    def entity_marks(self, entity_id: str) -> tuple[str, ...]:
        """What the user did to an entity: "renamed", "merged", "split"."""
        return self.changes.entity_marks.get(entity_id, ())

    def named(self, text: str) -> list[NameMatch]:
        """The closest matches that there are, and all of that surname, best known first."""
        return self.names.named(text)

    def completions(self, prefix: str, limit: int = 8) -> list[Entity]:
        """The best known entities with a word of a name that begins so."""
        return self.names.completions(prefix, limit)

    def near(self, text: str, limit: int = 5) -> list[NearName]:
        """Names spelled almost so, fewest edits first."""
        return self.names.near(text, limit)

    # Facts

    def facts(
        self, subject: str | None = None, object: str | None = None, type: str | None = None
    ) -> list[Fact]:
        """Best first. An undirected fact is turned to have the given party where it was asked."""
        archive, party = self.pinned(), subject or object
        if not party:
            return self.find((("type", type),)) if type else list(self.all_facts())
        side, other_side = ("subject", "object") if subject else ("object", "subject")
        # The type is left out of the query: to skip through its long list costs more than it saves.
        found = [fact for fact in archive.find(((side, party),)) if type in (None, fact.type)]
        directed = archive.generation.summary.directed
        undirected = {each for each in directed if not directed[each] and type in (None, each)}
        others = archive.find(((other_side, party),)) if undirected else ()
        if turned := [_turned(fact) for fact in others if fact.type in undirected]:
            found = sorted(found + turned, key=rank)
        return [fact for fact in found if not (subject and object) or fact.object == object]

    def find(self, lookup: Lookup) -> list[Fact]:
        """The facts that a query matches, best first. searchapp/index/fields.py has the fields."""
        return _sound(self.of_any_standing(lookup))

    def of_any_standing(self, lookup: Lookup) -> list[Fact]:
        """With the leads, allegations and denials."""
        generation, changes, *_ = self._snapshot()
        numbers = generation.facts.numbers(lookup)
        indexed = [generation.facts.record(each) for each in numbers if each not in changes.hidden]
        changed = changes.matching(lookup)
        return sorted(indexed + changed, key=rank) if changed else indexed

    def all_about(self, entity_id: str) -> list[Fact]:
        """Of any standing."""
        archive = self.pinned()
        sides = (archive.of_any_standing(((side, entity_id),)) for side in ("subject", "object"))
        return sorted(chain.from_iterable(sides), key=rank)

    def facts_about(self, entity_id: str) -> list[Fact]:
        return _sound(self.all_about(entity_id))

    def set_aside(self, entity_id: str) -> list[Fact]:
        """The leads, allegations and denials about an entity."""
        return [fact for fact in self.all_about(entity_id) if not fact.is_sound]

    @overload
    def roles(self, category: str) -> RoleList: ...

    @overload
    def roles(self, category: str, object: str | None) -> Sequence[Fact]: ...

    def roles(self, category: str, object: str | None = None) -> Sequence[Fact]:
        """Everyone of a category, in the singular, or of its kinds. Read a long list in slices."""
        if not object:
            generation, changes, *_ = self._snapshot()
            return RoleList(generation.facts, changes, category)
        # WordNet's kinds are kinds of people: a firm that is a "plant" is no actor.
        return [
            fact
            for fact in self.facts(object=object, type=IS_A)
            if is_kind_of(fact.category or "", category)
            if fact.subject_kind == "person"
            or head_noun(fact.category or "") == head_noun(category)
        ]

    def roles_in_field(self, text: str) -> list[Fact]:
        """The roles whose object is no name, such as "marketing"."""
        return self.find((("field", name_key(text)),))

    def fact(self, fact_id: str) -> Fact | None:
        """The fact with an id, or the one that a correction made of it."""
        generation, changes, *_ = self._snapshot()
        while True:
            pair = pair_of_fact(fact_id)
            if pair in changes.pairs:
                own = [fact for fact, _ in changes.pairs[pair]]
            else:
                own = generation.facts.find((("pair", pair),))
            fact = next((each for each in own if each.id == fact_id), None)
            if fact or fact_id not in changes.successors:
                return fact
            fact_id = changes.successors[fact_id]

    def citations(self, fact: Fact, limit: int | None = None) -> list[Citation]:
        """Those that give the fact's status come first, and reprints last."""
        generation, changes, *_ = self._snapshot()
        pair, index = pair_of_fact(fact.id), generation.facts
        if pair in changes.pairs:
            return next(
                (own[:limit] for each, own in changes.pairs[pair] if each.id == fact.id), []
            )
        numbers = (n for n in index.numbers((("pair", pair),)) if index.record(n).id == fact.id)
        return next((_citations(index, number, limit) for number in numbers), [])

    def all_facts(self) -> Iterator[Fact]:
        return (fact for fact, _ in self.all_citations())

    def all_citations(
        self, standings: Container[Standing] = ("fact",)
    ) -> Iterator[tuple[Fact, list[Citation]]]:
        """Streamed, best first."""
        generation, changes, *_ = self._snapshot()
        index = generation.facts

        def indexed() -> Iterator[Cited]:
            # It holds on to the generation, which would close its files once unused.
            for number in range(len(generation.facts)):
                if number not in changes.hidden and index.record(number).standing in standings:
                    yield index.record(number), _citations(index, number)

        changed = [cited for cited in changes.facts() if cited[0].standing in standings]
        changed.sort(key=lambda cited: rank(cited[0]))
        return iter(merge(indexed(), changed, key=lambda cited: rank(cited[0])))

    # Documents

    def document_facts(self, key: str) -> list[tuple[Fact, Citation]]:
        """What a document says, in the order of its text."""
        archive = self.pinned()
        found = [
            (fact, citation)
            for fact in archive.find((("document", key),))
            for citation in archive.citations(fact)
            if citation.document == key
        ]
        return sorted(
            found, key=lambda item: (item[1].span or (), item[1].subject_span or (), item[1].id)
        )

    def stored_document(self, key: str) -> StoredDocument | None:
        return self.store.document(key)

    def documents(self, offset: int, limit: int, id: str | None = None) -> list[StoredDocument]:
        """In a fixed order; given an id, only the records that have it."""
        return self.store.documents(offset, limit, id)

    @property
    def store(self) -> DocumentStore:
        return self.generation.store

    def mentions(self, name: str, limit: int = 5) -> list[Passage]:
        return self.store.passages(name, limit)

    # The index as a whole

    def patterns(self) -> list[Pattern]:
        archive = self.pinned()
        return [
            replace(
                pattern,
                enabled=(pattern.type, pattern.pattern) not in archive.changes.disabled_patterns,
            )
            for pattern in archive.generation.patterns
        ]

    def relation_types(self) -> dict[str, bool]:
        """Every relation type, and whether it has a direction."""
        return dict(self.generation.summary.directed)

    def corrections(self) -> list[tuple[Correction, bool]]:
        """Oldest first, each with whether it still applies."""
        return list(self._snapshot().corrections)

    @property
    def newest_date(self) -> str | None:
        return self.generation.summary.overview.last_date

    @property
    def document_count(self) -> int:
        return self.generation.summary.overview.documents

    def overview(self) -> Overview:
        archive = self.pinned()
        built = archive.generation.summary.overview
        added = _sound(fact for fact, _ in archive.changes.facts())
        gone = _sound(fact for fact in archive.changes.hidden.values())
        by_type = Counter(built.facts_by_type) + Counter(fact.type for fact in added)
        by_type -= Counter(fact.type for fact in gone)
        more_entities = sum(
            (entity is not None) - (bool(archive.generation.entities.numbers((("id", entity_id),))))
            for entity_id, entity in archive.changes.entities.items()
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

    def common_categories(self) -> list[str]:
        """As they were when the index was built."""
        return [category for category, _ in self.generation.summary.categories]

    def commonest_categories(self, limit: int) -> list[tuple[str, int]]:
        """Each with the length of its list."""
        archive = self.pinned()
        counted = archive.generation.summary.categories[:limit]
        if archive.changes.pairs:
            counted = [(category, len(archive.roles(category))) for category, _ in counted]
        return sorted((item for item in counted if item[1]), key=lambda item: -item[1])

    def largest_owners(self, limit: int) -> list[tuple[Entity, int]]:
        """Each with the number of its current holdings."""
        archive = self.pinned()
        counts = dict(archive.generation.summary.owners)
        touched = [*(fact for fact, _ in archive.changes.facts()), *archive.changes.hidden.values()]
        for owner in sorted({fact.subject for fact in touched if fact.type == OWNERSHIP}):
            holdings = archive.facts(owner, type=OWNERSHIP)
            counts[owner] = sum(fact.status == "current" for fact in holdings)
        largest = sorted(counts.items(), key=lambda item: -item[1])[:limit]
        return [
            (entity, count)
            for id, count in largest
            if count and (entity := archive.view.entity(id))
        ]
