"""Chooses the form of a question that no wording fits, or abstains.

It is a logistic regression over words and pairs of words, once names and roles are placeholders.
scripts/train_question_classifier.py trains it from examples.txt.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise
from math import exp
from pathlib import Path

import msgspec

from searchapp.questions.vocabulary import stem, table

WEIGHTS = Path(__file__).with_name("classifier.json")
PERSON, ORGANIZATION, ROLE = "@person", "@name", "@role"
OTHER = "other"  # the label of what Askwho cannot answer
LEAST_PROBABILITY = 0.7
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


def features(tokens: Sequence[str]) -> set[str]:
    """`tokens` are words in lower case, and placeholders."""
    kept = [token for token in tokens if token not in _PASSED_OVER]
    places = [at for at, token in enumerate(kept) if token in (PERSON, ORGANIZATION)]
    stems = ["@" if at in places else stem(token) for at, token in enumerate(kept)]
    senses = [_senses().get(each, each) for each in stems]
    found = {"always", *stems, *senses, *map(" ".join, pairwise(["^", *senses, "$"]))}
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
    return word in _PASSED_OVER or stem(word) in _senses() or stem(word) in _weights().by_feature


def probabilities(tokens: Sequence[str], weights: Weights) -> dict[str, float]:
    """Of the labels that take as many names as there are."""
    count = sum(token in (PERSON, ORGANIZATION) for token in tokens)
    scores = {
        number: 0.0
        for number, label in enumerate(weights.labels)
        if label == OTHER or len(label.partition(" ")[2]) == count
    }
    for feature in sorted(features(tokens)):
        for number, weight in weights.by_feature.get(feature, {}).items():
            if number in scores:
                scores[number] += weight
    total = sum(map(exp, scores.values()))
    return {weights.labels[number]: exp(score) / total for number, score in scores.items()}


def classify(tokens: Sequence[str]) -> tuple[str, str] | None:
    """The kind of question, and the slots that its names fill in their order."""
    label, probability = max(probabilities(tokens, _weights()).items(), key=lambda item: item[1])
    kind, _, slots = label.partition(" ")
    return (kind, slots) if label != OTHER and probability >= LEAST_PROBABILITY else None
