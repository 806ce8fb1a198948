"""The part of an index that an export takes."""

from collections.abc import Iterator, Sequence

from extractor.errors import AskwhoError
from extractor.facts import Fact
from extractor.facts.fact import Standing
from extractor.records import IS_A
from searchapp.index.archive import Archive
from searchapp.index.schema import Citation

Cited = tuple[Fact, Sequence[Citation]]


class Selection:
    """What passes every filter. A filter passes any of its values, or everything if it has none."""

    def __init__(
        self,
        archive: Archive,
        types: Sequence[str] = (),
        statuses: Sequence[str] = (),
        entities: Sequence[str] = (),
        also: Sequence[Standing] = (),
    ) -> None:
        self.archive = archive.pinned()
        known = [IS_A, *sorted(self.archive.relation_types())]
        for type in types:
            if type not in known:
                raise AskwhoError(f"There is no type {type!r}. Use one of: {', '.join(known)}.")
        self._standings = {"fact", *also}
        self._types = set(types)
        self._statuses = set(statuses)
        self._entities = {id for name in entities for id in self._entity_ids(name)}

    def facts(self) -> Iterator[Fact]:
        """Facts, by the status that holds last."""
        return (fact for fact, _ in self.cited_facts())

    def cited_facts(self) -> Iterator[Cited]:
        """The same facts, each with all of its statements."""
        return (
            cited
            for cited in self.archive.all_citations(self._standings)
            if self._takes_fact(cited[0])
        )

    def statements(self) -> Iterator[Cited]:
        """Statements under their facts, each by the status that its own document gives."""
        for fact, citations in self.archive.all_citations(self._standings):
            if self._concerns(fact):
                yield fact, [each for each in citations if self._takes_status(each.status)]

    def _takes_fact(self, fact: Fact) -> bool:
        return self._concerns(fact) and self._takes_status(fact.status)

    def _takes_status(self, status: str) -> bool:
        return not self._statuses or status in self._statuses

    def _concerns(self, fact: Fact) -> bool:
        if self._types and fact.type not in self._types:
            return False
        return not self._entities or fact.subject in self._entities or fact.object in self._entities

    def _entity_ids(self, name: str) -> list[str]:
        if entity := self.archive.entity(name):
            return [entity.id]
        if matches := self.archive.named(name):
            return [match.entity.id for match in matches]
        near = " or ".join(repr(each.entity.name) for each in self.archive.near(name, limit=3))
        remedy = f"Did you mean {near}?" if near else "Give a name or an id as the export has it."
        raise AskwhoError(f"There is no entity {name!r} in this index. {remedy}")
