"""The lines of a PDF page with their places, in reading order.

PDFium gives text in the order in which it was drawn, which nearly always follows the columns.
Where it runs across them, or across a table, the gaps between the words show it.
"""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from statistics import median_high
from typing import NamedTuple

from pypdfium2 import PdfPage, PdfTextPage, raw

from extractor.readers.prose import tidy
from extractor.readers.tables.grid import Cell, table_text
from extractor.readers.tables.rows import ROW
from extractor.readers.tables.typed import table_ranges
from extractor.readers.tables.wrapped import joined_by_spacing

_LINE_END_HYPHEN = "\x02"  # PDFium's mark, which stands for the hyphen and the line break
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHEN}]+{_LINE_END_HYPHEN}?")
_NOTE_MARK = re.compile(r"(?:\d\d?|[*∗†‡])$")
_LEADING_NOTE_MARK = re.compile(r"\d\d?(?=[A-Z])")
_BULLET = re.compile(r"\W|\(?\w{1,2}[.)]")
_RAISED = 0.2  # of the type size: how far a footnote's number stands above its word
_MARGIN = 0.08  # of the page's height


class Line(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # grows up the page
    size: float  # of the type
    in_margin: bool

    @property
    def is_table_row(self) -> bool:
        return self.text.startswith(ROW)


def in_margin(height: float, bottom: float, top: float) -> bool:
    return not bottom + _MARGIN * (top - bottom) < height < top - _MARGIN * (top - bottom)


def by_height(pieces: Iterable[Line]) -> list[list[Line]]:
    """Row by row down the page, in whatever order they were drawn."""
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.baseline):
        if not rows or rows[-1][0].baseline - piece.baseline > 0.4 * piece.size:
            rows.append([])
        rows[-1].append(piece)
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def table_lines(text: str, like: Line) -> list[Line]:
    return [like._replace(text=line, in_margin=False) for line in text.split("\n") if line]


def _cells(row: list[Line]) -> list[Cell]:
    return [Cell(run.text, run.left, run.right) for run in row]


def _with_tables(rows: list[list[Line]]) -> list[list[Line]]:
    """Each table of holdings or officers stands, finished, where its first words were drawn."""
    across = by_height(run for row in rows for run in row if not run.is_table_row)
    # A table in one column of the page is found only in the order of drawing.
    for order in (across, rows):
        ranges = list(table_ranges([_cells(row) for row in order]))
        for start, end in ranges:
            taken = set(chain(*order[start:end]))
            heights = [row[0].baseline for row in order[start:end]]
            cells = joined_by_spacing([_cells(row) for row in order[start:end]], heights)
            text = table_text(cells, tolerance=2, wraps=True)
            first = next((n for n, row in enumerate(rows) if not taken.isdisjoint(row)), len(rows))
            table = [[line] for line in table_lines(text, order[start][0])]
            rest = ([run for run in row if run not in taken] for row in rows[first:])
            rows = [*rows[:first], *table, *filter(None, rest)]
        if ranges:
            break
    return rows


def lines_of(rows: list[list[Line]]) -> list[Line]:
    rows = _with_tables(rows)
    lines: list[Line] = []
    start = 0
    while start < len(rows):
        end = _end_of_columns(rows, start)
        block = rows[start:end]
        if sum(len(row) > 1 for row in block) < 2:  # loose justified text, not a gutter
            lines += [_merged(row, " ".join(run.text for run in row)) for row in block]
        elif _is_prose(block):
            gutters = _gutters(block[0])
            lines += sorted(chain(*block), key=lambda run: bisect(gutters, run.left))
        else:
            lines += chain(*map(_table_row, block))
        start = end
    return lines


def _gutters(row: list[Line]) -> list[float]:
    """Just left of each later run, by as much as a paragraph may be indented."""
    return [
        max(before.right, run.left - 3 * run.size) + 0.5 * run.size for before, run in pairwise(row)
    ]


def _end_of_columns(rows: list[list[Line]], start: int) -> int:
    """The first row that no longer keeps to the columns of this one."""
    starts = [run.left for run in rows[start][1:]]
    end = start + 1
    while starts and end < len(rows) and rows[end][0].baseline < rows[end - 1][0].baseline:
        if rows[end][0].is_table_row:
            break
        if any(run.left + 3 * run.size < left < run.right for run in rows[end] for left in starts):
            break
        end += 1
    return end


def _is_prose(block: list[list[Line]]) -> bool:
    """Columns of a story have lines of several words, some of which go on from the line above."""
    columns = zip(*(row for row in block if len(row) > 1), strict=False)
    wordy = all(sum(len(run.text.split()) for run in runs) >= 3 * len(runs) for runs in columns)
    return wordy and any(run.text[0].islower() or run.text[-1] in ".-" for run in chain(*block))


