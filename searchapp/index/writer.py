"""Turns an extraction into the Whoosh index of one generation."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import asdict

from extractor.entities.keys import name_key
from extractor.facts import Fact, rank
from extractor.facts.assemble import assemble
from extractor.facts.categories import canonical, head_noun
from extractor.records import IS_A, OWNERSHIP, Entity, Extraction, Statement
from searchapp.index import layout
from searchapp.index.layout import DocumentRow, FactRow, Rankings, Summary
from searchapp.index.names import name_tables
from searchapp.index.roles import role_numbers, role_tables
from searchapp.index.schema import Citation, DocumentInfo, Overview, citation_id
from searchapp.index.tables import Contents, write_tables


def write_generation(
    folder: Path, extraction: Extraction, documents: Mapping[str, DocumentInfo]
) -> None:
    """Write the facts into a new, empty folder. `documents` are all of the index's, by key."""
    found = assemble(extraction.statements, extraction.entities, extraction.directed)
    found.sort(key=lambda item: rank(item[0]))
    facts = [fact for fact, _ in found if fact.is_sound]
    roles = [fact for fact in facts if fact.type == IS_A]
    role_lists = role_tables(roles)
    rankings = Rankings(
        _commonest_categories(roles, role_lists[layout.CATEGORIES]),
        _largest_owners(facts, extraction.entities),
    )
    summary = Summary(_overview(facts, extraction.entities, documents), extraction.directed)
    write_tables(
        folder,
        {
            layout.SUMMARY: {layout.WHOLE: summary},
            layout.RANKINGS: {layout.WHOLE: rankings},
            layout.PATTERNS: {layout.WHOLE: extraction.patterns},
            layout.ENTITIES: extraction.entities,
            **_evidence_tables(found, roles, documents),
            **_party_tables(fact for fact, _ in found),
            **role_lists,
            **name_tables(extraction.entities.values(), len(documents)),
        },
    )


def _citation(fact: Fact, statement: Statement, document: DocumentInfo) -> Citation:
    start = statement.span[0] if statement.span else 0
    return Citation(
        id=citation_id(fact.id, statement),
        document_id=document.id,
        title=document.title,
        url=document.url,
        page=bisect_right(document.page_starts, start) or None,
        **asdict(statement),
    )


def _evidence_tables(
    found: Iterable[tuple[Fact, list[Statement]]],
    roles: Sequence[Fact],
    documents: Mapping[str, DocumentInfo],
) -> Contents:
    role_number = {role.id: number for number, role in enumerate(roles)}
    evidence = {}
    by_document = {key: DocumentRow(info, []) for key, info in documents.items()}
    by_pattern = defaultdict(list)
    for fact, statements in found:
        citations = [_citation(fact, each, documents[each.document]) for each in statements]
        for row, start in enumerate(range(0, len(citations), layout.CITATIONS_IN_ROW)):
            evidence[layout.evidence_key(fact.id, row)] = FactRow(
                fact, role_number.get(fact.id), citations[start : start + layout.CITATIONS_IN_ROW]
            )
        for key in {statement.document for statement in statements}:
            by_document[key].fact_ids.append(fact.id)
        for pattern in {statement.pattern for statement in statements}:
            by_pattern[layout.pattern_key(fact.type, pattern)].append(fact.id)
    return {layout.EVIDENCE: evidence, layout.DOCUMENTS: by_document, layout.BY_PATTERN: by_pattern}


def _party_tables(facts: Iterable[Fact]) -> Contents:
    by_party = defaultdict(list)
    by_field = defaultdict(list)
    by_type = defaultdict(list)
    for fact in facts:
        if fact.type not in (IS_A, OWNERSHIP):
            by_type[fact.type].append(fact)
        by_party[layout.party_key(fact.subject, "subject", fact.type)].append(fact)
        if fact.object:
            by_party[layout.party_key(fact.object, "object", fact.type)].append(fact)
        elif field := name_key(fact.object_name or ""):
            by_field[field].append(fact)
    return {layout.BY_PARTY: by_party, layout.BY_FIELD: by_field, layout.BY_TYPE: by_type}


def _commonest_categories(
    roles: Iterable[Fact], by_noun: Mapping[str, dict[str, bytes]]
) -> list[tuple[str, int]]:
    """Chosen by how often each is said, and counted as its list is: with its kinds."""
    said = Counter(canonical(role.category or "") for role in roles)
    counted = [
        (category, len(role_numbers(by_noun[head_noun(category)], category)))
        for category, _ in said.most_common(layout.MOST_RANKED)
        if category
    ]
    return sorted(counted, key=lambda item: -item[1])


def _largest_owners(
    facts: Iterable[Fact], entities: Mapping[str, Entity]
) -> list[tuple[Entity, int]]:
    holdings = Counter(
        fact.subject for fact in facts if fact.type == OWNERSHIP and fact.status == "current"
    )
    return [(entities[owner], count) for owner, count in holdings.most_common(layout.MOST_RANKED)]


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
