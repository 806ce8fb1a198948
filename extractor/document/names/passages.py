"""Sentences as the name tagger reads them, in training as in a build."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from extractor.document.encoder import END, START, Inputs, pieces_of
from extractor.document.text.legal_forms import all_forms
from extractor.document.text.sentence import Sentence
from extractor.document.text.tokens import Token
from extractor.document.text.wordnet import is_common_word
from extractor.vocabulary import words

USUAL_PIECES = 110  # sentences are added up to this
MOST_PIECES = 220  # a longer sentence is cut, after a comma if it can be

# The encoder knows no letter case, so each piece carries four features, which share one table.
_LOWER, _TITLE, _UPPER, _MIXED, _OTHER, _LATER_PIECE = range(6)
_SPACED, _ATTACHED, _FIRST = range(6, 9)
_UNSEEN, _SEEN_LOWER, _SEEN_CAPITAL = range(9, 12)
_RARE, _COMMON, _LEGAL = range(12, 15)
FEATURE_COUNT = 15
_EDGE = (_OTHER, _SPACED, _UNSEEN, _RARE)
FUNCTION_WORDS = words("function_words", "names")


class Stretch(NamedTuple):
    sentence: Sentence
    first: int  # token
    end: int


@dataclass(slots=True)
class Passage:
    pieces: list[int] = field(default_factory=lambda: [START])
    features: list[tuple[int, int, int, int]] = field(default_factory=lambda: [_EDGE])
    word_starts: list[int] = field(default_factory=list)  # each token's first piece
    parts: list[Stretch] = field(default_factory=list)

    def inputs(self) -> Inputs:
        return {
            "pieces": np.array([*self.pieces, END], np.int64),
            "features": np.array([*self.features, _EDGE], np.int64),
        }


def _shape(text: str) -> int:
    if text.islower():
        return _LOWER
    if text.isupper():
        return _UPPER
    return _TITLE if text.istitle() else _OTHER if text == text.lower() else _MIXED


def _usage(sentences: Sequence[Sentence]) -> dict[str, int]:
    """How the document writes each word where capitals mean something. A headline's do not."""
    usage: dict[str, int] = {}
    for sentence in sentences:
        if 2 * sum(token.text.islower() for token in sentence.tokens) >= len(sentence.tokens) - 4:
            for token in sentence.tokens[1:] if not sentence.in_title else ():
                if token.text.islower():
                    usage[token.bare] = _SEEN_LOWER
                elif token.text[0].isupper():
                    usage.setdefault(token.bare, _SEEN_CAPITAL)
    return usage


def is_ordinary(word: str) -> bool:
    return word in FUNCTION_WORDS or not word.isalpha() or is_common_word(word)


def _parts(stretch: Stretch) -> Iterator[tuple[Stretch, int]]:
    """The parts of a stretch, each with its size in pieces."""
    first, size = stretch.first, 0
    for index in range(stretch.first, stretch.end):
        text = stretch.sentence.tokens[index].text
        size += len(pieces_of(text))
        if size > (USUAL_PIECES if text in (",", ";") else MOST_PIECES) or index + 1 == stretch.end:
            yield Stretch(stretch.sentence, first, index + 1), size
            first, size = index + 1, 0


def _add(passage: Passage, tokens: list[Token], index: int, usage: dict[str, int]) -> None:
    token = tokens[index]
    pieces = pieces_of(token.text)
    place = _FIRST if not index else _ATTACHED if tokens[index - 1].end == token.start else _SPACED
    word = _LEGAL if token.bare in all_forms() else _COMMON if is_ordinary(token.bare) else _RARE
    seen = usage.get(token.bare, _UNSEEN)
    passage.word_starts.append(len(passage.pieces))
    passage.pieces += pieces
    passage.features.append((_shape(token.text), place, seen, word))
    passage.features += [(_LATER_PIECE, _ATTACHED, seen, word)] * (len(pieces) - 1)


def passages(sentences: Sequence[Sentence], stretches: Iterable[Stretch]) -> Iterator[Passage]:
    usage, passage = _usage(sentences), Passage()
    for part, size in (part for stretch in stretches for part in _parts(stretch)):
        if passage.parts and len(passage.pieces) + size > USUAL_PIECES:
            yield passage
            passage = Passage()
        passage.parts.append(part)
        for index in range(part.first, part.end):
            _add(passage, part.sentence.tokens, index, usage)
    if passage.parts:
        yield passage
