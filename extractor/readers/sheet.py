"""Rows of cells to stories, a register or a table, by the header, which may not be the top row."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import chain, islice
from typing import NamedTuple

from extractor.readers import registers
from extractor.readers.datelines import own_date
from extractor.readers.html_entities import without_entities
from extractor.readers.source import Problem, Source
from extractor.readers.stories import (
    USUAL_NAMES,
    Record,
    column_key,
    dated,
    no_text_column,
    read_records,
)
from extractor.readers.tables.grid import starts_another_table
from extractor.readers.tables.headings import PARTIES, column_parts
from extractor.readers.tables.layouts import company_heading
from extractor.readers.tables.reading import with_tables
from extractor.readers.tables.rows import parse_row, row_line
from extractor.records import Document

Row = tuple[int, list[str]]  # its number in the file, and its cells
ROWS_ABOVE_HEADER = 30
_LONGEST_NAME = 100
_ROWS_A_DOCUMENT = 500  # so that a long table is not one page in the browser
_DAYS_TO_1904 = 1462


class Merge(NamedTuple):
    """A cell that is merged with those below it."""

    column: int
    first_row: int
    last_row: int


def written(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)


def unmerged(rows: Iterable[Row], merges: list[Merge]) -> Iterator[Row]:
    """A date or a name that is merged down several rows is that of each. A story is read once."""
    waiting = sorted(merges, key=lambda merge: -merge.first_row)
    reaching: dict[int, tuple[int, str]] = {}  # by column: the last row, and the value
    for number, cells in rows:
        while waiting and waiting[-1].first_row <= number:
            column, _, last_row = waiting.pop()
            reaching[column] = (last_row, "".join(cells[column : column + 1]))
        for column, (last_row, value) in reaching.items() if any(cells) else ():
            if number <= last_row and len(value) < _LONGEST_NAME:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = value
        yield number, cells


def header_score(cells: Sequence[str], text_column: str | None) -> int:
    """How many of a story's parts a row names as columns, or 0 if the text is not among them."""
    keys = {column_key(cell) for cell in cells if 0 < len(cell) < _LONGEST_NAME}
    roles = {role for role, names in USUAL_NAMES.items() if not keys.isdisjoint(names)}
    if text_column and column_key(text_column) in keys:
        roles.add("text")
    return len(roles) if "text" in roles else 0


def read_sheet(
    source: Source,
    rows: Iterable[Row],
    title: str = "",
    *,
    can_shift: bool = False,
    counts_from_1904: bool = False,
) -> Iterator[Document | Problem]:
    """Where cells can shift, one too many means that a story was cut at a comma."""
    filled = (row for row in rows if any(cell.strip() for cell in row[1]))
    top = list(islice(filled, ROWS_ABOVE_HEADER))
    if not top:
        return
    text_column = source.options.text_column
    header_row = max(top, key=lambda row: header_score(row[1], text_column))
    if any(registers.is_header(cells) for _, cells in top):
        yield from registers.read_rows(source, (cells for _, cells in chain(top, filled)))
    elif header_score(header_row[1], text_column):
        below = chain(top[top.index(header_row) + 1 :], filled)
        records = _records(source, header_row[1], below, can_shift)
        yield from read_records(source, map(_from_1904, records) if counts_from_1904 else records)
    else:
        yield from _read_table(source, top, filled, f"{title} {source.name.rpartition('/')[2]}")


def _records(
    source: Source, header: list[str], rows: Iterable[Row], can_shift: bool
) -> Iterator[Record | Problem]:
    columns = _story_columns(header, source.options.text_column)
    stories = (row for row in rows if row[1] != header)  # joined files repeat their header
    for count, (number, cells) in enumerate(stories, 1):
        where = f"{source.name}, row {number}"
        if can_shift and any(cell.strip() for cell in cells[len(header) :]):
            reason = "has more cells than the header; put quotation marks round the text"
            yield Problem(where, reason)
            continue
        fields = {
            key: cells[position] if position < len(cells) else ""
            for key, position in columns.items()
        }
        yield Record(where, f"{source.name}#{count}", fields)


