"""What the scorer is told of a claim. The names are the keys of weights.json."""

from collections import defaultdict

from extractor.candidates import Mention
from extractor.entities.registry import Registry
from extractor.records import OWNERSHIP
from extractor.relations.claim import Claim
from extractor.relations.parties import name_form
from extractor.relations.patterns import Rule
from extractor.scorer import present
from extractor.story import Story


def _pattern(rule: Rule) -> str:
    return f"{rule.type}: {rule.pattern}" if rule.origin == "seed" else "learned"


def _party_features(
    rule: Rule, letter: str, mention: Mention, story: Story, registry: Registry
) -> list[str]:
    names, reference = story.analysis.names, mention.reference
    named, most = names[mention.named], max(other.mentions for other in names[:50])
    is_main = named.mentions == most
    looks = [f"{named.kind}{named.certainty}", name_form(named.name)]
    about = [*looks, *present({"once": named.mentions == 1 < most, "main": is_main})]
    about.append(f"known as {registry.standing(story.entities[mention.named])}")
    features = [f"{letter}:{reference}"]
    if reference != "name":
        about.append(f"referred to, {'main' if is_main else 'minor'}")
        features.append(f"{letter}:{about[-1]}")
    # A doubtful pattern leans on its parties being companies; a plain "acquired" shows they are.
    strength = "doubtful" if rule.doubtful else "plain"
    features += [f"{strength}, {letter}:{trait}" for trait in about]
    if rule.type != OWNERSHIP:
        features += [f"other relation, {trait}" for trait in (reference, *looks)]
    if rule.doubtful or reference == "implied":
        features += [f"{_pattern(rule)} & {letter}:{trait}" for trait in (reference, *looks)]
    return features


def claim_features(claim: Claim, story: Story, registry: Registry) -> list[str]:
    rule, candidate = claim.rule, claim.candidate
    features = ["bias", rule.type, _pattern(rule), f"modality:{candidate.mood.modality}"]
    if rule.origin == "seed" and claim.link != rule.pattern:
        features.append(f"{rule.type}: {claim.link}")
    has_percent = candidate.percent is not None
    return [
        *features,
        *claim.traits,
        *present({"doubtful": rule.doubtful, "title": claim.in_title, "percent": has_percent}),
        *_party_features(rule, "X", claim.subject, story, registry),
        *_party_features(rule, "Y", claim.object, story, registry),
    ]


def note_agreement(claims: list[Claim]) -> None:
    """What another sentence also says is likelier; what one says the other way, less so."""
    excerpts: dict[tuple[str, int, int], set[int]] = defaultdict(set)
    for claim in claims:
        if not claim.rule.doubtful:
            key = claim.rule.type, claim.subject.named, claim.object.named
            excerpts[key].add(claim.candidate.excerpt)
    for claim in claims:
        name, x, y = claim.rule.type, claim.subject.named, claim.object.named
        if excerpts[name, x, y] - {claim.candidate.excerpt}:
            claim.features.append("repeated")
        if name == OWNERSHIP and excerpts[name, y, x]:
            claim.features.append("reversed")
