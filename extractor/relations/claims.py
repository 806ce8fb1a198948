"""Candidates that fit a pattern, each with the chance that it is right."""

from collections.abc import Iterator

from extractor.candidates import Named
from extractor.language.paths import swapped
from extractor.records import Kind
from extractor.relations.claim import Claim
from extractor.relations.features import claim_features, note_agreement
from extractor.relations.parties import is_plausible
from extractor.relations.patterns import RelationPatterns, Rule, candidates_of
from extractor.relations.settings import Settings
from extractor.relations.types import BuiltInType
from extractor.scorer import probability
from extractor.story import Story

_COMPANIES: set[tuple[Kind, Kind]] = {("organization", "organization"), ("person", "organization")}
_OUTRIGHT = {"name", "pronoun", "description", "the company"}


def _usual_kinds(rule: Rule, patterns: RelationPatterns) -> set[tuple[Kind, Kind]] | None:
    """The kinds of party that a user's type takes. None if an example allows any."""
    seen = patterns.party_kinds.get(rule.type, set())
    if not seen and rule.origin == "seed":
        return None
    return _COMPANIES if seen <= _COMPANIES else seen


def _unweighted_confidence(claim: Claim, names: list[Named], patterns: RelationPatterns) -> float:
    """A user's type has no weights, so it takes only what is said outright, of usual parties."""
    is_outright = {claim.subject.reference, claim.object.reference} <= _OUTRIGHT
    kinds = names[claim.subject.named].kind, names[claim.object.named].kind
    usual = _usual_kinds(claim.rule, patterns)
    if not is_outright or "Y:counted" in claim.traits or (usual and kinds not in usual):
        return 0
    return 0.9 if claim.rule.precision is None else 0.7 + 0.2 * claim.rule.precision


def _matches(story: Story, patterns: RelationPatterns, settings: Settings) -> Iterator[Claim]:
    for candidate in candidates_of(story, settings):
        for rule, is_swapped in patterns.fitting.get(candidate.link, ()):
            x, y = (candidate.y, candidate.x) if is_swapped else (candidate.x, candidate.y)
            link, traits = (
                swapped(text) if is_swapped else text for text in (candidate.link, candidate.traits)
            )
            in_title = story.analysis.excerpts[candidate.excerpt].span is None
            if story.entities[x.named] != story.entities[y.named]:
                yield Claim(rule, link, x, y, candidate, traits.split(), in_title, [])


def find_claims(story: Story, patterns: RelationPatterns, settings: Settings) -> list[Claim]:
    weighted, unweighted = [], []
    for claim in _matches(story, patterns, settings):
        if not isinstance(patterns.types[claim.rule.type], BuiltInType):
            claim.confidence = _unweighted_confidence(claim, story.analysis.names, patterns)
            if claim.confidence:
                unweighted.append(claim)
        elif is_plausible(claim, story, patterns.registry):
            claim.features = claim_features(claim, story, patterns.registry)
            weighted.append(claim)
    note_agreement(weighted)
    weighted = [
        claim for claim in weighted if not claim.rule.needs_support or "repeated" in claim.features
    ]
    for claim in weighted:
        claim.confidence = min(probability("relations", claim.features), claim.rule.precision or 1)
    return weighted + unweighted
