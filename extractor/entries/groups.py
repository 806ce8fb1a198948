"""Gathers the parties of all entries that a register number, or the very same name, makes one."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from extractor.entities.keys import name_words
from extractor.records import Kind
from extractor.records.document import Party

_SPELLED_OUT = {"limited": "ltd", "corporation": "corp", "incorporated": "inc", "company": "co"}
_NOBODY = re.compile(r"(?i)(?:the |el )?(?:bearer|portador)\b.{0,6}")
# A company has one number from its own country, but may have these as well.
_BESIDE_OTHERS = ("id-", "LEI:", "WIKIDATA:")


@lru_cache(maxsize=100_000)
def exact_key(name: str) -> str:
    """With its legal form, which in a list of subsidiaries tells Acme plc from Acme Ltd."""
    key = " ".join(_SPELLED_OUT.get(word, word) for word in name_words(name))
    return key.removeprefix("the ") or name


class Group(Struct, eq=False, gc=False):
    """The parties that are known to be one."""

    key: str  # the least of their numbers or names, so that the order of reading does not matter
    name: str = ""
    kind: Kind | None = None
    numbers: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    merged_into: "Group | None" = None
    entity: str = ""  # the id, once it is settled

    @property
    def is_nameless(self) -> bool:
        """Its name, such as "The Bearer", is that of many."""
        is_marked = any(number.startswith("unnamed:") for number in self.numbers)
        return not self.name or is_marked or bool(_NOBODY.fullmatch(self.name))

    def root(self) -> "Group":
        group = self
        while group.merged_into:
            group = group.merged_into
        if group is not self:
            self.merged_into = group
        return group

    def learn(self, other: "Group | Party") -> None:
        names = sorted(filter(None, {self.name, other.name}), key=_merit)
        self.name = names[0] if names else ""
        self.kind = self.kind or other.kind
        if other.numbers != self.numbers:
            self.numbers = tuple(sorted({*self.numbers, *other.numbers}))
        if other.aliases or len(names) > 1:
            self.aliases = tuple(sorted({*self.aliases, *other.aliases, *names} - {self.name}))

    def take_in(self, other: "Group") -> None:
        if other is not self:
            self.learn(other)
            self.key, other.merged_into = min(self.key, other.key), self

    def differs_by_number(self, other: "Group") -> bool:
        kinds = ("born:",) if self.kind == "person" else ("LEI:", "")
        for kind in kinds:
            own, others = (
                {
                    n
                    for n in group.numbers
                    if n.startswith(kind) and (kind or not n.startswith(_BESIDE_OTHERS))
                }
                for group in (self, other)
            )
            if own and others and own.isdisjoint(others):
                return True
        return False


def _merit(name: str) -> tuple[bool, int, str]:
    return name.isupper(), -len(name.rstrip(".")), name


class Groups:
    def __init__(self) -> None:
        self._by_key: dict[str, Group] = {}

    def __iter__(self) -> Iterator[Group]:
        roots = (g for key, g in self._by_key.items() if not g.merged_into)
        return iter(sorted(set(roots), key=lambda group: group.key))

    def add(self, party: Party, file: str) -> Group:
        keys = _keys(party, file)
        group = (self._by_key.get(keys[0]) or Group(keys[0])).root()
        group.learn(party)
        for key in keys:
            group.take_in(self._by_key.setdefault(key, group).root())
            group.key = min(group.key, key)
        return group

    def name(self, party: Party, file: str) -> None:
        """Learns from a record of a party, if some entry needs it. A register lists millions."""
        if any(number in self._by_key for number in party.numbers):
            self.add(party, file)

    def of(self, party: Party, file: str) -> Group:
        return self._by_key[_keys(party, file)[0]].root()


def _keys(party: Party, file: str) -> tuple[str, ...]:
    """Companies seldom share a whole name. People do, so theirs is trusted within one file."""
    if party.numbers:
        return party.numbers
    key = exact_key(party.name)
    return (f"~{key}",) if party.kind == "organization" else (f"~{key}~{file}",)