def _story_columns(header: Sequence[str], text_column: str | None) -> dict[str, int]:
    """Where each column that is of use stands: the first, if two have one name."""
    wanted = {column_key(text_column or "text"), *chain(*USUAL_NAMES.values())}
    keys = [column_key(cell) for cell in header]
    return {key: keys.index(key) for key in wanted.intersection(keys)}


def _from_1904(record: Record | Problem) -> Record | Problem:
    """Workbooks from old Macs count a date that has no format from another day."""
    if isinstance(record, Problem):
        return record
    counts = {name: str(record.fields.get(name)).partition(".")[0] for name in USUAL_NAMES["date"]}
    days = {n: int(v) + _DAYS_TO_1904 for n, v in counts.items() if len(v) == 5 and v.isdigit()}
    return record._replace(fields={**record.fields, **days})


def _has_no_corner(cells: list[str]) -> bool:
    """Whether companies head the columns, but for the first, which has the labels of the rows."""
    return not cells[0] and all(map(company_heading, filter(None, cells)))


def _read_table(
    source: Source, top: list[Row], rest: Iterator[Row], hint: str
) -> Iterator[Document | Problem]:
    def names_a_party(cells: list[str]) -> bool:
        parts = column_parts(cells, source.options.columns)
        return sum(map(bool, cells)) > 1 and (
            not PARTIES.isdisjoint(parts) or _has_no_corner(cells)
        )

    headers = [number for number, (_, cells) in enumerate(top) if names_a_party(cells)]
    widest = max((cells for _, cells in top), key=lambda cells: sum(map(bool, cells)))
    is_read = False
    if headers:
        # A line above the table, such as "Company: Acme", may look like a header, but is narrower.
        sure = (number for number in headers if starts_another_table(top[number][1]))
        start = next(sure, max(headers, key=lambda number: sum(map(bool, top[number][1]))))
        caption = "\n\n".join(" ".join(filter(None, cells)) for _, cells in top[:start])
        body = (cells for _, cells in chain(top[start + 1 :], rest))
        warned: set[str] = set()
        for number, lines in enumerate(_parts(top[start][1], body), 1):
            name = f"{source.name}#{number}" if number > 1 else source.name
            text = f"{caption}\n\n{lines}".lstrip()
            table = Document(name, text, date=own_date(caption))
            table, warnings = with_tables(table, source.options, hint)
            if not (is_read := is_read or bool(table.entries or warnings)):
                break
            yield from (warning for warning in warnings if warning.reason not in warned)
            warned.update(warning.reason for warning in warnings)
            yield from dated(table, name)
    if not is_read:
        yield Problem(source.name, f"{no_text_column(widest)}, or a table's columns with --column")


def _parts(header: list[str], body: Iterable[list[str]]) -> Iterator[str]:
    """The table in parts, each under the header. A section or a tier is not cut from its top."""
    first = next(number for number, cell in enumerate(header) if cell.strip())
    first -= _has_no_corner(header)
    lines: list[str] = []
    is_in_section, latest = False, header
    for cells in body:
        if lines and "\t" not in lines[-1].rstrip() and starts_another_table(cells):
            lines[-1] = f"\n{parse_row(lines[-1]).cells[0]}\n"  # the next table's caption
        name = "".join(cells[first : first + 1])
        indent = len(name) - len(name.lstrip())
        is_label = not any(cells[first + 1 :])
        if len(lines) >= _ROWS_A_DOCUMENT and not indent and (is_label or not is_in_section):
            yield "\n".join([row_line(header[first:]), *lines])
            header, lines = latest, []
        latest = cells if starts_another_table(cells) else latest
        is_in_section = (is_in_section or is_label) and len(lines) < 20 * _ROWS_A_DOCUMENT
        lines.append(row_line(list(map(without_entities, cells[first:])), min(indent, 40)))
    yield "\n".join([row_line(header[first:]), *lines])
