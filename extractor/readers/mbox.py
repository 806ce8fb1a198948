"""A mailbox: e-mails one after another, each under a "From " line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

from extractor.readers.formats import read_source
from extractor.readers.source import MAX_LOADED_BYTES, MB, Problem, Source, UnreadableError
from extractor.records import Document

# The mailbox module needs a file on disk, which a member of an archive is not. It also cuts a
# story at any line that starts with "From ", where this asks for the time of day as well.
SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?From \S*(?: (?:at|AT) \S+)? +\w{3},? .{0,20}\d:\d\d")
# Mail programs only mark a deleted message, until the mailbox is compacted.
_DELETED = re.compile(
    rb"^(?:X-Mozilla-Status: \w{3}[89a-f]|X-Status: \w*D|X-Gmail-Labels: (?:.*,)?Trash\b)",
    re.MULTILINE | re.IGNORECASE,
)
_END_OF_HEADERS = re.compile(rb"\n\r?\n")


def read(source: Source) -> Iterator[Document | Problem]:
    for number, message in enumerate(filter(bytes.strip, _messages(source)), 1):
        if _DELETED.search(_END_OF_HEADERS.split(message, maxsplit=1)[0]):
            continue
        name = f"{source.name}#{number}"
        yield from read_source(
            replace(source, name=name, format="eml", stream=BytesIO(message), size=len(message))
        )


def _messages(source: Source) -> Iterator[bytes]:
    message = BytesIO()
    while line := source.stream.readline(MB):
        if SEPARATOR.match(line):
            yield message.getvalue()
            message = BytesIO()
        elif message.tell() > MAX_LOADED_BYTES:
            raise UnreadableError(f"an e-mail is over the limit of {MAX_LOADED_BYTES // MB} MB")
        else:
            message.write(line)
    yield message.getvalue()
