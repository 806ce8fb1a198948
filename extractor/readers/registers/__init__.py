"""Registers of companies and their owners, recognised by their content."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, dropwhile
from typing import Any

from extractor.readers.json_values import filled_lines, json_values
from extractor.readers.registers import bods, described, ftm
from extractor.readers.registers.pages import register_documents
from extractor.readers.source import MB, Problem, Source, UnreadableError, decode
from extractor.readers.stories import column_key
from extractor.records import Document

_JSON_KEY = re.compile(r'"([\w.]{1,60})"\s*:')
_FTM_SCHEMA = re.compile(r'"schema"\s*:\s*"[A-Z]\w+"')
_LINES_ABOVE_HEADER = 10


def is_register(head: bytes) -> bool:
    """Judged by the first bytes of a file."""
    return _json_format(_letters(head)) is not None or _delimiter(_letters(head)) is not None


def is_header(cells: Sequence[str]) -> bool:
    return (
        described.format_with({described.field_key(cell) for cell in cells if len(cell) < 100})
        is not None
    )


def _letters(head: bytes) -> str:
    """The names of fields are ASCII, in whatever encoding the file is."""
    return head.replace(b"\0", b"").decode("ascii", "ignore").lstrip()


def _json_format(head: str) -> str | None:
    if not head.startswith(("{", "[")):
        return None
    keys = set(map(column_key, _JSON_KEY.findall(head)))
    if {"id", "properties"} <= keys and _FTM_SCHEMA.search(head):
        return "ftm"
    if {"statementid", "statementtype"} <= keys or {"recordtype", "recorddetails"} <= keys:
        return "bods"
    return described.format_with(keys)


def _delimiter(head: str) -> str | None:
    lines = [line[:20_000] for line in head.splitlines()[:_LINES_ABOVE_HEADER]]
    return next(
        (d for d in ",;\t|" for line in lines if d in line and is_header(line.split(d))), None
    )


def read(source: Source) -> Iterator[Document | Problem]:
    head = _letters(source.stream.read(MB))
    name = _json_format(head)
    if name is None:
        csv.field_size_limit(MB)
        lines = (f"{_line(line)}\n" for _, line in filled_lines(source))
        rows = csv.reader(lines, delimiter=_delimiter(head) or ",", skipinitialspace=True)
        return read_rows(source, rows)
    if name in ("ftm", "bods"):
        return _read_linked(source, name)
    return _read_described(source, name, described.flattened(_objects(source)))


def _read_linked(source: Source, name: str) -> Iterator[Document | Problem]:
    """Links name their parties by id, before or after them, so the file is read twice."""
    module = ftm if name == "ftm" else bods
    with closing(source.overseer.scratch()) as scratch:
        items = module.read(source.name, lambda: _objects(source), scratch)
        yield from register_documents(source, module.TITLE, items)


def _line(line: bytes) -> str:
    return line.decode() if line.isascii() else decode(line)


def read_rows(source: Source, rows: Iterable[list[str]]) -> Iterator[Document | Problem]:
    rows = dropwhile(lambda cells: not is_header(cells), rows)
    header = next(rows, [])
    keys = [described.field_key(cell) for cell in header]
    name = described.format_with(set(keys))
    if name is None:
        raise UnreadableError("a register whose header cannot be read; save it again as CSV")
    records = (
        {
            key: value
            for key, cell in zip(keys, cells, strict=False)
            if cell and (value := cell.strip())
        }
        for cells in rows
        if cells != header
    )
    return _read_described(source, name, records)


def _read_described(
    source: Source, name: str, records: Iterable[dict[str, str] | Problem]
) -> Iterator[Document | Problem]:
    return register_documents(
        source, described.FORMATS[name]["title"], described.read(name, records)
    )


def _objects(source: Source) -> Iterator[dict[str, Any] | Problem]:
    for where, value in json_values(source):
        source.overseer.working()
        if isinstance(value, UnreadableError):
            yield Problem(where, str(value))
            continue
        listed = (
            [value.get(key) for key in ("statements", "results", "data")]
            if isinstance(value, dict)
            else []
        )
        lists = [items for items in (value, *listed) if isinstance(items, list)]
        yield from (item for item in chain(*lists or [[value]]) if isinstance(item, dict))
