"""Numbers the names and sentences that an analysis refers to, as it is put together."""

import hashlib
import re
import zlib

import msgspec

from extractor.document.candidates import Analysis, Excerpt, Mention, Named, Reference
from extractor.document.text.sentence import Referent, Sentence
from extractor.document.text.sums import prices_of_the_deal
from extractor.document.text.undoings import takes_back, undoing_in
from extractor.records import Span

SKETCHED_SENTENCES = 24


def _digest(title: str, text: str) -> str:
    plain = re.sub(r"[\W_]+", " ", (text or title).casefold()).strip()
    return hashlib.sha256(plain.encode("utf-8", "replace")).hexdigest()[:12]


class Collector:
    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text
        self.analysis = Analysis(_digest(title, text), [], [], [], [], [], [], [], [])
        self._numbers: dict[Referent, int] = {}
        self._excerpts: dict[tuple[bool, int], int] = {}
        self._previous: Sentence | None = None

    def source_of(self, sentence: Sentence) -> str:
        return self.title if sentence.in_title else self.text

    def note(self, sentence: Sentence) -> None:
        """Every party is listed, with a fact or without, since entities are linked by them."""
        for name in sentence.names:
            if name.referent and name.referent.kind != "location":
                self._numbers.setdefault(name.referent, len(self._numbers))
        if not sentence.in_title and len(self.analysis.sketch) < SKETCHED_SENTENCES:
            plain = " ".join(token.bare for token in sentence.tokens)
            self.analysis.sketch.append(zlib.crc32(plain.encode("utf-8", "replace")))
        if sentence.tokens and not sentence.in_title:
            written, span = self._written(sentence)
            if prices_of_the_deal(written):
                self.analysis.priced.append(Excerpt(written, span))
            if (place := undoing_in(written)) is not None:
                self.analysis.undoings.append((self.excerpt(sentence), place))
            if self._previous and takes_back(written):
                self._previous.is_taken_back = True
        self._previous = sentence

    def _written(self, sentence: Sentence) -> tuple[str, Span]:
        start, end = sentence.tokens[0].start, sentence.tokens[-1].end
        return " ".join(self.source_of(sentence)[start:end].split()), (start, end)

    def excerpt(self, sentence: Sentence) -> int:
        key = sentence.in_title, sentence.tokens[0].start
        if key not in self._excerpts:
            self._excerpts[key] = len(self._excerpts)
            written, span = self._written(sentence)
            self.analysis.excerpts.append(Excerpt(written, None if sentence.in_title else span))
            for stand_in, referent, start, end in sentence.listed:
                mention = self.mention(sentence, referent, (start, end), "name")
                self.analysis.listed.append((self._number(stand_in), mention))
        return self._excerpts[key]

    def span(self, sentence: Sentence, span: Span) -> Span:
        """A span of the text as a span of the excerpt, where white space is collapsed."""
        text, start = self.source_of(sentence), sentence.tokens[0].start
        first, end = (len(" ".join(f"{text[start:place]}.".split())) - 1 for place in span)
        return first, end

    def _number(self, referent: Referent) -> int:
        return self._numbers.setdefault(referent, len(self._numbers))

    def mention(
        self, sentence: Sentence, referent: Referent, span: Span, reference: Reference
    ) -> Mention:
        number = self._number(referent)
        return Mention(number, self.excerpt(sentence), self.span(sentence, span), reference)

    def encode(self) -> bytes:
        self.analysis.names = [
            Named(
                r.name,
                r.kind,
                round(r.certainty, 2),
                r.aliases,
                r.former_names,
                r.mentions,
                round(r.span_doubt, 4),
            )
            for r in self._numbers
        ]
        return msgspec.msgpack.encode(self.analysis)
