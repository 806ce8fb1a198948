"""What goes into the extractor."""

from itertools import chain
from typing import Literal

from msgspec import Struct

from extractor.records.stake import Stake
from extractor.records.terms import Kind, Span, Stance, Status

CELL_BREAK = " | "  # between the cells of a table's row in a document's text
# What the user may name a table's columns as.
COLUMN_PARTS = ("owner", "owned", "percent", "officer", "role", "company", "start", "end")
EntryOrigin = Literal["table row", "register record", "exported fact"]


class Party(Struct, frozen=True, omit_defaults=True, gc=False):
    """A person or organisation as a table or register gives it."""

    name: str  # empty where the record has only a number, which another file may name
    kind: Kind | None = None  # None where the record leaves it open
    numbers: tuple[str, ...] = ()  # each with its register: "GB-COH:01234567"
    aliases: tuple[str, ...] = ()


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One thing that a table's row or a register's record says."""

    type: str
    subject: Party
    object: Party | None = None
    field: str | None = None  # a role's object that is no party, such as "marketing"
    role: str | None = None  # a post, or what kin the subject is
    stake: Stake | None = None
    is_indirect: bool = False
    is_joint: bool = False
    status: Status = "current"
    stance: Stance = "stated"
    start: str | None = None  # YYYY, YYYY-MM or YYYY-MM-DD
    end: str | None = None
    date: str | None = None  # the day as of which it is said, if that is not the document's
    origin: EntryOrigin = "register record"
    confidence: float | None = None  # only where the record gives one
    span: Span = (0, 0)  # of the row in the document's text
    context: tuple[Span, ...] = ()  # of the table's caption, its headings and a note on the row


class Table(Struct, frozen=True, array_like=True, gc=False):
    """A stretch of a document's text with a row a line."""

    span: Span
    has_header: bool
    sentences: tuple[Span, ...] = ()  # the cells that hold prose


class Document(Struct, frozen=True):
    """One story, as a reader found it."""

    id: str
    text: str
    title: str = ""
    date: str | None = None  # YYYY-MM-DD
    url: str | None = None
    page_starts: tuple[int, ...] = ()  # where each page begins in the text, if it has pages
    publisher: str = ""  # the paper that an article is from, or the sender of an e-mail
    scanned_pages: tuple[int, ...] = ()  # those read by OCR, counted from 1
    cut_off_at: int | None = None  # where the sentence starts that a shortened story leaves open
    tables: tuple[Table, ...] = ()
    entries: tuple[Entry, ...] = ()
    parties: tuple[Party, ...] = ()  # names for numbers that other files use

    @property
    def prose(self) -> str:
        """The text for the language models: what is no sentence is blank, so offsets hold."""
        text = self.text[: self.cut_off_at]
        pieces, position = [], 0
        for table in self.tables:
            edges = [table.span[0], *chain(*table.sentences), table.span[1]]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                pieces += [text[position:start], "\n" * (end - start)]
                position = end
        return "".join([*pieces, text[position:]])


class AnalyzedDocument(Struct, frozen=True):
    """A document with its cached analysis. Copies of a story share one analysis."""

    key: str  # unique in the corpus, which a record's id need not be
    id: str
    date: str | None
    analysis: bytes

    @property
    def story(self) -> bytes:
        return self.analysis
