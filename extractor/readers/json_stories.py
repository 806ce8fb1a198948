"""JSON and JSON Lines. Programs write either under both names, so the content tells them apart."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from extractor.readers.source import MAX_LOADED_BYTES, MB, Problem, Source, UnreadableError, decode
from extractor.readers.stories import USUAL_NAMES, Record, column_key, read_records
from extractor.records import Document

_JSON = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings
_NEXT_VALUE = re.compile(r"\S")
_TOO_LARGE = (
    f"over the limit of {MAX_LOADED_BYTES // MB} MB for one JSON value;"
    " write it as JSON Lines, a story a line"
)


def read(source: Source) -> Iterator[Document | Problem]:
    return read_records(source, _records(source))


def _records(source: Source) -> Iterator[Record | Problem]:
    values = _values(source)
    first = list(islice(values, 2))
    text_names = {column_key(source.text_column or "text"), *USUAL_NAMES["text"]}
    count = 0
    for where, value in chain(first, values):
        for number, story in enumerate(_stories(value, text_names), 1):
            count += 1
            place = where if story is value else f"{where}, record {number}"
            if isinstance(story, dict):
                alone = story is value and len(first) == 1
                fallback_id = source.name if alone else f"{source.name}#{count}"
                yield Record(place, fallback_id, _fields(story))
            elif isinstance(story, UnreadableError):
                yield Problem(place, str(story))
            else:
                yield Problem(place, 'not a JSON object such as {"text": "..."}')


def _stories(value: Any, text_names: set[str]) -> list[Any]:
    """The value itself, or the stories that it lists, under "articles" or "data", say, or by id."""

    def is_story(item: Any) -> bool:
        return isinstance(item, dict) and not text_names.isdisjoint(map(column_key, _fields(item)))

    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        return [value]
    if any(isinstance(value[name], str) and column_key(name) in text_names for name in value):
        return [value]
    if _is_by_column(value, text_names):
        rows = next(iter(value.values()))
        return [{name: column[row] for name, column in value.items()} for row in rows]
    lists = [field for field in _fields(value).values() if isinstance(field, list)]
    listed = [item for items in lists if any(map(is_story, items)) for item in items]
    if not listed and all(map(is_story, value.values())):
        listed = [{"id": key, **story} for key, story in value.items()]
    return listed or [value]


def _is_by_column(table: dict[str, Any], text_names: set[str]) -> bool:
    """As pandas writes a table by default: {"text": {"0": "...", "1": "..."}, "date": {...}}."""
    columns = list(table.values())
    return (
        all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns)
        and not text_names.isdisjoint(map(column_key, table))
        and all(map(str.isdigit, columns[0]))
    )


def _fields(story: dict[str, Any]) -> dict[str, Any]:
    fields = dict(story)
    for name, field in story.items():
        if isinstance(field, dict):  # so that --text-column can name "fields.body"
            del fields[name]
            fields |= {f"{name}.{inner_name}": inner for inner_name, inner in field.items()}
        elif isinstance(field, list) and all(isinstance(part, str) for part in field):
            fields[name] = "\n\n".join(field)
    return fields


def _values(source: Source) -> Iterator[tuple[str, Any]]:
    """Where each value of the file stands, and the value or the error in its place."""
    lines = _lines(source)
    first = list(islice(lines, 20))
    if not _has_a_value_a_line([line.removeprefix(BOM_UTF8).strip() for _, line in first]):
        yield from _spread_values(source)
        return
    for number, line in chain(first, lines):
        try:
            value = _JSON.decode(line.decode() if line.isascii() else decode(line))
        except UnreadableError as error:
            value = error
        except (ValueError, RecursionError) as error:
            value = UnreadableError(f"not valid JSON ({_cause(error)}); mend or delete the line")
        yield f"{source.name}, line {number}", value


def _has_a_value_a_line(lines: list[bytes]) -> bool:
    if not any(line.startswith(b"{") and line.endswith(b"}") for line in lines):
        return False
    first, second = lines[0], b"".join(lines[1:2])
    opens_a_list = first.endswith(b"[") or (first.startswith(b"[") and not first.endswith(b"]"))
    opens_an_object = first.endswith((b"{", b",")) and second.startswith(b'"')
    return not (opens_a_list or opens_an_object)


def _lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Lines stay bytes until each is decoded alone, so that a damaged one garbles no other."""
    wide = source.stream.read(2) in (BOM_UTF16_LE, BOM_UTF16_BE)
    source.stream.seek(0)
    chunks = [_whole_text(source).encode()] if wide else _chunks(source)
    for number, line in enumerate(chain.from_iterable(map(bytes.splitlines, chunks)), 1):
        if line.removeprefix(BOM_UTF8).strip():
            yield number, line


def _chunks(source: Source) -> Iterator[bytes]:
    while line := source.stream.readline(MAX_LOADED_BYTES):
        if len(line) == MAX_LOADED_BYTES:
            raise UnreadableError(_TOO_LARGE)
        yield line


def _whole_text(source: Source) -> str:
    if source.size > MAX_LOADED_BYTES:
        raise UnreadableError(_TOO_LARGE)
    source.stream.seek(0)
    return decode(source.stream.read())


def _spread_values(source: Source) -> Iterator[tuple[str, Any]]:
    text, end = _whole_text(source), 0
    while start := _NEXT_VALUE.search(text, end):
        try:
            value, end = _JSON.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            line = f" on line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            yield source.name, UnreadableError(f"not valid JSON ({_cause(error)}{line}); mend it")
            return
        yield source.name, value


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg.removesuffix(" at")
    return "nested too deeply, or too long a number"
