"""Fit the scorer's weights to labelled documents, and write extractor/data/weights.json.

    python scripts/train_scorer.py ../shared/corpora ../shared/eval

It reads eval/train only, and takes from eval/score.py what counts as a match.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.labelled import Row, analyze, load_scorer, read_corpora, read_rows
from extractor.corpus import Corpus
from extractor.records import IS_A
from extractor.relations.claims import find_claims
from extractor.relations.types import built_in_types
from extractor.roles.quadruples import find_quadruples
from extractor.scorer import WEIGHTS
from extractor.story import Story

MODELS = ("relations", "roles", "objects")
STRENGTH = 0.2  # the inverse of regularisation; the best in five-fold cross-validation
LEAST_DOCUMENTS = 3  # a feature seen in fewer is one story's accident


class Example(NamedTuple):
    model: str
    document: str
    pattern: str
    features: list[str]
    is_right: bool


def _party(story: Story, side: str, number: int) -> Row:
    name = story.analysis.names[number].name
    return {side: name, f"{side}_text": name}


def examples(corpus: Corpus, labels: dict[str, Row], scorer: Any) -> Iterator[Example]:
    for story in (story for story in corpus.stories if story.id in labels):
        relations, roles = labels[story.id]["relations"], labels[story.id]["roles"]
        for claim in find_claims(story, corpus.relations, corpus.settings):
            row = {
                "type": claim.rule.type,
                **_party(story, "subject", claim.subject.named),
                **_party(story, "object", claim.object.named),
            }
            is_right = any(scorer.is_relation(row, label) for label in relations)
            yield Example(
                "relations",
                story.id,
                f"{claim.rule.type}: {claim.rule.pattern}",
                claim.features,
                is_right,
            )
        for found in find_quadruples(story, corpus.roles):
            if not found.features:
                continue
            candidate = found.candidate
            row = {
                "category": candidate.category,
                **_party(story, "subject", candidate.subject.named),
            }
            row |= _party(story, "object", candidate.object.named) if candidate.object else {}
            is_right = any(scorer.is_role(row, label) for label in roles)
            yield Example(
                "roles", story.id, f"{IS_A}: {found.rule.pattern}", found.features, is_right
            )
            if is_right and found.object_features:
                is_placed = any(scorer.is_role_with_object(row, label) for label in roles)
                yield Example("objects", story.id, "", found.object_features, is_placed)


def _scale(feature: str) -> float:
    """Features that nearly every example has may grow more freely than the rest."""
    return 5.0 if feature in ("bias", "doubtful") else 1.0


def fit(taken: list[Example]) -> dict[str, float]:
    documents: dict[str, set[str]] = defaultdict(set)
    for example in taken:
        for feature in example.features:
            documents[feature].add(example.document)
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(
        {
            feature: count * _scale(feature)
            for feature, count in Counter(example.features).items()
            if len(documents[feature]) >= LEAST_DOCUMENTS
        }
        for example in taken
    )
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=1000)
    model.fit(rows, [example.is_right for example in taken])
    weights = zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    return {
        feature: round(float(weight) * _scale(feature), 2)
        for feature, weight in weights
        if abs(weight) >= 0.005
    }


def train(taken: list[Example]) -> dict[str, dict[str, float]]:
    tables = {model: fit([e for e in taken if e.model == model]) for model in MODELS}
    seen, right = (
        Counter(e.pattern for e in taken if e.pattern),
        Counter(e.pattern for e in taken if e.is_right),
    )
    tables["precision"] = {
        p: round(right[p] / count, 2) for p, count in sorted(seen.items()) if count >= 5
    }
    return tables


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("eval", type=Path)
    arguments = parser.parse_args()
    labels = {
        row["id"]: row
        for file in sorted((arguments.eval / "train").glob("*.jsonl"))
        for row in read_rows(file)
    }
    corpus = Corpus(analyze(read_corpora(arguments.corpora)), built_in_types())
    tables = train(list(examples(corpus, labels, load_scorer(arguments.eval))))
    WEIGHTS.write_text(json.dumps(tables, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    print(*(f"{name}: {len(table)} weights" for name, table in tables.items()), sep="\n")


if __name__ == "__main__":
    main()
