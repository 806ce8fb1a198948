"""An Excel workbook, sheet by sheet."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from extractor.readers.sheet import Merge, Row, read_sheet, unmerged, written
from extractor.readers.source import MB, Problem, Source, UnreadableError
from extractor.readers.zipped import office_package
from extractor.records import Document

# It warns of styles and extensions that it would drop on saving, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")

_LAST_ROW = 1_048_576  # of the format
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')


def read(source: Source) -> Iterator[Document | Problem]:
    book = load_workbook(office_package(source), read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = book.worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs declare too few rows, which would cut the sheet
        name = f"{source.name}/{sheet.title}" if len(sheets) > 1 else source.name
        with sheet._get_source() as xml:
            rows = unmerged(_rows(sheet.iter_rows()), _merges(xml))
        yield from read_sheet(
            replace(source, name=name), rows, sheet.title, counts_from_1904=book.epoch.year == 1904
        )


def _merges(xml: IO[bytes]) -> list[Merge]:
    """The library knows of merged cells only where it loads the whole sheet."""
    found: set[bytes] = set()
    tail = b""
    while chunk := xml.read(MB):
        found.update(_MERGE.findall(tail + chunk))
        tail = chunk[-50:]
    boxes: list[Any] = [range_boundaries(cells.decode()) for cells in sorted(found)]
    return [Merge(left - 1, top, bottom) for left, top, _, bottom in boxes]


def _rows(cells: Iterable[tuple[Any, ...]]) -> Iterator[Row]:
    for number, row in enumerate(cells, 1):
        if number > _LAST_ROW:
            raise UnreadableError(f"has a row past Excel's last, {_LAST_ROW:,}; save it again")
        if row:
            yield number, [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    if cell.value is None or cell.font.strike:
        return ""
    if isinstance(cell.value, int | float) and "%" in re.sub(
        r'"[^"]*"|\\.', "", cell.number_format
    ):
        return f"{100 * cell.value:.10g}%"
    return unescape(written(cell.value))
