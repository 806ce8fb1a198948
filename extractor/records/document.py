"""What goes into the extractor."""

from msgspec import Struct


class Document(Struct, frozen=True):
    """One story, as a reader found it."""

    id: str
    text: str
    title: str = ""
    date: str | None = None  # YYYY-MM-DD
    url: str | None = None
    page_starts: tuple[int, ...] = ()  # where each page begins in the text, if it has pages


class AnalyzedDocument(Struct, frozen=True):
    """A document with its cached analysis. Copies of a story share one analysis."""

    key: str  # unique in the corpus, which a record's id need not be
    id: str
    date: str | None
    analysis: bytes
