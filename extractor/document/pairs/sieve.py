"""Chooses the sentences that the pair model reads, which is under half of a news wire.

A logistic model over its words, with each name as its kind, says if a sentence may be evidence.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from math import fsum

from extractor.document.encoder import MODELS
from extractor.document.pairs.outputs import FEW_SENTENCES
from extractor.document.text.sentence import Referent, Sentence
from extractor.vocabulary import words

SIEVE = MODELS / "sieve.json"
LEAST_ODDS = -2.2  # one in ten, which keeps nearly all evidence
_POINTING_BACK = words("pointing_back", "references")


@cache
def weights() -> dict[str, float]:
    loaded: dict[str, float] = json.loads(SIEVE.read_text(encoding="utf-8"))
    return loaded


def _parties(sentence: Sentence) -> set[Referent]:
    return {n.referent for n in sentence.names if n.referent and n.referent.kind != "location"}


def _said(sentence: Sentence) -> Iterator[str]:
    names, index = {name.first: name for name in sentence.names}, 0
    while index < len(sentence.tokens):
        name, detail = names.get(index), sentence.details.get(index)
        marked = name or detail
        yield f"<{marked.kind}>" if marked else sentence.tokens[index].bare
        index = name.end if name else index + 1


def sentence_features(sentence: Sentence) -> set[str]:
    said = list(_said(sentence))
    kinds = sorted({word for word in said if word.startswith("<")})
    return {
        f"{min(len(_parties(sentence)), 3)} parties",
        *said,
        *map("+".join, product(kinds, kinds)),
        *(f"{one} {other}" for one, other in pairwise(said) if one in kinds or other in kinds),
    }


def may_be_evidence(sentence: Sentence) -> bool:
    table = weights()
    return fsum(table.get(name, 0.0) for name in sentence_features(sentence)) > LEAST_ODDS


def _points_back(sentence: Sentence) -> bool:
    """Whether "it", "he" or "the company" comes before any name."""
    end = min((name.first for name in sentence.names if name.kind != "location"), default=None)
    return any(token.bare in _POINTING_BACK for token in sentence.tokens[:end][:8])


def sentences_to_read(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The title and the first sentence, all that may be evidence, and what that points back to."""
    body = [sentence for sentence in sentences if not sentence.in_title]
    chosen, last_naming = set(body[:1] if len(body) > FEW_SENTENCES else body), None
    for sentence in body:
        if may_be_evidence(sentence):
            chosen.add(sentence)
            chosen |= {last_naming} if last_naming and _points_back(sentence) else set()
        last_naming = sentence if _parties(sentence) else last_naming
    return [*(s for s in sentences if s.in_title), *filter(chosen.__contains__, body)]
