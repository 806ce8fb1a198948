"""Tables that do not have one row for each party, laid out as tables that do."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from extractor.document.text.wordnet import is_common_word
from extractor.readers.parties import has_legal_form
from extractor.readers.tables.columns import UnclearError, are_companies, column, mostly
from extractor.readers.tables.headings import PARTIES, column_parts, is_heading, part_of
from extractor.readers.tables.names import name_in
from extractor.readers.tables.rows import Row
from extractor.vocabulary import words

_UNIT = re.compile(r" ?\(?(?:in )?%\)?$")
_HELD = re.compile(r"[1-9]")
Header = tuple[str, ...]


class Panel(NamedTuple):
    """A table, or a part of one, with a row for each party."""

    header: Header | None
    rows: list[Row]
    places: Sequence[int]  # for each row, the row of the page that is quoted for it
    heading: int | None  # the row of the page that is quoted beside them all
    company: str | None = None  # where its heading names the one that it is about
    has_more: bool = False  # further lists seem to stand beside it, and are not read


def panels(
    rows: list[Row], header: Header | None, named: Mapping[str, str], *, has_header: bool
) -> list[Panel]:
    """The header is the first row, or else that of the table's earlier page, if there is one."""
    if is_turned([row.cells for row in rows]):
        return [_turned(rows)]
    whole = Panel(
        header, rows[has_header:], range(has_header, len(rows)), 0 if has_header else None
    )
    return _by_company(whole, named) or _side_by_side(whole, named) or [whole]


def is_turned(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the headings run down the first column, and each other column is a party's."""
    corner, *names = rows[0]
    filled, labels = list(filter(None, names)), [row[0] for row in rows[1:] if row[0]]
    is_name = name_in if part_of(corner) in PARTIES else has_legal_form
    return (
        (not corner or part_of(corner) in PARTIES)
        and mostly([bool(is_name(cell)) for cell in filled])
        and mostly([is_heading(label) and not has_legal_form(label) for label in labels])
    )


def _is_of_remarks(cells: Sequence[str], beside_firms: bool) -> bool:
    """A column of notes or totals is no party's, nor is one of plain words beside companies."""
    name, *rest = cells
    has_figure = any(_HELD.match(cell) for cell in rest)
    telling = set(name.lower().split()) - words("function_words", "names")
    is_plain = beside_firms and not has_figure and all(map(is_common_word, telling))
    return not has_legal_form(name) and (is_heading(name) or is_plain)


def _turned(rows: list[Row]) -> Panel:
    labels, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    telling = (n for n, label in enumerate(labels) if part_of(label) in ("percent", "role"))
    place = next(telling, 0)
    header = (labels[0] or "Name", *labels[1:])
    are_firms = mostly([has_legal_form(cells[0]) for cells in columns])
    own = [Row(list(cells)) for cells in columns if not _is_of_remarks(cells, are_firms)]
    return Panel(header, own, [place] * len(own), 0 if place else None)


def company_heading(cell: str) -> str | None:
    """The company that heads a column, as in "Acme Ltd (%)"."""
    name = _UNIT.sub("", cell)
    found = name_in(name) if has_legal_form(name) and not part_of(name) else None
    return found.text if found else None


def _by_company(table: Panel, named: Mapping[str, str]) -> list[Panel]:
    """Where each column is headed by a company, and holds the stakes between it and the rows."""
    header = table.header or tuple(table.rows[0].cells if table.rows else ())
    companies = {
        number: name
        for number, cell in enumerate(header)
        if number and (name := company_heading(cell))
        if any("%" in each for each in (cell, *column(table.rows, number)))
    }
    parts = column_parts(header[:1], named)
    if not companies or (table.header is None and header[0]):
        return []
    if not parts.keys() & {"owner", "owned"}:
        raise UnclearError(
            "has a column for each company, but does not show which side holds the other",
            "name its first column, as in --column owner=HEADING or --column owned=HEADING",
        )
    found = []
    for number, company in companies.items():
        held = [
            (Row([row.cells[0], row.cells[number]]), place)
            for row, place in zip(table.rows, table.places, strict=True)
            if number < len(row.cells) and _HELD.search(row.cells[number])
        ]
        rows, places = [row for row, _ in held], [place for _, place in held]
        found.append(Panel((header[0], "%"), rows, places, table.heading, company))
    return found


def _starts_of_lists(table: Panel, named: Mapping[str, str]) -> list[int]:
    """The first column of each of several like lists."""
    if table.header is None:
        width = max((len(row.cells) for row in table.rows), default=0)
        return [number for number in range(width) if are_companies(table.rows, number)]
    parties = [own for part, own in column_parts(table.header, named).items() if part in PARTIES]
    keys = [cell.casefold() for cell in table.header]
    starts = [number for number, key in enumerate(keys) if key == keys[0]]
    return starts if parties and keys[0] else []


def _is_one_list(rows: list[Row]) -> bool:
    """Bare columns of names, in the order of the alphabet from the top or from the left."""
    across = [cell.casefold() for row in rows for cell in row.cells if cell]
    width = max(len(row.cells) for row in rows)
    down = [cell.casefold() for number in range(width) for cell in column(rows, number)]
    return len(across) > 4 and sorted(set(across)) in (across, down)


def _side_by_side(table: Panel, named: Mapping[str, str]) -> list[Panel]:
    starts = _starts_of_lists(table, named)
    if len(starts) < 2 or starts[0]:
        return []
    ends = [*starts[1:], max([len(table.header or ()), *(len(row.cells) for row in table.rows)])]
    headers = [
        table.header and table.header[start:end] for start, end in zip(starts, ends, strict=True)
    ]
    worded = {tuple(cell.casefold() for cell in header or () if cell) for header in headers}
    widths = {end - start for start, end in pairwise([*starts, ends[-1]])}
    is_alike = len(worded) == 1 if table.header else min(widths) > 1 or _is_one_list(table.rows)
    # Only the first column keeps its indentation, so the tiers of the others are lost.
    if not is_alike or any(row.tier for row in table.rows):
        return [table._replace(has_more=True)]
    return [
        table._replace(header=header, rows=[_part_of(row, start, end) for row in table.rows])
        for header, start, end in zip(headers, starts, ends, strict=True)
    ]


def _part_of(row: Row, start: int, end: int) -> Row:
    """A label across the table, such as "Sold in the year", holds for every list."""
    is_label = end - start > 1 and not any(row.cells[1:]) and not has_legal_form(row.cells[0])
    return Row(row.cells[:1] if is_label else row.cells[start:end] or [""])
