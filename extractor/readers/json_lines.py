"""JSON Lines: a story a line."""

import json
from collections.abc import Iterator
from typing import Any

from extractor.readers.source import MAX_STORY_BYTES, MB, Problem, Source, UnreadableError, decode
from extractor.readers.stories import Record, read_records
from extractor.records import Document

# Not strict, as scrapers leave raw tabs in strings.
parse_json = json.JSONDecoder(strict=False).decode


def read(source: Source) -> Iterator[Document | Problem]:
    return read_records(source, _records(source))


def json_record(value: Any, where: str, fallback_id: str) -> Record | Problem:
    if not isinstance(value, dict):
        return Problem(where, 'not a JSON object such as {"text": "..."}')
    fields = dict(value)
    for name, field in value.items():
        if isinstance(field, dict):  # so that --text-column can name "fields.body"
            del fields[name]
            fields |= {f"{name}.{inner_name}": inner for inner_name, inner in field.items()}
        elif isinstance(field, list) and all(isinstance(part, str) for part in field):
            fields[name] = "\n\n".join(field)
    return Record(where, fallback_id, fields)


def _records(source: Source) -> Iterator[Record | Problem]:
    count = 0
    for number, line in enumerate(_lines(source), 1):
        if not line.strip():
            continue
        count += 1
        where = f"{source.name}, line {number}"
        try:
            value = parse_json(line.decode() if line.isascii() else decode(line))
        except UnreadableError as error:
            yield Problem(where, str(error))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "too large a value"
            yield Problem(where, f"not valid JSON ({cause}); mend or delete the line")
        else:
            yield json_record(value, where, f"{source.name}#{count}")


def _lines(source: Source) -> Iterator[bytes]:
    """Lines are decoded one by one, so that a damaged one cannot garble the others."""
    wide = source.stream.read(2) in (b"\xff\xfe", b"\xfe\xff")
    source.stream.seek(0)
    if wide:  # UTF-16 cannot be cut into lines as bytes
        yield from decode(source.stream.read()).encode().splitlines()
        return
    while line := source.stream.readline(MAX_STORY_BYTES):
        if len(line) == MAX_STORY_BYTES:
            raise UnreadableError(f"a line is over the limit of {MAX_STORY_BYTES // MB} MB")
        yield from line.splitlines()
