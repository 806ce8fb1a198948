"""Which names, in different documents, are one person."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from math import log

from extractor.document.candidates import Named
from extractor.document.text.wordnet import is_given_name
from extractor.entities.cast import Cast
from extractor.entities.keys import name_words
from extractor.entities.merging import (
    CERTAIN,
    Group,
    Pairing,
    Place,
    Signs,
    log_odds,
    merge,
    paired,
)
from extractor.entities.person_names import Likeness, PersonName, likeness, look_alike, person_name
from extractor.entities.profiles import profile_of, profile_signs
from extractor.entities.topics import Topics

_JOINED = 1.1  # log odds: a wrong merge invents links, so it takes three to one
MOST_NAMESAKES = 8  # people of one name with whom another use of it is compared
MOST_USES = 12  # that describe a person
_MANY_YEARS, _A_GENERATION = 12, 25
_A_HABIT, _ALWAYS = 3, 10  # stories
_LARGE_ARCHIVE = 1000  # people; in it, a surname that no full name has is rare


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one != other


def _sample(group: Group) -> tuple[Place, ...]:
    step = 1 << (len(group.places) // MOST_USES).bit_length()  # so it seldom changes
    return tuple(group.places[::step])


def _names_of(named: Named) -> dict[PersonName, str]:
    """A person's name, and any unlike one that the story gives, as after "also known as"."""
    own = person_name(named.name)
    found = {own: named.name}
    for other in (each for each in (*named.former_names, *named.aliases) if " " in each):
        is_a_part = set(name_words(other)) <= set(name_words(named.name))
        if (name := person_name(other)).given and not (is_a_part or likeness(own, name)):
            found[name] = other
    return found


