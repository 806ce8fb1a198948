"""One generation's entities and facts, with those that corrections changed replaced in memory."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain
from typing import Literal

from msgspec import Struct

from extractor.facts import Fact, rank
from extractor.facts.fact import pair_of_fact
from extractor.records import Entity
from searchapp.index.fields import Lookup, Values, fact_values, matches
from searchapp.index.generation import Generation
from searchapp.index.names import Names
from searchapp.index.schema import Citation

Cited = tuple[Fact, list[Citation]]
Side = Literal["subject", "object"]


class Changes(Struct):
    """All that corrections have done to a generation."""

    entities: dict[str, Entity | None] = {}  # None: merged into another
    entity_marks: dict[str, tuple[str, ...]] = {}
    successors: dict[str, str] = {}  # the ids that merges and swaps gave up
    split_off: dict[str, str] = {}  # the new entities' ids, by their corrections'
    disabled_patterns: set[tuple[str, str]] = set()
    pairs: dict[str, list[Cited]] = {}
    hidden: dict[int, Fact] = {}  # the index's own facts of those pairs, by number
    questioned: dict[str, list[Citation]] = {}  # what puts a correction in question, by its id


def _sides(fact: Fact) -> list[tuple[str, str | None]]:
    return [("subject", fact.subject), ("object", fact.object)]


class View:
    """Corrections change a new view, which is then only read. The index is never written to."""

    def __init__(self, generation: Generation, changes: Changes | None = None) -> None:
        self.generation = generation
        self.directed = generation.summary.directed
        self.changes = changes or Changes()
        self.names = Names(generation.entities, self.changes.entities)
        self._values: dict[str, Values] = {}  # of changed facts, by id, once a lookup needs them
        self._changed_by_party: dict[tuple[str, str | None], dict[str, Fact]] = defaultdict(dict)
        for fact, _ in self.changed_facts():
            self._note(fact)

    def entity(self, entity_id: str) -> Entity | None:
        if entity_id in self.changes.entities:
            return self.changes.entities[entity_id]
        return self.generation.entity(entity_id)

    def changed_facts(self) -> Iterator[Cited]:
        return chain.from_iterable(self.changes.pairs.values())

    def numbers(self, lookup: Lookup) -> Sequence[int]:
        """Of the index's facts that match and were not replaced."""
        numbers, hidden = self.generation.facts.numbers(lookup), self.changes.hidden
        return [number for number in numbers if number not in hidden] if hidden else numbers

    def changed_matches(self, lookup: Lookup) -> list[Fact]:
        field, wanted = lookup[0]
        if len(lookup) == 1 and field in ("subject", "object") and isinstance(wanted, str):
            return list(self._changed_by_party.get((field, wanted), {}).values())
        return [fact for fact, own in self.changed_facts() if matches(lookup, self._of(fact, own))]

    def find(self, lookup: Lookup) -> list[Fact]:
        """Best first."""
        indexed = list(map(self.generation.facts.record, self.numbers(lookup)))
        changed = self.changed_matches(lookup)
        return sorted(indexed + changed, key=rank) if changed else indexed

    def facts(self, entity_id: str, side: Side, type: str | None = None) -> list[Fact]:
        # The type is left out of the query: to skip through its long list costs more than it saves.
        return [fact for fact in self.find(((side, entity_id),)) if type in (None, fact.type)]

    def facts_about(self, entity_id: str) -> list[Fact]:
        return sorted(self.facts(entity_id, "subject") + self.facts(entity_id, "object"), key=rank)

    def fact(self, fact_id: str) -> Fact | None:
        pair = pair_of_fact(fact_id)
        if (changed := self.changes.pairs.get(pair)) is not None:
            return next((fact for fact, _ in changed if fact.id == fact_id), None)
        return next((f for f in self.generation.pair(pair).values() if f.id == fact_id), None)

    def citations(self, fact_id: str, limit: int | None = None) -> list[Citation]:
        pair = pair_of_fact(fact_id)
        if (changed := self.changes.pairs.get(pair)) is not None:
            return next((own[:limit] for fact, own in changed if fact.id == fact_id), [])
        numbers = (each for each, fact in self.generation.pair(pair).items() if fact.id == fact_id)
        return next((self.generation.citations(number, limit) for number in numbers), [])

    def pair(self, pair_id: str) -> list[Cited]:
        """All that is said of a pair: its fact, and any bid, lead, allegation or denial."""
        if pair_id in self.changes.pairs:
            return self.changes.pairs[pair_id]
        indexed = self.generation.pair(pair_id)
        return [(fact, self.generation.citations(number)) for number, fact in indexed.items()]

    def everything(self) -> Iterator[Cited]:
        """Best first."""
        generation = self.generation
        indexed = (
            (generation.facts.record(number), generation.citations(number))
            for number in range(len(generation.facts))
            if number not in self.changes.hidden
        )
        changed = sorted(self.changed_facts(), key=lambda cited: rank(cited[0]))
        yield from merge(indexed, changed, key=lambda cited: rank(cited[0]))

    def replace_pair(self, pair_id: str, facts: list[Cited]) -> None:
        if pair_id not in self.changes.pairs:
            self.changes.hidden.update(self.generation.pair(pair_id))
        for fact, _ in self.changes.pairs.get(pair_id, ()):
            self._values.pop(fact.id, None)
            for side in _sides(fact):
                del self._changed_by_party[side][fact.id]
        self.changes.pairs[pair_id] = facts
        for fact, _ in facts:
            self._note(fact)

    def _note(self, fact: Fact) -> None:
        for side in _sides(fact):
            self._changed_by_party[side][fact.id] = fact

    def _of(self, fact: Fact, citations: list[Citation]) -> Values:
        if fact.id not in self._values:
            self._values[fact.id] = fact_values(fact, citations)
        return self._values[fact.id]
