"""Which names of organisations look alike, and in what way. The names alone decide nothing."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, combinations, filterfalse
from typing import Literal

from rapidfuzz.distance import OSA, Prefix

from extractor.document.text.wordnet import is_common_word, is_given_name, place_type, singular
from extractor.entities.countries import country_of
from extractor.entities.keys import legal_form, loose_key, name_key
from extractor.vocabulary import words

Stem = tuple[str, ...]  # a name's words, without its legal form, "Group" or "and"
Likeness = Literal[
    "same",
    "reworded",  # Department of Energy, Energy Department
    "spelling",
    "clipped",  # Storage Tech, Storage Technology
    "start",  # Acme, Acme Steel
    "end",  # Disney, Walt Disney
    "gap",  # Acme Partners, Acme Venture Partners
    "initials",
    "contraction",  # Amex, American Express
    "other",  # only a story links them
]
MOST_READINGS = 12  # longer names that one short name is compared with
_NEIGHBOURS = 3  # in the alphabet, among which other spellings are sought
_FILLERS = words("not_in_acronyms", "names") | {"at"}
_UNTELLING = _FILLERS | words("organization_endings", "names")
_INSIDE = {"and", "co", "company", "corp", "corporation", "inc", "incorporated"}
_SERIAL = re.compile(r"[ivx]+|\w*\d\w*|one|two|three|four|five")
_POSSESSIVE = re.compile(r"['’][sS]$")


@lru_cache(maxsize=50_000)
def stem_of(name: str) -> Stem:
    parts = list(map(sys.intern, loose_key(_POSSESSIVE.sub("", name)).split()))
    return tuple(part for part in parts if part not in _INSIDE) or tuple(parts)


def is_in_capitals(name: str) -> bool:
    """ "Ace" may have the initials of Acme Coal Exports by chance. "ACE" is more telling."""
    word = name.partition(" ")[0]
    return sum(map(str.isupper, word)) > 1 or "." in word


def is_possessive(name: str) -> bool:
    """As "Roe's" and "Roe's Inc" are."""
    return bool(_POSSESSIVE.search(name.partition(" ")[0]))


def is_a_partnership(name: str) -> bool:
    """Whether an "and" or a stroke joins two of its words."""
    return " and " in name_key(name) or "/" in name


@lru_cache(maxsize=50_000)
def is_national(name: str) -> bool:
    """True of "Finance Ministry" and "Labour Party", of which many countries have one."""
    stem = stem_of(name)
    if not stem or len(stem) > 4:
        return False
    if len(stem) == 1 and stem[0] in words("national_alone", "entities"):
        return not legal_form(name)
    heads = {stem[-1], " ".join(stem[-2:]), stem[0] if "of" in stem else ""}
    return not heads.isdisjoint(words("national", "entities")) and all(
        word in _FILLERS or (is_common_word(word) and not country_of(word)) for word in stem
    )


@lru_cache(maxsize=1000)
def split_country(stem: Stem) -> tuple[str, Stem]:
    """ "Japanese Finance Ministry" is Japan, and "Finance Ministry"."""
    for size in (2, 1):
        first = " ".join(stem[:size])
        if len(stem) > size and (
            country := country_of(first) or country_of(first.removesuffix("s"))
        ):
            return country, stem[size:]
    return "", stem


@lru_cache(maxsize=50_000)
def is_ordinary(word: str) -> bool:
    """Many firms would choose it."""
    title = word.title()
    return is_common_word(word) or bool(place_type(title)) or is_given_name(title)


def is_serial(word: str) -> bool:
    """As in "Fund III" and "Holdco 2"."""
    return bool(_SERIAL.fullmatch(word))


def _wording(stem: Stem) -> str:
    country, rest = split_country(stem)
    return " ".join([country, *sorted(singular(word) for word in rest if word not in _FILLERS)])


def initials_of(stem: Stem) -> set[str]:
    forms = (stem, split_country(stem)[1])
    found = {"".join(word[0] for word in form) for form in forms}
    found |= {"".join(word[0] for word in form if word not in _FILLERS) for form in forms}
    if len(stem[0]) == 2:  # as "U.S." is
        found |= {stem[0] + "".join(word[0] for word in stem[1:] if word not in _FILLERS)}
    return {each for each in found if len(each) > 1}


def _shortenings(stem: Stem) -> Iterator[tuple[str, Likeness]]:
    for cut in range(1, len(stem)):
        yield "".join(stem[:cut]), "start"
    for cut in range(1, len(stem)):
        yield "".join(stem[cut:]), "end"
    for cut in range(1, len(stem) - 1):
        yield "".join(stem[:cut] + stem[cut + 1 :]), "gap"
    if len(stem) > 2:
        yield "".join(stem[1:-1]), "end"
    if len(stem) > 1:
        # The last letter may stand for the "Corporation", "Group" or "Pty" that a stem lacks.
        for initials in sorted(initials_of(stem)):
            yield from ((initials + last, "initials") for last in ("", "c", "g", "p"))


def _is_misspelling(one: Stem, other: Stem) -> bool:
    """One slip, or two in a long word, and none in the first letter."""
    if len(one) == len(other):
        one, other = tuple(filterfalse(other.count, one)), tuple(filterfalse(one.count, other))
    letters = "".join(one), "".join(other)
    if max(map(len, letters)) < 4 and not _FILLERS.intersection(letters):
        return False  # "Fund A" and "Fund B"
    if letters[0][:1] != letters[1][:1]:
        return False
    most = 1 + (len(letters[0]) > 9 and len(one) == len(other))
    is_near = OSA.distance(*letters, score_cutoff=most) <= most
    return is_near and re.sub(r"\D", "", letters[0]) == re.sub(r"\D", "", letters[1])


def _is_clipped(short: Stem, long: Stem) -> bool:
    return len(short) == len(long) and all(
        cut == whole or (len(cut) > 2 and whole.startswith(cut) and not is_serial(whole))
        for cut, whole in zip(short, long, strict=True)
    )


def _is_blend(short: str, long: Stem) -> bool:
    """Made of the beginnings of the words, as "Amex" is of "American Express"."""
    if not short or not long:
        return not short
    sizes = range(Prefix.similarity(short, long[0]), 0, -1)
    return any(_is_blend(short[size:], long[1:]) for size in sizes) or (
        long[0] in _FILLERS and _is_blend(short, long[1:])
    )


def is_contraction(short: Stem, long: Stem) -> bool:
    """This holds of too many pairs by chance, unless one story has both names."""
    if len(short) > 1 or len(short[0]) < 2 or short[0].startswith(long[0]) or short[0] in long:
        return False
    if len(long) > 1:
        return _is_blend(short[0], long) or _is_blend(short[0], split_country(long)[1])
    letters = iter(long[0])  # "VW"
    return short[0][0] == long[0][0] and all(letter in letters for letter in short[0])


def have_in_common(short: Stem, long: Stem) -> bool:
    """The start of a telling word, or all the short name's letters in their order."""
    own, theirs = ({word[:4] for word in stem if word not in _UNTELLING} for stem in (short, long))
    letters = iter("".join(long))
    is_cut_from = short[0][0] == long[0][0] and all(each in letters for each in "".join(short))
    return is_cut_from or not own.isdisjoint(theirs)


