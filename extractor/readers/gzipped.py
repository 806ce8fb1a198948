"""A file packed with gzip."""

from collections.abc import Iterator
from gzip import GzipFile
from io import BufferedReader

from extractor.readers.formats import read_source
from extractor.readers.source import MB, Problem, Source
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    with BufferedReader(GzipFile(fileobj=source.stream, mode="rb")) as stream:
        # The format's own record of the size wraps at 4 GB, so it is counted, and nothing is kept.
        while chunk := stream.read(MB):
            source.allowance.spend(len(chunk))
        size = stream.tell()
        stream.seek(0)
        format = source.format.rpartition(".")[0]
        yield from read_source(source.inner(source.name, format, stream, size))
