"""Finds the names in a question, whatever stands around them."""

import re
from functools import cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from extractor.document.text.wordnet import infinitive, is_common_word, marks, place_type, singular
from extractor.entities.keys import loose_key, name_key
from searchapp.questions import classifier
from searchapp.questions.matching import TOKEN
from searchapp.questions.names import SHORT_FOR, Names
from searchapp.questions.reading import Party
from searchapp.questions.vocabulary import words

_LONGEST_NAME = 8  # words
_MOST_WORDS = 40
_LONGEST_DESCRIPTION = 4
_WELL_KNOWN = 5  # documents: so many make "shell" a firm in a question without capitals


class Spot(Struct, frozen=True):
    """A name, by the numbers of its first word and of the one after it."""

    start: int
    end: int
    party: Party
    is_doubtful: bool = False  # it may as well be plain words, or only say where a firm is from


@cache
def _plain_words() -> frozenset[str]:
    lists = ("fillers", "asking", "prepositions", "role_edges", "negations", "connectives")
    return frozenset(word for name in lists for word in words(name))


def telling_words(question: str) -> list[str]:
    """Without those that any question may have."""
    return [word for word in TOKEN.findall(question) if word.casefold() not in _plain_words()]


def is_cased(typed: list[str]) -> bool:
    """Whether its capitals show where the names are."""
    later = [word for word in typed[1:] if word != "I"]
    return any(word[0].isupper() for word in later) and any(word.islower() for word in later)


def is_wording(typed: str) -> bool:
    """Whether it is made of the words of questions, in lower case: "investors", "held"."""
    parts = TOKEN.findall(typed)
    return typed.islower() and all(p in _plain_words() or classifier.knows(p) for p in parts)


def _may_be_a_name(parts: list[str], is_first: bool, has_case: bool) -> bool:
    if parts[0][0] == "'" or parts[0] == "&" or parts[-1].casefold() in ("&", *words("honorifics")):
        return False
    edges = {parts[0].casefold(), parts[-1].casefold()} - {"'s"}
    if not edges.isdisjoint(_plain_words()) and has_case and not is_first:
        ends = (parts[0], parts[-1])
        return parts != ["I"] and all(part[0].isupper() for part in ends)
    if has_case and not is_first and not parts[0].islower():
        return not (parts[-1].islower() and is_wording(parts[-1]) and parts[-1] != "'s")
    if parts[0].casefold() in _plain_words() or parts[-1].casefold() in words("role_edges"):
        return False
    if has_case and all(part.islower() and is_common_word(part) for part in parts):
        return False
    return len(parts) > 1 or not is_wording(parts[0].lower())


def _is_frequent(word: str) -> bool:
    return "f" in marks(singular(word.lower())) or "f" in marks(infinitive(word.lower()))


def _party(typed: str, names: Names, is_marked: bool) -> Party | None:
    """`is_marked`: by a capital. Otherwise a word is more likely itself than a little firm."""
    if not names.exact(typed) and " " not in typed and names.possessors(typed):
        return None if _is_frequent(typed) else names.nearest(typed)
    entities = names.exact(typed)
    if entities and not is_marked:
        key = name_key(typed)
        entities = [
            entity
            for entity in entities
            if loose_key(typed) in name_key(entity.name)
            or key in map(name_key, (*entity.aliases, *(old for old, _ in entity.former_names)))
            or not is_common_word(typed)
        ]
        if (
            is_common_word(typed)
            and all(e.document_count < _WELL_KNOWN for e in entities)
            and _is_frequent(typed)
        ):
            return None
    if entities:
        return Party(typed, entities)
    longer = names.shortened(typed) if is_marked or " " not in typed else []
    return Party(typed, longer, SHORT_FOR) if longer else None


def _known(
    question: str, tokens: list[re.Match[str]], start: int, names: Names, has_case: bool
) -> Spot | None:
    for end in range(min(start + _LONGEST_NAME, len(tokens)), start, -1):
        parts = [token[0] for token in tokens[start:end]]
        typed = question[tokens[start].start() : tokens[end - 1].end()]
        is_marked = has_case and start > 0 and not parts[0].islower()
        if _may_be_a_name(parts, start == 0, has_case) and (
            party := _party(typed, names, is_marked)
        ):
            is_plain = not is_marked and all(map(is_common_word, parts))
            is_place = party.entities[0].kind == "location" or bool(place_type(typed))
            return Spot(start, end, party, is_plain or is_place)
    return None


def spot_names(question: str, names: Names) -> list[Spot]:
    """From left to right, the longest name that the index knows at each word."""
    tokens = list(TOKEN.finditer(question))[:_MOST_WORDS]
    has_case = is_cased([token[0] for token in tokens])
    spots: list[Spot] = []
    for start in range(len(tokens)):
        if not (spots and start < spots[-1].end):
            spots += filter(None, [_known(question, tokens, start, names, has_case)])
    return spots


def with_strangers(question: str, spots: list[Spot], free: set[int], names: Names) -> list[Spot]:
    """Adds the names that the index lacks. One beside a known name is part of it: Acme Widgets."""
    tokens = list(TOKEN.finditer(question))
    has_case, ends = is_cased(TOKEN.findall(question)), {spot.end for spot in spots}
    firms = {spot.start for spot in spots if spot.party.entities[0].kind == "organization"}

    def is_strange(at: int) -> bool:
        word = tokens[at][0]
        if at not in free or word == "I" or word[0] == "'":
            return False
        if place_type(word):
            return at in ends  # "Swiss toolmaker Acme" is Acme, but "Acme UK" is not
        if word.casefold() in words("honorifics"):
            return at + 1 in firms
        if has_case and at and not word.islower() and not word[0].isdigit():
            return True
        if has_case and at:
            return False
        # Without capitals, nothing shows that "acme widgets" is Acme and no other firm.
        is_noun = at in ends and "n" in marks(singular(word.lower()))
        if is_wording(word.lower()):
            return is_noun and word.lower() in words("trades")
        return is_noun or not is_common_word(word)

    by_start = {spot.start: spot for spot in spots}
    by_start |= {at: Spot(at, at + 1, Party("", [])) for at in range(len(tokens)) if is_strange(at)}
    joined: list[Spot] = []
    for _, spot in sorted(by_start.items()):
        last = joined[-1] if joined and joined[-1].end == spot.start else None
        is_place = bool(place_type(spot.party.typed))
        if last and (is_place or not (last.party.entities and spot.party.entities)):
            joined[-1] = Spot(last.start, spot.end, Party("", []))
        else:
            joined.append(spot)
    for at, spot in enumerate(joined):
        if not spot.party.typed:
            typed = question[tokens[spot.start].start() : tokens[spot.end - 1].end()]
            joined[at] = Spot(spot.start, spot.end, names.nearest(typed))
    for at, (spot, following) in enumerate(pairwise(joined)):
        if _describes([token[0] for token in tokens[spot.end : following.start]]):
            joined[at] = replace(spot, is_doubtful=True)
    return joined


def _describes(between: list[str]) -> bool:
    """Whether the name before these words only describes the next: "Acme's paint unit Brill"."""
    is_one_phrase = all(word == "'s" or word not in _plain_words() for word in between[:-1])
    return (
        0 < len(between) <= _LONGEST_DESCRIPTION and is_one_phrase and between[-1] in words("firms")
    )
