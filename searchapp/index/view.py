"""One generation's entities and facts, with some of them replaced in memory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import chain, groupby, islice

from extractor.facts import Fact, rank
from extractor.facts.fact import pair_of_fact
from extractor.records import Entity
from searchapp.index import layout
from searchapp.index.generation import Generation
from searchapp.index.layout import FactRow, Side
from searchapp.index.names import Names
from searchapp.index.schema import Citation

Cited = tuple[Fact, list[Citation]]


def _joined(rows: Iterable[FactRow]) -> Iterator[Cited]:
    for _, group in groupby(rows, lambda row: row.fact.id):
        own = list(group)
        yield own[0].fact, [citation for row in own for citation in row.citations]


def _sides(fact: Fact) -> list[tuple[str | None, Side]]:
    return [(fact.subject, "subject"), (fact.object, "object")]


class View:
    """Corrections change a new view, which is then only read. The index is never written to."""

    def __init__(self, generation: Generation) -> None:
        self.generation = generation
        self.tables = generation.tables
        self.directed = generation.summary.directed

        self.changed_entities: dict[str, Entity | None] = {}  # None: merged into another
        self.entity_marks: dict[str, tuple[str, ...]] = {}
        self.successors: dict[str, str] = {}  # the ids that merges and swaps gave up
        self.split_off: dict[str, str] = {}  # the new entities' ids, by their corrections'
        self.disabled_patterns: set[tuple[str, str]] = set()
        self.names = Names(self.tables, self.changed_entities)

        self.changed_pairs: dict[str, list[Cited]] = {}
        self.hidden: dict[str, FactRow] = {}  # the index's own facts of those pairs, by id
        self._changed_by_party: dict[tuple[str | None, Side], dict[str, Fact]] = defaultdict(dict)

    def entity(self, entity_id: str) -> Entity | None:
        if entity_id in self.changed_entities:
            return self.changed_entities[entity_id]
        return self.tables.get(layout.ENTITIES, entity_id)

    def changed_facts(self) -> Iterator[Cited]:
        return chain.from_iterable(self.changed_pairs.values())

    def shown(self, facts: Iterable[Fact]) -> list[Fact]:
        """Those of the index's facts that were not replaced."""
        return [fact for fact in facts if fact.id not in self.hidden] if self.hidden else [*facts]

    def facts(self, entity_id: str, side: Side, type: str | None = None) -> list[Fact]:
        """The facts with an entity on one side, best first."""
        key = layout.party_key(entity_id, side, type or "")
        if type:
            rows = [self.shown(self.tables.get(layout.BY_PARTY, key) or ())]
        else:
            rows = [self.shown(row) for row in self.tables.get_all(layout.BY_PARTY, key)]
        if changed := self._changed_by_party.get((entity_id, side)):
            rows.append([fact for fact in changed.values() if type in (None, fact.type)])
        return rows[0] if len(rows) == 1 else sorted(chain(*rows), key=rank)

    def facts_about(self, entity_id: str) -> list[Fact]:
        return sorted(self.facts(entity_id, "subject") + self.facts(entity_id, "object"), key=rank)

    def fact(self, fact_id: str) -> Fact | None:
        if (changed := self.changed_pairs.get(pair_of_fact(fact_id))) is not None:
            return next((fact for fact, _ in changed if fact.id == fact_id), None)
        row = self.tables.get(layout.EVIDENCE, layout.evidence_key(fact_id, 0))
        return row.fact if row else None

    def citations(self, fact_id: str, limit: int | None = None) -> list[Citation]:
        if (changed := self.changed_pairs.get(pair_of_fact(fact_id))) is not None:
            return next((own[:limit] for fact, own in changed if fact.id == fact_id), [])
        first = self.tables.get(layout.EVIDENCE, layout.evidence_key(fact_id, 0))
        if first is None:
            return []
        if min(limit or first.fact.statement_count, first.fact.statement_count) <= len(
            first.citations
        ):
            return first.citations[:limit]
        rows = self.tables.scan(layout.EVIDENCE, f"{fact_id} ")
        return list(islice(chain.from_iterable(row.citations for row in rows), limit))

    def pair(self, pair_id: str) -> list[Cited]:
        """The holding and the bid, or the one fact of any other type, with all their citations."""
        if pair_id in self.changed_pairs:
            return self.changed_pairs[pair_id]
        return list(_joined(self.tables.scan(layout.EVIDENCE, pair_id)))

    def everything(self) -> Iterator[Cited]:
        """In the order of the facts' ids."""
        indexed = _joined(self.tables.scan(layout.EVIDENCE))
        yield from merge(
            (item for item in indexed if item[0].id not in self.hidden),
            sorted(self.changed_facts(), key=lambda item: item[0].id),
            key=lambda item: item[0].id,
        )

    def replace_pair(self, pair_id: str, facts: list[Cited]) -> None:
        if pair_id not in self.changed_pairs:
            self.hidden.update(
                (row.fact.id, row) for row in self.tables.scan(layout.EVIDENCE, pair_id)
            )
        for fact, _ in self.changed_pairs.get(pair_id, ()):
            for side in _sides(fact):
                del self._changed_by_party[side][fact.id]
        self.changed_pairs[pair_id] = facts
        for fact, _ in facts:
            for side in _sides(fact):
                self._changed_by_party[side][fact.id] = fact
