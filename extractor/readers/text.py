"""Plain text: one story a file."""

from collections.abc import Iterator

from extractor.readers.clippings import clipping
from extractor.readers.hyphens import with_words_joined
from extractor.readers.prose import tidy
from extractor.readers.source import Problem, Source
from extractor.readers.tables.typed import with_typed_tables
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    return clipping(source, plain_text(source.text()))


def plain_text(text: str) -> str:
    return with_words_joined(with_typed_tables(tidy(text)))
