"""Writes a document's marked rows out as tables, and reads each with the words around it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from extractor.readers.source import Options, Problem
from extractor.readers.tables.captions import Captions, Setting
from extractor.readers.tables.columns import Columns, UnclearError, columns_of
from extractor.readers.tables.entries import TableReader
from extractor.readers.tables.grid import starts_another_table
from extractor.readers.tables.headings import CAPTIONS, column_parts, is_header
from extractor.readers.tables.labels import is_labelled, labelled_entries, signature_entries
from extractor.readers.tables.layouts import Panel, panels
from extractor.readers.tables.lists import Change, list_changes
from extractor.readers.tables.rows import ROW, Row, parse_row
from extractor.readers.tables.trees import is_tree, tree_entries
from extractor.records import Document, Span
from extractor.records.document import CELL_BREAK, Entry, Table

_MARKED_ROWS = re.compile(rf"{ROW}.*(?:\n{ROW}.*)*")
_CELL = re.compile(r"[^\s|](?:[^|\n]*[^\s|])?")
_NOTE = re.compile(r"^ *(?:\((\w{1,3})\)|([*†‡#]+)|(\d{1,2})[.)]?\s)[\s|]*+(\S.*)", re.MULTILINE)
_NOTES_REACH = 20_000
_LONGEST_QUOTED = 200


class _Block(NamedTuple):
    rows: list[Row]
    spans: list[Span]

    @property
    def label(self) -> str:
        return f'the table that begins "{CELL_BREAK.join(self.rows[0].cells)[:60]}"'


def with_tables(
    story: Document, options: Options, hint: str = ""
) -> tuple[Document, list[Problem]]:
    """The story with its tables and their entries, and a warning for each that is unclear.

    The hint, such as a sheet's name, may say what a table lists.
    """
    story = _changed(story, list_changes(f"{story.title}\n{story.text}"), len(story.title) + 1)
    if ROW not in story.text:
        return story, []
    story, blocks = _written_out(story)
    reader = _Reader(story, options, hint)
    tables = tuple(reader.read(block) for block in blocks)
    warnings = [Problem(story.id, reason, lost=False) for reason in dict.fromkeys(reader.warnings)]
    return replace(story, tables=tables, entries=tuple(reader.entries)), warnings


def _changed(story: Document, changes: list[Change], offset: int = 0) -> Document:
    changes = [
        (start - offset, end - offset, new) for start, end, new in changes if start >= offset
    ]
    if not changes:
        return story
    pieces, position = [], 0
    for start, end, new in changes:
        pieces += [story.text[position:start], new]
        position = end
    ends = [end for _, end, _ in changes]
    shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in changes)]
    text = "".join([*pieces, story.text[position:]])
    pages = (min(page + shifts[bisect_right(ends, page)], len(text)) for page in story.page_starts)
    return replace(story, text=text, page_starts=tuple(pages))


def _written_out(story: Document) -> tuple[Document, list[_Block]]:
    changes: list[Change] = []
    blocks: list[_Block] = []
    shift = 0
    for marked in _MARKED_ROWS.finditer(story.text):
        start = marked.start()
        for line in marked[0].split("\n"):
            row = parse_row(line)
            cells = [cell.replace("|", "¦").replace(ROW, "") for cell in row.cells]
            written = "  " * row.tier + CELL_BREAK.join(cells).rstrip(" |")
            if start == marked.start() or (
                len(blocks[-1].rows) > 1 and starts_another_table(cells)
            ):
                blocks.append(_Block([], []))
            blocks[-1].rows.append(row)
            blocks[-1].spans.append((start + shift, start + shift + len(written)))
            changes.append((start, start + len(line), written))
            shift += len(written) - len(line)
            start += len(line) + 1
    return _changed(story, changes), blocks


class _Reader:
    def __init__(self, story: Document, options: Options, hint: str) -> None:
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self._story, self._options = story, options
        self._captions = Captions(story, options.company, hint)
        self._company = self._captions.own_company
        self._last_end = 0
        self._last: Setting | None = None
        self._told: Setting | None = None  # so that a table of many pages is warned of once

    def read(self, block: _Block) -> Table:
        top = block.rows[0].cells
        named = self._options.columns
        has_header = is_header(top) or bool(named.keys() & column_parts(top, named).keys())
        width = max(len(row.cells) for row in block.rows)
        before = self._last if self._last and len(self._last.header or top) == width else None
        between = (self._last_end, block.spans[0][0])
        setting = self._captions.setting(between, tuple(top) if has_header else None, before)
        self._last = None
        if any("/s/" in cell for row in block.rows for cell in row.cells):
            self._add(signature_entries(block.rows, self._company), block.spans, ())
        elif is_labelled(block.rows) and not starts_another_table(top) and not is_tree(block.rows):
            has_header = False
            self._add(labelled_entries(block.rows, self._subject_of_box()), block.spans, ())
        else:
            try:
                self._read_parties(block, setting, has_header)
            except UnclearError as error:
                outcome = f"{block.label} {error.cause}, so it gives no facts"
                self.warnings.append("; ".join(filter(None, (outcome, error.remedy))))
        self._last_end = block.spans[-1][1]
        span = (block.spans[0][0], self._last_end)
        cells = _CELL.finditer(self._story.text, *span)
        return Table(
            span, has_header, tuple(cell.span() for cell in cells if _is_sentence(cell[0]))
        )

    def _subject_of_box(self) -> str | None:
        """An encyclopedia's box stands first in an article that is headed by the name alone."""
        title = self._story.title
        is_name = title and f"{title} " in self._story.text and len(title.split()) < 7
        return self._company or self._options.company or (title if is_name else None)

    def _read_parties(self, block: _Block, setting: Setting, has_header: bool) -> None:
        if is_tree(block.rows):
            self._check_is_settled(setting)
            for number, parent, entry in tree_entries(block.rows, setting.caption, setting.topic):
                self._add_dated([(number, entry)], block.spans, setting, [block.spans[parent]])
            return
        named = self._options.columns
        for panel in panels(block.rows, setting.header, named, has_header=has_header):
            columns = columns_of(panel.header, panel.rows, setting.topic, named)
            if columns is None or not panel.rows:
                continue
            is_told = setting is self._told
            self._last = self._told = setting
            lacks_a_side = None in (columns.subject, columns.object)
            lacks_a_side = lacks_a_side and not (panel.company or setting.company)
            if is_told and lacks_a_side:
                return
            self._check_is_settled(setting)
            if lacks_a_side:
                raise UnclearError(
                    "does not name the company that it is about", "name it with --company"
                )
            self._read_rows(block, panel, columns, setting)

    def _check_is_settled(self, setting: Setting) -> None:
        if CAPTIONS["unsettled"].search(setting.caption):
            raise UnclearError("is of what is proposed or supposed")

    def _read_rows(self, block: _Block, panel: Panel, columns: Columns, setting: Setting) -> None:
        notes, company = self._notes_after(block.spans[-1][1]), panel.company or setting.company
        reader = TableReader(columns, panel.header or (), company, setting.caption, notes)
        spans = [block.spans[place] for place in panel.places]
        headings = [] if panel.heading is None else [block.spans[panel.heading]]
        self._add_dated(reader.read(panel.rows), spans, setting, headings)
        if reader.has_unclear_stakes:
            self.warnings.append(
                f"{block.label} has figures such as 0.6, which could be 60% or 0.6%, so its stakes"
                " have no size; write them with a % sign"
            )
        if panel.has_more:
            self.warnings.append(
                f"{block.label} seems to have lists side by side, and only the first is read;"
                " put them one below the other"
            )

    def _add_dated(
        self,
        entries: Iterable[tuple[int, Entry]],
        spans: list[Span],
        setting: Setting,
        context: list[Span],
    ) -> None:
        """With the day, the status and the words of the caption."""
        is_past = CAPTIONS["past"].search(setting.caption)
        if setting.span and setting.span[1] - setting.span[0] < _LONGEST_QUOTED:
            context = [setting.span, *context]
        for number, entry in entries:
            status = "former" if is_past else entry.status
            dated = replace(entry, date=entry.date or setting.date, status=status)
            self._add([(number, dated)], spans, tuple(context))

    def _notes_after(self, end: int) -> dict[str, tuple[str, Span]]:
        notes: dict[str, tuple[str, Span]] = {}
        for note in _NOTE.finditer(self._story.text, end, end + _NOTES_REACH):
            notes.setdefault(note[1] or note[2] or note[3], (note[4], note.span()))
        return notes

    def _add(
        self, entries: Iterable[tuple[int, Entry]], spans: list[Span], context: tuple[Span, ...]
    ) -> None:
        self.entries += [
            replace(entry, origin="table row", span=spans[number], context=context + entry.context)
            for number, entry in entries
        ]


def _is_sentence(cell: str) -> bool:
    """As in a column of biographies or remarks, which the language models are to read."""
    return (
        cell.endswith(".")
        and sum(word.islower() for word in cell.split()) > 3
        and cell[0].isupper()
    )
