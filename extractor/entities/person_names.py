"""Which names of people look alike, and in what way. The names alone decide nothing."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, groupby, islice
from typing import Literal, NamedTuple

from nicknames import NickNamer
from rapidfuzz.distance import OSA

from extractor.entities.keys import name_words
from extractor.vocabulary import words

Likeness = Literal[
    "same",
    "surname",  # one of the two, or each, is a surname alone
    "nickname",
    "initials",
    "spelling",
    "longer",  # Ana Roe, Maria Ana Roe; Ana Roe, Ana Roe Ruiz
    "reordered",
]
MOST_NAMESAKES = 40  # names that share a part and are compared in pairs
_POSSESSIVE = re.compile(r"['’][sS]$")
_PARTICLES = words("particles", "entities")
_INITIALS = re.compile(r"^(?:[A-Z]\.?){2,3}(?= [A-Z][a-z])")


class PersonName(NamedTuple):
    given: tuple[str, ...]
    surname: str
    generation: str  # "jr"
    first: str = ""  # the first given name that is spelled out, or else the initials
    middle: str = ""  # the initial that follows the first name

    @property
    def is_junior(self) -> bool:
        return self.generation not in ("", "sr")

    @property
    def key(self) -> str:
        return " ".join(filter(None, (self.first, self.surname, self.generation)))


@lru_cache(maxsize=50_000)
def person_name(name: str) -> PersonName:
    name = _INITIALS.sub(lambda found: " ".join(found[0].replace(".", "")), name)
    parts = name_words(_POSSESSIVE.sub("", name).replace("-", "")) or [name]
    while len(parts) > 2 and parts[0] in words("styles", "entities"):
        del parts[0]
    if len(parts) > 2 and parts[-1] in words("degrees", "names"):
        del parts[-1]
    generation = next((part for part in parts[2:] if part in words("generations", "names")), "")
    *given, surname = map(sys.intern, [part for part in parts if part != generation] or parts)
    first = next((part for part in given if len(part) > 1), "".join(given))
    own = [part for part in given if part not in _PARTICLES]
    middle = own[1][0] if len(own) > 1 and len(own[0]) > 1 else ""
    return PersonName(tuple(given), surname, generation, first, middle)


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


@lru_cache(maxsize=10_000)
def _full_forms(given: str) -> set[str]:
    return {given, *_nicknames().canonicals_of(given)}


def _is_near(one: str, other: str) -> bool:
    is_comparable = min(len(one), len(other)) > 3 and one[0] == other[0]
    return is_comparable and OSA.distance(one, other, score_cutoff=1) < 2


def _are_his_and_hers(short: str, full: str) -> bool:
    """As "Paul" and "Paula" are, or "Mario" and "Maria"."""
    is_swapped = short[:-1] == full[:-1] and {short[-1], full[-1]} == {"a", "o"}
    return is_swapped or full.removeprefix(short) in ("a", "le", "la", "ina", "ine", "ette")


def _has_initials(short: PersonName, long: PersonName) -> bool:
    initials = "".join(part[0] for part in long.given)
    is_alike = initials.startswith(short.first) or short.first.startswith(initials)
    return all(len(part) == 1 for part in short.given) and is_alike


def _holds(long: PersonName, short: PersonName) -> bool:
    own = {part for part in (*short.given, short.surname) if len(part) > 1}
    return len(own) > 1 and own < {*long.given, long.surname}


def _ends_with_the_father(name: PersonName) -> bool:
    """As "Omar bin Said" does, who is not called Said."""
    return not words("son_of", "entities").isdisjoint(name.given[1:])


def likeness(one: PersonName, other: PersonName) -> Likeness | None:
    has_surname = not (_ends_with_the_father(one) or _ends_with_the_father(other))
    if not (one.given and other.given):
        return "surname" if has_surname and one.surname == other.surname else None
    if (one.first, one.surname) == (other.first, other.surname):
        return "same"
    own, theirs = (*one.given, one.surname), (*other.given, other.surname)
    if "".join(own) == "".join(theirs):
        return "same"  # but for a hyphen or a space
    if _holds(one, other) or _holds(other, one):
        return "longer"
    if sorted(own) == sorted(theirs):
        return "reordered"
    if one.surname != other.surname:
        is_near = one.first == other.first and _is_near(one.surname, other.surname)
        return "spelling" if is_near else None
    if _has_initials(one, other) or _has_initials(other, one):
        return "initials"
    short, full = sorted((one.first, other.first), key=len)
    if _are_his_and_hers(short, full):
        return None
    if short in _full_forms(full) or full in _full_forms(short):
        return "nickname"
    if len(short) > 2 and full.startswith(short) and has_surname:
        return "nickname"
    is_transcribed = len(short) > 5 and OSA.distance(short, full, score_cutoff=2) < 3
    return "spelling" if _is_near(short, full) or is_transcribed else None


def _meeting_places(name: PersonName) -> Iterator[str]:
    """Two names that look alike have one of these in common."""
    if not name.given:
        return
    for form in _full_forms(name.first):
        yield f"{form[0]} {name.surname}"
    parts = [part for part in (*name.given, name.surname) if len(part) > 1][:5]
    yield from (" ".join(sorted(pair)) for pair in combinations(parts, 2))
    yield "".join((*name.given, name.surname))
    yield from (f"{name.first} {name.surname[:2]}-", f"{name.first} -{name.surname[-2:]}")
    yield f"-{name.first[-3:]} {name.surname}"


def _meetings(names: Sequence[PersonName]) -> Iterator[list[PersonName]]:
    """The names that share each meeting place. Most share none, so each is only a number here."""
    visits = sorted(
        hash(place) * len(names) + number
        for number, name in enumerate(names)
        for place in set(_meeting_places(name))
    )
    for _, met in groupby(visits, key=lambda visit: visit // len(names)):
        yield [names[visit % len(names)] for visit in islice(met, MOST_NAMESAKES)]


def look_alike(names: Sequence[PersonName]) -> Iterator[tuple[PersonName, PersonName, Likeness]]:
    """Pairs of distinct names, given with the best known first."""
    pairs = {pair for met in _meetings(names) for pair in combinations(met, 2) if likeness(*pair)}
    by_surname: dict[str, list[PersonName]] = defaultdict(list)
    for name in names:
        by_surname[name.surname].append(name)
    for surname, bearers in by_surname.items():
        if (alone := PersonName((), surname, "")) in bearers:
            pairs.update((alone, other) for other in bearers[:MOST_NAMESAKES] if other != alone)
    return ((one, other, kind) for one, other in sorted(pairs) if (kind := likeness(one, other)))
