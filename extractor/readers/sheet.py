"""Rows of cells to records: finds the header under whatever stands above it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from extractor.readers.source import Problem
from extractor.readers.stories import USUAL_NAMES, Record, column_key, no_text_column

Row = tuple[int, list[str]]  # its number in the file, and its cells
ROWS_ABOVE_HEADER = 30
_LONGEST_NAME = 100


def header_score(cells: Sequence[str], text_column: str | None) -> int:
    """How many of a story's parts a row names as columns, or 0 if the text is not among them."""
    keys = {column_key(cell) for cell in cells if 0 < len(cell) < _LONGEST_NAME}
    roles = {role for role, names in USUAL_NAMES.items() if not keys.isdisjoint(names)}
    if text_column and column_key(text_column) in keys:
        roles.add("text")
    return len(roles) if "text" in roles else 0


def sheet_records(
    name: str, rows: Iterable[Row], text_column: str | None, *, can_shift: bool
) -> Iterator[Record | Problem]:
    """Where cells can shift, one too many means that a story was cut at a comma."""
    filled = (row for row in rows if any(cell.strip() for cell in row[1]))
    top = list(islice(filled, ROWS_ABOVE_HEADER))
    if not top:
        return
    header_row = max(top, key=lambda row: header_score(row[1], text_column))
    header = header_row[1]
    if not header_score(header, text_column):
        widest = max((cells for _, cells in top), key=lambda cells: sum(map(bool, cells)))
        yield Problem(name, no_text_column(widest))
        return
    columns = _story_columns(header, text_column)
    below = chain(top[top.index(header_row) + 1 :], filled)
    stories = (row for row in below if row[1] != header)  # joined files repeat their header
    for count, (number, cells) in enumerate(stories, 1):
        where = f"{name}, row {number}"
        if can_shift and any(cell.strip() for cell in cells[len(header) :]):
            reason = "has more cells than the header; put quotation marks round the text"
            yield Problem(where, reason)
            continue
        fields = {
            key: cells[position] if position < len(cells) else ""
            for key, position in columns.items()
        }
        yield Record(where, f"{name}#{count}", fields)


def _story_columns(header: Sequence[str], text_column: str | None) -> dict[str, int]:
    """Where each column that is of use stands: the first, if two have one name."""
    wanted = {column_key(text_column or "text"), *chain(*USUAL_NAMES.values())}
    keys = [column_key(cell) for cell in header]
    return {key: keys.index(key) for key in wanted.intersection(keys)}
