"""Statements into facts: timelines, the weight of evidence, and succession. Imports no spaCy."""

from extractor.facts.fact import STATUS_ORDER, Fact, Phase, rank
from extractor.facts.periods import as_of, as_told, held_together, is_stale

__all__ = ["STATUS_ORDER", "Fact", "Phase", "as_of", "as_told", "held_together", "is_stale", "rank"]
