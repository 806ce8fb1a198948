"""Finds the index's names in a question that no wording fits."""

import re
from functools import cache

from msgspec import Struct

from extractor.document.text.wordnet import is_common_word
from extractor.entities.keys import loose_key, name_key
from searchapp.questions.matching import TOKEN
from searchapp.questions.names import Names
from searchapp.questions.reading import Party
from searchapp.questions.vocabulary import words

_LONGEST_NAME = 7  # words
_MOST_WORDS = 40


class Spot(Struct, frozen=True):
    """A name, by the numbers of its first word and of the one after it."""

    start: int
    end: int
    party: Party


@cache
def _plain_words() -> frozenset[str]:
    lists = ("fillers", "asking", "prepositions", "role_edges", "negations", "connectives")
    return frozenset(word for name in lists for word in words(name))


def telling_words(question: str) -> list[str]:
    """Without those that any question may have."""
    return [word for word in TOKEN.findall(question) if word.casefold() not in _plain_words()]


def is_cased(tokens: list[re.Match[str]]) -> bool:
    """Whether its capitals show where the names are."""
    later = [token[0] for token in tokens[1:] if token[0] != "I"]
    return any(word[0].isupper() for word in later) and any(word.islower() for word in later)


def _may_be_a_name(parts: list[str], is_first: bool, has_case: bool) -> bool:
    edges = {parts[0].casefold(), parts[-1].casefold()}
    if not edges.isdisjoint(_plain_words()):
        return (
            has_case and not is_first and all(part[0].isupper() for part in (parts[0], parts[-1]))
        )
    # In lower case, or at the start, a plain word is more likely itself than the firm called so.
    is_marked = has_case and not is_first and not parts[0].islower()
    return is_marked or len(parts) > 1 or not is_common_word(parts[0])


def _party(typed: str, names: Names) -> Party | None:
    if entities := names.exact(typed):
        # In lower case, a word that is only some firm's initials is more likely a word.
        if not typed.islower() or any(loose_key(typed) in name_key(each.name) for each in entities):
            return Party(typed, entities)
        if any(name_key(typed) == name_key(alias) for each in entities for alias in each.aliases):
            return Party(typed, entities)
    longer = names.shortened(typed) if " " not in typed else []
    return Party(typed, longer, "taken as short for") if longer else None


def spot_names(question: str, names: Names) -> list[Spot]:
    """From left to right, the longest name that begins at each word."""
    tokens = list(TOKEN.finditer(question))[:_MOST_WORDS]
    has_case = is_cased(tokens)
    spots: list[Spot] = []
    for start in range(len(tokens)):
        if spots and start < spots[-1].end:
            continue
        for end in range(min(start + _LONGEST_NAME, len(tokens)), start, -1):
            parts = [token[0] for token in tokens[start:end]]
            typed = question[tokens[start].start() : tokens[end - 1].end()]
            if _may_be_a_name(parts, start == 0, has_case) and (party := _party(typed, names)):
                spots.append(Spot(start, end, party))
                break
    return spots
