"""Which country a word such as "Japanese" or "U.K." stands for."""

from functools import cache, lru_cache

from rapidfuzz.distance import Prefix

from extractor.document.text.wordnet import place_type
from extractor.entities.keys import name_words
from extractor.vocabulary import DATA, pairs

_LEAST_STEM = 4  # letters that "Chinese" shares with "China"


@cache
def _countries() -> dict[str, list[str]]:
    """By their first letters."""
    found: dict[str, list[str]] = {}
    for line in (DATA / "wordnet" / "places.tsv").read_text(encoding="utf-8").splitlines():
        name, _, kind = line.partition("\t")
        if kind == "country":
            country = " ".join(name_words(name.replace("_", " ")))
            found.setdefault(country[:_LEAST_STEM], []).append(country)
    return found


def usual_name(place: str) -> str:
    """ "united kingdom" for "uk" and "britain"."""
    return pairs("countries", "entities").get(place, place)


@lru_cache(maxsize=20_000)
def country_of(phrase: str) -> str:
    """The country's name in lower case, or "". The phrase is in lower case, without stops."""
    if (usual := usual_name(phrase)) != phrase:
        return usual
    kind = place_type(phrase.title())
    if kind != "nationality":
        return phrase if kind == "country" else ""
    return max(
        _countries().get(phrase[:_LEAST_STEM], ()),
        key=lambda country: (Prefix.similarity(country, phrase), -len(country)),
        default="",
    )
