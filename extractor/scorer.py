"""A logistic model over a candidate's features. scripts/train_scorer.py fits its weights."""

import json
import math
from collections.abc import Iterable
from functools import cache

from extractor.vocabulary import DATA

WEIGHTS = DATA / "weights.json"


@cache
def weights() -> dict[str, dict[str, float]]:
    loaded: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return loaded


def probability(model: str, features: Iterable[str]) -> float:
    table = weights()[model]
    return 1 / (1 + math.exp(-sum(table.get(feature, 0.0) for feature in features)))


def measured_precision(type_name: str, pattern: str) -> float | None:
    """The share of a seed pattern's matches that were right in the training documents."""
    return weights()["precision"].get(f"{type_name}: {pattern}")


def present(features: dict[str, object]) -> list[str]:
    """The names of the features that hold."""
    return [name for name, holds in features.items() if holds]
