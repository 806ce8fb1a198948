"""Whether two names can be the parties that a claim makes of them."""

from functools import lru_cache

from extractor.candidates import Named
from extractor.entities.keys import legal_family, name_words
from extractor.entities.registry import Registry
from extractor.language.wordnet import is_common_word, place_type
from extractor.records import OWNERSHIP
from extractor.relations.claim import Claim
from extractor.story import Story
from extractor.vocabulary import words


@lru_cache(maxsize=100_000)
def name_form(name: str) -> str:
    """What a name looks like by itself. The scorer knows these forms by name."""
    parts = name_words(name)
    if legal_family(name):
        return "legal"
    if not parts or parts[-1] in words("not_companies", "names") or parts[0] in ("court", "house"):
        return "no company"
    if not words("public_bodies", "references").isdisjoint(parts):
        return "public"
    if not words("unownable", "names").isdisjoint((parts[0], parts[-1])):
        return "unownable"
    if parts[-1] in words("organization_endings", "names"):
        return "ending"
    if place_type(name):
        return place_type(name)
    if any(map(str.isdigit, name[1:])) or name[0].islower() or name.endswith("+"):
        return "product"
    if name.isupper():
        return "acronym"
    return "ordinary" if is_common_word(parts[-1]) else "coined"


def _can_be_owned(named: Named) -> bool:
    form = name_form(named.name)
    is_place = named.kind == "location" and (named.certainty == 2 or form == "place")
    return not (is_place or named.kind == "person" or form in ("public", "country", "unownable"))


def _can_own(named: Named, link: str) -> bool:
    """A state can, but "France's Acme" only says where Acme is from."""
    acts_as_state = (
        name_form(named.name) == "country" and link.startswith("X ") and " = " not in link
    )
    return named.kind != "location" or acts_as_state


def _may_be_company(named: Named) -> bool:
    return named.kind == "organization" or (named.kind == "location" and named.certainty < 2)


def _have_fitting_kinds(claim: Claim, subject: Named, other: Named) -> bool:
    if "no company" in (name_form(subject.name), name_form(other.name)):
        return False
    if claim.rule.type == OWNERSHIP:
        return _can_own(subject, claim.link) and _can_be_owned(other)
    return claim.rule.type == "sued" or (_may_be_company(subject) and _may_be_company(other))


def _is_product(claim: Claim, named: Named, standing: str) -> bool:
    """Goods are bought and sold in the same words as companies."""
    form = name_form(named.name)
    if named.kind != "organization" or form in ("ending", "public", "unownable"):
        return False
    if form == "product":
        return standing == "product" or (standing == "unknown" and "acqui" not in claim.link)
    is_sale = "sell" in claim.link or "sale" in claim.link
    shows_a_company = claim.rule.type == OWNERSHIP and not claim.rule.doubtful and not is_sale
    return standing == "product" and not shows_a_company


@lru_cache(maxsize=10_000)
def _leans_on_the_name(link: str) -> bool:
    """Whether only Y's name can show that it is a company, as in "Acme's Y" and "its Y brand"."""
    is_property = not words("property", "relations/words").isdisjoint(link.split())
    return link == "X's Y" or (" = " in link and is_property and "venture" not in link)


def _is_whole_business(claim: Claim) -> bool:
    """True of "the assets of Acme", but not of "certain assets"."""
    traits = set(claim.traits)
    return bool(traits & {"with:the", "with:all"}) and not traits & {"with:certain", "with:some"}


def _is_a_company_owned(claim: Claim, owned: Named, standing: str) -> bool:
    form = name_form(owned.name)
    if claim.link == "X = Y holder":
        return False  # of a record, a licence or a card more often than of shares
    if "asset" in claim.link:
        return _is_whole_business(claim)
    if "stake" in claim.link:
        return True
    if form == "product" and claim.rule.doubtful:
        return False
    if not _leans_on_the_name(claim.link):
        return "Y:counted" not in claim.traits
    if form == "legal" or (form == "ending" and not owned.name.endswith("Board")):
        return True
    only_modifies = claim.link == "X's Y" and "Y:modifies" in claim.traits  # "Acme's Brisco plant"
    return standing == "company" and not only_modifies


def _is_a_guess(claim: Claim) -> bool:
    """A short name that fits two firms, or an implied party on top of a learned pattern."""
    references = claim.subject.reference, claim.object.reference
    return "ambiguous" in references or ("implied" in references and claim.rule.origin != "seed")


def is_plausible(claim: Claim, story: Story, registry: Registry) -> bool:
    x, y = claim.subject.named, claim.object.named
    subject, other = story.analysis.names[x], story.analysis.names[y]
    if _is_a_guess(claim) or not _have_fitting_kinds(claim, subject, other):
        return False
    of_subject, of_other = (registry.standing(story.entities[end]) for end in (x, y))
    if _is_product(claim, subject, of_subject) or _is_product(claim, other, of_other):
        return False
    return claim.rule.type != OWNERSHIP or _is_a_company_owned(claim, other, of_other)