def _neighbours(ordered: list[str]) -> Iterator[tuple[str, str]]:
    for step in range(1, _NEIGHBOURS + 1):
        yield from zip(ordered, ordered[step:], strict=False)


def _sharing(keys: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    by_key = defaultdict(list)
    for key, name in keys:
        by_key[key].append(name)
    for names in by_key.values():
        yield from combinations(names[:MOST_READINGS], 2)


def look_alike(stems: Mapping[str, Stem]) -> dict[tuple[str, str], Likeness]:
    """Pairs of keys, the shorter first. `stems` are by their joined words, the best known first."""
    found: dict[tuple[str, str], Likeness] = {}

    def add(one: str, other: str, likeness: Likeness) -> None:
        short, long = sorted((one, other), key=lambda name: (len(name), name))
        found.setdefault((short, long), likeness)

    for pair in _sharing((_wording(stem), name) for name, stem in stems.items()):
        add(*pair, "reworded")
    readings: dict[tuple[str, bool], int] = defaultdict(int)
    for name, stem in stems.items():
        for short, likeness in _shortenings(stem):
            if short in stems and readings[short, likeness == "start"] < MOST_READINGS:
                readings[short, likeness == "start"] += 1
                add(short, name, likeness)
    ordered = sorted(stems)
    openings = ((" ".join(w[:3] for w in stem), n) for n, stem in stems.items() if len(stem) > 1)
    backwards = sorted(stems, key=lambda name: name[::-1])
    for one, other in chain(_neighbours(ordered), _sharing(openings), _neighbours(backwards)):
        short, long = (one, other) if len(one) < len(other) else (other, one)
        is_near = len(short) > 5 and OSA.distance(short, long, score_cutoff=2) < 3
        if is_near and _is_misspelling(stems[short], stems[long]):
            add(short, long, "spelling")
        elif len(short) > 3 and short[:3] == long[:3] and _is_clipped(stems[short], stems[long]):
            add(short, long, "clipped")
    return found
