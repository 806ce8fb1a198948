"""Turns an extraction into the Whoosh indexes of one generation."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from extractor.facts import Fact, rank
from extractor.facts.assemble import assemble
from extractor.facts.categories import canonical, head_noun, is_kind_of, nouns_for
from extractor.records import IS_A, OWNERSHIP, Entity, Extraction, Statement
from searchapp.index import fields
from searchapp.index.fields import Summary, Values, fact_values, label_of
from searchapp.index.names import best_known_first, name_values
from searchapp.index.schema import Citation, DocumentInfo, Overview, citation_id
from searchapp.index.segments import write_index

_MOST_RANKED = 50
_pack = msgspec.msgpack.Encoder().encode


def write_generation(
    folder: Path, extraction: Extraction, documents: Mapping[str, DocumentInfo]
) -> None:
    """Write the facts into a new, empty folder. `documents` are all of the index's, by key."""
    found = assemble(extraction.statements, extraction.entities, extraction.directed)
    found.sort(key=lambda item: rank(item[0]))
    (folder / fields.FOLDER).mkdir()
    write_index(
        folder / fields.FOLDER, fields.FACTS, fields.fact_schema(), _facts(found, documents)
    )
    entities = _entities(extraction.entities.values(), len(documents))
    write_index(folder / fields.FOLDER, fields.ENTITIES, fields.entity_schema(), entities)

    facts = [fact for fact, _ in found if fact.is_sound]
    summary = Summary(
        _overview(facts, extraction.entities, documents),
        extraction.directed,
        _commonest_categories([fact for fact in facts if fact.type == IS_A]),
        _largest_owners(facts),
    )
    (folder / fields.SUMMARY).write_bytes(msgspec.json.encode(summary))
    (folder / fields.PATTERNS).write_bytes(msgspec.json.encode(extraction.patterns))
    (folder / "lookalikes.json").write_bytes(msgspec.json.encode(extraction.lookalikes))


def _facts(
    found: Iterable[tuple[Fact, list[Statement]]], documents: Mapping[str, DocumentInfo]
) -> Iterator[Values]:
    for fact, statements in found:
        citations = [_citation(fact, each, documents[each.document]) for each in statements]
        yield {
            **fact_values(fact, citations),
            "id": fact.id,
            "record": _pack(fact),
            "citations": _pack(citations),
            "label": label_of(fact),
        }


def _entities(entities: Iterable[Entity], document_count: int) -> Iterator[Values]:
    for entity in best_known_first(entities):
        yield {
            **name_values(entity, document_count),
            "id": entity.id,
            "kind": entity.kind,
            "shown_name": entity.name,
            "record": _pack(entity),
        }


def _citation(fact: Fact, statement: Statement, document: DocumentInfo) -> Citation:
    start = statement.span[0] if statement.span else 0
    page = bisect_right(document.page_starts, start) or None
    return Citation(
        id=citation_id(fact.id, statement),
        document_id=document.id,
        title=document.title,
        url=document.url,
        page=page,
        ocr=document.is_scanned(page),
        **asdict(statement),
    )


def _commonest_categories(roles: Sequence[Fact]) -> list[tuple[str, int]]:
    """Chosen by how often each is said, and counted as its list is: with its kinds."""
    holders = defaultdict(set)
    for role in roles:
        holders[canonical(role.category or ""), role.subject_kind == "person"].add(role.subject)
    by_noun = defaultdict(list)
    for (category, is_person), own in holders.items():
        for noun in nouns_for(category) if is_person else [head_noun(category)]:
            by_noun[noun].append((category, own))

    def length(asked: str) -> int:
        kinds = (own for each, own in by_noun[head_noun(asked)] if is_kind_of(each, asked))
        return len(set().union(*kinds))

    said = Counter(canonical(role.category or "") for role in roles)
    counted = [(each, length(each)) for each, _ in said.most_common(_MOST_RANKED) if each]
    return sorted(counted, key=lambda item: -item[1])


def _largest_owners(facts: Iterable[Fact]) -> list[tuple[str, int]]:
    held = (fact for fact in facts if fact.type == OWNERSHIP and fact.status == "current")
    return Counter(fact.subject for fact in held).most_common(_MOST_RANKED)


def _overview(
    facts: Sequence[Fact], entities: Mapping[str, Entity], documents: Mapping[str, DocumentInfo]
) -> Overview:
    dates = [document.date for document in documents.values() if document.date]
    return Overview(
        documents=len(documents),
        first_date=min(dates, default=None),
        last_date=max(dates, default=None),
        entities=len(entities),
        facts=len(facts),
        statements=sum(fact.statement_count for fact in facts),
        facts_by_type=dict(Counter(fact.type for fact in facts).most_common()),
    )
