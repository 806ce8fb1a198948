"""The stored documents as a list to filter, without their text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, overload

from extractor.readers import Problem
from searchapp.index import uploads
from searchapp.index.store import DocumentStore
from searchapp.index.stored import IS_UNDATED

Kind = Literal["undated", "notes", "uploaded"]
_KINDS: dict[Kind, str] = {
    "undated": IS_UNDATED,
    "notes": "is_notes",
    "uploaded": f"source = '{uploads.SOURCE}'",
}
KINDS = tuple(_KINDS)
_ALL = "FROM documents JOIN files ON path = file"


class Row(NamedTuple):
    key: str
    id: str
    title: str
    date: str | None
    name: str  # of its file
    is_undated: bool
    is_notes: bool


class Source(NamedTuple):
    path: str
    documents: int
    notes: int  # how many of them are the user's notes


class DocumentList(Sequence[Row]):
    """Newest first, by when they were read. Only the slices that are asked for are fetched."""

    def __init__(
        self,
        store: DocumentStore,
        words: str = "",
        kind: Kind | None = None,
        year: str | None = None,
        source: str | None = None,
    ) -> None:
        conditions = [_KINDS[kind] if kind else "1"]
        self._values: list[str] = []
        for condition, value in (
            *(("instr(folded(title, id, name), folded(?))", word) for word in words.split()),
            ("coalesce(substr(date, 1, 4), 'undated') = ?", year),
            ("source = ?", source),
        ):
            if value:
                conditions.append(condition)
                self._values.append(value)
        self._store = store
        self._matching = f"{_ALL} WHERE {' AND '.join(conditions)}"

    def __len__(self) -> int:
        return int(self._store.query(f"SELECT count(*) {self._matching}", *self._values)[0][0])

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, int):
            return self[index : index + 1][0]
        rows = self._store.query(
            f"SELECT key, id, title, date, name, {IS_UNDATED}, is_notes {self._matching}"
            " ORDER BY number DESC LIMIT ? OFFSET ?",
            *(*self._values, index.stop - index.start, index.start),
        )
        return list(map(Row._make, rows))


def sources(store: DocumentStore) -> list[Source]:
    rows = store.query(f"SELECT source, count(*), sum(is_notes) {_ALL} GROUP BY source")
    return list(map(Source._make, rows))


def years(store: DocumentStore) -> list[tuple[str, int]]:
    return store.query(
        "SELECT substr(date, 1, 4) AS year, count(*) FROM documents"
        " WHERE date IS NOT NULL GROUP BY year ORDER BY year DESC"
    )


def problems(store: DocumentStore, limit: int) -> tuple[list[Problem], int]:
    """The first of what could not be read or gave a warning, and how many there are."""
    rows = store.query("SELECT place, reason, lost FROM problems ORDER BY lost DESC LIMIT ?", limit)
    [(total,)] = store.query("SELECT count(*) FROM problems")
    return [Problem(place, reason, bool(lost)) for place, reason, lost in rows], total


def keys_in_file(store: DocumentStore, file: str) -> list[str]:
    return [key for (key,) in store.query("SELECT key FROM documents WHERE file = ?", file)]
