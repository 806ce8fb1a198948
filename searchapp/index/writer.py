"""Turns an extraction into the Whoosh indexes of one generation."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from extractor.facts import Fact
from extractor.facts.assemble import by_pair, facts_of_pair
from extractor.facts.settling import settled
from extractor.records import Entity, Extraction, Statement
from extractor.scratch import Scratch, Sorter
from searchapp.index import fields
from searchapp.index.base import Base, Segments, base_in
from searchapp.index.fields import Values, fact_values, label_of
from searchapp.index.names import is_in_the_news, name_values, renown
from searchapp.index.schema import Citation, DocumentInfo, citation_id
from searchapp.index.segments import write_index
from searchapp.index.tally import Tally

_pack = msgspec.msgpack.Encoder().encode
_decode_fact = msgspec.msgpack.Decoder(Fact).decode
_decode_citations = msgspec.msgpack.Decoder(list[Citation]).decode


class _Source(msgspec.Struct, array_like=True, gc=False):
    """Where a fact comes from: it is new, with its citations, or stands in the base."""

    inputs: bytes  # a digest of all that the facts of its pair were made of
    citations: bytes = b""
    number: int = 0  # in the base
    record: int | None = None  # a hash of the fact as it is there


def write_generation(
    folder: Path,
    extraction: Extraction,
    documents: Mapping[str, DocumentInfo],
    scratch: Scratch | None = None,
    earlier: Path | None = None,
) -> None:
    """Write the facts into a new folder. `documents` are all of the index's, by key.

    Sentences of the generation `earlier` may stay in the files, also where no fact cites them.
    """
    scratch, whoosh = scratch or Scratch(), folder / fields.FOLDER
    whoosh.mkdir()
    tally = Tally(scratch)
    with base_in(earlier, len(documents)) as base:
        found = settled(_unsettled(extraction, documents, base.facts, scratch), _Source, scratch)
        facts = _facts(found, base.facts, tally)
        write_index(whoosh, fields.FACTS, fields.fact_schema(), facts, base.facts)
        entities = _entities(extraction.entities.values(), len(documents), base, scratch)
        write_index(whoosh, fields.ENTITIES, fields.entity_schema(), entities, base.entities)
        base.note_in(folder)
    (folder / fields.SUMMARY).write_bytes(msgspec.json.encode(tally.summary(extraction, documents)))
    (folder / fields.PATTERNS).write_bytes(msgspec.json.encode(extraction.patterns))
    (folder / "lookalikes.json").write_bytes(msgspec.json.encode(extraction.lookalikes))


def _unsettled(
    extraction: Extraction, documents: Mapping[str, DocumentInfo], base: Segments, scratch: Scratch
) -> Iterator[tuple[Fact, _Source]]:
    """The facts of each pair, which are made anew only if something that they rest on changed."""
    known = defaultdict(list)
    in_base = zip(base.column("inputs"), base.column("record"), strict=True)
    for number, (inputs, record) in enumerate(in_base):
        known[inputs].append((number, record))
    entity = extraction.entities.__getitem__
    for pair, own in by_pair(extraction.statements, extraction.directed, scratch):
        parties = entity(own[0].subject), own[0].object and entity(own[0].object)
        sources = [documents[statement.document] for statement in own]
        inputs = sha256(_pack((pair, own, parties, sources))).digest()[: fields.INPUTS_BYTES]
        for number, record in known.get(inputs, ()):
            fact = _decode_fact(record)
            yield fact, _Source(inputs, number=number, record=hash(_pack(fact)))
        if inputs not in known:
            for fact, statements in facts_of_pair(pair, own, entity):
                citations = [_citation(fact, each, documents[each.document]) for each in statements]
                yield fact, _Source(inputs, _pack(citations))


def _facts(
    found: Iterable[tuple[Fact, _Source]], base: Segments, tally: Tally
) -> Iterator[Values | int]:
    for fact, source in found:
        tally.add(fact)
        record = _pack(fact)
        if hash(record) == source.record:
            yield source.number
            continue
        citations = source.citations or base.value("citations", source.number)
        yield {
            **fact_values(fact, _decode_citations(citations)),
            "id": fact.id,
            "record": record,
            "citations": citations,
            "inputs": source.inputs,
            "label": label_of(fact),
        }


def _entities(
    entities: Iterable[Entity], document_count: int, base: Base, scratch: Scratch
) -> Iterator[Values | int]:
    known = {hash(record): number for number, record in enumerate(base.entities.column("record"))}
    ranked: Sorter[Entity] = Sorter(scratch, Entity)
    for entity in entities:
        ranked.add(renown(entity), entity)
    for entity in ranked.records():
        record = _pack(entity)
        is_as_known = is_in_the_news(entity, document_count) == is_in_the_news(
            entity, base.documents
        )
        if is_as_known and hash(record) in known:
            yield known[hash(record)]
            continue
        yield {
            **name_values(entity, document_count),
            "id": entity.id,
            "kind": entity.kind,
            "shown_name": entity.name,
            "record": record,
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
