"""One build of the index, open for reading."""

import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from whoosh.collectors import FacetCollector, UnsortedCollector
from whoosh.filedb.filestore import FileStorage
from whoosh.query import Query
from whoosh.sorting import FieldFacet, UnorderedList

from extractor.errors import AskwhoError
from extractor.facts import Fact
from extractor.records import Entity, Pattern
from extractor.records.extraction import Lookalike
from searchapp.index import fields
from searchapp.index.fields import Lookup, Summary, as_query, as_term
from searchapp.index.ranks import read_ranks
from searchapp.index.seal import require_sealed
from searchapp.index.store import DocumentStore

Record = TypeVar("Record")

_LOOKUPS_KEPT = 4096
_FACETS_KEPT = 64
_RECORDS_KEPT = 100_000


def damaged(folder: Path) -> AskwhoError:
    return AskwhoError(
        f"The search index in {folder} is damaged. "
        "Run `askwho index` with the same --index and no path to rebuild it from the stored text."
    )


class WhooshIndex(Generic[Record]):
    """Searches one index from any thread, also once a rebuild has deleted its files.

    It numbers the documents by their rank, the best first.
    """

    def __init__(self, folder: Path, name: str, record_type: type[Record]) -> None:
        self._folder = folder
        self._lock = threading.Lock()  # Whoosh's readers share file positions
        self._decode = msgspec.msgpack.Decoder(record_type).decode
        self._columns: dict[str, Any] = {}
        self.numbers = lru_cache(maxsize=_LOOKUPS_KEPT)(self._numbers)
        self.facet = lru_cache(maxsize=_FACETS_KEPT)(self._facet)
        self.record = lru_cache(maxsize=_RECORDS_KEPT)(self._record)
        with self._reading():
            # With mmap, Whoosh copies each file into memory as it opens it.
            storage = FileStorage(str(folder / fields.FOLDER), supports_mmap=False, readonly=True)
            self._searcher = storage.open_index(name).searcher()
            self._order = read_ranks(folder / fields.FOLDER, name)

    def __len__(self) -> int:
        return int(self._searcher.doc_count())

    def close(self) -> None:
        self._searcher.close()
        self.numbers.cache_clear()
        self.facet.cache_clear()
        self.record.cache_clear()

    def find(self, lookup: Lookup) -> list[Record]:
        """Best first."""
        return list(map(self.record, self.numbers(lookup)))

    def search(self, query: Query, limit: int | None = None) -> list[int]:
        """The numbers of the documents that match, in their order."""
        with self._reading():
            if not len(self):
                return []
            if not self._order:
                return list(islice(self._searcher.docs_for_query(query), limit))
            # Within each segment the best still come first.
            found = [
                offset + number
                for segment, offset in self._searcher.leaf_searchers()
                for number in islice(query.docs(segment), limit)
            ]
        return self._ranked(found)[:limit]

    def column(self, name: str, numbers: Sequence[int]) -> list[Any]:
        with self._reading():
            column = self._column(name) if numbers else ()
            own = map(self._order.numbers.__getitem__, numbers) if self._order else numbers
            return [column[number] for number in own]

    def record_hashes(self) -> list[int]:
        """Of each document's record. To read them in Whoosh's order is far quicker."""
        with self._reading():
            hashes = list(map(hash, self._column("record"))) if len(self) else []
        return [hashes[number] for number in self._order.numbers] if self._order else hashes

    def _column(self, name: str) -> Any:
        if name not in self._columns:
            self._columns[name] = self._searcher.reader().column_reader(name, translate=False)
        return self._columns[name]

    def _ranked(self, own: list[int]) -> list[int]:
        """Our numbers for Whoosh's own."""
        return sorted(map(self._order.ranks.__getitem__, own)) if self._order else own

    def _numbers(self, lookup: Lookup, limit: int | None = None) -> Sequence[int]:
        # Most names and roles that a question's reader tries are none, and this shows it soonest.
        terms = [(field, as_term(wanted)) for field, wanted in lookup if isinstance(wanted, str)]
        with self._reading():
            if any(term not in self._searcher.reader() for term in terms):
                return ()
        return self.search(as_query(lookup), limit)

    def _facet(self, lookup: Lookup, field: str) -> dict[Any, list[int]]:
        """The numbers of the documents that match, by their value in a column."""
        if not self.numbers(lookup):
            return {}
        collector = FacetCollector(UnsortedCollector(), FieldFacet(field), maptype=UnorderedList)
        with self._reading():
            self._searcher.search_with_collector(as_query(lookup), collector)
            return {key: self._ranked(own) for key, own in collector.results().groups().items()}

    def _record(self, number: int) -> Record:
        return self._decode(*self.column("record", (number,)))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except Exception as error:  # A damaged pickle can raise anything.
                raise damaged(self._folder) from error


class Generation:
    """Opens all its files at once, as the next build deletes them. Closes them when unused."""

    def __init__(self, folder: Path) -> None:
        require_sealed(folder)
        self.folder = folder
        self.facts = WhooshIndex(folder, fields.FACTS, Fact)
        weakref.finalize(self, self.facts.close)
        self.entities = WhooshIndex(folder, fields.ENTITIES, Entity)
        weakref.finalize(self, self.entities.close)
        self.store = DocumentStore(folder)
        weakref.finalize(self, self.store.close)
        try:
            self.summary = msgspec.json.decode((folder / fields.SUMMARY).read_bytes(), type=Summary)
            self._patterns = (folder / fields.PATTERNS).read_bytes()
            self._lookalikes = (folder / "lookalikes.json").read_bytes()
        except (OSError, msgspec.DecodeError) as error:
            raise damaged(folder) from error

    @cached_property
    def patterns(self) -> list[Pattern]:
        return msgspec.json.decode(self._patterns, type=list[Pattern])

    @cached_property
    def lookalikes(self) -> list[Lookalike]:
        return msgspec.json.decode(self._lookalikes, type=list[Lookalike])
