"""What WordNet knows of a word, from the tables that scripts/make_wordnet_table.py writes."""

import re
from functools import cache, lru_cache

from extractor.vocabulary import DATA, words

_PLURAL_ENDINGS = [
    (re.compile(ending), singular_ending)
    for ending, singular_ending in (
        (r"(ss|us|is|ics|news|series)$", r"\1"),
        (r"(?<!speci)(?<!\bo)men$", "man"),
        (r"people$", "person"),
        (r"wives$", "wife"),
        (r"halves$", "half"),
        (r"\b(movie|rookie|bookie)s$", r"\1"),
        (r"(?<=\w\w)ies$", "y"),
        (r"(ss|sh|ch|x|hero)es$", r"\1"),
        (r"(?<=\w\w)s$", ""),
    )
]
_VERB_ENDINGS = (("ies", "y"), ("es", "e"), ("es", ""), ("s", ""), ("ed", "e"), ("ed", ""))
_VERB_ENDINGS_WITH_ING = (*_VERB_ENDINGS, ("ing", "e"), ("ing", ""))


@cache
def _table(name: str) -> dict[str, str]:
    rows = (DATA / "wordnet" / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return dict(row.split("\t") for row in rows)


@lru_cache(maxsize=100_000)
def singular(noun: str) -> str:
    """The singular of a noun in lower case."""
    for ending, singular_ending in _PLURAL_ENDINGS:
        if ending.search(noun):
            return ending.sub(singular_ending, noun)
    return noun


@lru_cache(maxsize=100_000)
def infinitive(verb: str) -> str:
    """The base form of a verb in lower case."""
    if verb in _table("irregular_verbs"):
        return _table("irregular_verbs")[verb]
    for ending, base_ending in _VERB_ENDINGS_WITH_ING:
        base = verb.removesuffix(ending) + base_ending
        if verb.endswith(ending) and "v" in marks(base):
            return base
    return verb


def marks(word: str) -> str:
    """Parts of speech (n v a r), kinds (p o l; capital if the first sense), f if frequent."""
    return _table("words").get(word, "")


@lru_cache(maxsize=100_000)
def is_common_word(word: str) -> bool:
    """Whether this is an ordinary English word in some inflection, whatever its case."""
    word = word.lower()
    return bool(marks(word) or "n" in marks(singular(word)) or "v" in marks(infinitive(word)))


def place_type(name: str) -> str:
    """One of "country", "place", "nationality" and ""."""
    return _table("places").get(name.replace(" ", "_"), "")


def is_given_name(word: str) -> bool:
    """Ordinary words and titles also start names in WordNet, so those need more bearers."""
    if word.istitle() and any(word.lower() in words(sex, "names") for sex in ("men", "women")):
        return True
    bearers = int(_table("given_names").get(word, 0))
    if "P" in marks(word.lower()) and "f" in marks(word.lower()):
        return False
    return bearers >= (4 if is_common_word(word) or place_type(word) else 1)


@lru_cache(maxsize=20_000)
def broader_terms(noun: str) -> frozenset[str]:
    """A noun for a kind of person, its synonyms and its hypernyms, all in lower case."""
    terms = _table("people").get(noun.replace(" ", "_"), "").split()
    return frozenset([noun, *(term.replace("_", " ") for term in terms)])
