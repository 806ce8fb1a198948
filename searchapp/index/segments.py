"""Writes a Whoosh index through its codec's writers, twice as fast as through `add_document`.

That analyses, weighs and sorts every posting. Our fields are whole terms with no weights, so it is
enough to list each term's documents. The tests compare the indexes that the two ways give.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

from whoosh.codec.whoosh3 import W3Codec, W3Segment
from whoosh.fields import ID, NUMERIC, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from searchapp.index.base import WHOLE, Segments
from searchapp.index.fields import Values
from searchapp.index.ranks import write_ranks

SEGMENT_DOCUMENTS = 250_000  # a segment's terms are in memory until it is written
_CODEC = W3Codec(compression=0)  # most terms have one document, which gains nothing from it

Postings = dict[str, dict[str | float, list[int]]]  # each field's terms, with their documents


def write_index(
    folder: Path, name: str, schema: Schema, documents: Iterable[Values | int], base: Segments
) -> None:
    """The documents come best first. One that stands unchanged in `base` is its number there."""
    storage = FileStorage(str(folder), supports_mmap=False)
    numbers, new_numbers = array("I"), count(len(base))

    def new_ones() -> Iterator[Values]:
        for document in documents:
            numbers.append(document if isinstance(document, int) else next(new_numbers))
            if not isinstance(document, int):
                yield document

    segments = list(base.copied_to(folder))
    added = list(_write_segments(storage, name, schema, new_ones(), "added" if base else WHOLE))
    if base:
        _delete_all_but(set(numbers), segments)
        write_ranks(folder, name, numbers, next(new_numbers))
    storage.temp_storage(f"{name}.tmp").destroy()  # where the codec gathers the columns
    TOC(schema, segments + added, 1).write(storage, name)


def _write_segments(
    storage: Any, name: str, schema: Schema, documents: Iterator[Values], prefix: str
) -> Iterator[Any]:
    """Each is one compound file, all of which is open once a reader has opened it."""
    for number, first in enumerate(documents):
        segment = W3Segment(_CODEC, name, segid=f"{prefix}{number}")
        own = chain([first], islice(documents, SEGMENT_DOCUMENTS - 1))
        with closing(_CODEC.per_document_writer(storage, segment)) as writer:
            size, postings = _write_documents(writer, schema, own)
        with closing(_CODEC.field_writer(storage, segment)) as writer:
            _write_terms(writer, schema, postings)
        segment.set_doc_count(size)
        segment.create_compound_file(storage)
        yield segment


def _delete_all_but(kept: set[int], segments: list[Any]) -> None:
    numbers = count()
    for segment in segments:
        for own in range(segment.doc_count_all()):
            if next(numbers) not in kept:
                segment.delete_document(own)


def _is_whole_terms(field: Any) -> bool:
    return isinstance(field, ID) or (isinstance(field, NUMERIC) and not field.shift_step)


def _write_documents(
    writer: Any, schema: Schema, documents: Iterable[Values]
) -> tuple[int, Postings]:
    """Writes what is read by a document's number, and gathers the terms meanwhile."""
    assert all(_is_whole_terms(field) for field in schema if field.indexed)
    postings: Postings = {name: defaultdict(list) for name, one in schema.items() if one.indexed}
    stored = [(name, field) for name, field in schema.items() if field.stored]
    columns = [(name, field.column_type) for name, field in schema.items() if field.column_type]
    for number, values in enumerate(documents):
        writer.start_doc(number)
        for name, field in stored:
            writer.add_field(name, field, values.get(name), 0)
        for name, column in columns:
            writer.add_column_value(name, column, values[name])
        writer.finish_doc()
        for name, value in values.items():
            if (terms := postings.get(name)) is None or value is None:
                continue
            if isinstance(value, list | tuple):
                for term in set(value):
                    terms[term].append(number)
            else:
                terms[value].append(number)
    return number + 1, postings


def _write_terms(writer: Any, schema: Schema, postings: Postings) -> None:
    for name in sorted(name for name, terms in postings.items() if terms):
        field, terms = schema[name], postings.pop(name)
        writer.start_field(name, field)
        # Text sorts as its UTF-8 does, and a number as Whoosh's bytes for it do.
        for term in sorted(terms):
            writer.start_term(field.to_bytes(term))
            for number in terms[term]:
                writer.add(number, 1.0, b"", 0)
            writer.finish_term()
        writer.finish_field()
