"""What corrections have done to a generation. The Whoosh index itself is never written to."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from msgspec import Struct

from extractor.facts import Fact
from extractor.records import Entity
from searchapp.index.fields import Condition, Lookup, Values, fact_values, matches
from searchapp.index.schema import Citation

Cited = tuple[Fact, list[Citation]]


def _sides(fact: Fact) -> list[Condition]:
    return [("subject", fact.subject), ("object", fact.object or "")]


class Changes(Struct, dict=True):
    """Corrections change a new one, which is then only read."""

    entities: dict[str, Entity | None] = {}  # None: merged into another
    entity_marks: dict[str, tuple[str, ...]] = {}
    successors: dict[str, str] = {}  # the ids that merges and swaps gave up
    split_off: dict[str, str] = {}  # the new entities' ids, by their corrections'
    disabled_patterns: set[tuple[str, str]] = set()
    pairs: dict[str, list[Cited]] = {}
    hidden: dict[int, Fact] = {}  # the index's own facts of those pairs, by number
    questioned: dict[str, list[Citation]] = {}  # what puts a correction in question, by its id

    def facts(self) -> Iterator[Cited]:
        return chain.from_iterable(self.pairs.values())

    def matching(self, lookup: Lookup) -> list[Fact]:
        """The changed facts that the index would give for a lookup, if it held them."""
        if len(lookup) == 1 and lookup[0][0] in ("subject", "object"):
            return list(self._by_party.get(lookup[0], {}).values())
        return [fact for fact, own in self.facts() if matches(lookup, self._values_of(fact, own))]

    def replace_pair(self, pair_id: str, facts: list[Cited]) -> None:
        by_party = self._by_party
        for fact, _ in self.pairs.get(pair_id, ()):
            self._values.pop(fact.id, None)
            for side in _sides(fact):
                del by_party[side][fact.id]
        self.pairs[pair_id] = facts
        for fact, _ in facts:
            for side in _sides(fact):
                by_party[side][fact.id] = fact

    @cached_property
    def _by_party(self) -> dict[Condition, dict[str, Fact]]:
        by_party: dict[Condition, dict[str, Fact]] = defaultdict(dict)
        for fact, _ in self.facts():
            for side in _sides(fact):
                by_party[side][fact.id] = fact
        return by_party

    @cached_property
    def _values(self) -> dict[str, Values]:
        """By a fact's id, once a lookup needs them."""
        return {}

    def _values_of(self, fact: Fact, citations: list[Citation]) -> Values:
        if fact.id not in self._values:
            self._values[fact.id] = fact_values(fact, citations)
        return self._values[fact.id]
