"""Joins the lines of a table's row where the space between them shows that they are one."""

from collections.abc import Sequence
from itertools import pairwise

from extractor.readers.parties import has_legal_form
from extractor.readers.tables.grid import Cell
from extractor.readers.tables.headings import is_figure

_WITHIN_A_ROW = 0.88  # of the space between two rows, at most


def joined_by_spacing(lines: Sequence[list[Cell]], heights: Sequence[float]) -> list[list[Cell]]:
    """`heights` grow up the page. Where all lines are evenly spaced, none is joined."""
    steps = [above - below for above, below in pairwise(heights)]
    if not steps or min(steps) <= 0:
        return list(lines)
    neighbours = zip(steps, pairwise(lines), strict=True)
    between_rows = [step for step, pair in neighbours if _are_two_rows(*pair)]
    limit = _WITHIN_A_ROW * min(between_rows, default=max(steps[1:], default=0))
    rows = [lines[0]]
    for step, line in zip(steps, lines[1:], strict=True):
        if step < limit and not _are_two_rows(rows[-1], line) and (both := _joined(rows[-1], line)):
            rows[-1] = both
        else:
            rows.append(line)
    return rows


def _overlap(one: Cell, other: Cell) -> bool:
    return one.left < other.right and other.left < one.right


def _are_two_rows(above: list[Cell], below: list[Cell]) -> bool:
    """No cell has two figures, and a name ends with its legal form. In doubt, lines are rows."""
    is_alike = len(above) == len(below) > 1 and all(map(_overlap, above, below))
    if is_alike and not any(cell.text[0].islower() for cell in below):
        return True
    return any(
        (is_figure(one.text) and is_figure(other.text))
        or (one is above[0] and has_legal_form(one.text) and has_legal_form(other.text))
        for one in above
        for other in below
        if _overlap(one, other)
    )


def _joined(above: list[Cell], below: list[Cell]) -> list[Cell] | None:
    """None under a heading that spans columns, and for an address under a name."""
    is_alone = len(below) == 1 and _overlap(above[0], below[0]) and below[0].text[0] != "("
    if is_alone and (has_legal_form(above[0].text) or any(map(str.isdigit, below[0].text))):
        return None
    cells = list(above)
    taken: set[int] = set()
    for cell in below:
        met = [number for number, other in enumerate(above) if _overlap(cell, other)]
        if len(met) > 1 or taken.intersection(met):
            return None
        taken.update(met)
        for number in met:
            top = above[number]
            cells[number] = Cell(f"{top.text} {cell.text}", top.left, max(top.right, cell.right))
        cells += [] if met else [cell]
    return sorted(cells, key=lambda cell: cell.left)
