"""Finds the tables in lines of type, where only the gaps between words show the columns."""

import re
from collections.abc import Iterator, Sequence

from extractor.readers.parties import has_legal_form
from extractor.readers.tables.grid import Cell, names_a_party, table_text
from extractor.readers.tables.headings import PARTIES, is_header, is_heading, part_of
from extractor.readers.tables.rows import ROW, parse_row
from extractor.readers.tables.trees import tree_ranges

_CELL = re.compile(r"\S+(?: \S+)*")
_GAP = re.compile(r"\S(?: {2,}|\t+| ?\| ?|\.{4,})\S")
_RULE = re.compile(r"[-=_+|: ]*")
_LEADER = re.compile(r"(?:\. ?){4,}")
_LONGEST_LABELS = 6  # lines of one cell in a row, such as an address under a name


def table_ranges(lines: Sequence[list[Cell]]) -> Iterator[tuple[int, int]]:
    """The first line of each table of holdings or officers, and the line after its last."""
    position = 0
    while position < len(lines):
        if not _may_begin(lines[position]):
            position += 1
            continue
        start, end = position, _end_of_table(lines, position)
        second_column = lines[start][0].right
        while start and len(top := lines[start - 1]) == 1 and top[0].left > second_column:
            if not is_heading(top[0].text):
                break
            start -= 1
        if _lists_parties(lines[start:end]):
            yield start, end
        position = end


def _may_begin(line: list[Cell]) -> bool:
    """A table begins with headings, or else with a company."""
    row = [cell.text for cell in line]
    if len(row) < 2 or _is_running_text(line):
        return False
    if len(row) > 2 and part_of(row[0]) in PARTIES:  # the parties may be in the columns
        return True
    return has_legal_form(row[0]) or (is_header(row) and 2 * sum(map(is_heading, row)) >= len(row))


def _is_running_text(line: list[Cell]) -> bool:
    """Typists put two spaces after a sentence, and numbers before their paragraphs."""
    parts = " ".join(cell.text for cell in line).split()
    is_wordy = len(parts) > 7 and 2 * sum(word.islower() for word in parts) > len(parts)
    return is_wordy and len(line) < 3 and not is_header([cell.text for cell in line])


def _end_of_table(lines: Sequence[list[Cell]], start: int) -> int:
    end, second_column = start + 1, lines[start][1].left
    for number in range(start + 1, len(lines)):
        line = lines[number]
        is_in_columns = len(line) > 1 and any(
            abs(line[1].left - heading.left) < 1 for heading in lines[start][1:]
        )
        if number - end >= _LONGEST_LABELS or (_is_running_text(line) and not is_in_columns):
            break
        if len(line) > 1:
            end, second_column = number + 1, line[1].left
        elif line[0].left < second_column < line[0].right and number > start + 1:
            break
        elif number == end and _is_rest_of_row(line[0], lines[number - 1], second_column):
            end += 1
    return end


def _is_rest_of_row(cell: Cell, above: list[Cell], second_column: float) -> bool:
    completes_name = has_legal_form(f"x {cell.text}") and not has_legal_form(above[0].text)
    return completes_name or cell.text.startswith("(formerly") or cell.left == second_column


def _lists_parties(lines: Sequence[list[Cell]]) -> bool:
    rows = [[cell.text for cell in line] for line in lines if len(line) > 1]
    # The lines of a story's columns begin in mid-sentence.
    if len(rows) < 2 or 4 * sum(row[0][:1].islower() for row in rows[2:]) > len(rows):
        return False
    going_on = [row for row in rows if row[1][:1].islower() and len(row[1].split()) > 1]
    if 3 * len(going_on) > len(rows) and not is_heading(rows[0][1]):
        return False
    companies = sum(has_legal_form(row[0]) for row in rows)
    has_headings = any(map(names_a_party, rows[:3])) or all(map(has_legal_form, rows[0]))
    return has_headings or (companies > 1 and 2 * companies > len(rows))


def _with_trees(text: str) -> str:
    lines = text.split("\n")
    for start, end, rows in reversed(list(tree_ranges(lines, has_indents=True))):
        lines[start:end] = [f"\n{rows}\n"]
    return "\n".join(lines)


def with_typed_tables(text: str) -> str:
    """Marks the rows of the tables in a plain text."""
    text = _with_trees(text)
    if not _GAP.search(text):
        return text
    lines = text.split("\n")
    numbers = [number for number, line in enumerate(lines) if not _RULE.fullmatch(line)]
    cells = [_cells(lines[number]) for number in numbers]
    pieces, position = [], 0
    for start, end in table_ranges(cells):
        first = max(numbers[start], position)
        table = table_text(cells[max(start, 0) : end], wraps=True)
        pieces += [*lines[position:first], f"\n{table}\n"]
        position = numbers[end - 1] + 1
    return "\n".join([*pieces, *lines[position:]])


def _cells(line: str) -> list[Cell]:
    if ROW in line:  # marked already
        return [Cell(" ".join(parse_row(line).cells), 0, 1e9)]
    if "\t" in line.strip() or "|" in line:
        parts = line.strip().strip("|").split("|") if "|" in line else re.split("\t+", line.strip())
        indent = min(len(line.expandtabs()) - len(line.expandtabs().lstrip()), 99) * (
            "|" not in line
        )
        cells = [
            Cell(part.strip(), 100 * n + (0 if n else indent), 100 * n + 100)
            for n, part in enumerate(parts)
            if part.strip()
        ]
        return cells or [Cell("", 0, 1)]
    spaced = _LEADER.sub(lambda dots: " " * len(dots[0]), line.expandtabs())
    return [Cell(cell[0], *cell.span()) for cell in _CELL.finditer(spaced)] or [Cell("", 0, 1)]
