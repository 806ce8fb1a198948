"""Candidates that fit a pattern, each with the chance that it is right."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from extractor.candidates import Mention, Named, RelationCandidate
from extractor.entities.keys import legal_family, name_words
from extractor.language.paths import swapped
from extractor.language.wordnet import is_common_word, place_type
from extractor.records import OWNERSHIP
from extractor.relations.bootstrap import Settings
from extractor.relations.patterns import RelationPatterns, Rule, candidates_of
from extractor.relations.types import BuiltInType
from extractor.scorer import probability
from extractor.story import Story
from extractor.vocabulary import words

_COMPANIES = {("organization", "organization"), ("person", "organization")}


@dataclass(slots=True)
class Claim:
    rule: Rule
    link: str  # with X as the subject
    subject: Mention
    object: Mention
    candidate: RelationCandidate
    in_title: bool
    features: list[str]
    confidence: float = 0.0


@lru_cache(maxsize=100_000)
def _form(name: str) -> str:
    parts = name_words(name)
    if legal_family(name):
        return "legal"
    if parts[-1] in words("not_companies", "names") or parts[0] in ("court", "house"):
        return "no company"
    if not words("public_bodies", "references").isdisjoint(parts):
        return "public"
    if parts[-1] in words("organization_endings", "names"):
        return "ending"
    if place_type(name):
        return place_type(name)
    if any(character.isdigit() for character in name[1:]) or name[0].islower() or name.endswith("+"):
        return "product"
    if name.isupper():
        return "acronym"
    return "ordinary" if is_common_word(parts[-1]) else "coined"


def _can_be_parties(type_name: str, link: str, subject: Named, other: Named) -> bool:
    forms = _form(subject.name), _form(other.name)
    if "no company" in forms:
        return False
    if type_name == OWNERSHIP:
        if other.kind == "person" or forms[1] in ("public", "country") or (other.kind == "location" and other.certainty == 2):
            return False
        # "France's Acme" is where Acme is from.
        return subject.kind != "location" or (forms[0] == "country" and link.startswith("X ") and " = " not in link)
    if type_name == "sued":
        return True
    if "product" in forms and min(subject.certainty, other.certainty) < 2:
        return False
    return all(named.kind == "organization" or (named.kind == "location" and named.certainty < 2) for named in (subject, other))


def _features(rule: Rule, claim: Claim, names: list[Named], is_swapped: bool) -> list[str]:
    candidate, mood = claim.candidate, claim.candidate.mood
    pattern = f"{rule.type}: {rule.pattern}" if rule.origin == "seed" else "learned"
    features = ["bias", rule.type, pattern, f"modality:{mood.modality}"]
    features += [f"{rule.type}: {claim.link}"] * (rule.origin == "seed" and claim.link != rule.pattern)
    features += (swapped(candidate.traits) if is_swapped else candidate.traits).split()
    features += ["doubtful"] * rule.doubtful + ["title"] * claim.in_title
    features += ["percent"] * (candidate.percent is not None)
    most = max(named.mentions for named in names[:50])
    for letter, mention in (("X", claim.subject), ("Y", claim.object)):
        named = names[mention.named]
        about = [mention.reference, f"{named.kind}{named.certainty}", _form(named.name)]
        about += ["once"] * (named.mentions == 1 < most) + ["main"] * (named.mentions == most)
        if mention.reference not in ("name", "ambiguous"):
            about.append(f"referred to, {'main' if 'main' in about else 'minor'}")
        # A doubtful pattern leans on its parties being companies; a plain "acquired" shows that they are.
        features += [f"{letter}:{trait}" for trait in about if trait == about[0] or trait.startswith("referred")]
        features += [f"{'doubtful' if rule.doubtful else 'plain'}, {letter}:{trait}" for trait in about[1:]]
        features += [f"other relation, {trait}" for trait in about[:3] if rule.type != OWNERSHIP]
        if rule.doubtful or mention.reference == "implied":
            features += [f"{pattern} & {letter}:{trait}" for trait in about[:3]]
    return features


def _agree(claims: list[Claim]) -> None:
    """What another sentence of the story also says is likelier; what it says the other way, less so."""
    said = {(c.rule.type, c.subject.named, c.object.named, c.candidate.excerpt) for c in claims if not c.rule.doubtful}
    counts: dict[tuple[str, int, int], int] = {}
    for *ends, _ in said:
        key = ends[0], ends[1], ends[2]
        counts[key] = counts.get(key, 0) + 1  # type: ignore[index, arg-type]
    for claim in claims:
        name, x, y = claim.rule.type, claim.subject.named, claim.object.named
        own = (name, x, y, claim.candidate.excerpt) in said
        claim.features += ["repeated"] * (counts.get((name, x, y), 0) > own)
        claim.features += ["reversed"] * (name == OWNERSHIP and (name, y, x) in counts)


def find_claims(story: Story, patterns: RelationPatterns, settings: Settings) -> list[Claim]:
    claims = list(_matches(story, patterns, settings))
    _agree(claims)
    claims = [claim for claim in claims if not claim.rule.needs_support or "repeated" in claim.features]
    for claim in claims:
        if claim.features[0] == "bias":
            claim.confidence = probability("relations", claim.features)
    return claims


def _matches(story: Story, patterns: RelationPatterns, settings: Settings) -> Iterator[Claim]:
    names = story.analysis.names
    for candidate in candidates_of(story, settings):
        for rule, is_swapped in patterns.fitting.get(candidate.link, ()):
            x, y = (candidate.y, candidate.x) if is_swapped else (candidate.x, candidate.y)
            if story.entities[x.named] == story.entities[y.named]:
                continue
            link = swapped(candidate.link) if is_swapped else candidate.link
            in_title = story.analysis.excerpts[candidate.excerpt].span is None
            claim = Claim(rule, link, x, y, candidate, in_title, ["unweighted"])
            if isinstance(patterns.types[rule.type], BuiltInType):
                is_goods = f"{'X' if is_swapped else 'Y'}:counted" in candidate.traits and rule.type == OWNERSHIP and "stake" not in link
                if not is_goods and _can_be_parties(rule.type, link, names[x.named], names[y.named]):
                    claim.features = _features(rule, claim, names, is_swapped)
                    yield claim
                continue
            # A user's type has no weights, so it takes only what is said outright.
            seen = patterns.party_kinds.get(rule.type)
            kinds = names[x.named].kind, names[y.named].kind
            fits = kinds in seen | (_COMPANIES if seen <= _COMPANIES else set()) if seen else rule.origin == "seed"
            if fits and not {"implied", "ambiguous"} & {x.reference, y.reference}:
                claim.confidence = 0.9 if rule.precision is None else max(0.6, min(0.9, 0.5 + rule.precision / 2))
                yield claim
