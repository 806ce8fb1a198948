"""CSV that Excel opens as it is meant: a statement a row, and no cell that runs as a formula."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from io import StringIO

from msgspec.structs import astuple

from searchapp.cli.terminal import printable
from searchapp.export.rows import Row, rows
from searchapp.export.selection import Cited, Selection

# Where the list separator is ";", Excel starts a new cell at one, whatever the quotation marks.
_START_OF_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@－＋＝＠])')
_LONGEST_CELL = 32_000  # past 32,767 characters, Excel spills a cell into the rows below


def export(selection: Selection) -> Iterator[bytes]:
    return csv_lines(selection.statements(), selection.archive.newest_date)


def csv_lines(cited: Iterable[Cited], newest: str | None) -> Iterator[bytes]:
    yield BOM_UTF8 + _line(Row.__struct_fields__)  # without the mark, Excel garbles accents
    for row in rows(cited, newest):
        yield _line(map(safe_cell, astuple(row)))


def _line(cells: Iterable[str]) -> bytes:
    line = StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()


def safe_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, list):
        value = " | ".join(value)
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    text = _START_OF_FORMULA.sub("'", printable(text))
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
