"""Statements into facts: timelines, support, and what held when. Imports no spaCy."""

from extractor.facts.fact import STATUS_ORDER, Fact, Phase, rank
from extractor.facts.periods import as_of, as_told, held_together

__all__ = ["STATUS_ORDER", "Fact", "Phase", "as_of", "as_told", "held_together", "rank"]
