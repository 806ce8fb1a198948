"""A candidate that fits a pattern, turned so that X is the subject."""

from dataclasses import dataclass

from extractor.candidates import Mention, RelationCandidate
from extractor.relations.patterns import Rule


@dataclass(slots=True)
class Claim:
    rule: Rule
    link: str  # with X as the subject
    subject: Mention
    object: Mention
    candidate: RelationCandidate
    traits: list[str]  # the candidate's, with X as the subject
    in_title: bool
    features: list[str]
    confidence: float = 0.0
