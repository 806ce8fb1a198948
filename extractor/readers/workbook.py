"""An Excel workbook: a story a row, on every sheet."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from extractor.readers.sheet import Row, sheet_records
from extractor.readers.source import Problem, Source
from extractor.readers.stories import read_records
from extractor.readers.zipped import office_package
from extractor.records import Document

# It warns of styles and extensions that it would drop on saving, which is never done here.
warnings.filterwarnings("ignore", module="openpyxl")


def read(source: Source) -> Iterator[Document | Problem]:
    book = load_workbook(office_package(source), read_only=True, data_only=True, keep_links=False)
    sheets = []
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs declare too few rows, which would cut the sheet
        name = f"{source.name}/{sheet.title}" if len(book.worksheets) > 1 else source.name
        rows = _rows(sheet.iter_rows(values_only=True))
        sheets.append(sheet_records(name, rows, source.text_column, can_shift=False))
    yield from read_records(source, chain(*sheets))


def _rows(values: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        yield number, [_written(value) for value in row]


def _written(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))
