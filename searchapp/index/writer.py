"""Turns an extraction into the Whoosh indexes of one generation."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from extractor.facts import Fact
from extractor.facts.assemble import Found, assemble
from extractor.records import Entity, Extraction, Statement
from extractor.scratch import Scratch, Sorter
from searchapp.index import fields
from searchapp.index.fields import Values, fact_values, label_of
from searchapp.index.names import name_values, renown
from searchapp.index.schema import Citation, DocumentInfo, citation_id
from searchapp.index.segments import write_index
from searchapp.index.tally import Tally

_pack = msgspec.msgpack.Encoder().encode


def write_generation(
    folder: Path,
    extraction: Extraction,
    documents: Mapping[str, DocumentInfo],
    scratch: Scratch | None = None,
) -> None:
    """Write the facts into a new folder. `documents` are all of the index's, by key."""
    scratch, whoosh = scratch or Scratch(), folder / fields.FOLDER
    whoosh.mkdir()
    found = assemble(extraction.statements, extraction.entities, extraction.directed, scratch)
    tally = Tally(scratch)
    write_index(whoosh, fields.FACTS, fields.fact_schema(), _facts(found, documents, tally))
    entities = _entities(extraction.entities.values(), len(documents), scratch)
    write_index(whoosh, fields.ENTITIES, fields.entity_schema(), entities)
    (folder / fields.SUMMARY).write_bytes(msgspec.json.encode(tally.summary(extraction, documents)))
    (folder / fields.PATTERNS).write_bytes(msgspec.json.encode(extraction.patterns))
    (folder / "lookalikes.json").write_bytes(msgspec.json.encode(extraction.lookalikes))


def _facts(
    found: Iterable[Found], documents: Mapping[str, DocumentInfo], tally: Tally
) -> Iterator[Values]:
    for fact, statements in found:
        tally.add(fact)
        citations = [_citation(fact, each, documents[each.document]) for each in statements]
        yield {
            **fact_values(fact, citations),
            "id": fact.id,
            "record": _pack(fact),
            "citations": _pack(citations),
            "label": label_of(fact),
        }


def _entities(
    entities: Iterable[Entity], document_count: int, scratch: Scratch
) -> Iterator[Values]:
    ranked: Sorter[Entity] = Sorter(scratch, Entity)
    for entity in entities:
        ranked.add(renown(entity), entity)
    for entity in ranked.records():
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
