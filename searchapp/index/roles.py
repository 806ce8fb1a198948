"""Lists of everyone in a category, which can be long and are read a page at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import overload

from extractor.facts import Fact, rank
from extractor.facts.categories import head_noun, list_asked
from extractor.records import Status
from searchapp.index.changes import Changes
from searchapp.index.fields import Label, Lookup, label_of
from searchapp.index.generation import WhooshIndex

_Item = int | Fact  # a number in the index, or a fact that a correction has changed


def role_lookup(asked: str) -> Lookup:
    """For a category, in the singular, and its kinds."""
    key, modifiers, is_literal = list_asked(asked)
    own_noun = [("head", head_noun(asked))] if is_literal else []
    return (("list", key), *(("word", word) for word in modifiers), *own_noun)


class RoleList(Sequence[Fact]):
    """Each holder of a kind of role once, best first. A fact is read only when it is asked for."""

    def __init__(self, index: WhooshIndex[Fact], changes: Changes, asked: str) -> None:
        self._index, self._changes, self._lookup = index, changes, role_lookup(asked)

    def __bool__(self) -> bool:
        return bool(self._best)

    def __len__(self) -> int:
        return len(self._holders)

    def __iter__(self) -> Iterator[Fact]:
        return (self._fact(item) for item, _ in self._holders)

    @overload
    def __getitem__(self, index: int) -> Fact: ...

    @overload
    def __getitem__(self, index: slice) -> list[Fact]: ...

    def __getitem__(self, index: int | slice) -> Fact | list[Fact]:
        if index == slice(1):
            return list(map(self._fact, self._best))
        if isinstance(index, slice):
            return [self._fact(item) for item, _ in self._holders[index]]
        return self._fact(self._holders[index][0])

    def every_role(self) -> Iterator[Fact]:
        """Also a holder's second and later roles."""
        return map(self._fact, self._roles)

    def labels(self) -> list[tuple[Status, str]]:
        """Each holder's status and year, in the list's order."""
        return [(label.status, label.year) for _, label in self._holders]

    def with_status(self, status: Status) -> "RoleList":
        narrowed = copy(self)
        narrowed._roles = [item for item, label in self._labelled() if label.status == status]
        narrowed._best = narrowed._roles[:1]
        vars(narrowed).pop("_holders", None)
        return narrowed

    @cached_property
    def _roles(self) -> list[_Item]:
        return self._corrected(self._index.numbers(self._lookup))

    @cached_property
    def _best(self) -> list[_Item]:
        """A question's reader asks of many words whether anyone is that, and needs no more."""
        enough = len(self._changes.hidden) + 1
        return self._corrected(self._index.numbers(self._lookup, enough))[:1]

    def _corrected(self, numbers: Sequence[int]) -> list[_Item]:
        roles: list[_Item] = [each for each in numbers if each not in self._changes.hidden]
        for fact in self._changes.matching(self._lookup):
            place = bisect_left(roles, rank(fact), key=lambda item: rank(self._fact(item)))
            roles.insert(place, fact)
        return roles

    @cached_property
    def _holders(self) -> list[tuple[_Item, Label]]:
        firsts: dict[int, tuple[_Item, Label]] = {}
        for item, label in self._labelled():
            firsts.setdefault(label.subject, (item, label))
        return list(firsts.values())

    def _labelled(self) -> list[tuple[_Item, Label]]:
        groups = self._index.facet(self._lookup, "label")
        labels = {number: Label(*key) for key, numbers in groups.items() for number in numbers}
        return [
            (each, labels[each] if isinstance(each, int) else label_of(each))
            for each in self._roles
        ]

    def _fact(self, item: _Item) -> Fact:
        return item if isinstance(item, Fact) else self._index.record(item)
