"""The words around a pair or a title, and the shapes of names, as features for the scorer.

Words are lemmas. Any word with a capital is only "N", so that no name has a weight of its own.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from extractor.document.candidates import Analysis, Mention, Named
from extractor.document.text.wordnet import infinitive, is_common_word, place_type, singular
from extractor.entities.keys import legal_form, name_words
from extractor.records import Span
from extractor.statements.scorer import Features

# A small value holds a word's weight near zero unless many labels speak for it.
WORD = 0.2
_TOKEN = re.compile(r"'s\b|[^\W_]+|[,;:()%$]")
_AROUND, _MOST_BETWEEN = 4, 14  # words
_REACH = 50  # letters, in which those around a name are sought
_LONGEST_SENTENCE = 600  # letters that are read of one


def as_features(said: Iterable[str]) -> Features:
    return dict.fromkeys(said, WORD)


@lru_cache(maxsize=50_000)
def _lemma(word: str) -> str:
    if word.islower() and not word[0].isdigit():
        return singular(infinitive(word))
    return "0" if word[0].isdigit() else "N" if word[0].isalpha() else word


def lemmas(text: str) -> list[str]:
    """A run of names or of figures is one word."""
    return [word for word, _ in groupby(map(_lemma, _TOKEN.findall(text.replace("’", "'"))))]


@lru_cache(maxsize=100)
def in_sentence(text: str) -> frozenset[str]:
    return frozenset(f"has {word}" for word in lemmas(text[:_LONGEST_SENTENCE]))


@lru_cache(maxsize=1000)
def _shapes(name: str) -> list[str]:
    parts = name_words(name) or [""]
    shapes = {
        "a legal form": bool(legal_form(name)),
        f"ends in {parts[-1]}": len(parts) > 1 and is_common_word(parts[-1]),
        "one word": len(parts) == 1,
        "ordinary words": all(map(is_common_word, parts)),
        "capitals": name.isupper(),
        "a digit": any(map(str.isdigit, name)),
        "a place": bool(place_type(name)),
        "an and": "and" in parts,
        "a long name": len(parts) > 4,
    }
    return [shape for shape, holds in shapes.items() if holds]


def of_name(side: str, named: Named) -> Iterator[str]:
    shapes = (
        _shapes(named.name) if named.kind != "person" else ["one word"] * (" " not in named.name)
    )
    return (f"{side}: {shape}" for shape in (*shapes, *["often"] * (named.mentions > 3)))


def around(side: str, text: str, span: Span) -> Iterator[str]:
    before = ["^", *lemmas(text[max(0, span[0] - _REACH) : span[0]])]
    after = [*lemmas(text[span[1] : span[1] + _REACH]), "."]
    yield from (f"{before[-1]} {side}", f"{side} {after[0]}")
    yield from (f"{' '.join(before[-2:])} {side}", f"{side} {' '.join(after[:2])}")
    yield from (f"{word} .. {side}" for word in before[-_AROUND:])
    yield from (f"{side} .. {word}" for word in after[:_AROUND])


def between(text: str, x: Span, y: Span) -> Iterator[str]:
    first, last = sorted((x, y))
    order, said = "XY" if first == x else "YX", lemmas(text[first[1] : last[0]][:_LONGEST_SENTENCE])
    yield f"{order} {min(len(said) // 4, 5)} apart, {min(said.count('N'), 3)} names"
    if len(said) <= _MOST_BETWEEN:
        yield from (f"{order} {word}" for word in said)
    if len(said) < 4:
        yield f"{order} only {' '.join(said)}"


def of_two(x: Mention, y: Mention, analysis: Analysis) -> set[str]:
    texts = analysis.excerpts[x.excerpt].text, analysis.excerpts[y.excerpt].text
    return {
        *of_name("X", analysis.names[x.named]),
        *of_name("Y", analysis.names[y.named]),
        *around("X", texts[0], x.span),
        *around("Y", texts[1], y.span),
        *in_sentence(texts[0]),
        *in_sentence(texts[1]),
        *(between(texts[0], x.span, y.span) if x.excerpt == y.excerpt else ()),
    }
