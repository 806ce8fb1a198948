"""Tables whose cells are ruled, which shows where a row of several lines ends."""

import logging
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING

from pypdfium2 import PdfPage, raw

from extractor.readers.pdf_lines import Line, by_height, rows_of, table_lines
from extractor.readers.tables.grid import Cell, names_a_party, table_text
from extractor.readers.tables.headings import PARTIES, part_of

if TYPE_CHECKING:
    from pdfplumber.pdf import PDF

_FEWEST_RULES = 4


class RuledTables:
    """pdfplumber is slow, so it sees only pages with rules and a heading such as "Shareholder"."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._pdf: PDF | None = None

    def close(self) -> None:
        if self._pdf:
            self._pdf.close()

    def with_tables(self, page: PdfPage, number: int, words: list[Line]) -> list[Line]:
        """The words, with finished rows in the place of those of each table."""
        rules = list(islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), _FEWEST_RULES))
        if len(rules) < _FEWEST_RULES or page.get_rotation():
            return words
        if not any(part_of(run.text) in PARTIES for row in rows_of(words) for run in row):
            return words
        for grid in self._grids(number):
            inside = [[[w for w in words if _is_within(w, box)] for box in row] for row in grid]
            rows = [
                [_cell(held, box) for held, box in zip(cells, row, strict=True) if held]
                for cells, row in zip(inside, grid, strict=True)
            ]
            if any(names_a_party([cell.text for cell in row]) for row in rows[:3]):
                taken = {word for cells in inside for held in cells for word in held}
                first = next(position for position, word in enumerate(words) if word in taken)
                lines = table_lines(table_text(rows, tolerance=2), words[first])
                words = [*words[:first], *lines, *(w for w in words[first:] if w not in taken)]
        return words

    def _grids(self, number: int) -> list[list[list[tuple[float, ...]]]]:
        """Each table's rows of boxes, as left, bottom, right and top."""
        import pdfplumber

        logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
        self._pdf = self._pdf or pdfplumber.open(BytesIO(self._data))
        page = self._pdf.pages[number - 1]
        height = page.height
        grids = [
            [
                [(box[0], height - box[3], box[2], height - box[1]) for box in row.cells if box]
                for row in table.rows
            ]
            for table in page.find_tables()
        ]
        page.close()
        return grids  # type: ignore[return-value]


def _is_within(word: Line, box: tuple[float, ...]) -> bool:
    left, bottom, right, top = box
    return (
        left < (word.left + word.right) / 2 < right and bottom < word.baseline + word.size / 2 < top
    )


def _cell(words: list[Line], box: tuple[float, ...]) -> Cell:
    text = " ".join(word.text for row in by_height(words) for word in row)
    return Cell(text, min(word.left for word in words), box[2] - 1)
