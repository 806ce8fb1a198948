"""Gathers the uses of one organisation's name, as far as nothing suggests that it means two."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from extractor.entities.anyones import by_company_kept, is_anyones
from extractor.entities.cast import Cast
from extractor.entities.company_names import (
    MOST_READINGS,
    Stem,
    is_a_partnership,
    is_national,
    is_possessive,
    split_country,
    stem_of,
)
from extractor.entities.countries import state_of
from extractor.entities.keys import drops_a_form, legal_family, legal_form, name_key
from extractor.entities.merging import Group, Place
from extractor.entities.topics import Topics

JOINED = 1.6  # log odds: a wrong merge invents links, so it takes five to one
WELL_KNOWN = 3  # documents
ERA = 8  # years without a mention, after which a name may mean another firm
_SAME_SUBJECT = 0.33


@dataclass(slots=True, eq=False)
class Company(Group):
    stem: Stem = ()
    form: str = ""  # the family of its legal form
    number: str = ""  # in a register
    is_party: bool = False
    staff: tuple[str, ...] = ()
    ties: tuple[str, ...] = ()  # the first words of the names of its owners and holdings
    times_owned: int = 0  # stories that tell of an owner or a bidder
    countries: tuple[str, ...] = ()  # of a national body: each once for every story that names it

    @property
    def letters(self) -> str:
        return "".join(self.stem)

    def is_near(self, other: Group) -> bool:
        return (self.years_from(other) or 0) <= ERA


Pair = tuple[Company, Company]


def pair_of(one: Company, other: Company) -> Pair:
    """The same whichever of the two comes first."""
    return (one, other) if one.places[0] < other.places[0] else (other, one)


@lru_cache(maxsize=50_000)
def family_key(name: str) -> str:
    """The same for "Acme Corp" and "The Acme Co.", which writers mix up."""
    squeezed = name_key(name).replace(" and ", " ").replace(" ", "")
    if len(squeezed) == 2 and is_a_partnership(name):
        squeezed = "&".join(squeezed)  # two letters are too few to take "A&B" for "AB"
    return f"{squeezed}|{legal_family(name)}"


def _mixed_forms(cast: Cast) -> Iterator[str]:
    """Writers mix up Ltd and Plc, but a document that has both for two firms means two."""
    names = sorted((family_key(n.name), n.name) for n in cast.names if n.kind == "organization")
    for (key, name), (other_key, other) in pairwise(names):
        if key == other_key and not key.endswith("|") and not drops_a_form(name, other):
            yield key


def _other_country(cast: Cast, number: int, usual: str) -> str:
    """The country that a story is about, if it never names the usual one."""
    count, country = max(((n, name) for name, n in cast.countries.items()), default=(0, ""))
    is_about_it = count > 1 and usual not in cast.countries and number not in cast.marks
    return country if is_about_it else ""


def _staff(cast: Cast, number: int) -> Iterator[str]:
    return (cast.names[job.holder].name for job in cast.jobs if job.employer == number)


class CompanyGroups:
    def __init__(self, casts: Sequence[Cast], topics: Topics) -> None:
        self._casts, self._topics = casts, topics
        self._told_apart = {key for cast in casts for key in _mixed_forms(cast)}
        self._possessives: set[str] = set()

    def key(self, name: str) -> str:
        key = family_key(name)
        return f"{key}/{legal_form(name)}" if key in self._told_apart else key

    def __iter__(self) -> Iterator[Company]:
        uses: dict[str, list[Place]] = defaultdict(list)
        for story, cast in enumerate(self._casts):
            for number, named in enumerate(cast.names):
                if named.kind == "organization":
                    uses[self.key(named.name)].append((story, number))
                    if is_possessive(named.name) and legal_family(named.name):
                        self._possessives.add(name_key(named.name))
        for key in list(uses):
            for era in self._by_era(uses.pop(key)):
                if era[1:] and is_anyones(self._name(era[0])):
                    yield from self._kept_apart(key, era)
                    continue
                abroad = self._abroad(era)
                at_home = abroad.pop("")
                yield from self._by_mark(key, at_home)
                yield from (self._group(key, own, country) for country, own in abroad.items())

    def _name(self, place: Place) -> str:
        return self._casts[place[0]].names[place[1]].name

    def _kept_apart(self, key: str, places: list[Place]) -> Iterator[Company]:
        usual, *others = by_company_kept(self._casts, places)
        yield self._group(key, usual)
        yield from (self._group(f"{key}/{self._casts[own[0][0]].story}", own) for own in others)

    def _by_era(self, places: list[Place]) -> Iterator[list[Place]]:
        places.sort(key=lambda place: self._casts[place[0]].year)
        years = [self._casts[story].year for story, _ in places]
        cuts = [n for n in range(1, len(years)) if years[n] - years[n - 1] > ERA]
        return (places[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))

    def _abroad(self, places: list[Place]) -> dict[str, list[Place]]:
        """The "Labour Party" of a story about another country is that country's, unless its staff
        are those of the usual one. The other uses come under ""."""
        if len(places) == 1 or not is_national(self._name(places[0])):
            return {"": places}
        casts = self._casts
        named = Counter(country for story, _ in places for country in casts[story].countries)
        usual = max(sorted(named), key=named.__getitem__, default="")
        countries = {(s, n): _other_country(casts[s], n, usual) for s, n in places}
        marks = {(s, n): mark for s, n in places if (mark := casts[s].marks.get(n))}
        # Uses with several marks are sorted by their subjects, but one mark has none to vie with.
        if len(set(marks.values())) == 1 and 2 * len(marks) < len(places) and usual:
            countries |= {place: mark for place, mark in marks.items() if mark != usual}
        staff = {name for s, n in places if not countries[s, n] for name in _staff(casts[s], n)}
        found: dict[str, list[Place]] = defaultdict(list)
        for (story, number), country in countries.items():
            is_abroad = country and staff.isdisjoint(_staff(casts[story], number))
            found[country if is_abroad else ""].append((story, number))
        return found

    def _group(self, key: str, places: list[Place], mark: str = "") -> Company:
        name = self._name(places[0])
        # The "'s" of "Roe's" is part of the name where there is a Roe's Inc.
        stem = stem_of(name_key(name) if name_key(name) in self._possessives else name)
        group = Company(key, name, stem=stem or (key,), form=legal_family(name))
        for place in places:
            cast = self._casts[place[0]]
            group.add(place, cast.year)
            group.is_party = group.is_party or cast.is_party(place[1])
        group.places = group.places[:]  # with no room to grow, as most groups are small
        if not is_national(name):
            group.number = mark
        elif mark:
            group.key, group.stem = key + mark, (*mark.split(), *group.stem)
        group.countries = tuple(self._countries(group))
        return group

    def _countries(self, group: Company) -> Iterator[str]:
        country, rest = split_country(group.stem)
        if country and is_national(" ".join(rest)):
            yield from [state_of(country)] * len(group.places)
        elif is_national(group.name):
            for story, _ in group.places:
                yield from sorted(self._casts[story].countries)

    def _by_mark(self, key: str, places: list[Place]) -> Iterator[Company]:
        """Splits the uses of "Finance Ministry" by country, and those of a firm's name by number.

        A use without either goes with those whose stories are like its own, if there are any.
        """
        marked: dict[str, list[Place]] = defaultdict(list)
        for story, number in places:
            marked[self._casts[story].marks.get(number, "")].append((story, number))
        unmarked = marked.pop("", [])
        if len(marked) < 2:
            group = self._group(key, places)
            group.number = "" if is_national(group.name) else next(iter(marked), "")
            yield group
            return
        best_known = sorted(marked, key=lambda mark: -len(marked[mark]))[:MOST_READINGS]
        subjects = {mark: self._topics.subject(marked[mark]) for mark in best_known}
        for place in unmarked:
            subject = self._topics.subject([place])
            fit, mark = max(
                (self._topics.likeness(subject, own, [self._name(place)]), mark)
                for mark, own in subjects.items()
            )
            marked[mark if fit > _SAME_SUBJECT else ""].append(place)
        yield from (self._group(key, own, mark) for mark, own in marked.items())
