"""The entities of a corpus: each document's names linked and given an id."""

import hashlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import exp

from extractor.document.candidates import Named
from extractor.entities.cast import Cast
from extractor.entities.company_groups import Company
from extractor.entities.countries import country_of
from extractor.entities.keys import loose_key, name_key, name_words
from extractor.entities.merging import G, Group, Merged, Pairing, Place
from extractor.entities.naming import best_name, former_names, spellings
from extractor.entities.organizations import Organizations
from extractor.entities.people import People
from extractor.entities.reasons import reason
from extractor.entities.topics import Topics
from extractor.records import Entity, Kind, Lookalike

MOST_LOOKALIKES = 3  # that one entity may be the lesser known of


def _entity_id(kind: Kind, key: str, name: str) -> str:
    slug = "-".join(word for word in name_words(name) if word.isascii() and word.isalnum())[:40]
    digest = hashlib.sha256(f"{kind} {key}".encode("utf-8", "replace")).hexdigest()[:10]
    return f"{slug}-{digest}".lstrip("-")


def _is_full(group: Company) -> tuple[bool, int, str]:
    return bool(group.form), len(group.places), group.key


class _Places:
    """A list of places at a tenth of the size, as those of all entities are kept to the end."""

    __slots__ = ("_numbers",)

    def __init__(self, places: Iterable[Place]) -> None:
        self._numbers = array("I", chain.from_iterable(places))

    def __len__(self) -> int:
        return len(self._numbers) // 2

    def __iter__(self) -> Iterator[Place]:
        return zip(self._numbers[::2], self._numbers[1::2], strict=True)


class Registry:
    """`ids[d][n]` is the entity of name n in document d."""

    def __init__(self, casts: Sequence[Cast]) -> None:
        self._casts = casts
        self._places: dict[str, _Places] = {}
        self._doubts: list[Lookalike] = []
        self.renamed: set[str] = set()  # these are worth an entry, even with no statement
        topics = Topics([cast.topic for cast in casts])
        organizations = Organizations(casts, topics).merged  # where memory is at its peak
        self.ids: list[list[str]] = [[""] * len(cast.names) for cast in casts]
        self._link_organizations(organizations)
        del organizations
        self._link_people(People(casts, topics, self.ids).merged)
        self._link_places()

    def _enter(self, kind: Kind, key: str, slug: str, places: list[Place]) -> None:
        """The best known of several namesakes comes first, and has the plain key."""
        entity_id = _entity_id(kind, key, slug)
        if entity_id in self._places:
            story, number = places[0]
            entity_id = _entity_id(kind, f"{key} {self._casts[story].story} {number}", slug)
        while entity_id in self._places:  # in copies of one story
            entity_id = _entity_id(kind, entity_id, slug)
        self._places[entity_id] = _Places(places)
        for story, number in places:
            self.ids[story][number] = entity_id
            if self._casts[story].names[number].former_names:
                self.renamed.add(entity_id)

    def _link_organizations(self, merged: Merged[Company]) -> None:
        for groups in merged.entities:
            key = max(groups, key=_is_full).key
            places = sorted(place for group in groups for place in group.places)
            self._enter("organization", key, key.partition("|")[0], places)
        self._keep(merged.doubts)

    def _link_people(self, merged: Merged[Group]) -> None:
        for groups in merged.entities:
            key = max(groups, key=lambda g: (" " in g.key, len(g.places), g.key)).key
            self._enter("person", key, key, sorted({p for group in groups for p in group.places}))
        self._keep(merged.doubts)

    def _link_places(self) -> None:
        found: dict[str, list[Place]] = defaultdict(list)
        for story, cast in enumerate(self._casts):
            for number, named in enumerate(cast.names):
                if named.kind == "location":
                    key = name_key(named.name)
                    found[country_of(key) or key].append((story, number))
        for key, places in found.items():
            self._enter("location", key, key, places)

    def _keep(self, doubts: Iterable[Pairing[G]]) -> None:
        for doubt in doubts:
            ids = (self.ids[s][n] for s, n in (doubt.long.places[0], doubt.short.places[0]))
            entity, other = sorted(ids, key=lambda each: -len(self._places[each]))
            why = reason(doubt.likeness, doubt.signs)
            self._doubts.append(Lookalike(entity, other, round(1 / (1 + exp(-doubt.odds)), 2), why))

    def _uses(self, entity_id: str) -> list[Named]:
        return [self._casts[story].names[number] for story, number in self._places[entity_id]]

    @cached_property
    def _widest_uses(self) -> Counter[str]:
        """For each spelling, the most documents that use it for one organisation."""
        widest: Counter[str] = Counter()
        for entity_id, places in self._places.items():
            if len(places) > 2 and self.kind(entity_id) == "organization":
                for spelling, count in spellings(self._uses(entity_id)).items():
                    widest[spelling] = max(widest[spelling], count)
        return widest

    def _aliases(self, name: str, uses: list[Named]) -> Iterator[str]:
        """No story's slip, nor the usual name of a better-known company, unless a story has no
        fuller name for it."""
        if not any(named.aliases or named.name != name for named in uses):
            return
        fullest = {name_key(named.name) for named in uses}
        for spelling, count in spellings(uses).items():
            is_anothers = uses[0].kind == "organization" and count * 4 < self._widest_uses[spelling]
            is_usual = count * 50 >= len(uses) and not is_anothers
            if spelling != name and (is_usual or name_key(spelling) in fullest):
                yield spelling

    def entity(self, entity_id: str) -> Entity:
        uses = self._uses(entity_id)
        stories = {story: self._casts[story].date for story, _ in self._places[entity_id]}
        dates = [stories[story] for story, _ in self._places[entity_id]]
        name = best_name(uses, dates)
        years = Counter([(date or "")[:4] for date in stories.values()])
        return Entity(
            entity_id,
            name,
            uses[0].kind,
            tuple(sorted(self._aliases(name, uses))),
            len(stories),
            former_names(name, uses, dates),
            tuple(sorted(years.items())),
        )

    def find(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name that a user gave, the entities that it can mean, best known first."""
        counts: dict[str, Counter[str]] = {loose_key(name): Counter() for name in names}
        for entity_id in self._places if counts else ():
            for named in self._uses(entity_id):
                keys = {loose_key(name) for name in (named.name, *named.aliases)}
                for key in keys & counts.keys():
                    counts[key][entity_id] += 1
        return {
            key: [entity for entity, _ in found.most_common(3)] for key, found in counts.items()
        }

    def lookalikes(self, among: Container[str]) -> list[Lookalike]:
        """The pairs of these entities that may be one, the likeliest first."""
        found: dict[frozenset[str], Lookalike] = {}
        counts: Counter[str] = Counter()
        for doubt in sorted(self._doubts, key=lambda doubt: -doubt.likelihood):
            pair = frozenset((doubt.entity, doubt.other))
            is_wanted = doubt.entity in among and doubt.other in among and pair not in found
            if is_wanted and counts[doubt.other] < MOST_LOOKALIKES:
                found[pair] = doubt
                counts[doubt.other] += 1
        return list(found.values())

    def kind(self, entity_id: str) -> Kind:
        story, number = next(iter(self._places[entity_id]))
        return self._casts[story].names[number].kind
