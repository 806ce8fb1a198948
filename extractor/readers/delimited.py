"""CSV and TSV: a story a row."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from extractor.readers.sheet import ROWS_ABOVE_HEADER, Row, header_score, read_sheet
from extractor.readers.source import (
    MAX_LOADED_BYTES,
    Problem,
    Source,
)
from extractor.readers.tables.headings import part_of
from extractor.records import Document

# The tab comes first: a file of one column then keeps its lines whole, commas and all.
_DELIMITERS = "\t,;|"
_NUMBER_OR_DATE = re.compile(r"\d[\d/.:TZ -]*")


def read(source: Source) -> Iterator[Document | Problem]:
    csv.field_size_limit(MAX_LOADED_BYTES)
    lines = source.text().split("\n")
    rows = _rows(lines, _delimiter(lines, source.options.text_column))
    return read_sheet(source, rows, can_shift=True)


def _delimiter(lines: list[str], text_column: str | None) -> str:
    """The one that gives the best header. Stories are too full of commas to judge by the rows."""
    top = list(islice((line for line in lines if line.strip(' ,;\t"')), ROWS_ABOVE_HEADER))

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [_lone_line(line[:10_000], delimiter) for line in top]
        scored = [(header_score(cells, text_column), len(cells)) for cells in rows]
        known = [100 * n + len(row) for row in rows if (n := sum(map(bool, map(part_of, row))))]
        plain = (0, max(known, default=len(rows[0]) if rows else 0))
        return max((pair for pair in scored if pair[0]), default=plain)

    return max(_DELIMITERS, key=merit)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """A stray quotation mark spoils its own line at most, and never swallows the rows below."""
    position = number = width = 0
    while position < len(lines):
        start = position
        rest = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                taken = lines[position : start + reader.line_num]
                position += len(taken)
                rows = [line.split(delimiter) for line in taken if line]
                # Two stray marks pair up, but each line between them is a whole row as it stands.
                is_joined = len(rows) > 1 and width > 1 and all(len(row) == width for row in rows)
                for row in rows if is_joined and (delimiter == "\t" or _line_up(rows)) else [cells]:
                    number += 1
                    yield number, row
                width = max(width, len(cells))
        except csv.Error:
            # The line on which the reader gave up may well start a sound row.
            end = max(position + 1, start + reader.line_num - 1)
            for line in lines[position:end]:
                number += 1
                yield number, _lone_line(line, delimiter)
            position = end


def _line_up(rows: list[list[str]]) -> bool:
    """A story's lines may have as many commas by chance, but not a number or date in one place."""
    return any(all(map(_NUMBER_OR_DATE.fullmatch, column)) for column in zip(*rows, strict=True))


def _lone_line(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(delimiter)
