"""Makes each story's findings and statements once, by the shipped patterns, and keeps them."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

import msgspec

from extractor.document.candidates import Analysis
from extractor.findings import Findings, Reading
from extractor.patterns import PatternBook, shipped_patterns
from extractor.records import IS_A, RELATIVE, Feedback, Statement
from extractor.relations.types import BuiltInType, RelationType
from extractor.story import Story

DIGEST_BYTES = 16
_pack = msgspec.msgpack.Encoder().encode
decode_analysis = msgspec.msgpack.Decoder(Analysis).decode
# The findings and the statements are kept together, and each is read without the other.
_decode_findings = msgspec.msgpack.Decoder(tuple[Findings, msgspec.Raw]).decode
_decode_statements = msgspec.msgpack.Decoder(tuple[msgspec.Raw, list[Statement]]).decode


class Analyzed(Protocol):
    """As an AnalyzedDocument, but the analysis may stay on disk until it is asked for."""

    @property
    def key(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def date(self) -> str | None: ...
    @property
    def analysis(self) -> bytes: ...
    @property
    def story(self) -> bytes:
        """Anything that is the same only where the analysis is."""


class Kept(Protocol):
    """Where findings are kept, each by a digest of all that it depends on."""

    def get(self, digest: bytes, /) -> bytes | None: ...
    def __setitem__(self, digest: bytes, findings: bytes, /) -> None: ...


def _digest(inputs: object) -> bytes:
    return hashlib.sha256(_pack(inputs)).digest()[:DIGEST_BYTES]


def by_itself(date: str | None, analysis: bytes, same: Sequence[int] = ()) -> Story:
    """Each name's entity is its position, or the position that `same` gives for it."""
    opened = decode_analysis(analysis)
    return Story(
        "", "", date, opened, "", entities=list(map(str, same or range(len(opened.names))))
    )


class Keeper:
    def __init__(self, types: Mapping[str, RelationType], kept: Kept | None = None) -> None:
        self._types, self._kept = types, {} if kept is None else kept
        self.built_in = [name for name in types if isinstance(types[name], BuiltInType)]
        self.shipped = PatternBook(Feedback())
        for name in (IS_A, *self.built_in):
            self.shipped.add_built_in(name, shipped_patterns(name))
        if RELATIVE not in types:
            self.shipped.add_built_in(RELATIVE, ())
        self._of_types = _pack((self.built_in, RELATIVE in types))

    def digest(self, date: str | None, story: bytes) -> bytes:
        return _digest((self._of_types, date, story))

    def keep(self, date: str | None, story: bytes, analysis: bytes) -> bytes:
        """A build calls this as each analysis arrives, while its workers make the next."""
        reading = Reading(by_itself(date, analysis), self.shipped, self._types)
        packed = _pack((reading.findings(), list(reading.statements({}))))
        self._kept[self.digest(date, story)] = packed
        return packed

    def findings(self, document: Analyzed, digest: bytes) -> Findings:
        return _decode_findings(self._packed(document, digest))[0]

    def statements(self, document: Analyzed, digest: bytes) -> list[Statement]:
        return _decode_statements(self._packed(document, digest))[1]

    def statements_given(
        self, digest: bytes, circumstances: object, read: Callable[[], Iterable[Statement]]
    ) -> list[Statement]:
        """For a story that the corpus bears on. `read` depends on nothing but the other two."""
        key = _digest((digest, circumstances))
        if not (packed := self._kept.get(key)):
            packed = self._kept[key] = _pack((None, list(read())))
        return _decode_statements(packed)[1]

    def _packed(self, document: Analyzed, digest: bytes) -> bytes:
        return self._kept.get(digest) or self.keep(document.date, document.story, document.analysis)
