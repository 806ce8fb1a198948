"""Trains the classifier of questions from examples.txt, and says how it does on unseen wordings."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from searchapp.questions import classifier
from searchapp.questions.classifier import LEAST_PROBABILITY, OTHER, Weights
from searchapp.questions.matching import TOKEN

EXAMPLES = classifier.WEIGHTS.with_name("examples.txt")
DRAWS = 14  # questions from each line
FOLDS = 5
LEAST_WEIGHT = 0.05
OPENINGS = (
    *[""] * 14,
    *("can you tell me", "do you know", "i want to know", "please find out", "any idea"),
    *("quick question", "remind me", "i am trying to work out", "according to the stories"),
)
ENDINGS = (
    *[""] * 14,
    "please",
    "exactly",
    "again",
    "at the time",
    "back then",
    "in the end",
    "now",
)
DESCRIPTIONS = (*[""] * 12, "the", "the xyzzy", "xyzzy")  # a word that it will not know
UNKNOWN = "xyzzy"


class Question(NamedTuple):
    line: int
    label: str
    tokens: tuple[str, ...]


def drawn(line: str, chance: random.Random) -> str:
    """One of the questions that a line stands for."""
    while re.search(r"\(", line):
        line = re.sub(r"\(([^()]*)\)", lambda group: chance.choice(group[1].split("|")), line)
    line = re.sub(r"\b[XY]\b", lambda name: f"{chance.choice(DESCRIPTIONS)} {name[0]}", line)
    return f"{chance.choice(OPENINGS)} {line} {chance.choice(ENDINGS)}"


def placeholder(word: str, chance: random.Random) -> str:
    if word in ("P", "Q") or (word in ("X", "Y") and chance.random() < 0.12):
        return classifier.PERSON
    return {"X": classifier.ORGANIZATION, "Y": classifier.ORGANIZATION, "R": classifier.ROLE}.get(
        word, word
    )


def questions() -> Iterator[Question]:
    chance, kind = random.Random(1), ""
    for number, line in enumerate(EXAMPLES.read_text(encoding="utf-8").splitlines()):
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            for text in sorted({drawn(line, chance) for _ in range(DRAWS)}):
                words = TOKEN.findall(text)
                slots = "".join(
                    "XY"[word in "YQ"] for word in words if word in ("X", "Y", "P", "Q")
                )
                label = kind if kind == OTHER else f"{kind} {slots}"
                yield Question(number, label, tuple(placeholder(word, chance) for word in words))


def trained(examples: Sequence[Question]) -> Weights:
    vectorizer = DictVectorizer()
    rows = (classifier.features(question.tokens) for question in examples)
    matrix = vectorizer.fit_transform({f: 1 for f in row if UNKNOWN not in f} for row in rows)
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=200, tol=1e-3)
    model.fit(matrix, [question.label for question in examples])
    by_feature = {}
    for feature, weights in zip(vectorizer.feature_names_, model.coef_.T.tolist(), strict=True):
        kept = {at: round(each, 2) for at, each in enumerate(weights) if abs(each) >= LEAST_WEIGHT}
        # A word stays even without weight, so that it is known to be no name.
        if kept or " " not in feature:
            by_feature[feature] = kept
    return Weights(list(map(str, model.classes_)), by_feature)


def outcomes(examples: Sequence[Question]) -> Counter[str]:
    """Each line is tested by a model that saw no question drawn from it."""
    counts: Counter[str] = Counter()
    for fold in range(FOLDS):
        weights = trained([question for question in examples if question.line % FOLDS != fold])
        for question in (each for each in examples if each.line % FOLDS == fold):
            chances = classifier.probabilities(question.tokens, weights)
            label = max(chances, key=chances.__getitem__)
            chosen = label if chances[label] >= LEAST_PROBABILITY else OTHER
            is_right = chosen == question.label
            counts["right" if is_right else "abstained" if chosen == OTHER else "wrong"] += 1
    return counts


def main() -> None:
    examples = list(questions())
    weights = trained(examples)
    classifier.WEIGHTS.write_bytes(msgspec.json.encode(weights) + b"\n")
    lines = len({question.line for question in examples})
    print(f"Trained on {len(examples):,} questions from {lines} lines. On lines held out:")
    for outcome, count in outcomes(examples).most_common():
        print(f"  {outcome}: {count / len(examples):.0%}")


if __name__ == "__main__":
    main()
