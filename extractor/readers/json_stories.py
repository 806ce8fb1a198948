"""JSON and JSON Lines: a story an object."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from extractor.readers.json_values import json_values
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.stories import USUAL_NAMES, Record, column_key, read_records
from extractor.records import Document

# What these hold is the story's own, unlike the "title" or "date" within its "author".
_WRAPPERS = {"meta", "metadata", "fields", "attributes", "_source"}


def read(source: Source) -> Iterator[Document | Problem]:
    return read_records(source, _records(source))


def _records(source: Source) -> Iterator[Record | Problem]:
    values = json_values(source)
    first = list(islice(values, 2))
    text_names = {column_key(source.options.text_column or "text"), *USUAL_NAMES["text"]}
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
    if not listed and not is_story(value):  # so that the report names the records' own fields
        listed = [item for item in max(lists, key=len, default=[]) if isinstance(item, dict)][:1]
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
            if name in _WRAPPERS:
                fields = field | fields
            fields |= {f"{name}.{inner_name}": inner for inner_name, inner in field.items()}
        elif isinstance(field, list) and all(isinstance(part, str) for part in field):
            fields[name] = "\n\n".join(field)
    return fields
