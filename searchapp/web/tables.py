"""Puts a document's tables, as rows of cells, among its paragraphs."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from extractor.records import Span, Statement
from extractor.records.document import Table
from searchapp.index.store import StoredDocument
from searchapp.web.marking import Paragraph, Piece

_DEEPEST_TIER = 4  # that the style sheet indents


class ShownRow(NamedTuple):
    cells: list[str]
    tier: int
    mark: str | None  # as Piece.sentence


class ShownTable(NamedTuple):
    header: ShownRow | None
    rows: list[ShownRow]
    page: int | None  # the page that begins with it


def with_tables(
    document: StoredDocument,
    paragraphs: Iterable[Paragraph],
    statements: Sequence[Statement],
    sought: Span | None,
) -> list[Paragraph | ShownTable]:
    if not document.tables:
        return list(paragraphs)
    stated = {statement.span[0] for statement in statements if statement.span}
    blocks: list[tuple[int, Paragraph | ShownTable]] = [
        *_outside(document.tables, paragraphs),
        *(
            (table.span[0], _shown(document.text, table, stated, sought))
            for table in document.tables
        ),
    ]
    shown, last_page = [], 0
    for start, block in sorted(blocks, key=lambda pair: pair[0]):
        page = bisect_right(document.page_starts, start)
        shown.append(block._replace(page=page if page != last_page else None))
        last_page = page
    return shown


def _outside(
    tables: Sequence[Table], paragraphs: Iterable[Paragraph]
) -> Iterator[tuple[int, Paragraph]]:
    """The paragraphs without the tables' text, each with its start."""
    edges = list(chain.from_iterable(table.span for table in tables))
    for paragraph in paragraphs:
        pieces = [part for _, run in paragraph.runs for piece in run for part in _cut(piece, edges)]
        for stretch, group in groupby(pieces, lambda piece: bisect_right(edges, piece.start)):
            kept = list(group)
            if stretch % 2 == 0 and any(piece.text.strip() for piece in kept):
                runs = [
                    (kind, list(run)) for kind, run in groupby(kept, lambda piece: piece.sentence)
                ]
                yield kept[0].start, paragraph._replace(runs=runs)


def _cut(piece: Piece, edges: list[int]) -> Iterator[Piece]:
    start, end = piece.start, piece.start + len(piece.text)
    for edge in (*edges[bisect_right(edges, start) : bisect_right(edges, end)], end):
        if edge > start:
            yield piece._replace(
                start=start, text=piece.text[start - piece.start : edge - piece.start]
            )
            start = edge


def _shown(text: str, table: Table, stated: set[int], sought: Span | None) -> ShownTable:
    rows = []
    start = table.span[0]
    for line in text[slice(*table.span)].split("\n"):
        end = start + len(line)
        is_sought = sought is not None and sought[0] < end and start < sought[1]
        mark = "sought" if is_sought else "stated" if start in stated else None
        tier = min((len(line) - len(line.lstrip(" "))) // 2, _DEEPEST_TIER)
        rows.append(ShownRow([cell.strip() for cell in line.split("|")], tier, mark))
        start = end + 1
    width = max(len(row.cells) for row in rows)
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return ShownTable(rows[0] if table.has_header else None, rows[table.has_header :], None)
