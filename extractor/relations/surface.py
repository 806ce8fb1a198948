"""The paper's links between two companies: all the words between them, and the key-phrase."""

import re
from collections.abc import Iterator
from itertools import combinations

from extractor.candidates import RelationCandidate
from extractor.language.reading import Reading
from extractor.language.sentence import Word

LONGEST_CONTEXT = 12  # words
MOST_COMPANIES = 8  # in one sentence; the pairs of a longer list say nothing
# The paper's four kinds, over one letter a word: "to" and a verb, a verb with or without a
# preposition, and a noun with one.
_KEY_PHRASE = re.compile(r"TV|VP|V|NP")
_LETTERS = {"TO": "T", "IN": "P", "RP": "P", "NN": "N", "NNS": "N"}


def _key_phrase(between: list[Word]) -> str | None:
    """The one key-phrase of a context. The paper drops contexts with several, or with "to be"."""
    letters = "".join(
        "V" if word.tag.startswith("VB") else _LETTERS.get(word.tag, "-") for word in between
    )
    found = list(_KEY_PHRASE.finditer(letters))
    if len(found) != 1 or between[found[0].start()].lemma == "be":
        return None
    return " ".join(word.text for word in between[found[0].start() : found[0].end()])


def surface_candidates(
    reading: Reading,
) -> Iterator[tuple[RelationCandidate, RelationCandidate | None]]:
    """Each pair of named companies with its whole context, and with any key-phrase."""
    said = reading.graph.words
    companies = [i for i, word in enumerate(said) if word.is_name and word.is_company]
    for first, second in combinations(companies[:MOST_COMPANIES], 2):
        between = said[first + 1 : second]
        if said[first].referent is said[second].referent or len(between) > LONGEST_CONTEXT:
            continue
        parties = reading.excerpt, reading.mention(first), reading.mention(second)
        context = " ".join("someone" if word.is_name else word.text.lower() for word in between)
        phrase = _key_phrase(between)
        yield (
            RelationCandidate(f"X {context} Y", *parties),
            RelationCandidate(f"X {phrase.lower()} Y", *parties) if phrase else None,
        )
