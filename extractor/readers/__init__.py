"""Files to documents, with one module a format."""

import stat
from collections.abc import Iterator
from pathlib import Path

from extractor.readers.formats import format_of, read_source
from extractor.readers.source import Allowance, Options, Overseer, Problem, Source
from extractor.records import Document

__all__ = ["Options", "Overseer", "Problem", "read_file"]


def read_file(
    path: Path, name: str, options: Options | None = None, overseer: Overseer | None = None
) -> Iterator[Document | Problem]:
    """The documents in a file, and a problem for whatever in it could not be read.

    `name` stands for the file in problems, and is the id of a document that has none.
    """
    try:
        details = path.stat()
        if not stat.S_ISREG(details.st_mode):  # opening a named pipe would wait for ever
            yield Problem(name, "not a regular file; save its content to a file")
            return
        with path.open("rb") as stream:
            size = details.st_size
            given = (options or Options(), overseer or Overseer())
            yield from read_source(
                Source(name, format_of(path.name), stream, size, Allowance(size), *given)
            )
    except OSError as error:
        yield Problem(name, f"cannot be opened: {error.strerror}")
