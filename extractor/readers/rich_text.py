"""Rich Text Format."""

import re
from collections.abc import Iterator
from itertools import groupby

from striprtf.striprtf import rtf_to_text

from extractor.readers.clippings import clipping
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.tables.grid import Cell, table_text
from extractor.readers.tables.typed import with_typed_tables
from extractor.records import Document

_TOKEN = re.compile(r"\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_UNSEEN = {"strike", "striked", "v", "deleted", "super"}
_CELL, _ROW = "\ufdd1", "\ufdd2"  # noncharacters, as the library writes a bar for a cell's end
_LINK_TARGET = re.compile(r'\("[^"\s]*"[^()]*\)')
_IN_TABLE = "\ufdd3"


def read(source: Source) -> Iterator[Document | Problem]:
    rtf = source.stream.read().decode("cp1252", "replace")
    if "{\\rtf" not in rtf[:20]:
        raise UnreadableError("damaged, or not RTF; save or copy it again")
    text = _LINK_TARGET.sub("", rtf_to_text("".join(_seen(rtf)), errors="replace"))
    # An emoji is written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return clipping(source, "\n\n".join(_blocks(text)))


def _seen(rtf: str) -> Iterator[str]:
    """The library keeps struck-out and hidden words, so they are taken out first."""
    looks: list[set[str]] = [set()]  # of each open group
    for token in _TOKEN.finditer(rtf):
        word = token[1]
        if token[0] == "{":
            looks.append(set(looks[-1]))
        elif token[0] == "}":
            looks[1:] = looks[1:-1]
        elif word in _UNSEEN:
            looks[-1] = looks[-1] - {word} if token[2] == "0" else looks[-1] | {word}
        elif word in ("plain", "nosupersub"):
            looks[-1] = set() if word == "plain" else looks[-1] - {"super"}
        if word in ("cell", "row", "trowd"):
            mark = {"cell": _CELL, "row": _ROW, "trowd": _IN_TABLE}[word]
            yield rf"{{\uc0\u{ord(mark)} }}"
        elif word == "par":
            yield r"\par\par "
        elif word and (word != "u" or not looks[-1]):
            yield token[0].rstrip() + " "
        elif not looks[-1] or token[0] in ("{", "}", "\\*"):
            yield token[0]


def _blocks(text: str) -> Iterator[str]:
    """Paragraphs and tables. A row begins where its cells are defined."""
    parts: list[str] = []
    for piece in text.split(_ROW):
        first_cell = piece.find(_CELL)
        start = len(piece) if first_cell < 0 else max(piece.rfind(_IN_TABLE, 0, first_cell), 0)
        parts += [part.replace(_IN_TABLE, "") for part in (piece[:start], piece[start:])]
    for is_row, group in groupby(filter(str.strip, parts), lambda part: _CELL in part):
        if is_row:
            rows = [enumerate(map(str.strip, row.split(_CELL))) for row in group]
            yield table_text([[Cell(cell, n, n + 1) for n, cell in row if cell] for row in rows])
        else:
            yield re.sub(r"\n\s*\n", "\n\n", with_typed_tables("".join(group)).strip())
