"""Chooses the form of a question that no wording fits, or abstains.

It is a logistic regression over words and pairs of words, once names and roles are placeholders.
scripts/train_question_classifier.py trains it from examples.txt.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cache
from itertools import combinations, pairwise
from math import exp
from pathlib import Path
from typing import NamedTuple

import msgspec

from searchapp.questions.vocabulary import stem, table

WEIGHTS = Path(__file__).with_name("classifier.json")
PERSON, ORGANIZATION, ROLE = "@person", "@name", "@role"
UNKNOWN = "@word"  # any word that no example has
OTHER = "other"  # the label of what Askwho cannot answer
LEAST_PROBABILITY = 0.5
# The answers to these overlap, so doubt between them is no reason to abstain.
_ALIKE = (
    ("owners", "shareholders", "parent", "ultimate_owners"),
    ("buyers", "bidders"),
    ("sellers", "earlier_owners"),
    ("holdings", "subsidiaries"),
    ("purchases", "bids", "deals"),
    ("owns", "has_stake"),
    ("outcome", "bought"),
    ("who_is", "summary"),
    ("list", "leaders", "board", "staff"),
)
_PASSED_OVER = ("the", "a", "an")


class Weights(msgspec.Struct):
    labels: list[str]  # a kind, then its slots in the order of the names: "sellers YX"
    by_feature: dict[str, dict[int, float]]  # each by the number of a label


@cache
def _weights() -> Weights:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)


@cache
def _senses() -> dict[str, str]:
    return {stem(word): f"${name}" for name, own in table("senses").items() for word in own.split()}


def features(tokens: Sequence[str], known: Container[str]) -> set[str]:
    """`tokens` are words in lower case, and placeholders. `known` has the examples' stems."""
    kept = [token for token in tokens if token not in _PASSED_OVER]
    places = [at for at, token in enumerate(kept) if token in (PERSON, ORGANIZATION)]
    stems = [
        "@" if at in places else "@of" if token == "'s" and at - 1 in places else stem(token)
        for at, token in enumerate(kept)
    ]
    stems = [s if s[0] == "@" or s in known or s in _senses() else UNKNOWN for s in stems]
    senses = [_senses().get(each, each) for each in stems]
    # Words that only describe, as in "the Swiss toolmaker Acme", part no pair.
    joined = ["^", *(sense for sense in senses if sense != UNKNOWN), "$"]
    found = {"always", *stems, *senses, *map(" ".join, pairwise(["^", *senses, "$"]))}
    found.update(map(" ".join, pairwise(joined)))
    found.update(f"{' '.join(joined[:2])} ... {sense}" for sense in senses if sense[0] == "$")
    for number, place in enumerate(places):
        found.add(f"{number}{kept[place]}")
        found.update(
            f"{sense} {'<' if at < place else '>'}{number}"
            for at, sense in enumerate(senses)
            if at != place
        )
    # Two telling words together, however far apart: "when" and "buy".
    telling = sorted({sense for sense in senses if sense[0] == "$"})
    return found | {f"{one} & {other}" for one, other in combinations(telling, 2)}


def knows(word: str) -> bool:
    return word in _PASSED_OVER or is_telling(word) or stem(word) in _weights().by_feature


def is_telling(word: str) -> bool:
    """Whether it says what a question is about, as "bidder" and "date" do."""
    return stem(word) in _senses()


def probabilities(tokens: Sequence[str], weights: Weights) -> dict[str, float]:
    """Of the labels that take as many names as there are."""
    count = sum(token in (PERSON, ORGANIZATION) for token in tokens)
    scores = {
        number: 0.0
        for number, label in enumerate(weights.labels)
        if label == OTHER or len(label.partition(" ")[2]) == count
    }
    for feature in sorted(features(tokens, weights.by_feature)):
        for number, weight in weights.by_feature.get(feature, {}).items():
            if number in scores:
                scores[number] += weight
    total = sum(map(exp, scores.values()))
    return {weights.labels[number]: exp(score) / total for number, score in scores.items()}


class Choice(NamedTuple):
    kind: str
    slots: str  # that the names fill, in their order; Z for one that is passed over
    probability: float


def family(kind: str) -> str:
    return next((kinds[0] for kinds in _ALIKE if kind in kinds), kind)


def classify(tokens: Sequence[str], weights: Weights | None = None) -> Choice | None:
    chances = probabilities(tokens, weights or _weights())
    by_family: dict[str, float] = defaultdict(float)
    for label, chance in chances.items():
        by_family[family(label.partition(" ")[0])] += chance
    best, probability = max(by_family.items(), key=lambda item: item[1])
    if best == OTHER or probability < LEAST_PROBABILITY:
        return None
    own = (label for label in chances if family(label.partition(" ")[0]) == best)
    kind, _, slots = max(own, key=chances.__getitem__).partition(" ")
    return Choice(kind, slots, probability)
