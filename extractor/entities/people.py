"""Which names, in different documents, are one person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from nicknames import NickNamer

from extractor.entities.keys import name_words
from extractor.vocabulary import words

MOST_COMPANY = 200  # a document that names more firms says nothing of who belongs with whom
MOST_NAMESAKES = 50  # of one surname, among whom a nickname is sought


@dataclass(slots=True)
class Appearance:
    """A person in one document."""

    place: tuple[int, int]  # the document's number, and the name's in it
    name: str
    employers: set[str]  # entity keys
    jobs: set[str]
    company: set[str]  # every other name of the document


def full_name_key(name: str) -> str | None:
    """First and last name, and Jr. A surname alone has none, and so joins nobody."""
    parts = name_words(name)
    generation = [part for part in parts[2:] if part in words("generations", "names")]
    parts = [part for part in parts if part not in generation]
    spelled_out = [part for part in parts[:-1] if len(part) > 1] or parts[:1]
    return " ".join([spelled_out[0], parts[-1], *generation]) if len(parts) > 1 else None


def _middle(name: str) -> str:
    """The middle initial, if there is one."""
    parts = name_words(name)
    has_middle = len(parts) > 2 and len(parts[0]) > 1 and parts[2] not in ("jr", "sr")
    return parts[1][0] if has_middle else ""


class _Group:
    def __init__(self, appearance: Appearance) -> None:
        self.members = [appearance]
        self.given = (full_name_key(appearance.name) or "").partition(" ")[0]
        self.middle = _middle(appearance.name)
        self.employers, self.jobs = set(appearance.employers), set(appearance.jobs)
        is_compilation = len(appearance.company) > MOST_COMPANY
        self.company = set(appearance.employers if is_compilation else appearance.company)

    def closeness(self, other: "_Group") -> int:
        """3 for one employer, 2 for other signs of one person, 1 for no signs, 0 for two people."""
        if self.middle and other.middle and self.middle != other.middle:
            return 0
        if self.employers & other.company or other.employers & self.company:
            return 3
        if self.middle and other.middle:
            return 2
        shared_names, shares_job = len(other.company & self.company), bool(self.jobs & other.jobs)
        if self.employers and other.employers:
            return 2 if shared_names > 2 or (shared_names and shares_job) else 0
        if self.jobs and other.jobs:
            return 2 if shared_names > 1 or shares_job else 0
        return 2 if shared_names else 1

    def absorb(self, other: "_Group") -> None:
        self.members += other.members
        self.middle = self.middle or other.middle
        self.employers |= other.employers
        self.jobs |= other.jobs
        self.company |= other.company


def _tell_apart(namesakes: list[Appearance]) -> list[_Group]:
    groups: list[_Group] = []
    for appearance in sorted(namesakes, key=lambda one: (not one.employers, not one.jobs)):
        new = _Group(appearance)
        rated = [(group.closeness(new), group) for group in groups]
        best = max((closeness for closeness, _ in rated), default=0)
        fitting = [group for closeness, group in rated if closeness == best]
        if not best:
            groups.append(new)
            continue
        home = max(fitting, key=lambda group: len(group.members))
        home.absorb(new)
    kept: list[_Group] = []
    for group in sorted(groups, key=lambda group: -len(group.members)):  # grown groups share more
        if larger := next((other for other in kept if other.closeness(group) > 1), None):
            larger.absorb(group)
        else:
            kept.append(group)
    return kept


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def _are_one_given_name(one: str, other: str) -> bool:
    short, full = sorted((one, other), key=len)
    if len(short) == 1:
        return full.startswith(short)
    return full in _nicknames().canonicals_of(short) or short in _nicknames().canonicals_of(full)


def _join_nicknames(groups: list[_Group]) -> list[_Group]:
    """Bob Roe is Robert Roe only if one of them works where the other is named."""
    kept: list[_Group] = []
    for group in sorted(groups, key=lambda group: -len(group.members)):
        homes = [
            other
            for other in kept[:MOST_NAMESAKES]
            if other.given != group.given and other.closeness(group) == 3
            if _are_one_given_name(other.given, group.given)
        ]
        if len(homes) == 1:
            homes[0].absorb(group)
        else:
            kept.append(group)
    return kept


def group_people(appearances: Iterable[Appearance]) -> Iterator[list[Appearance]]:
    """The appearances of each person. Namesakes with unrelated jobs stay apart."""
    by_name: dict[str, list[Appearance]] = defaultdict(list)
    for appearance in appearances:
        if key := full_name_key(appearance.name):
            by_name[key].append(appearance)
        else:
            yield [appearance]
    by_surname: dict[str, list[_Group]] = defaultdict(list)
    for key, namesakes in by_name.items():
        by_surname[key.partition(" ")[2]] += _tell_apart(namesakes)
    for groups in by_surname.values():
        yield from (group.members for group in _join_nicknames(groups))
