"""Writes a Whoosh index in Whoosh's own format, several times as fast as its own writer.

That writer analyses, weighs and sorts every posting. Our fields are whole terms with no weights,
so it is enough to list each term's documents. The tests compare the two writers' indexes.
"""

import pickle
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain, islice
from operator import sub
from pathlib import Path
from typing import Any

from whoosh.codec.whoosh3 import WHOOSH3_HEADER_MAGIC, W3Codec, W3Segment
from whoosh.columns import VarBytesColumn
from whoosh.fields import ID, NUMERIC, Schema
from whoosh.filedb.filestore import FileStorage
from whoosh.filedb.filetables import OrderedHashWriter
from whoosh.index import TOC

from searchapp.index.fields import Values

SEGMENT_DOCUMENTS = 250_000  # a segment's terms are in memory until it is written
_BLOCK_DOCUMENTS = 128
_STORED = "_stored"  # the column of the stored fields
# As W3TermInfo has it: whether it is inlined, its weight and documents, their least and greatest
# length, their greatest weight, the first and the last of them, and where their blocks lie.
_pack_term = struct.Struct("!BfIBBfIIqi").pack

Postings = dict[str | float, list[int]]  # each term of one field, with its documents


def write_index(folder: Path, name: str, schema: Schema, documents: Iterable[Values]) -> None:
    """Each segment is one compound file, all of which is open once a reader has opened it."""
    storage = FileStorage(str(folder), supports_mmap=False)
    waiting = iter(documents)
    segments = []
    for first in waiting:
        segment = W3Codec().new_segment(storage, name)
        own = chain([first], islice(waiting, SEGMENT_DOCUMENTS - 1))
        _write_terms(storage, segment, schema, _write_columns(storage, segment, schema, own))
        segment._fieldlengths = {}  # no field is scored by its length
        segment.create_compound_file(storage)
        segments.append(segment)
    TOC(schema, segments, 1).write(storage, name)


def _is_whole_terms(field: Any) -> bool:
    return isinstance(field, ID) or (isinstance(field, NUMERIC) and not field.shift_step)


def _write_columns(
    storage: FileStorage, segment: W3Segment, schema: Schema, documents: Iterable[Values]
) -> dict[str, Postings]:
    """Writes what is read by a document's number, and gathers the terms meanwhile."""
    indexed = {name: field for name, field in schema.items() if field.indexed}
    assert all(map(_is_whole_terms, indexed.values()))
    postings: dict[str, Postings] = {name: defaultdict(list) for name in indexed}
    stored_names = schema.stored_names()
    columns = {name: field.column_type for name, field in schema.items() if field.column_type}
    with ExitStack() as files:
        writers = {}
        for name, column in (*columns.items(), (_STORED, VarBytesColumn())):
            file = storage.create_file(W3Codec.column_filename(segment, name))
            writers[name] = column.writer(files.enter_context(closing(file)))
        for number, values in enumerate(documents):
            for name, value in values.items():
                if (terms := postings.get(name)) is None or value is None:
                    continue
                if isinstance(value, list | tuple):
                    for term in set(value):
                        terms[term].append(number)
                else:
                    terms[value].append(number)
            for name in columns:
                writers[name].add(number, values[name])
            stored = {name: values[name] for name in stored_names if values.get(name) is not None}
            # Whoosh expects zlib's wrapping, but so few bytes gain nothing from being compressed.
            writers[_STORED].add(number, zlib.compress(pickle.dumps(stored, 2), 0, 9))
        segment.set_doc_count(number + 1)
        for writer in writers.values():
            writer.finish(number + 1)
    return postings


def _write_terms(
    storage: FileStorage, segment: W3Segment, schema: Schema, postings: dict[str, Postings]
) -> None:
    names = sorted(name for name, terms in postings.items() if terms)
    with (
        closing(segment.create_file(storage, W3Codec.POSTS_EXT)) as posts,
        closing(OrderedHashWriter(segment.create_file(storage, W3Codec.TERMS_EXT))) as table,
    ):
        table.extras["fieldmap"] = {name: number for number, name in enumerate(names)}
        offset = 0
        for name, field_number in table.extras["fieldmap"].items():
            prefix, terms = field_number.to_bytes(2), postings.pop(name)
            as_bytes = schema[name].to_bytes
            # Text sorts as its UTF-8 does, and a number as Whoosh's bytes for it do.
            for term in sorted(terms):
                found = terms[term]
                blocks = b"".join(_blocks(found))
                posts.write(blocks)
                count, size = len(found), len(blocks)
                info = _pack_term(0, count, count, 0, 0, 1, found[0], found[-1], offset, size)
                table.add(prefix + as_bytes(term), info)
                offset += size


def _blocks(documents: list[int]) -> Iterator[bytes]:
    """As W3PostingsWriter has them, uncompressed and with no weights or values."""
    yield WHOOSH3_HEADER_MAGIC
    for start in range(0, len(documents), _BLOCK_DOCUMENTS):
        block = documents[start : start + _BLOCK_DOCUMENTS]
        head = pickle.dumps((len(block), block[-1], 1.0, 0, 0, 0), 2)
        body = pickle.dumps(((block[0], *map(sub, block[1:], block)), None, None), 2)
        size, is_last = len(head) + len(body), block[-1] == documents[-1]
        yield (-size if is_last else size).to_bytes(4, signed=True) + head + body
