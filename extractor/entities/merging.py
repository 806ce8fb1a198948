"""Joins groups of names, the surest pair first, and keeps the pairs that stay in doubt."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Generic, TypeVar

from extractor.vocabulary import DATA

Place = tuple[int, int]  # a story's number, and a name's in it
Signs = dict[str, float]

# These are log odds.
CERTAIN = 9.0
DOUBTFUL = -1.1


@cache
def _weights() -> dict[str, Signs]:
    weights: dict[str, Signs] = json.loads((DATA / "entities.json").read_text(encoding="utf-8"))
    return weights


def log_odds(table: str, signs: Signs) -> float:
    weights = _weights()[table]
    return sum([weights.get(sign, 0) * value for sign, value in signs.items() if value])


@dataclass(slots=True, eq=False)
class Group:
    """Names in several stories that are taken for one."""

    key: str
    name: str
    places: list[Place] = field(default_factory=list)
    first: int = 0  # year; 0 where no story has a date
    last: int = 0

    def add(self, place: Place, year: int) -> None:
        self.places.append(place)
        if year:
            self.first, self.last = min(self.first or year, year), max(self.last, year)

    def obscurity(self) -> int:
        """Sorts the best known first."""
        return -len(self.places)

    def years_from(self, other: "Group") -> int | None:
        """None if either is undated."""
        if not (self.first and other.first):
            return None
        return max(0, self.first - other.last, other.first - self.last)


G = TypeVar("G", bound=Group)


@dataclass(slots=True)
class Pairing(Generic[G]):
    odds: float
    short: G
    long: G
    likeness: str  # of the two names
    signs: tuple[str, ...] = ()  # those that hold
    is_short_for: bool = False  # `short` leaves out something that tells `long` from others
    precedence: float = 0  # log odds that it is this pair, where a name fits several


def paired(
    table: str,
    signs: Signs,
    short: G,
    long: G,
    likeness: str,
    *,
    is_short_for: bool,
    precedence: float = 0,
) -> Iterator[Pairing[G]]:
    """The pair, unless it is too unlikely to be worth a look."""
    if (odds := log_odds(table, signs)) > DOUBTFUL:
        holding = tuple(sign for sign, value in signs.items() if value is True)
        yield Pairing(odds, short, long, likeness, holding, is_short_for, precedence)


class _Clusters(Generic[G]):
    """Each is a list of groups that are one entity."""

    def __init__(
        self,
        pairings: Iterable[Pairing[G]],
        are_two: Callable[[list[G], list[G]], bool],
        least_odds: float,
    ) -> None:
        self._are_two, self._least_odds = are_two, least_odds
        self._pairings = sorted(pairings, key=lambda pairing: -pairing.odds)
        self._members: dict[G, list[G]] = {}
        self._meanings: dict[G, G] = {}
        self._possible: dict[G, list[G]] = defaultdict(list)
        for each in self._pairings:
            self._possible[each.short].append(each.long)
            self._possible[each.long].append(each.short)
        self._merge()

    def of(self, group: G) -> list[G]:
        return self._members.get(group) or [group]

    def _has_two_meanings(self, pairing: Pairing[G]) -> bool:
        """ "Acme" must not join Acme Steel to Acme Oil."""
        own, theirs = (
            [(group, self._meanings[group]) for group in self.of(end) if group in self._meanings]
            for end in (pairing.short, pairing.long)
        )
        if pairing.is_short_for:
            theirs.append((pairing.short, pairing.long))
        return any(
            _bare(short) == _bare(other_short)
            and other not in self.of(one)
            and other not in self._possible[one]
            for short, one in own
            for other_short, other in theirs
        )

    def _merge(self) -> None:
        likely = (pairing for pairing in self._pairings if pairing.odds >= self._least_odds)
        for pairing in sorted(likely, key=lambda each: -each.odds - each.precedence):
            few, many = sorted((self.of(pairing.short), self.of(pairing.long)), key=len)
            if few is many or self._are_two(few, many) or self._has_two_meanings(pairing):
                continue
            if pairing.is_short_for:
                self._meanings.setdefault(pairing.short, pairing.long)
            many += few
            self._members.update((group, many) for group in (many[0], *few))

    def all(self, groups: Iterable[G]) -> list[list[G]]:
        clusters = (self.of(group) for group in groups if self.of(group)[0] is group)
        return sorted(clusters, key=lambda own: -sum(len(group.places) for group in own))

    def doubts(self) -> Iterator[Pairing[G]]:
        for pairing in self._pairings:
            own, theirs = self.of(pairing.short), self.of(pairing.long)
            if own[0] is not theirs[0] and not self._are_two(own, theirs):
                # Odds that would have joined them were outweighed by what else one may be.
                yield pairing if pairing.odds < self._least_odds else replace(pairing, odds=0)


@dataclass(slots=True)
class Merged(Generic[G]):
    entities: list[list[G]]  # the best known first
    doubts: list[Pairing[G]]


def merge(
    groups: Iterable[G],
    pairings: Iterable[Pairing[G]],
    are_two: Callable[[list[G], list[G]], bool],
    least_odds: float,
) -> Merged[G]:
    """`are_two` tells whether something rules out that two lists of groups are one entity."""
    clusters = _Clusters(pairings, are_two, least_odds)
    return Merged(clusters.all(groups), list(clusters.doubts()))


def _bare(group: Group) -> str:
    return group.key.partition("|")[0]
