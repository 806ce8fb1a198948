"""Cells that are known only by their places, to rows with one cell for each column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from extractor.readers.parties import has_legal_form, is_legal_form
from extractor.readers.tables.headings import PARTIES, is_figure, is_header, is_heading, part_of
from extractor.readers.tables.rows import row_line

_WORDS_IN_A_LABEL = 6
_MOST_COLUMNS = 60
_MOST_TIERS = 8
# Filings give these cells of their own, so that the figures line up.
_AFTER_A_FIGURE = re.compile(r"%?\)?%?|(?:%? ?\(\w{1,2}\))+")
_OPEN_END = re.compile(r"(?:[,&-]|\b(?:and|of|de|for|the))$")


class Cell(NamedTuple):
    text: str
    left: float
    right: float


def table_text(rows: Sequence[list[Cell]], tolerance: float = 0.5, *, wraps: bool = False) -> str:
    """Marked rows, and paragraphs for what is only laid out as a table.

    Left edges within the tolerance are one indentation. `wraps` tells that a row is a line of
    type, which may go on from the line above.
    """
    glued = [_glued(line) for row in rows if row for line in _unstacked(row)]
    blocks = [block for section in _sections(glued) for block in _blocks(section, tolerance, wraps)]
    return "\n\n".join(blocks)


def _unstacked(row: list[Cell]) -> list[list[Cell]]:
    """One row may hold several, with a line for each in every cell."""
    stacks = [re.split(r"\s*\n\s*", cell.text) for cell in row]
    height = len(stacks[0])
    is_even = height > 1 and all(len(stack) == height for stack in stacks)
    if not is_even or not any(all(map(is_figure, stack)) for stack in stacks):
        return [row]
    return [
        [cell._replace(text=text) for cell, text in zip(row, line, strict=True)]
        for line in zip(*stacks, strict=True)
    ]


def _glued(row: list[Cell]) -> list[Cell]:
    cells: list[Cell] = []
    for cell in row:
        if cells and _AFTER_A_FIGURE.fullmatch(cell.text) and cells[-1].text[-1] in "0123456789)":
            cells[-1] = cells[-1]._replace(text=cells[-1].text + cell.text)
        elif cell.text not in ("$", "£", "€"):
            cells.append(cell)
    return cells or row


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row]


def names_a_party(header: Sequence[str]) -> bool:
    return is_header(header) and not PARTIES.isdisjoint(map(part_of, header))


def starts_another_table(row: Sequence[str]) -> bool:
    """In the midst of rows, "Director" beside a name is a label and no heading."""
    return names_a_party(row) and sum(map(is_heading, row)) > 1


def _sections(rows: list[list[Cell]]) -> Iterator[list[list[Cell]]]:
    """A header in the midst of the rows starts another table, with any title above it."""
    start, has_body = 0, False
    for number, row in enumerate(rows):
        if has_body and starts_another_table(_texts(row)):
            end = number - (len(rows[number - 1]) == 1)
            yield rows[start:end]
            start, has_body = end, False
        elif len(row) > 1 and not is_header(_texts(row)):
            has_body = True
    if rows:
        yield rows[start:]


def _blocks(rows: list[list[Cell]], tolerance: float, wraps: bool) -> Iterator[str]:
    first = next((number for number, row in enumerate(rows) if len(row) > 1), len(rows))
    if first < len(rows):
        second_column = min(row[0].right for row in rows[first:] if len(row) > 1)
        while first and rows[first - 1][0].left >= second_column:  # the top of a heading
            first -= 1
    yield from (row[0].text for row in rows[:first])
    rows = rows[first:]
    if not rows:
        return
    height = _header_height(rows)
    header, lines = _aligned(rows[:height], rows[height:])
    tiers = _tiers(
        [row[0].left if line[0] else None for row, line in zip(rows[height:], lines, strict=True)],
        tolerance,
    )
    body = list(zip(lines, tiers, strict=True))
    if wraps:
        body = _unwrapped(body)
    companies = sum(has_legal_form(line[0]) and not _is_prose(line[0]) for line in lines)
    is_known = 2 * companies > len(lines) or not PARTIES.isdisjoint(map(part_of, header))
    body = [(header, 0)] * bool(height) + body
    for is_prose, group in groupby(body, lambda row: not is_known and any(map(_is_prose, row[0]))):
        if is_prose:
            yield from (cell for cells, _ in group for cell in cells if cell)
        else:
            yield "\n".join(row_line(*row) for row in group)


def _is_prose(cell: str) -> bool:
    parts = cell.split()
    small = sum(word.islower() for word in parts)
    is_sentence = cell.endswith(".") and small > 0 and (len(parts) > 2 and not parts[0].islower())
    return is_sentence or (len(parts) > _WORDS_IN_A_LABEL and 3 * small > len(parts))


def _header_height(rows: list[list[Cell]]) -> int:
    first_column = min(row[0].right for row in rows if len(row) > 1)
    has_first = False
    for number, row in enumerate(rows[:8]):
        texts = _texts(row)
        if any(map(is_figure, texts)):
            return number
        if row[0].left < first_column:
            is_more = all(is_heading(text) or text.isdigit() for text in texts) and (
                len(row) > 1 or len(texts[0].split()) == 1
            )
            is_repeated = number > 0 and texts[0] == rows[number - 1][0].text  # merged downwards
            if not (is_more or is_repeated if has_first else is_header(texts)):
                return number
            has_first = True
        has_first = has_first or sum(map(has_legal_form, texts)) > 1  # companies head the columns
    return 0


def _aligned(top: list[list[Cell]], body: list[list[Cell]]) -> tuple[list[str], list[list[str]]]:
    """The header as one row, and the body."""
    columns: list[tuple[float, float]] = []
    for rows in ([row for row in body if len(row) > 1], top):
        edges = {(cell.left, cell.right) for row in rows for cell in row}
        for left, right in sorted(edges, key=lambda edge: (edge[1] - edge[0], edge)):
            met = _overlapped(columns, left, right)
            if not met and len(columns) < _MOST_COLUMNS:
                columns = sorted([*columns, (left, right)])
            elif len(met) == 1 and rows is not top:
                columns[met[0]] = (min(left, columns[met[0]][0]), max(right, columns[met[0]][1]))

    def placed(rows: list[list[Cell]], *, spreads: bool) -> list[str]:
        line = [""] * len(columns)
        for cell in (cell for row in rows for cell in row):
            nearest = min(range(len(columns)), key=lambda n: abs(columns[n][0] - cell.left))
            met = _overlapped(columns, cell.left, cell.right) or [nearest]
            for number in met if spreads else met[:1]:
                if not (spreads and line[number].endswith(cell.text)):
                    line[number] = f"{line[number]} {cell.text}".strip()
        return line

    header = placed(top, spreads=True)
    lines = [placed([row], spreads=False) for row in body]
    # A heading may stand beside its figures and not above them, and tiers may be columns apart.
    for n in reversed(range(len(columns) - 1)):
        has_one_heading = len({header[n], header[n + 1]} - {""}) < 2
        if has_one_heading and not any(line[n] and line[n + 1] for line in lines):
            for line in (header, *lines):
                line[n : n + 2] = [line[n] or line[n + 1]]
    return header, lines


def _overlapped(columns: list[tuple[float, float]], left: float, right: float) -> list[int]:
    return [number for number, (start, end) in enumerate(columns) if start < right and left < end]


def _tiers(lefts: list[float | None], tolerance: float) -> list[int]:
    """All 0 unless the edges are those of an outline, as centred names have any edges."""
    edges = sorted({left for left in lefts if left is not None})
    levels = dict.fromkeys(edges[:1], 0)
    for before, edge in pairwise(edges):
        levels[edge] = levels[before] + (edge - before > tolerance)
    tiers = [levels[left] for left in lefts if left is not None]
    is_outline = all(tier <= above + 1 for above, tier in pairwise([-1, *tiers]))
    if not is_outline or max(tiers, default=0) >= _MOST_TIERS:
        return [0] * len(lefts)
    return [0 if left is None else levels[left] for left in lefts]


def _unwrapped(rows: list[tuple[list[str], int]]) -> list[tuple[list[str], int]]:
    """Joins the lines of a row whose cells run over."""
    counts = Counter(sum(map(bool, cells)) for cells, _ in rows)
    full = max((count for count in counts if count > 1), key=lambda n: (counts[n], n), default=2)
    joined: list[tuple[list[str], int]] = []
    for cells, tier in rows:
        above = joined[-1][0] if joined else None
        if above and _goes_on(above, cells, full):
            above[:] = [f"{one} {other}".strip() for one, other in zip(above, cells, strict=True)]
        else:
            joined.append((list(cells), tier))
    return joined


def _goes_on(above: list[str], cells: list[str], full: int) -> bool:
    if any(is_figure(one) and is_figure(other) for one, other in zip(above, cells, strict=True)):
        return False
    is_part = sum(map(bool, cells)) < full
    if not cells[0]:
        return is_part or not any(above[1:])
    is_open = bool(above[0]) and not has_legal_form(above[0]) and has_legal_form(f"x {cells[0]}")
    runs_on = any(
        one and re.match(r"[a-z]+\b(?!/)", other) and one != other
        for one, other in zip(above, cells, strict=True)
    )
    if not is_part and any(above[1:]):
        # A row's figures may stand on its last line.
        return is_open and runs_on and sum(map(bool, above)) < full
    # A long name with cells of its own is a company whose last cells are empty.
    is_short = len(cells[0].split()) <= 2 or not any(cells[1:])
    return _ends_a_name(above[0], cells[0]) or (
        is_open and (runs_on or (is_part and is_short and any(above[1:])))
    )


def _ends_a_name(above: str, words: str) -> bool:
    is_only_an_ending = all(
        is_legal_form(word) or is_heading(word) or word.startswith("(") for word in words.split()
    )
    lacks_its_form = has_legal_form(f"x {words}") and not has_legal_form(above)
    return (
        bool(_OPEN_END.search(above))
        or words.lower().startswith("(formerly")
        or (lacks_its_form and is_only_an_ending)
    )
