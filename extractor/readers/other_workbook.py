"""A workbook in Excel's old format, or in LibreOffice's."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import IO
from zipfile import ZipFile

from lxml import etree
from python_calamine import PasswordError, load_workbook

from extractor.readers.sheet import Merge, read_sheet, unmerged, written
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.zipped import office_package
from extractor.records import Document

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read(source: Source) -> Iterator[Document | Problem]:
    is_zip = source.stream.read(2) == b"PK"
    source.stream.seek(0)
    file = office_package(source) if is_zip else BytesIO(source.stream.read())
    file.seek(0)
    try:
        book = load_workbook(file)
    except PasswordError as error:
        raise UnreadableError("encrypted; save it again without a password") from error
    spanned = _spanned_cells(file) if is_zip else {}
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=not is_zip)
        name = f"{source.name}/{title}" if len(book.sheet_names) > 1 else source.name
        values = enumerate(sheet.to_python(skip_empty_area=False), 1)
        rows = ((number, list(map(written, row))) for number, row in values)
        boxes = (None if is_zip else sheet.merged_cell_ranges) or ()
        merges = [Merge(left, top + 1, bottom + 1) for (top, left), (bottom, _) in boxes]
        merges += spanned.get(title, [])
        yield from read_sheet(replace(source, name=name), unmerged(rows, merges), title)


def _spanned_cells(file: IO[bytes]) -> dict[str, list[Merge]]:
    """By the sheet's name. The library gives no merged cells of LibreOffice's format."""
    merges: dict[str, list[Merge]] = {}
    with ZipFile(file) as package:
        content = package.read("content.xml") if "content.xml" in package.namelist() else b""
    if b"number-rows-spanned" not in content:
        return merges
    tree = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    for table in tree.iter(f"{_TABLE}table"):
        found = merges[table.get(f"{_TABLE}name", "")] = []
        number = 1
        for row in table.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in row:
                if (height := _count(cell, "rows-spanned")) > 1:
                    found.append(Merge(column, number, number + height - 1))
                column += _count(cell, "columns-repeated")
            number += _count(row, "rows-repeated")
    return merges


def _count(element: etree._Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
