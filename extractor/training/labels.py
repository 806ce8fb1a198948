"""Labelled documents, in the format that docs/models.md describes."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from extractor.errors import AskwhoError
from extractor.records import Kind, Span, Status

HELD_BACK = 8  # one document in so many is kept from the models, to fit the scorer on
Row = TypeVar("Row")


class Text(Struct):
    id: str
    text: str
    title: str = ""
    date: str | None = None


class NameLabel(Struct):
    kind: Kind
    spellings: list[str]


class FactLabel(Struct, kw_only=True):
    status: Status = "current"
    optional: bool = False
    start: str = ""
    end: str = ""
    evidence: list[Span | None] = []  # None for the title

    @property
    def year(self) -> str:
        """In which it began or, if it is former, ended."""
        return (self.end if self.status == "former" else self.start)[:4]


class RoleLabel(FactLabel, kw_only=True):
    person: list[str]
    category: str
    object: list[str] = []


class RelationLabel(FactLabel, kw_only=True):
    type: str
    source: list[str]
    target: list[str]
    percent: float | None = None
    extent: str = ""
    kin: str = ""


class Labels(Struct):
    id: str
    roles: list[RoleLabel] = []
    relations: list[RelationLabel] = []
    names: list[NameLabel] | None = None  # only full labels have them


class Labelled(Struct):
    document: Text
    labels: Labels

    @property
    def is_held_back(self) -> bool:
        return zlib.crc32(self.document.id.encode()) % HELD_BACK == 0


def _rows(paths: Iterable[Path], row_type: type[Row]) -> Iterator[Row]:
    for path in paths:
        for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
            try:
                yield from msgspec.json.Decoder(row_type).decode_lines(file.read_bytes())
            except (OSError, msgspec.DecodeError) as error:
                raise AskwhoError(
                    f"Cannot read {file}: {error}. docs/models.md gives the format."
                ) from error


def read_texts(paths: Iterable[Path], without: Iterable[Path] = ()) -> list[Text]:
    """The documents in some files or folders, less those that are labelled in others."""
    left_out = {labels.id for labels in _rows(without, Labels)}
    return [text for text in _rows(paths, Text) if text.id not in left_out]


def read_labelled(texts: Iterable[Text], paths: Iterable[Path]) -> list[Labelled]:
    by_id = {text.id: text for text in texts}
    found = []
    for labels in _rows(paths, Labels):
        if labels.id not in by_id:
            raise AskwhoError(f"No text has the labelled id {labels.id!r}. Name it with --texts.")
        found.append(Labelled(by_id[labels.id], labels))
    return found
