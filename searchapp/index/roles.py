"""Lists of everyone in a category, which can be long and are read a page at a time."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from typing import overload

from msgspec import msgpack

from extractor.facts import Fact, rank
from extractor.facts.categories import canonical, has_modifiers, head_noun, is_kind_of, nouns_for
from extractor.records import Status
from searchapp.index.generation import Generation
from searchapp.index.layout import (
    CATEGORIES,
    ROLE_LABELS,
    ROLES,
    ROLES_IN_ROW,
    WHOLE,
    Label,
    RoleLabels,
    roles_key,
)
from searchapp.index.tables import Contents

_NUMBER = "I"
_decode_fact = msgpack.Decoder(Fact).decode


def _label(fact: Fact) -> Label:
    return fact.status, (fact.as_of or "")[:4]


def those_of_kind(facts: Sequence[Fact], asked: str) -> list[Fact]:
    """WordNet's kinds are kinds of people: a firm that is a "plant" is no actor."""
    head = head_noun(asked)
    kinds = {each for each in {fact.category for fact in facts} if is_kind_of(each or "", asked)}
    return [
        fact
        for fact in facts
        if fact.category in kinds
        and (fact.subject_kind == "person" or head_noun(fact.category or "") == head)
    ]


def role_tables(roles: Sequence[Fact]) -> Contents:
    """The roles must be in their order of rank."""
    numbers: dict[tuple[str, bool], array[int]] = defaultdict(lambda: array(_NUMBER))
    for number, role in enumerate(roles):
        numbers[canonical(role.category or ""), role.subject_kind == "person"].append(number)
    by_noun: dict[str, dict[str, bytes]] = defaultdict(dict)
    for (category, is_person), own in numbers.items():
        for noun in nouns_for(category) if is_person else [head_noun(category)]:
            by_noun[noun][category] = by_noun[noun].get(category, b"") + own.tobytes()
    starts = enumerate(range(0, len(roles), ROLES_IN_ROW))
    places: dict[Label, int] = {}
    packed = array(_NUMBER, (places.setdefault(_label(role), len(places)) for role in roles))
    return {
        ROLE_LABELS: {WHOLE: RoleLabels(list(places), packed.tobytes())},
        ROLES: {roles_key(row): roles[start : start + ROLES_IN_ROW] for row, start in starts},
        CATEGORIES: by_noun,
    }


def role_numbers(by_category: dict[str, bytes], asked: str) -> Sequence[int]:
    """The roles of a kind, from the row of its noun."""
    packed = (own for category, own in by_category.items() if has_modifiers(category, asked))
    return array(_NUMBER, b"".join(packed))


class RoleList(Sequence[Fact]):
    """The roles of one kind, best first. A fact is read only when it is asked for."""

    def __init__(
        self, generation: Generation, asked: str, hidden: set[int], added: Sequence[Fact]
    ) -> None:
        self._generation = generation
        numbers = role_numbers(generation.tables.get(CATEGORIES, head_noun(asked)) or {}, asked)
        self._items: list[int | Fact] = [*sorted(set(numbers) - hidden if hidden else numbers)]
        for fact in added:
            place = bisect_left(self._items, rank(fact), key=lambda item: rank(self._fact(item)))
            self._items.insert(place, fact)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Fact]:
        return map(self._fact, self._items)

    @overload
    def __getitem__(self, index: int) -> Fact: ...

    @overload
    def __getitem__(self, index: slice) -> list[Fact]: ...

    def __getitem__(self, index: int | slice) -> Fact | list[Fact]:
        if isinstance(index, slice):
            return [self._fact(item) for item in self._items[index]]
        return self._fact(self._items[index])

    def labels(self) -> list[Label]:
        """Each role's status and year, in the list's order."""
        known = self._generation.tables.get(ROLE_LABELS, WHOLE) or RoleLabels([], b"")
        labels, places = known.labels, array(_NUMBER, known.packed)
        return [
            labels[places[item]] if isinstance(item, int) else _label(item) for item in self._items
        ]

    def with_status(self, status: Status) -> "RoleList":
        narrowed, labels = copy(self), self.labels()
        narrowed._items = [item for at, item in enumerate(self._items) if labels[at][0] == status]
        return narrowed

    def _fact(self, item: int | Fact) -> Fact:
        if isinstance(item, Fact):
            return item
        row, place = divmod(item, ROLES_IN_ROW)
        return _decode_fact((self._generation.tables.get(ROLES, roles_key(row)) or [])[place])
