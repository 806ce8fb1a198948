"""An archive as corrections see it: with its leads, by exact ids, and open to change."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from extractor.facts import Fact
from extractor.records import Entity
from searchapp.index.changes import Cited
from searchapp.index.fields import Lookup
from searchapp.index.schema import Citation

if TYPE_CHECKING:
    from searchapp.index.archive import Archive

Side = Literal["subject", "object"]


class View:
    """No question passes through it. `archive` is pinned."""

    def __init__(self, archive: "Archive") -> None:
        self._archive = archive
        self.generation, self.changes = archive.generation, archive.changes
        self.names = archive.names
        self.directed = self.generation.summary.directed

    def uncorrected(self) -> "View":
        return View(self._archive.as_built(self.generation))

    def entity(self, entity_id: str) -> Entity | None:
        entity = self._archive.entity(entity_id)
        return entity if entity and entity.id == entity_id else None

    def find(self, lookup: Lookup) -> list[Fact]:
        return self._archive.of_any_standing(lookup)

    def facts(self, entity_id: str, side: Side, type: str | None = None) -> list[Fact]:
        return [fact for fact in self.find(((side, entity_id),)) if type in (None, fact.type)]

    def facts_about(self, entity_id: str) -> list[Fact]:
        return self._archive.all_about(entity_id)

    def fact(self, fact_id: str) -> Fact | None:
        fact = self._archive.fact(fact_id)
        return fact if fact and fact.id == fact_id else None

    def citations(self, fact_id: str, limit: int | None = None) -> list[Citation]:
        fact = self.fact(fact_id)
        return self._archive.citations(fact, limit) if fact else []

    def changed_facts(self) -> Iterator[Cited]:
        return self.changes.facts()

    def pair(self, pair_id: str) -> list[Cited]:
        """All that is said of a pair: its fact, and any bid, lead, allegation or denial."""
        if pair_id in self.changes.pairs:
            return self.changes.pairs[pair_id]
        indexed = self.generation.facts.find((("pair", pair_id),))
        return [(fact, self._archive.citations(fact)) for fact in indexed]

    def replace_pair(self, pair_id: str, facts: list[Cited]) -> None:
        index = self.generation.facts
        for number in index.numbers((("pair", pair_id),)):
            self.changes.hidden[number] = index.record(number)
        self.changes.replace_pair(pair_id, facts)
