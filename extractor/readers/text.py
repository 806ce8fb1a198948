"""Plain text: one story a file."""

from collections.abc import Iterator

from extractor.readers.source import Problem, Source, decode, unify_line_ends
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    yield Document(source.name, unify_line_ends(decode(source.stream.read())))
