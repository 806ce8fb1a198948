"""Collections that move to disk as they grow, so that an archive's size is not bound by memory."""

import heapq
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Generic, TypeVar, overload

import msgspec

T = TypeVar("T")

MOST_HELD = 150_000  # records that one collection keeps in memory, until any has to move to disk
_CHUNK = 500  # records that are read from disk at a time

_pack = msgspec.msgpack.Encoder().encode
_key = itemgetter(0)


class Scratch:
    """The file that the collections share. With no path, they stay in memory."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._tables = count()
        self._is_in_use = False
        if path:
            path.unlink(missing_ok=True)  # a reader that was stopped leaves its own
        self.database = sqlite3.connect(path or ":memory:")
        self.database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000;"
            "PRAGMA temp_store = MEMORY;"  # the system's temporary folder is no place for the text
            "CREATE TABLE chunks (records BLOB)"
        )

    def close(self) -> None:
        self.database.close()
        if self._path:
            self._path.unlink(missing_ok=True)

    @property
    def most_held(self) -> int:
        """Where one collection overflows, the others will, so they need not wait as long."""
        return MOST_HELD // 4 if self._is_in_use else MOST_HELD

    def new_table(self) -> str:
        self._is_in_use = True
        name = f"table{next(self._tables)}"
        self.database.execute(f"CREATE TABLE {name} (key TEXT PRIMARY KEY, value) WITHOUT ROWID")
        return name

    def write(self, records: list[Any]) -> list[int | None]:
        """Gives the numbers of the chunks that now hold the records."""
        self._is_in_use = True
        chunks = (records[start : start + _CHUNK] for start in range(0, len(records), _CHUNK))
        sql = "INSERT INTO chunks VALUES (?)"
        return [self.database.execute(sql, (_pack(chunk),)).lastrowid for chunk in chunks]

    def read(self, chunks: list[int | None], record_type: Any, *, keep: bool) -> Iterator[Any]:
        decode = msgspec.msgpack.Decoder(list[record_type]).decode
        for chunk in chunks:
            sql = "SELECT records FROM chunks WHERE rowid = ?"
            [(records,)] = self.database.execute(sql, (chunk,))
            if not keep:
                self.database.execute("DELETE FROM chunks WHERE rowid = ?", (chunk,))
            yield from decode(records)


class Packed(Sequence[T]):
    """A list in memory at a fifth of the size, as only the records last read are unpacked."""

    def __init__(self, record_type: Any) -> None:
        self._packed: list[bytes] = []
        self._unpack = lru_cache(_CHUNK)(msgspec.msgpack.Decoder(record_type).decode)

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, position: int) -> T: ...
    @overload
    def __getitem__(self, position: slice) -> list[T]: ...
    def __getitem__(self, position: int | slice) -> T | list[T]:
        found = self._packed[position]
        return self._unpack(found) if isinstance(found, bytes) else list(map(self._unpack, found))

    def __setitem__(self, position: int, record: T) -> None:
        self._packed[position] = _pack(record)

    def append(self, record: T) -> None:
        self._packed.append(_pack(record))


class Pile(Generic[T]):
    """Records in the order in which they were added."""

    def __init__(self, scratch: Scratch, record_type: Any) -> None:
        self._scratch, self._type = scratch, record_type
        self._held: list[T] = []
        self._chunks: list[int | None] = []
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        if self._chunks:
            self._move_to_disk()
        return chain(self._scratch.read(self._chunks, self._type, keep=True), self._held)

    def __contains__(self, record: object) -> bool:
        return any(each == record for each in self)

    def append(self, record: T) -> None:
        self._held.append(record)
        self._length += 1
        if len(self._held) > self._scratch.most_held // 2:
            self._move_to_disk()

    def extend(self, records: Iterable[T]) -> None:
        for record in records:
            self.append(record)

    def _move_to_disk(self) -> None:
        self._chunks += self._scratch.write(self._held)
        self._held = []


class Sorter(Generic[T]):
    """Gives its records back once, by their keys. Those of one key keep their order."""

    def __init__(self, scratch: Scratch, record_type: Any) -> None:
        self._scratch, self._type = scratch, tuple[Any, record_type]
        self._held: list[tuple[Any, T]] = []
        self._runs: list[list[int | None]] = []

    def add(self, key: object, record: T) -> None:
        self._held.append((key, record))
        if len(self._held) >= self._scratch.most_held:
            self._move_to_disk()

    def records(self) -> Iterator[T]:
        return map(itemgetter(1), self._sorted())

    def groups(self) -> Iterator[tuple[str, list[T]]]:
        """Each key, which must be a string, with its records."""
        for key, group in groupby(self._sorted(), _key):
            yield key, [record for _, record in group]

    def _sorted(self) -> Iterator[tuple[Any, T]]:
        if not self._runs:
            held, self._held = self._held, []
            return iter(sorted(held, key=_key))
        self._move_to_disk()
        runs, self._runs = self._runs, []
        return heapq.merge(*(self._scratch.read(r, self._type, keep=False) for r in runs), key=_key)

    def _move_to_disk(self) -> None:
        self._runs.append(self._scratch.write(sorted(self._held, key=_key)))
        self._held = []


class Table(Mapping[str, T]):
    """Records by their keys, which it lists in order. A record that is read may be a copy."""

    def __init__(
        self, scratch: Scratch, record_type: Any, items: Iterable[tuple[str, T]] = ()
    ) -> None:
        self._scratch = scratch
        self._decode = msgspec.msgpack.Decoder(record_type).decode
        self._held: dict[str, T] = {}
        self._name: str | None = None  # of its table on disk, once it has one
        for key, record in items:
            self[key] = record

    def __setitem__(self, key: str, record: T) -> None:
        self._held[key] = record
        if len(self._held) >= self._scratch.most_held:
            self._move_to_disk()

    def __getitem__(self, key: str) -> T:
        if (record := self._held.get(key)) is not None:
            return record
        sql = f"SELECT value FROM {self._name} WHERE key = ?"
        if self._name and (row := self._scratch.database.execute(sql, (key,)).fetchone()):
            found: T = self._decode(row[0])
            return found
        raise KeyError(key)

    def __len__(self) -> int:
        if not self._name:
            return len(self._held)
        self._move_to_disk()
        return int(
            self._scratch.database.execute(f"SELECT count(*) FROM {self._name}").fetchone()[0]
        )

    def __iter__(self) -> Iterator[str]:
        return map(_key, self.in_order())

    def in_order(self) -> Iterator[tuple[str, T]]:
        """As `items`, but with no search for each. The table must not change meanwhile."""
        if not self._name:
            return iter(sorted(self._held.items(), key=_key))
        self._move_to_disk()
        rows = self._scratch.database.execute(f"SELECT key, value FROM {self._name} ORDER BY key")
        return ((key, self._decode(value)) for key, value in rows)

    def _move_to_disk(self) -> None:
        self._name = self._name or self._scratch.new_table()
        rows = ((key, _pack(self._held[key])) for key in sorted(self._held))
        self._scratch.database.executemany(f"REPLACE INTO {self._name} VALUES (?, ?)", rows)
        self._held = {}
