"""Which facts the last build brought or changed. It keeps their numbers, and so no text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, overload

import msgspec
from msgspec import Struct

from extractor.entities.keys import name_key
from extractor.errors import AskwhoError
from extractor.facts import Fact
from extractor.facts.fact import pair_of_fact
from extractor.records import Firmness, Stake, Status
from searchapp.index import fields
from searchapp.index.archive import Archive
from searchapp.index.generation import WhooshIndex
from searchapp.index.seal import require_sealed

_FILE = "news.json"
_decode = msgspec.msgpack.Decoder(Fact).decode


class State(Struct, frozen=True, array_like=True):
    """As much of a fact as makes a change of it news."""

    status: Status
    stake: Stake | None
    firmness: Firmness | None
    is_disputed: bool
    is_sound: bool
    is_joint: bool = False


class _Stored(Struct):
    # By number, best first: what each was before, or None for a new one.
    facts: dict[int, State | None] = {}
    gone: int = 0
    is_first: bool = False  # of an index, so that all its facts are new


def state_of(fact: Fact) -> State:
    return State(
        fact.status, fact.stake, fact.firmness, fact.is_disputed, fact.is_sound, fact.is_joint
    )


def _only_in(own: list[int], other: list[int]) -> list[int]:
    """The numbers of the records whose hashes are among `own` alone."""
    known = set(other)
    return [number for number, each in enumerate(own) if each not in known]


def _facts(index: WhooshIndex[Fact], numbers: list[int]) -> Iterator[Fact]:
    return (_decode(*index.column("record", (number,))) for number in numbers)


def _keys(fact: Fact) -> tuple[object, ...]:
    """By which it is known in the other build, surest first: ids change, and a bid is completed."""
    claim = fact.type, fact.category, name_key(fact.subject_name), name_key(fact.object_name or "")
    return fact.id, (claim, fact.is_bid), (pair_of_fact(fact.id),), claim


def _key_hashes(facts: Iterable[Fact]) -> set[int]:
    return {hash(key) for fact in facts for key in _keys(fact)}


def _compare(old: WhooshIndex[Fact], new: WhooshIndex[Fact]) -> _Stored:
    """Most records are the same bytes in both. Of the rest, only possible matches are held."""
    in_old, in_new = old.record_hashes(), new.record_hashes()
    only_old, only_new = _only_in(in_old, in_new), _only_in(in_new, in_old)
    wanted = _key_hashes(fact for fact in _facts(old, only_old) if fact.is_sound)
    changed: dict[int, State | None] = {}
    unmatched: dict[int, Fact] = {}
    for number, fact in zip(only_new, _facts(new, only_new), strict=True):
        if wanted and not wanted.isdisjoint(_key_hashes([fact])):
            unmatched[number] = fact
        elif fact.is_sound:
            changed[number] = None
    offered, gone = _key_hashes(unmatched.values()), 0
    left: dict[str, Fact] = {}
    for fact in (fact for fact in _facts(old, only_old) if fact.is_sound):
        if offered.isdisjoint(_key_hashes([fact])):
            gone += 1
        else:
            left[fact.id] = fact
    for level in range(4):
        by_key = {_keys(fact)[level]: fact for fact in left.values()}
        # Only by its own id is a lead known to be what was a fact.
        for number, fact in [each for each in unmatched.items() if not level or each[1].is_sound]:
            if before := by_key.pop(_keys(fact)[level], None):
                del left[before.id], unmatched[number]
                if state_of(before) != state_of(fact):
                    changed[number] = state_of(before)
    brought = {number: None for number, fact in unmatched.items() if fact.is_sound}
    return _Stored(dict(sorted((changed | brought).items())), gone + len(left))


def write_news(live: Path | None, generation: Path) -> None:
    """Compare a generation that is not sealed yet with the live one, if that can be opened."""
    stored = _Stored(is_first=True)
    if live:
        try:
            require_sealed(live)
            with (
                closing(WhooshIndex(live, fields.FACTS, Fact)) as old,
                closing(WhooshIndex(generation, fields.FACTS, Fact)) as new,
            ):
                stored = _compare(old, new)
        except AskwhoError:
            return
    (generation / _FILE).write_bytes(msgspec.json.encode(stored))


class Item(NamedTuple):
    fact: Fact
    before: State | None  # None for a new fact
    is_watched: bool


class News(Sequence[Item]):
    """As the user has corrected them. Watched names come first, then changes, then new facts."""

    def __init__(self, archive: Archive, watched: Collection[str]) -> None:
        self._archive, view = archive, archive.view
        index, stored = view.generation.facts, None
        with suppress(OSError):  # the next build may have deleted it
            data = (view.generation.folder / _FILE).read_bytes()
            stored = msgspec.json.decode(data, type=_Stored)
        self.is_known = stored is not None  # not after an upgrade, or after damage
        stored = stored or _Stored()
        self.is_first, self.gone = stored.is_first, stored.gone
        self._before = stored.facts
        if stored.is_first:
            self._before = dict.fromkeys(index.numbers((("standing", "fact"),)))

        sides = ("subject", "object")
        self._watched = {n for e in watched for side in sides for n in index.numbers(((side, e),))}
        for number in view.changes.hidden.keys() & self._before.keys():
            now = archive.fact(view.changes.hidden[number].id)
            if now is None or state_of(now) == self._before[number]:
                del self._before[number]
            elif now.subject in watched or now.object in watched:
                self._watched.add(number)
        self._numbers = sorted(
            self._before, key=lambda n: (n not in self._watched, self._before[n] is None, n)
        )
        self.changed = sum(each is not None for each in self._before.values())
        self.new = len(self._numbers) - self.changed
        self.watched = len(self._watched & self._before.keys())

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, position: int) -> Item: ...

    @overload
    def __getitem__(self, position: slice) -> list[Item]: ...

    def __getitem__(self, position: int | slice) -> Item | list[Item]:
        if isinstance(position, slice):
            return list(map(self._item, self._numbers[position]))
        return self._item(self._numbers[position])

    def _item(self, number: int) -> Item:
        built = self._archive.view.generation.facts.record(number)
        fact = self._archive.fact(built.id) or built
        return Item(fact, self._before[number], number in self._watched)
