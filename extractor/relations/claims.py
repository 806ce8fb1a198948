"""Candidates that fit a pattern, each with the chance that it is right."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from extractor.candidates import Mention, Named, RelationCandidate
from extractor.entities.keys import legal_family, name_words
from extractor.entities.registry import Registry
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
    traits: list[str]  # the candidate's, with X as the subject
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
    if not words("unownable", "names").isdisjoint((parts[0], parts[-1])):
        return "unownable"
    if parts[-1] in words("organization_endings", "names"):
        return "ending"
    if place_type(name):
        return place_type(name)
    if (
        any(character.isdigit() for character in name[1:])
        or name[0].islower()
        or name.endswith("+")
    ):
        return "product"
    if name.isupper():
        return "acronym"
    return "ordinary" if is_common_word(parts[-1]) else "coined"


def _can_be_parties(type_name: str, link: str, subject: Named, other: Named) -> bool:
    forms = _form(subject.name), _form(other.name)
    if "no company" in forms:
        return False
    if type_name == OWNERSHIP:
        if (
            other.kind == "person"
            or forms[1] in ("public", "country", "unownable")
            or (other.kind == "location" and (other.certainty == 2 or forms[1] == "place"))
        ):
            return False
        # "France's Acme" is where Acme is from.
        return subject.kind != "location" or (
            forms[0] == "country" and link.startswith("X ") and " = " not in link
        )
    if type_name == "sued":
        return True
    return all(
        named.kind == "organization" or (named.kind == "location" and named.certainty < 2)
        for named in (subject, other)
    )


def _features(claim: Claim, story: Story, registry: Registry) -> list[str]:
    rule, candidate, mood, names = (
        claim.rule,
        claim.candidate,
        claim.candidate.mood,
        story.analysis.names,
    )
    pattern = f"{rule.type}: {rule.pattern}" if rule.origin == "seed" else "learned"
    features = ["bias", rule.type, pattern, f"modality:{mood.modality}"]
    features += [f"{rule.type}: {claim.link}"] * (
        rule.origin == "seed" and claim.link != rule.pattern
    )
    features += claim.traits
    features += ["doubtful"] * rule.doubtful + ["title"] * claim.in_title
    features += ["percent"] * (candidate.percent is not None)
    most = max(named.mentions for named in names[:50])
    for letter, mention in (("X", claim.subject), ("Y", claim.object)):
        named = names[mention.named]
        about = [mention.reference, f"{named.kind}{named.certainty}", _form(named.name)]
        about += ["once"] * (named.mentions == 1 < most) + ["main"] * (named.mentions == most)
        about.append(f"known as {registry.standing(story.entities[mention.named])}")
        if mention.reference not in ("name", "ambiguous"):
            about.append(f"referred to, {'main' if 'main' in about else 'minor'}")
        # A doubtful pattern leans on its parties being companies; a plain "acquired" shows that they are.
        features += [
            f"{letter}:{trait}"
            for trait in about
            if trait == about[0] or trait.startswith("referred")
        ]
        features += [
            f"{'doubtful' if rule.doubtful else 'plain'}, {letter}:{trait}" for trait in about[1:]
        ]
        features += [f"other relation, {trait}" for trait in about[:3] if rule.type != OWNERSHIP]
        if rule.doubtful or mention.reference == "implied":
            features += [f"{pattern} & {letter}:{trait}" for trait in about[:3]]
    return features


def _note_agreement(claims: list[Claim]) -> None:
    """What another sentence of the story also says is likelier; what it says the other way, less so."""
    excerpts: dict[tuple[str, int, int], set[int]] = defaultdict(set)
    for claim in claims:
        if not claim.rule.doubtful:
            excerpts[claim.rule.type, claim.subject.named, claim.object.named].add(
                claim.candidate.excerpt
            )
    for claim in claims:
        name, x, y = claim.rule.type, claim.subject.named, claim.object.named
        claim.features += ["repeated"] * bool(excerpts[name, x, y] - {claim.candidate.excerpt})
        claim.features += ["reversed"] * bool(name == OWNERSHIP and excerpts[name, y, x])


@lru_cache(maxsize=10_000)
def _leans_on_the_name(link: str) -> bool:
    """Whether only Y's name can show that it is a company, as in "Acme's Y" and "its Y brand"."""
    return link == "X's Y" or (
        " = " in link
        and not words("property", "relations/words").isdisjoint(link.split())
        and "venture" not in link
    )


def _is_plausible(claim: Claim, story: Story, patterns: RelationPatterns) -> bool:
    """Goods are bought and sold in the same words as companies, and "Acme's X" is mostly a product."""
    subject, other = (story.analysis.names[end.named] for end in (claim.subject, claim.object))
    if not _can_be_parties(claim.rule.type, claim.link, subject, other):
        return False
    for named, end in ((subject, claim.subject), (other, claim.object)):
        standing = patterns.registry.standing(story.entities[end.named])
        is_product = standing == "product" or (
            standing == "unknown" and _form(named.name) == "product" and "acqui" not in claim.link
        )
        is_shown = (
            claim.rule.type == OWNERSHIP
            and not claim.rule.doubtful
            and "sell" not in claim.link
            and "sale" not in claim.link
        )
        if (
            named.kind == "organization"
            and is_product
            and (_form(named.name) == "product" or not is_shown)
            and _form(named.name) not in ("ending", "public", "unownable")
        ):
            return False
    if claim.rule.type == OWNERSHIP and "asset" in claim.link:  # all of them are the business
        return not {"with:the", "with:all"}.isdisjoint(claim.traits) and {
            "with:certain",
            "with:some",
        }.isdisjoint(claim.traits)
    if claim.rule.type != OWNERSHIP or "stake" in claim.link:
        return True
    if _form(other.name) == "product" and claim.rule.doubtful:
        return False
    if _leans_on_the_name(claim.link):
        is_known = patterns.registry.standing(story.entities[claim.object.named]) == "company"
        is_named_so = _form(other.name) == "legal" or (
            _form(other.name) == "ending" and not other.name.endswith("Board")
        )
        return is_named_so or (
            is_known and not ("Y:modifies" in claim.traits and claim.link == "X's Y")
        )
    return "Y:counted" not in claim.traits


def _unweighted_confidence(claim: Claim, names: list[Named], patterns: RelationPatterns) -> float:
    """A user's type has no weights, so it takes only what is said outright, of parties like its seeds'."""
    kinds = names[claim.subject.named].kind, names[claim.object.named].kind
    seen = patterns.party_kinds.get(claim.rule.type) or (
        _COMPANIES if claim.rule.origin != "seed" else {kinds}
    )
    is_outright = {claim.subject.reference, claim.object.reference} <= {
        "name",
        "pronoun",
        "description",
        "the company",
    }
    if (
        not is_outright
        or "Y:counted" in claim.traits
        or kinds not in seen | (_COMPANIES if seen <= _COMPANIES else set())
    ):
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
            unweighted += [claim] * bool(claim.confidence)
        elif _is_plausible(claim, story, patterns):
            claim.features = _features(claim, story, patterns.registry)
            weighted.append(claim)
    _note_agreement(weighted)
    weighted = [
        claim for claim in weighted if not claim.rule.needs_support or "repeated" in claim.features
    ]
    for claim in weighted:
        claim.confidence = min(probability("relations", claim.features), claim.rule.precision or 1)
    return weighted + unweighted
