"""A workbook in Excel's old format, or in LibreOffice's."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from python_calamine import PasswordError, load_workbook

from extractor.readers.sheet import Merge, read_sheet, unmerged, written
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.zipped import office_package
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    is_zip = source.stream.read(2) == b"PK"
    source.stream.seek(0)
    file = office_package(source) if is_zip else BytesIO(source.stream.read())
    file.seek(0)
    try:
        book = load_workbook(file)
    except PasswordError as error:
        raise UnreadableError("encrypted; save it again without a password") from error
    for title in book.sheet_names:
        sheet = book.get_sheet_by_name(title, load_merged_cells=not is_zip)
        name = f"{source.name}/{title}" if len(book.sheet_names) > 1 else source.name
        values = enumerate(sheet.to_python(skip_empty_area=False), 1)
        rows = ((number, list(map(written, row))) for number, row in values)
        boxes = (None if is_zip else sheet.merged_cell_ranges) or ()
        merges = [Merge(left, top + 1, bottom + 1) for (top, left), (bottom, _) in boxes]
        yield from read_sheet(replace(source, name=name), unmerged(rows, merges), title)
