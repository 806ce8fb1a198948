"""How readers mark a table in their text until it is read: a line a row, a tab between cells."""

from collections.abc import Sequence
from typing import NamedTuple

ROW = "\ufdd0"  # a noncharacter, so no text has it


class Row(NamedTuple):
    cells: list[str]
    tier: int = 0  # how far its first cell is indented


def row_line(cells: Sequence[str], tier: int = 0) -> str:
    return ROW + " " * tier + "\t".join(" ".join(cell.replace(ROW, "").split()) for cell in cells)


def parse_row(line: str) -> Row:
    marked = line.removeprefix(ROW)
    return Row([cell.strip() for cell in marked.split("\t")], len(marked) - len(marked.lstrip(" ")))
