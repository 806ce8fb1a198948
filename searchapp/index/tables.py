"""Sorted tables in a Whoosh index.

Whoosh spends about as long on a record, or a term, as on a hundred rows of payload. So a record
holds a run of neighbouring rows and is indexed, in its table's field, by the last of their keys.
A lookup asks Whoosh's ordered term dictionary for the first term at or after the key.
"""

import json
import threading
import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Raw, msgpack
from whoosh.fields import ID, STORED, Schema
from whoosh.filedb.filestore import FileStorage

from extractor.errors import AskwhoError

Row = TypeVar("Row")

_RECORD_BYTES = 12_000
_FOLDER = "whoosh"
# Change the number with the layout of any row: an index of another layout is then rebuilt.
_INDEX_NAME = "facts3"
_CHECKSUMS = "whoosh-checksums.json"


class Table(Generic[Row]):
    """A table's name and the type of its rows."""

    def __init__(self, name: str, row_type: type[Row]) -> None:
        self.name = name
        self._row_type = row_type

    @cached_property
    def decoder(self) -> msgpack.Decoder[Row]:
        return msgpack.Decoder(self._row_type)


Contents = dict[Table[Any], Mapping[str, Any]]


def _records(rows: Mapping[str, Any]) -> Iterable[dict[str, Raw]]:
    encode = msgpack.Encoder().encode
    record: dict[str, Raw] = {}
    size = 0
    for key in sorted(rows):
        row = encode(rows[key])
        if record and size + len(row) > _RECORD_BYTES:
            yield record
            record, size = {}, 0
        record[key] = Raw(row)
        size += len(key) + len(row)
    if record:
        yield record


def _checksums(folder: Path) -> dict[str, int]:
    checksums = {}
    for path in sorted((folder / _FOLDER).iterdir()):
        checksums[path.name] = 0
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                checksums[path.name] = zlib.crc32(chunk, checksums[path.name])
    return checksums


def write_tables(folder: Path, contents: Contents) -> None:
    (folder / _FOLDER).mkdir()
    schema = Schema(rows=STORED, **{table.name: ID for table in contents})
    index = FileStorage(str(folder / _FOLDER), supports_mmap=False).create_index(
        schema, _INDEX_NAME
    )
    with index.writer(compound=False) as writer:
        for table, rows in contents.items():
            for record in _records(rows):
                writer.add_document(
                    rows=msgpack.encode(record), **{table.name: next(reversed(record))}
                )
    (folder / _CHECKSUMS).write_text(json.dumps(_checksums(folder)), encoding="utf-8")


def is_intact(folder: Path) -> bool:
    """Whether every file of the Whoosh index is as this release wrote it."""
    try:
        found = _checksums(folder)
        has_layout = any(name.startswith(f"{_INDEX_NAME}_") for name in found)
        return has_layout and json.loads((folder / _CHECKSUMS).read_bytes()) == found
    except (OSError, ValueError):
        return False


def damaged(folder: Path) -> AskwhoError:
    return AskwhoError(
        f"The search index in {folder} is damaged, or another release made it. "
        "Run `askwho index` with the same --index and no path to rebuild it from the stored text."
    )


class WhooshTables:
    """Reads the tables from any thread, also once a rebuild has deleted their files."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Whoosh's readers share file positions.
        self._lock = threading.Lock()
        # The last and first keys of each record that was found, which save seeking it again.
        self._seen: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._rows = lru_cache(maxsize=2048)(self._read_rows)
        self._found = lru_cache(maxsize=2048)(self._find)
        self._scanned = lru_cache(maxsize=2048)(lambda *where: list(self.scan(*where)))
        try:
            # With mmap, Whoosh copies each file into memory as it opens it.
            storage = FileStorage(str(folder / _FOLDER), supports_mmap=False, readonly=True)
            self._reader = storage.open_index(_INDEX_NAME).reader()
            # Whoosh would open this file only when it is first needed.
            self._reader.stored_fields(0)
        except Exception as error:  # A damaged pickle can raise anything.
            raise damaged(folder) from error

    def close(self) -> None:
        self._reader.close()
        self._rows.cache_clear()
        self._found.cache_clear()
        self._scanned.cache_clear()

    def get(self, table: Table[Row], key: str) -> Row | None:
        row: Row | None = self._found(table, key)
        return row

    def get_all(self, table: Table[Row], prefix: str) -> list[Row]:
        """As `scan`, for a few rows that are worth keeping."""
        rows: list[Row] = self._scanned(table, prefix)
        return rows

    def scan(self, table: Table[Row], prefix: str = "") -> Iterator[Row]:
        """The rows whose keys begin with a prefix, in the order of their keys."""
        start = prefix
        while rows := self._record_from(table, start):
            for key, row in rows.items():
                if key.startswith(prefix):
                    yield table.decoder.decode(row)
                elif key > prefix:
                    return
            start = key + "\0"

    def _find(self, table: Table[Row], key: str) -> Row | None:
        row = self._record_from(table, key).get(key)
        return None if row is None else table.decoder.decode(row)

    def _record_from(self, table: Table[Any], key: str) -> dict[str, Raw]:
        """The record that holds a key or, failing that, the next key."""
        try:
            with self._lock:
                seen = self._seen[table.name]
                place = bisect_left(seen, (key,))
                if place < len(seen) and seen[place][1] <= key:
                    return self._rows(table.name, seen[place][0])
                # Undecodable bytes of a command line arrive as lone surrogates.
                terms = self._reader.terms_from(table.name, key.encode(errors="surrogatepass"))
                field, term = next(terms, (None, b""))
                if field != table.name:
                    return {}
                last = term.decode()
                rows = self._rows(field, last)
                if place == len(seen) or seen[place][0] != last:
                    seen.insert(place, (last, next(iter(rows))))
                return rows
        except Exception as error:
            raise damaged(self._folder) from error

    def _read_rows(self, field: str, term: str) -> dict[str, Raw]:
        record = self._reader.stored_fields(self._reader.first_id(field, term))
        return msgpack.decode(record["rows"], type=dict[str, Raw])
