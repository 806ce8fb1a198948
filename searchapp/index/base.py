"""The Whoosh segments of the last time that an index was written whole, which an update keeps.

Writing them takes far longer than finding out which of their documents are still right. The others
are marked as deleted, and a small segment holds what is new.
"""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC
from whoosh.reading import SegmentReader

from extractor.findings import findings_version
from searchapp.index import fields
from searchapp.index.seal import is_intact

WHOLE = "whole"  # the start of such a segment's id
MOST_GROWTH = 0.05  # in documents; past it, deleted facts would slow questions and waste the disk
_FILE = "base.json"


class _Origin(msgspec.Struct):
    version: str
    documents: int


@cache
def _version() -> str:
    """Changes with the code that makes facts and writes them."""
    own = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return findings_version() + hashlib.sha256(own).hexdigest()[:16]


class Segments:
    """Those of one index. With no folder, there are none."""

    def __init__(self, folder: Path | None = None, name: str = "") -> None:
        self._folder = folder
        self._readers: list[Any] = []
        if folder:
            storage = FileStorage(str(folder), supports_mmap=False, readonly=True)
            contents = TOC.read(storage, name)
            kept = (each for each in contents.segments if each.segid.startswith(WHOLE))
            self._readers = [SegmentReader(storage, contents.schema, each) for each in kept]
        self._columns = cache(self._open_column)

    def __len__(self) -> int:
        return sum(reader.doc_count_all() for reader in self._readers)

    def close(self) -> None:
        for reader in self._readers:
            reader.close()

    def column(self, name: str) -> Iterator[bytes]:
        """Of all their documents, also of those that the last update deleted."""
        return chain.from_iterable(self._columns(name))

    def value(self, name: str, number: int) -> bytes:
        for column in self._columns(name):
            if number < len(column):
                return bytes(column[number])
            number -= len(column)
        raise IndexError(number)

    def copied_to(self, folder: Path) -> Iterator[Any]:
        """Each segment, with none of its documents deleted."""
        for segment in (reader.segment() for reader in self._readers):
            assert self._folder
            file = segment.make_filename(segment.COMPOUND_EXT)
            shutil.copyfile(self._folder / file, folder / file)
            copy = type(segment)(segment.codec(), segment.indexname, segid=segment.segid)
            copy.set_doc_count(segment.doc_count_all())
            copy.compound = True
            yield copy

    def _open_column(self, name: str) -> list[Any]:
        return [reader.column_reader(name, translate=False) for reader in self._readers]


class Base(NamedTuple):
    facts: Segments
    entities: Segments
    documents: int  # that the archive had then

    def note_in(self, generation: Path) -> None:
        (generation / _FILE).write_bytes(msgspec.json.encode(_Origin(_version(), self.documents)))


@contextmanager
def base_in(earlier: Path | None, documents: int) -> Iterator[Base]:
    """What an archive of so many documents can keep of an earlier generation, which may be none."""
    origin = None
    if earlier:
        with suppress(OSError, msgspec.DecodeError):
            origin = msgspec.json.decode((earlier / _FILE).read_bytes(), type=_Origin)
    is_near = origin and documents <= origin.documents * (1 + MOST_GROWTH)
    if not (earlier and origin and is_near and origin.version == _version() and is_intact(earlier)):
        yield Base(Segments(), Segments(), documents)
        return
    with (
        closing(Segments(earlier / fields.FOLDER, fields.FACTS)) as facts,
        closing(Segments(earlier / fields.FOLDER, fields.ENTITIES)) as entities,
    ):
        yield Base(facts, entities, origin.documents)