def _table_row(row: list[Line]) -> list[Line]:
    line = _merged(row, " ".join(run.text for run in row))
    if len(row) == 1 or line.in_margin:
        return [line]
    return table_lines(table_text([_cells(row)]), line)


def _merged(runs: list[Line], text: str) -> Line:
    longest = max(runs, key=lambda run: len(run.text))
    size = median_high(run.size for run in runs)  # not that of a lone word in small capitals
    return longest._replace(text=text, left=runs[0].left, right=runs[-1].right, size=size)


def _upright_text(page: PdfPage) -> PdfTextPage:
    """PDFium orders the lines as the page is shown, so it is turned until its writing is level."""
    textpage = page.get_textpage()
    count, matrix = textpage.count_chars(), raw.FS_MATRIX()
    angles: Counter[int] = Counter()
    for index in range(0, count, count // 50 + 1):
        if not raw.FPDFText_IsGenerated(textpage.raw, index):
            raw.FPDFText_GetMatrix(textpage.raw, index, matrix)
            angles[round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 * 90] += 1
    shown = page.get_rotation()
    if angles and (upright := angles.most_common(1)[0][0]) != shown:
        page.set_rotation(upright)
        textpage = page.get_textpage()
        page.set_rotation(shown)  # for OCR, as a stamp does not show which way up a scan is
    return textpage


def page_words(page: PdfPage) -> list[Line]:
    textpage = _upright_text(page)
    # Character by character, as the positions in PDFium's own text differ from those of its boxes.
    codes = (
        raw.FPDFText_GetUnicode(textpage.raw, index) for index in range(textpage.count_chars())
    )
    text = "".join(
        chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes
    )
    box = page.get_bbox()
    words = (_word(textpage, match, box) for match in _WORD.finditer(text))
    return [word for word in words if word.text]


def rows_of(words: list[Line]) -> list[list[Line]]:
    """Each row of words on one baseline, cut into runs at the wide gaps."""
    return list(_rows(words))


def _rows(words: list[Line]) -> Iterator[list[Line]]:
    row: list[list[Line]] = []
    for word in words:
        if not word.text:
            continue
        if not row or not _follows(last := row[-1][-1], word):
            yield from _finished(row)
            row = [[word]]
            continue
        if word.baseline > last.baseline + _RAISED * last.size and _NOTE_MARK.match(word.text):
            continue
        bullet = len(row) == len(row[0]) == 1 and _BULLET.fullmatch(last.text)
        if word.left - last.right > word.size and not bullet:
            row.append([])
        row[-1].append(word)
    yield from _finished(row)


def _follows(last: Line, word: Line) -> bool:
    size = max(last.size, word.size)
    if last.is_table_row or word.is_table_row:
        return False
    return abs(word.baseline - last.baseline) < 0.6 * size and word.left > last.left


def _finished(row: list[list[Line]]) -> Iterator[list[Line]]:
    if row:
        yield [_merged(words, " ".join(word.text for word in words)) for words in row]


def _is_smaller(textpage: PdfTextPage, one: int, other: int) -> bool:
    boxes = (textpage.get_charbox(index, loose=True) for index in (one, other))
    height, other_height = (top - bottom for _, bottom, _, top in boxes)
    return bool(height < 0.85 * other_height)


def _word(textpage: PdfTextPage, match: re.Match[str], box: tuple[float, ...]) -> Line:
    first, last = match.start(), match.end() - 1
    text = match[0].replace(_LINE_END_HYPHEN, "-")
    if (mark := _LEADING_NOTE_MARK.match(text)) and _is_smaller(textpage, first, last):
        first, text = first + mark.end(), text[mark.end() :]
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(textpage.raw, first, matrix)
    size = abs(raw.FPDFText_GetFontSize(textpage.raw, first)) * math.hypot(matrix.c, matrix.d) or 1
    # Measured along the writing and across it, as a landscape page is often drawn on its side.
    turn = complex(matrix.a, -matrix.b) / (math.hypot(matrix.a, matrix.b) or 1)
    boxes = [textpage.get_charbox(index, loose=True) for index in (first, last)]
    start, end = ([complex(*box[:2]) * turn, complex(*box[2:]) * turn] for box in boxes)
    baseline = min(corner.imag for corner in start)
    if min(corner.imag for corner in end) > baseline + _RAISED * size:
        text = _NOTE_MARK.sub("", text)
    return Line(
        tidy(re.sub("\u00ad$", "-", text)),
        min(corner.real for corner in start),
        max(corner.real for corner in end),
        baseline,
        size,
        in_margin(
            baseline, *sorted((complex(*corner) * turn).imag for corner in (box[:2], box[2:]))
        ),
    )
