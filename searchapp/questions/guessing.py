"""Reads a question that no wording fits: its names and role first, then its form."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from extractor.document.text.wordnet import is_common_word, marks, place_type
from extractor.records import OWNERSHIP
from searchapp.index.archive import Archive
from searchapp.questions import classifier
from searchapp.questions.forms import Form
from searchapp.questions.jobs import holders_of, is_job, singular_role
from searchapp.questions.matching import TOKEN
from searchapp.questions.names import Names
from searchapp.questions.reading import Party, Reading
from searchapp.questions.spotting import Spot, is_cased, is_wording, spot_names, with_strangers
from searchapp.questions.vocabulary import words

_LONGEST_ROLE = 3  # words
_MOST_NAMES = 4
_MOST_GUESSES = 3
# What each name that is passed over leaves of a reading's probability.
_WITHOUT_A_NAME, _WITHOUT_A_DOUBTFUL_NAME = 0.5, 0.9
# In these X is a company and Y deals in it, so the facts can show which name is which.
_OF_A_DEAL = ("price", "when_dealt", "stake", "outcome", "sellers", "earlier_owners", "buyers")
_OF_A_PERSON = ("successor", "predecessor", "when_in_post", "position", "has_role")
_OF_KIN = ("relatives", "is_relative")


def _role(archive: Archive, plain: list[str], free: set[int], spots: list[Spot]) -> range:
    """Where the longest role stands. One word that questions use anyway, like "owner", is none."""
    # WordNet has a john and a mark, but before a surname such a word is someone's name.
    first_names = {spot.start - 1 for spot in spots if _is_person(spot.party)}
    for length in range(_LONGEST_ROLE, 0, -1):
        for start in range(len(plain) - length + 1):
            span = range(start, start + length)
            parts = plain[start : span.stop]
            if not free.issuperset(span) or all(map(classifier.knows, parts)):
                continue
            if parts[0] in words("role_edges") + words("fillers") + words("qualifiers"):
                continue
            if parts[-1] in words("role_edges") + words("honorifics") or classifier.is_telling(
                parts[-1]
            ):
                continue
            role = singular_role(" ".join(parts))
            holders = holders_of(archive, role)[:1]
            if any(fact.subject_kind == "person" for fact in holders) or (
                length == 1 and start not in first_names and is_job(role)
            ):
                return span
    return range(0)


def _is_person(party: Party) -> bool:
    return bool(party.entities) and party.entities[0].kind == "person"


def _choices(spots: list[Spot]) -> Iterator[tuple[tuple[Spot, ...], float]]:
    """The names that a reading may keep, and how likely that leaves it. A form takes two."""
    sure = sum(not spot.is_doubtful for spot in spots)
    for count in range(min(len(spots), 2), min(sure, 2) - 1, -1):
        for kept in combinations(spots, count):
            weight = 1.0
            for spot in (spot for spot in spots if spot not in kept):
                weight *= _WITHOUT_A_DOUBTFUL_NAME if spot.is_doubtful else _WITHOUT_A_NAME
            if sum(not spot.is_doubtful for spot in kept) == min(sure, 2):
                yield kept, weight


def _cuts_a_name(typed: list[str], used: list[Spot], role: Collection[int]) -> bool:
    """Whether a name goes on past what is known of it: "North Kestrel", "Kestrel of Ohio"."""
    has_case = is_cased(typed)
    taken = {0, *role}.union(*(range(spot.start, spot.end) for spot in used))

    def is_of_a_name(at: int, spot: Spot) -> bool:
        is_after_a_person = at == spot.end and at in role and _is_person(spot.party)
        if not 0 <= at < len(typed) or (at in taken and not is_after_a_person):
            return False
        if (word := typed[at]) in ("I", "'s") or word.casefold() in words("honorifics"):
            return False
        return word[0].isupper() if has_case else spot.is_doubtful and not is_wording(word.lower())

    return any(
        is_of_a_name(at, spot)
        for spot in used
        for at in (spot.start - 1, spot.end + (typed[spot.end : spot.end + 1] == ["of"]))
    )


def _holds(archive: Archive, owner: Party, company: Party) -> bool:
    owners = {entity.id for entity in owner.entities}
    held = (archive.facts(object=each.id, type=OWNERSHIP) for each in company.entities[:3])
    return any(fact.subject in owners for facts in held for fact in facts)


def _in_order(archive: Archive, kind: str, parties: list[Party]) -> list[Party]:
    """Word order is a weak guide to who is who, so what is known of the two overrules it."""
    if len(parties) != 2:
        return parties
    x, y = parties
    if kind in _OF_A_PERSON:
        return [y, x] if _is_person(y) and not _is_person(x) else parties
    is_turned = kind in _OF_A_DEAL and _holds(archive, x, y) and not _holds(archive, y, x)
    return [y, x] if is_turned else parties


def guesses(question: str, archive: Archive, names: Names, forms: Sequence[Form]) -> list[Reading]:
    """The likeliest first. They differ in the names that they pass over."""
    typed = TOKEN.findall(question)
    plain = [word.casefold() for word in typed]
    spots = spot_names(question, names)
    free = set(range(len(plain))).difference(*(range(spot.start, spot.end) for spot in spots))
    if any(plain[at] in words("negations") and plain[at - 1] != "or" for at in free):
        return []
    role = _role(archive, plain, free, spots)
    spots = with_strangers(question, spots, free - set(role), names)
    if len(spots) > _MOST_NAMES:
        return []
    free = free.difference(role, *(range(spot.start, spot.end) for spot in spots))
    worded = {at: plain[at] for at in free} | dict.fromkeys(role[:1], classifier.ROLE)

    found: list[tuple[float, Reading]] = []
    for kept, weight in _choices(spots):
        placed = worded | {spot.start: classifier.UNKNOWN for spot in spots}
        for spot in kept:
            is_person = _is_person(spot.party)
            placed[spot.start] = classifier.PERSON if is_person else classifier.ORGANIZATION
        chosen = classifier.classify([placed[at] for at in sorted(placed)])
        if chosen is None or (chosen.kind == "list" and not role):
            continue
        form = next(form for form in forms if form.kind == chosen.kind)
        by_slot = sorted(zip(chosen.slots, kept, strict=True), key=lambda item: item[0])
        used = [spot for slot, spot in by_slot if slot in "XY"]
        own_role = role if "{R}" in form.reading else ()
        # The deals of the whole archive are no answer about a name that was not found.
        has_a_name = bool(spots) or not all(is_wording(plain[at]) for at in free)
        if has_a_name and not (used or own_role):
            continue
        parties = _in_order(archive, form.kind, [spot.party for spot in used])
        # A deal between the two shows that they are meant, whatever stands beside their names.
        is_a_deal = form.kind in _OF_A_DEAL and len(used) == 2 and _holds(archive, *parties[::-1])
        if not is_a_deal and _cuts_a_name(typed, used, own_role):
            continue
        kinds = {entity.kind for party in parties[:1] for entity in party.entities}
        if form.kind in _OF_A_PERSON + _OF_KIN and kinds and "person" not in kinds:
            continue
        reading = Reading(
            form,
            tuple(parties),
            " ".join(typed[at] for at in own_role) or None,
            frozenset(plain[at] for at in free),
            is_guess=True,
        )
        others = tuple(spot.party for spot in spots if spot not in used and not spot.is_doubtful)
        found.append((chosen.probability * weight, replace(reading, passed_over=others)))
    found.sort(key=lambda item: (bool(item[1].missing), -item[0]))
    same = (reading for _, reading in found if reading.form is found[0][1].form)
    return list(same)[:_MOST_GUESSES]


def without_descriptions(question: str, names: Names) -> str:
    """Makes "Who owns Acme?" of "Who owns the Swiss toolmaker Acme?"."""
    tokens = list(TOKEN.finditer(question))
    for spot in reversed(spot_names(question, names) if is_cased(TOKEN.findall(question)) else []):
        start = spot.start
        while start > 1 and spot.start - start < _LONGEST_ROLE and _describes(tokens[start - 1][0]):
            start -= 1
        is_noun = "n" in marks(tokens[spot.start - 1][0])
        if start < spot.start and is_noun and tokens[spot.start][0][0].isupper():
            if _is_of_a_name(tokens[spot.start - 1][0]):
                start -= start > 1 and tokens[start - 1][0][0].isupper()
            question = question[: tokens[start].start()] + question[tokens[spot.start].start() :]
    return question


def _is_of_a_name(noun: str) -> bool:
    """Whether a name before it only describes too: "Acme boss Jane Roe", "Acme unit Brill"."""
    return noun in words("firms") + words("at_the_top") or is_job(noun)


def _describes(word: str) -> bool:
    is_plain = word.islower() and is_common_word(word) and not classifier.knows(word)
    is_plain = is_plain or word in words("firms") + words("at_the_top")
    return is_plain or place_type(word) == "nationality"
