"""Chooses the words that the tagger reads: those around the first use of each possible name.

Further uses are found by their spelling, which spares the tagger half of a news wire.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from extractor.document.names.passages import FUNCTION_WORDS, Stretch, is_ordinary
from extractor.document.text.sentence import Name, Sentence
from extractor.document.text.tokens import Token
from extractor.document.text.wordnet import marks, place_type, singular
from extractor.vocabulary import words

CONTEXT = 7  # tokens on each side
LONGEST_NAME = 24  # tokens
_CALENDAR = words("calendar", "names")
_OPENERS = {'"', "'", ":"}


def _is_capitalised(token: Token, is_first: bool) -> bool:
    if token.text == token.text.lower() or token.bare in _CALENDAR:
        return False
    return not (is_first and token.bare in FUNCTION_WORDS)


def _may_only_open(tokens: list[Token]) -> bool:
    """As "Usually" and "Dealers" do. "Shell" or "Target" may be a name."""
    word = tokens[0].bare
    is_noun = "n" in marks(word) and singular(word) == word
    return tokens[0].text.istitle() and is_ordinary(word) and not is_noun


def _capitals(tokens: list[Token]) -> list[bool]:
    """Without those that only open the sentence, or a quotation."""
    before = ['"', *(token.text for token in tokens)]
    return [_is_capitalised(token, before[i] in _OPENERS) for i, token in enumerate(tokens)]


def _runs(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """A name in small letters is sought only beside another, without which it gives no fact."""
    capitals = _capitals(tokens)
    named = [token.text for token, is_capital in zip(tokens, capitals, strict=True) if is_capital]
    if all(place_type(text) in ("country", "nationality") for text in named):
        return
    if named == [tokens[0].text] and _may_only_open(tokens):
        return
    first = 0
    rare = (len(token.text) > 4 and not is_ordinary(token.bare) for token in tokens)
    for is_run, group in groupby(map(max, capitals, rare)):
        end = first + len(list(group))
        if is_run:
            yield first, end
        first = end


def stretches(sentences: Sequence[Sentence]) -> Iterator[Stretch]:
    seen: set[tuple[str, ...]] = set()
    for sentence in sentences:
        spans: list[list[int]] = []
        for first, end in _runs(sentence.tokens):
            run = tuple(token.text for token in sentence.tokens[first:end])
            if run in seen:
                continue
            seen.add(run)
            if spans and first - CONTEXT <= spans[-1][1] + 2:
                spans[-1][1] = end + CONTEXT
            else:
                spans.append([max(0, first - CONTEXT), end + CONTEXT])
        yield from (_whole_runs(sentence, first, end) for first, end in spans)


def _whole_runs(sentence: Sentence, first: int, end: int) -> Stretch:
    """Drawn in where its edge would cut a name."""
    tokens = sentence.tokens
    end = min(end, len(tokens))
    while 0 < first < end and _is_capitalised(tokens[first], False):
        first += 1
    while first < end < len(tokens) and _is_capitalised(tokens[end - 1], False):
        end -= 1
    return Stretch(sentence, first, end)


def find_further_uses(sentences: Sequence[Sentence], read: Sequence[Stretch]) -> None:
    known = {
        tuple(token.text for token in sentence.tokens[name.first : name.end]): name
        for sentence in reversed(sentences)
        for name in sentence.names
    }
    openers = {spelling[0] for spelling in known}
    done = {(sentence, index) for sentence, first, end in read for index in range(first, end)}
    for sentence in sentences:
        said, free = [token.text for token in sentence.tokens], 0
        for first in (index for index, text in enumerate(said) if text in openers):
            if first < free or (sentence, first) in done:
                continue
            for end in range(min(len(said), first + LONGEST_NAME), first, -1):
                if name := known.get(tuple(said[first:end])):
                    sentence.names.append(Name(first, end, name.kinds, name.span_doubt))
                    free = end
                    break
        sentence.names.sort(key=lambda name: name.first)
