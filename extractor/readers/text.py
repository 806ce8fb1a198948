"""Plain text: one story a file."""

from collections.abc import Iterator

from extractor.readers.prose import clipping
from extractor.readers.source import Problem, Source, decode
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    return clipping(source.name, decode(source.stream.read()))
