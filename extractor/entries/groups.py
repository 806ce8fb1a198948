"""Gathers the parties of all entries that a register number, or the very same name, makes one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

from msgspec import Struct
from msgspec.structs import replace

from extractor.entities.keys import name_words
from extractor.records import Kind
from extractor.records.document import Party
from extractor.scratch import Scratch, Table

_SPELLED_OUT = {"limited": "ltd", "corporation": "corp", "incorporated": "inc", "company": "co"}
_NOBODY = re.compile(r"(?i)(?:the |el )?(?:bearer|portador)\b.{0,6}")
# A company has one number from its own country, but may have these as well.
_BESIDE_OTHERS = ("id-", "LEI:", "WIKIDATA:")


@lru_cache(maxsize=100_000)
def exact_key(name: str) -> str:
    """With its legal form, which in a list of subsidiaries tells Acme plc from Acme Ltd."""
    key = " ".join(_SPELLED_OUT.get(word, word) for word in name_words(name))
    return key.removeprefix("the ") or name


class Group(Struct, frozen=True, array_like=True, gc=False):
    """The parties that are known to be one."""

    key: str  # the least of their numbers or names, so that the order of reading does not matter
    name: str = ""
    kind: Kind | None = None
    numbers: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    entity: str = ""  # its id, where that does not follow from its key and name

    @property
    def is_nameless(self) -> bool:
        """Its name, such as "The Bearer", is that of many."""
        is_marked = any(number.startswith("unnamed:") for number in self.numbers)
        return not self.name or is_marked or bool(_NOBODY.fullmatch(self.name))

    def knowing(self, other: "Group | Party") -> "Group":
        names = sorted(filter(None, {self.name, other.name}), key=_merit)
        name = names[0] if names else ""
        numbers = tuple(sorted({*self.numbers, *other.numbers}))
        aliases = tuple(sorted({*self.aliases, *other.aliases, *names} - {name}))
        return Group(self.key, name, self.kind or other.kind, numbers, aliases, self.entity)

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
    """A register may have millions, so they are kept on disk and found by any of their keys."""

    def __init__(self, scratch: Scratch) -> None:
        self._by_key: Table[Group | str] = Table(scratch, Group | str)  # or another of its keys

    def __iter__(self) -> Iterator[Group]:
        return (each for _, each in self._by_key.in_order() if isinstance(each, Group))

    def add(self, party: Party, file: str) -> str:
        """Gives a key of the party's group."""
        keys = _keys(party, file)
        first, *others = (self._find(key) or Group(key) for key in keys)
        group = first.knowing(party)
        if others:
            self.merge(group, others)
        else:
            self.put(group)
        return group.key

    def name(self, party: Party, file: str) -> None:
        """Learns from a record of a party, if some entry needs it. A register lists millions."""
        if any(number in self._by_key for number in party.numbers):
            self.add(party, file)

    def merge(self, group: Group, others: Sequence[Group]) -> None:
        keys = {each.key for each in (group, *others)}
        group = replace(reduce(Group.knowing, others, group), key=min(keys))
        for key in keys:
            self._by_key[key] = group if key == group.key else group.key

    def put(self, group: Group) -> None:
        self._by_key[group.key] = group

    def of(self, party: Party, file: str) -> Group:
        return self.at(_keys(party, file)[0])

    def at(self, key: str) -> Group:
        group = self._find(key)
        assert group
        return group

    def _find(self, key: str) -> Group | None:
        passed = []
        while isinstance(found := self._by_key.get(key), str):
            passed.append(key)
            key = found
        for each in passed[:-1]:  # so that no chain of keys stays long
            self._by_key[each] = key
        return found


def _keys(party: Party, file: str) -> tuple[str, ...]:
    """Companies seldom share a whole name. People do, so theirs is trusted within one file."""
    if party.numbers:
        return party.numbers
    key = exact_key(party.name)
    return (f"~{key}",) if party.kind == "organization" else (f"~{key}~{file}",)
