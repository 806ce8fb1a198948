"""The logistic models that turn both opinions into one calibrated chance."""

import json
import math
from functools import cache
from typing import Literal

from extractor.document.candidates import Named
from extractor.vocabulary import DATA

WEIGHTS = DATA / "scorer.json"
LEAST_LEAD = 0.35  # what is less likely than this is not kept even as a lead
Question = Literal[
    "ownership", "holding", "stake", "date", "relation", "role", "employer", "status", "post's date"
]
Features = dict[str, float]


@cache
def weights() -> dict[Question, Features]:
    loaded: dict[Question, Features] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return loaded


def log_odds(question: Question, features: Features) -> float:
    table = weights()[question]
    return sum([table[name] * value for name, value in features.items() if name in table])


def chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))


def odds_features(name: str, odds: float) -> Features:
    """The model is too sure at both ends, so the line that weighs its odds may bend."""
    return {name: min(odds, 7), f"{name} above 0": max(0, min(odds, 7)), f"{name} sure": odds > 3}


def doubt_features(side: str, named: Named) -> Features:
    """Roots, since even a slight doubt of the tagger's says much."""
    doubts = {"doubt": max(0, 1 - named.certainty), "span": named.span_doubt}
    return {f"{name} of {side}": math.sqrt(doubt) for name, doubt in doubts.items()}


def precision_features(precision: float | None) -> Features:
    share = min(max(0.8 if precision is None else precision, 0.05), 0.97)
    return {"pattern": 1, "pattern's precision": math.log(share / (1 - share))}
