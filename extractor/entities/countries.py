"""Which country a word such as "Japanese" or "U.K." stands for."""

from collections.abc import Iterator
from functools import cache, lru_cache

from extractor.document.text.wordnet import place_type
from extractor.entities.keys import name_words
from extractor.vocabulary import DATA, pairs, words

_LEAST_STEM = 4  # letters that "Chinese" shares with "China"


def _places(kind: str) -> Iterator[str]:
    for line in (DATA / "wordnet" / "places.tsv").read_text(encoding="utf-8").splitlines():
        name, _, its_kind = line.partition("\t")
        if its_kind == kind:
            yield " ".join(name_words(name.replace("_", " ")))


def _shared_letters(one: str, other: str) -> int:
    return max(count for count in range(len(one) + 1) if one[:count] == other[:count])


@cache
def _countries() -> dict[str, list[str]]:
    """By their first letters."""
    found: dict[str, list[str]] = {}
    for country in _places("country"):
        found.setdefault(country[:_LEAST_STEM], []).append(country)
    return found


@lru_cache(maxsize=20_000)
def country_of(phrase: str) -> str:
    """The country's name in lower case, or "". The phrase is in lower case, without stops."""
    if usual := pairs("countries", "entities").get(phrase):  # as for "uk" and "britain"
        return usual
    kind = "" if phrase in words("not_countries", "entities") else place_type(phrase.title())
    if kind != "nationality":
        return phrase if kind == "country" else ""

    def likeness(country: str) -> tuple[bool, int, int]:
        """ "Belgian" is of Belgium before the Belgian Congo."""
        return not country.startswith(f"{phrase} "), _shared_letters(country, phrase), -len(country)

    return max(_countries().get(phrase[:_LEAST_STEM], ()), key=likeness, default="")


def state_of(country: str) -> str:
    """ "united kingdom" for "wales"."""
    return pairs("within", "entities").get(country, country)


@lru_cache(maxsize=200)
def nationalities_of(country: str) -> list[str]:
    """ "french" for "france"."""
    return (
        [each for each in _places("nationality") if country_of(each) == country] if country else []
    )
