"""The entities of a corpus: each document's names linked and given an id."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from extractor.document.candidates import Named
from extractor.entities.cast import Cast
from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.entities.organizations import Organizations
from extractor.entities.people import Appearance, full_name_key, group_people
from extractor.records import Entity, Kind, Lookalike

_SAME_PLACE = {"us": "united states", "usa": "united states", "uk": "united kingdom"}


def _entity_id(kind: Kind, key: str, name: str) -> str:
    slug = "-".join(word for word in name_words(name) if word.isascii() and word.isalnum())[:40]
    digest = hashlib.sha256(f"{kind} {key}".encode("utf-8", "replace")).hexdigest()[:10]
    return f"{slug}-{digest}".lstrip("-")


def _spellings(uses: list[Named]) -> Counter[str]:
    return Counter(spelling for named in uses for spelling in {named.name, *named.aliases})


def _best_name(uses: list[Named]) -> str:
    """The commonest of the fullest names."""
    former = {name_key(name) for named in uses for name in named.former_names}
    counts = Counter(named.name for named in uses)
    return max(
        counts,
        key=lambda name: (
            name_key(name) not in former,
            bool(legal_family(name)),
            not name.isupper() or "&" in name[:3],  # "A&B" is spelt so, and not shouted
            counts[name],
            len(name),
            name,
        ),
    )


class Registry:
    """`ids[d][n]` is the entity of name n in document d."""

    def __init__(self, analyses: Sequence[Cast]) -> None:
        self._analyses = analyses
        self._dates = dates = [cast.date for cast in analyses]
        self._documents: dict[str, list[int]] = defaultdict(list)  # one for each of the uses
        self._uses: dict[str, list[Named]] = defaultdict(list)
        self._made: dict[str, str] = {}
        self.ids: list[list[str]] = [[""] * len(analysis.names) for analysis in analyses]
        years = [int(date[:4]) if date else None for date in dates]
        organizations = Organizations(
            [
                (year, [named for named in analysis.names if named.kind == "organization"])
                for year, analysis in zip(years, analyses, strict=True)
            ]
        )
        for number, analysis in enumerate(analyses):
            for index, named in enumerate(analysis.names):
                if named.kind == "organization":
                    key = organizations.key(named.name, years[number])
                    self._enter((number, index), key, key.partition("|")[0])
                elif named.kind == "location":
                    key = _SAME_PLACE.get(name_key(named.name), name_key(named.name))
                    self._enter((number, index), key, key)
        self._link_people()

    def _enter(self, place: tuple[int, int], key: str, slug: str) -> None:
        named = self._analyses[place[0]].names[place[1]]
        full_key = f"{named.kind} {key}"
        if full_key not in self._made:
            self._made[full_key] = _entity_id(named.kind, key, slug)
        self.ids[place[0]][place[1]] = self._made[full_key]
        self._uses[self._made[full_key]].append(named)
        self._documents[self._made[full_key]].append(place[0])

    def _appearances(self) -> Iterator[Appearance]:
        nouns: dict[tuple[int, int], set[str]] = defaultdict(set)
        employers: dict[tuple[int, int], set[str]] = defaultdict(set)
        for number, cast in enumerate(self._analyses):
            for job in cast.jobs:
                nouns[number, job.holder].add(job.noun)
                if job.employer is not None:
                    employers[number, job.holder].add(self.ids[number][job.employer])
        for number, analysis in enumerate(self._analyses):
            ids, names = self.ids[number], analysis.names
            companies = {ids[i] for i, named in enumerate(names) if named.kind == "organization"}
            for index, named in enumerate(names):
                if named.kind == "person":
                    place = number, index
                    yield Appearance(
                        place, named.name, employers[place] & companies, nouns[place], companies
                    )

    def _link_people(self) -> None:
        """Namesakes are told apart by their jobs. The best known has the plain name as key."""
        taken: set[str] = set()
        for group in group_people(list(self._appearances())):
            first = group[0]
            key = name = full_name_key(first.name)
            if key is None or key in taken:
                key = f"{name or first.name} {self._analyses[first.place[0]].story}"
            while name and key in taken:
                key += "+"
            taken.add(key)
            for appearance in group:
                self._enter(appearance.place, key, name or first.name)

    @cached_property
    def _widest_uses(self) -> Counter[str]:
        """For each spelling, the most documents that use it for one organisation."""
        widest: Counter[str] = Counter()
        for uses in self._uses.values():
            if len(uses) > 2 and uses[0].kind == "organization":
                for spelling, count in _spellings(uses).items():
                    widest[spelling] = max(widest[spelling], count)
        return widest

    def _is_alias(self, spelling: str, count: int, uses: list[Named]) -> bool:
        """Not one story's slip, and not the usual name of a better-known company."""
        is_anothers = uses[0].kind == "organization" and count * 4 < self._widest_uses[spelling]
        return count * 50 >= len(uses) and not is_anothers

    def entity(self, entity_id: str) -> Entity:
        uses = self._uses[entity_id]
        name = _best_name(uses)
        spellings = _spellings(uses)
        aliases = sorted(
            spelling
            for spelling, count in spellings.items()
            if spelling != name
            and (name_key(spelling) == name_key(name) or self._is_alias(spelling, count, uses))
        )
        dates = [self._dates[number] for number in self._documents[entity_id]]
        former = {
            old: date for named, date in zip(uses, dates, strict=True) for old in named.former_names
        }
        years = Counter((date or "")[:4] for date in dates)
        return Entity(
            entity_id,
            name,
            uses[0].kind,
            tuple(aliases),
            len(uses),
            tuple(sorted(former.items())),
            tuple(sorted(years.items())),
        )

    def find(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name that a user gave, the entities that it can mean, best known first."""
        wanted = {loose_key(name): name for name in names}
        counts: dict[str, Counter[str]] = {key: Counter() for key in wanted}
        for entity_id, uses in self._uses.items() if wanted else ():
            for named in uses:
                keys = {loose_key(name) for name in (named.name, *named.aliases)}
                for key in keys & wanted.keys():
                    counts[key][entity_id] += 1
        return {
            key: [entity for entity, _ in found.most_common(3)] for key, found in counts.items()
        }

    def lookalikes(self, among: Collection[str]) -> list[Lookalike]:
        """The pairs of these entities that may be one, the likeliest first."""
        by_name: dict[tuple[Kind, str], list[str]] = defaultdict(list)
        for entity_id in sorted(among, key=lambda each: (-len(self._uses[each]), each)):
            named = self._uses[entity_id][0]
            if named.kind == "organization" or full_name_key(named.name):
                by_name[named.kind, name_key(named.name)].append(entity_id)
        return [
            Lookalike(first, other, 0.5, "They have the same name.")
            for first, *others in by_name.values()
            for other in others
        ]

    def kind(self, entity_id: str) -> Kind:
        return self._uses[entity_id][0].kind
