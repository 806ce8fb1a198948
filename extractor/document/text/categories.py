"""The WordNet check: whether a noun can be a category of people, organisations or places."""

from functools import lru_cache

from extractor.document.text.wordnet import marks
from extractor.records import Kind
from extractor.vocabulary import words


def last_part(lemma: str) -> str:
    """The noun of "co-founder", "editor-in-chief" or "president-elect"."""
    parts = lemma.replace(".", "").split("-")
    if parts[-1] in ("off", "out"):
        return lemma
    if len(parts) > 1 and parts[1] in ("in", "at", "elect", "designate", "general", "up"):
        return "-".join(parts) if parts[1] == "up" else parts[0]
    return parts[-1]


def is_company_noun(lemma: str) -> bool:
    noun = last_part(lemma)
    return noun in words("companies", "references") or (
        noun.endswith("maker") and noun not in words("jobs", "roles")
    )


@lru_cache(maxsize=100_000)
def kinds_of(lemma: str) -> frozenset[Kind]:
    noun = last_part(lemma)
    senses = marks(noun)
    is_company = is_company_noun(noun)
    kinds: dict[Kind, bool] = {
        "person": noun in words("jobs", "roles")
        or ("P" in senses and noun not in words("not_categories", "roles") and not is_company),
        "organization": is_company
        or ("O" in senses and noun not in words("not_categories", "roles"))
        or noun in words("of_organizations_too", "roles"),
        "location": noun in words("places", "roles"),
    }
    return frozenset(kind for kind, fits in kinds.items() if fits)


def is_job(lemma: str) -> bool:
    """Whether the noun is a person's and hardly ever a company's."""
    return kinds_of(lemma) == {"person"}
