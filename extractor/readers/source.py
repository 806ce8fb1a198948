"""What every reader is given, the limits that hold for it, and how it reports a fault."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import IO

import webencodings
from charset_normalizer import from_bytes
from msgspec import Struct

from extractor.scratch import Scratch

MB = 1_000_000
MAX_STREAMED_BYTES = 4000 * MB  # a file that is read piece by piece
MAX_LOADED_BYTES = 500 * MB  # a file that is read whole
MAX_STORY_BYTES = 100 * MB  # a text file or a web page
MAX_STORY_CHARACTERS = 20_000_000
MAX_NESTING = 5
# Prose packs to a third or a tenth of its size, and only a bomb to a hundredth.
MAX_UNPACK_RATIO = 100
FREE_UNPACK_BYTES = 100 * MB

# UTF-8 as it looks when read as Windows-1252: accents, punctuation and the byte-order mark.
_GARBLED = re.compile(
    rb"[\xc2\xc3][\xa0-\xbf]|[\xc3-\xc5][\x80-\xbf][a-z]{2}|\xe2[\x80\x82]|\xef\xbb\xbf"
)
# Programs write these labels on UTF-8 and Windows-1252 alike, so they say nothing.
_LOOSE_CHARSETS = {"utf-8", "windows-1252", "utf-16le", "utf-16be"}


class Options(Struct, frozen=True, omit_defaults=True):
    """What the user says of a file that it does not say itself."""

    text_column: str | None = None
    company: str | None = None  # what its tables are about
    columns: dict[str, str] = {}  # the heading of a table's column, by its part: "owner"


class Overseer:
    """Follows the reading of one file. This one lets all pass, and remembers nothing."""

    def opening(self, name: str) -> None:
        """Hears of each member or attachment, and may refuse it with an UnreadableError."""

    def working(self) -> None:
        """Hears that a long file is getting on."""

    def scan(self, digest: str, recognize: Callable[[], bytes]) -> bytes:
        """What OCR finds in the picture with this digest, which may be known already."""
        return recognize()

    def scratch(self) -> Scratch:
        """For what a reader must look up later in a file of any size."""
        return Scratch()


class Problem(Struct, frozen=True):
    """Something that a reader could not read."""

    where: str  # the file, and the member, line or row in it
    reason: str
    lost: bool = True  # False if the story was kept, as with an unreadable date


class UnreadableError(Exception):
    """Ends the reading of one file. The message is the cause, then the remedy."""


class Allowance:
    """The bytes that one file on disk may still unpack to, over all its levels."""

    def __init__(self, file_size: int) -> None:
        self._limit = min(MAX_STREAMED_BYTES, max(FREE_UNPACK_BYTES, MAX_UNPACK_RATIO * file_size))
        self._spent = 0

    def spend(self, size: int) -> None:
        if self._spent + size > self._limit:
            raise UnreadableError(
                f"unpacks to more than {self._limit // MB:,} MB, the limit for a file of its size;"
                " if you trust it, unpack it or split it first"
            )
        self._spent += size


@dataclass(frozen=True)
class Source:
    """A file on disk, or a member or attachment of one."""

    name: str
    format: str  # the extensions of its file name, in lower case: "csv", "jsonl.gz"
    stream: IO[bytes]
    size: int
    allowance: Allowance
    options: Options = field(default_factory=Options)
    overseer: Overseer = field(default_factory=Overseer)
    charset: str | None = None  # as an e-mail declares it for an attachment
    depth: int = 0

    def inner(
        self, name: str, format: str, stream: IO[bytes], size: int, charset: str | None = None
    ) -> "Source":
        depth = self.depth + 1
        return replace(
            self, name=name, format=format, stream=stream, size=size, charset=charset, depth=depth
        )

    def text(self) -> str:
        return unify_line_ends(decode(self.stream.read(), self.charset))


def decode(data: bytes, charset: str | None = None) -> str:
    """The text in its declared character set, or in the first of three that fits all the bytes."""
    declared = webencodings.lookup(charset or "")
    if declared and declared.name not in _LOOSE_CHARSETS:
        return str(webencodings.decode(data, declared)[0])
    # The library's judgement of how natural a text looks is turned off by the one-character
    # sample and the threshold: it takes some valid UTF-8 with a "£" or "™" for Windows-1252.
    match = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=math.inf
    ).best()
    if match is None or "\0" in str(match)[:20]:
        raise UnreadableError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    if match.encoding == "cp1252" and _GARBLED.search(data):
        raise UnreadableError(
            "mixes UTF-8 with another encoding, which would garble names; open it as UTF-8,"
            " retype the characters that show as \ufffd and save it"
        )
    return str(match)


def unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
