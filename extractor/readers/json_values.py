"""JSON and JSON Lines. Programs write either under both names, so the content tells them apart."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from extractor.readers.source import MAX_LOADED_BYTES, MB, Source, UnreadableError, decode

_JSON = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings
_NEXT_VALUE = re.compile(r"\S")
_TOO_LARGE = (
    f"over the limit of {MAX_LOADED_BYTES // MB} MB for one JSON value;"
    " write it as JSON Lines, a story a line"
)


def json_values(source: Source) -> Iterator[tuple[str, Any]]:
    """Where each value of the file stands, and the value or the error in its place."""
    lines = filled_lines(source)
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


def filled_lines(source: Source) -> Iterator[tuple[int, bytes]]:
    """Lines stay bytes until each is decoded alone, so that a damaged one garbles no other."""
    source.stream.seek(0)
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
