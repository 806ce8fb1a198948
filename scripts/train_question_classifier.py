"""Trains the classifier of questions from examples.txt.

With --test it also says how it does on unseen wordings.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from searchapp.questions import classifier
from searchapp.questions.classifier import OTHER, Weights, family
from searchapp.questions.matching import TOKEN
from searchapp.questions.vocabulary import stem

EXAMPLES = classifier.WEIGHTS.with_name("examples.txt")
DRAWS = 16  # questions from each line
FOLDS = 5
LEAST_USES = 6  # of a pair of words
LEAST_WEIGHT = 0.08
UNKNOWN = "xyzzy"  # a word that it will not know
OPENINGS = (
    *[""] * 24,
    *("can you tell me", "do you know", "i want to know", "please find out", "any idea"),
    *("quick question", "remind me", "i am trying to work out", "according to the stories"),
    *("so", "ok so", "hey", "for a story i'm writing", "need to check", "at the time"),
)
ENDINGS = (
    *[""] * 24,
    *("please", "exactly", "again", "at the time", "back then", "in the end", "now", "last year"),
    *("roughly", "if known", "thanks", "according to the reports", "in the xyzzy", "xyzzy"),
)
DESCRIPTIONS = (
    *[""] * 20,
    *("the", "the", "the xyzzy", "xyzzy", "xyzzy xyzzy", "xyzzy's", "the xyzzy firm"),
    *("xyzzy group", "xyzzy maker", "xyzzy giant", "the xyzzy company", "the R", "R"),
)
SEQUELS = (*[""] * 24, "business", "unit", "xyzzy", "the xyzzy company")
SLOTS = {"X": "X", "P": "X", "Y": "Y", "Q": "Y", "Z": "Z"}
SHARE_CLIPPED = 0.12  # of the questions, which lose their small words as in a search box
SMALL_WORDS = ("did", "does", "is", "was", "the", "'s", "has")


class Question(NamedTuple):
    line: int
    label: str
    tokens: tuple[str, ...]


def drawn(line: str, chance: random.Random) -> str:
    """One of the questions that a line stands for."""
    while re.search(r"\(", line):
        line = re.sub(r"\(([^()]*)\)", lambda group: chance.choice(group[1].split("|")), line)
    line = re.sub(
        r"\b[XY]\b('s)?",
        lambda name: (
            f"{chance.choice(DESCRIPTIONS)} {name[0]} {chance.choice(SEQUELS) * (not name[1])}"
        ),
        line,
    )
    if chance.random() < SHARE_CLIPPED:
        first, *others = TOKEN.findall(line)
        line = " ".join([first, *(word for word in others if word not in SMALL_WORDS)])
    return f"{chance.choice(OPENINGS)} {line} {chance.choice(ENDINGS)}"


def placeholder(word: str, chance: random.Random) -> str:
    if word in ("P", "Q") or (word in ("X", "Y") and chance.random() < 0.12):
        return classifier.PERSON
    if word in ("X", "Y", "Z"):
        return classifier.ORGANIZATION
    return {"R": classifier.ROLE, UNKNOWN: classifier.UNKNOWN}.get(word, word)


def questions() -> Iterator[Question]:
    chance, kind = random.Random(1), ""
    for number, line in enumerate(EXAMPLES.read_text(encoding="utf-8").splitlines()):
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            for text in sorted({drawn(line, chance) for _ in range(DRAWS)}):
                words = TOKEN.findall(text)
                slots = "".join(SLOTS.get(word, "") for word in words)
                label = kind if kind == OTHER else f"{kind} {slots}"
                yield Question(number, label, tuple(placeholder(word, chance) for word in words))


def trained(examples: Sequence[Question]) -> Weights:
    vectorizer = DictVectorizer()
    known = {stem(token) for question in examples for token in question.tokens}
    rows = [classifier.features(question.tokens, known) for question in examples]
    uses = Counter(feature for row in rows for feature in row)
    matrix = vectorizer.fit_transform(
        {feature: 1 for feature in row if uses[feature] >= LEAST_USES or " " not in feature}
        for row in rows
    )
    model = LogisticRegression(C=1, fit_intercept=False, max_iter=100, tol=3e-4)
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
            choice = classifier.classify(question.tokens, weights)
            chosen = family(choice.kind) if choice else OTHER
            is_right = chosen == family(question.label.partition(" ")[0])
            counts["right" if is_right else "abstained" if chosen == OTHER else "wrong"] += 1
    return counts


def main() -> None:
    examples = list(questions())
    weights = trained(examples)
    classifier.WEIGHTS.write_bytes(msgspec.json.encode(weights) + b"\n")
    lines = len({question.line for question in examples})
    print(f"Trained on {len(examples):,} questions from {lines} lines.")
    if "--test" not in sys.argv:
        return
    print("On lines held out:")
    for outcome, count in outcomes(examples).most_common():
        print(f"  {outcome}: {count / len(examples):.0%}")


if __name__ == "__main__":
    main()