class People:
    """Sorts the uses of one name into people, and weighs the pairs of people that look alike."""

    def __init__(self, casts: Sequence[Cast], topics: Topics, ids: Sequence[Sequence[str]]) -> None:
        """`ids` are those of each story's organisations."""
        self._casts, self._topics = casts, topics
        self._subject = lru_cache(maxsize=200)(topics.subject)
        self._profile = lru_cache(maxsize=200)(partial(profile_of, casts, ids))
        uses: dict[PersonName, list[Place]] = defaultdict(list)
        self._under_several: list[tuple[Place, list[PersonName]]] = []
        for story, cast in enumerate(casts):
            for number, named in enumerate(cast.names):
                if named.kind == "person":
                    for name in (own := _names_of(named)):
                        uses[name].append((story, number))
                    if len(own) > 1:
                        self._under_several.append(((story, number), list(own)))
        names = sorted(uses, key=lambda name: -len(uses[name]))
        self._count_names(names, uses)
        # A surname alone names one person only where stories are in the habit of using it so.
        self._passing = {name for name in names if not name.given and len(uses[name]) < _A_HABIT}
        by_name = {name: self._tell_apart(name, uses.pop(name)) for name in names}
        groups = [group for own in by_name.values() for group in own]
        self.merged = merge(
            groups, [*self._pairings(by_name), *self._aliased(by_name)], _are_two, _JOINED
        )

    def _count_names(self, names: list[PersonName], uses: dict[PersonName, list[Place]]) -> None:
        full = {(name.first, name.surname) for name in names if name.given}
        self._firsts = Counter(first for first, _ in full)
        self._surnames = Counter(surname for _, surname in full)
        self._population = len(full)
        marked = {(name.first, name.surname, name.middle or name.generation) for name in names}
        self._known_apart = Counter((first, last) for first, last, mark in marked if mark)
        # Writers keep to a middle initial where there is a namesake to tell its bearer from.
        for name in names:
            if name.middle and len(uses[name]) >= _ALWAYS:
                self._known_apart[name.first, name.surname] += 1
        self._dynasties = {last for (_, last), count in self._known_apart.items() if count > 1}

    def _detail(self, place: Place) -> tuple[bool, bool]:
        jobs = self._casts[place[0]].jobs_of(place[1])
        return any(job.employer is not None for job in jobs), bool(jobs)

    def _can_be_placed(self, name: PersonName, place: Place) -> bool:
        """A surname of which its story says nothing could be anyone's, as could "his wife Jane"."""
        if name.given:
            return True
        cast = self._casts[place[0]]
        is_given = is_given_name(name.surname.title())
        return bool(cast.jobs_of(place[1])) if is_given else cast.is_party(place[1])

    def _tell_apart(self, name: PersonName, places: list[Place]) -> list[Group]:
        """Each use joins the person whom it fits best. The most telling uses come first."""
        groups: list[Group] = []
        kind: Likeness = "same" if name.given else "surname"
        for place in sorted(places, key=self._detail, reverse=True) if places[1:] else places:
            cast = self._casts[place[0]]
            new = Group(name.key, _names_of(cast.names[place[1]])[name])
            new.add(place, cast.year)
            best, home = _JOINED, None
            can_join = self._can_be_placed(name, place) and name not in self._passing
            for group in groups[:MOST_NAMESAKES] if can_join else ():
                odds = log_odds("person", self._signs(new, group, kind))
                # Like subjects only add to the odds, and take long to compare.
                if odds <= best or len(groups) > 1:
                    odds += log_odds("person", self._subject_signs(new, group, kind))
                if odds > best:
                    best, home = odds, group
            if home:
                home.add(place, cast.year)
                groups[:MOST_NAMESAKES] = sorted(groups[:MOST_NAMESAKES], key=Group.obscurity)
            else:
                groups.append(new)
        return groups

    def _pairings(self, by_name: dict[PersonName, list[Group]]) -> Iterator[Pairing[Group]]:
        def placed(name: PersonName) -> list[Group]:
            return [group for group in by_name[name] if self._can_be_placed(name, group.places[0])]

        for name in by_name:
            groups = [] if name in self._passing else placed(name)
            for rank, long in enumerate(groups[:MOST_NAMESAKES]):
                for short in groups[rank + 1 :]:  # grown groups share more
                    yield from self._paired(short, long, "same" if name.given else "surname")
        for one, other, kind in look_alike(list(by_name)):
            names = sorted((one, other), key=lambda name: len("".join(name.given)))
            for short, long in product(*(placed(name)[:MOST_NAMESAKES] for name in names)):
                yield from self._paired(short, long, kind)

    def _aliased(self, by_name: dict[PersonName, list[Group]]) -> Iterator[Pairing[Group]]:
        """One use under two names is in two groups, which are then one person."""
        for place, names in self._under_several:
            own, *others = (next(g for g in by_name[name] if place in g.places) for name in names)
            yield from (Pairing(CERTAIN, other, own, "renamed") for other in others)

    def _paired(self, short: Group, long: Group, kind: Likeness) -> Iterator[Pairing[Group]]:
        is_short_for = kind in ("surname", "initials") and short.key != long.key
        signs = self._signs(short, long, kind) | self._subject_signs(short, long, kind)
        return paired("person", signs, short, long, kind, is_short_for=is_short_for)

    def _rarity(self, name: PersonName) -> float:
        """Minus the log of how many would have this name by chance, among all who are named.

        In a small archive no name is known to be rare.
        """
        firsts, surnames = self._firsts[name.first] - 0.5, self._surnames[name.surname] - 0.5
        return min(10, -log(firsts * surnames / (self._population + 1)))

    def _name_signs(self, name: PersonName, fuller: PersonName, kind: Likeness) -> Signs:
        bearers = self._surnames[name.surname]
        return {
            kind: 1,
            "both are surnames": not fuller.given,
            "rarity": self._rarity(fuller) if kind != "surname" else 0,
            "rarity of the surname": -log(bearers + 1) * (kind != "same"),
            "nobody has the surname": not bearers and self._population > _LARGE_ARCHIVE,
            "a given name alone": not name.given and is_given_name(name.surname.title()),
            "nickname with another initial": kind == "nickname"
            and name.first[0] != fuller.first[0],
            "two middle names": _differ(name.middle, fuller.middle),
            "one middle name": bool(name.middle) and name.middle == fuller.middle,
            "only one has a middle name": kind == "same"
            and bool(name.middle) != bool(fuller.middle),
            "two generations": _differ(name.generation, fuller.generation),
            "one is a junior": bool(name.given) and name.is_junior != fuller.is_junior,
            "known namesakes": self._known_apart[fuller.first, fuller.surname] > 1,
        }

    def _signs(self, short: Group, long: Group, kind: Likeness) -> Signs:
        one, other = self._profile(_sample(short)), self._profile(_sample(long))
        signs = self._name_signs(person_name(short.name), person_name(long.name), kind)
        signs |= profile_signs(one, other)
        years, is_undated = short.years_from(long) or 0, bool(short.first) != bool(long.first)
        may_be_of_other_times = is_undated or years > _MANY_YEARS
        may_be_namesakes = signs["known namesakes"] and not (years and signs["one middle name"])
        is_small = self._population < _LARGE_ARCHIVE
        return signs | {
            "undated": is_undated,
            "a surname of namesakes, at no known time": kind == "surname"
            and not (short.first or long.first)
            and person_name(short.name).surname in self._dynasties,
            "years apart": years > _MANY_YEARS,
            "a generation apart": years > _A_GENERATION,
            "known namesakes, and other times": may_be_namesakes and may_be_of_other_times,
            # In a small archive, chance brings few namesakes together.
            "nothing against it": kind == "same" and is_small and not (one.jobs and other.jobs),
            "uses": log(min(100, max(len(short.places), len(long.places)))),
            "surname: same job": signs["same job"] and kind == "surname",
        }

    def _subject_signs(self, short: Group, long: Group, kind: Likeness) -> Signs:
        one, other = self._subject(_sample(short)), self._subject(_sample(long))
        subject = self._topics.likeness(one, other, (short.name, long.name))
        return {"subject": subject, "surname: subject": subject * (kind == "surname")}


def _are_two(ones: list[Group], others: list[Group]) -> bool:
    """A name with no middle name must not join two that have different ones."""
    names = [[person_name(group.name) for group in groups] for groups in (ones, others)]
    marks = (
        [{name.middle for name in side} - {""} for side in names],
        [{name.generation for name in side} - {""} for side in names],
    )
    return any(own and theirs and own.isdisjoint(theirs) for own, theirs in marks)
