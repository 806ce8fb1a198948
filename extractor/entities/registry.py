"""The entities of a corpus: each document's names retyped, linked and given an id."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from extractor.candidates import Analysis, Named
from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.entities.organizations import Organizations
from extractor.entities.people import Appearance, full_name_key, group_people
from extractor.records import Entity, Kind

_SAME_PLACE = {"us": "united states", "usa": "united states", "uk": "united kingdom"}


def retype(analyses: Sequence[Analysis]) -> None:
    """Gives a name whose document leaves its kind in doubt the kind that other documents show."""
    votes: dict[str, Counter[Kind]] = defaultdict(Counter)
    shown: set[tuple[str, Kind]] = set()  # beyond doubt, somewhere
    for analysis in analyses:
        for named in analysis.names:
            if named.certainty:
                weight = 1 if named.certainty == 1 else 4
                is_company = named.kind == "organization"
                for name in {loose_key(n) for n in (named.name, *named.aliases * is_company)}:
                    votes[name][named.kind] += weight
                    shown.update([(name, named.kind)] * (named.certainty == 2))
    for analysis in analyses:
        for named in analysis.names:
            if named.certainty < 2 and (tally := votes.get(loose_key(named.name))):
                kind, weight = max(tally.items(), key=lambda vote: (vote[1], vote[0]))
                if weight >= 0.7 * tally.total() and weight > 1:
                    named.kind, named.certainty = kind, 1 + ((loose_key(named.name), kind) in shown)


def _entity_id(kind: Kind, key: str, name: str) -> str:
    slug = "-".join(word for word in name_words(name) if word.isascii() and word.isalnum())[:40]
    digest = hashlib.sha256(f"{kind} {key}".encode("utf-8", "replace")).hexdigest()[:10]
    return f"{slug}-{digest}".lstrip("-")


def _spellings(uses: list[Named]) -> Counter[str]:
    return Counter(spelling for named in uses for spelling in {named.name, *named.aliases})


def _best_name(uses: list[Named]) -> str:
    """The commonest of the fullest names."""
    counts = Counter(named.name for named in uses)
    return max(
        counts,
        key=lambda name: (
            bool(legal_family(name)),
            not name.isupper(),
            counts[name],
            len(name),
            name,
        ),
    )


class Registry:
    """`ids[d][n]` is the entity of name n in document d."""

    def __init__(self, analyses: Sequence[Analysis], dates: Sequence[str | None]) -> None:
        self._analyses = analyses
        self._uses: dict[str, list[Named]] = defaultdict(list)
        self._standings: dict[str, str] = {}
        self._made: dict[str, str] = {}
        self.ids: list[list[str]] = [[""] * len(analysis.names) for analysis in analyses]
        years = [int(date[:4]) if date else None for date in dates]
        organizations = Organizations(
            (year, [named for named in analysis.names if named.kind == "organization"])
            for year, analysis in zip(years, analyses, strict=True)
        )
        for number, analysis in enumerate(analyses):
            for index, named in enumerate(analysis.names):
                if named.kind == "organization":
                    key = organizations.key(named.name, years[number])
                    self._enter((number, index), key, key.partition("|")[0])
                elif named.kind == "location":
                    key = _SAME_PLACE.get(name_key(named.name), name_key(named.name))
                    self._enter((number, index), key, key)

    def _enter(self, place: tuple[int, int], key: str, slug: str) -> None:
        named = self._analyses[place[0]].names[place[1]]
        full_key = f"{named.kind} {key}"
        if full_key not in self._made:
            self._made[full_key] = _entity_id(named.kind, key, slug)
        self.ids[place[0]][place[1]] = self._made[full_key]
        self._uses[self._made[full_key]].append(named)

    def link_people(self, jobs: Iterable[tuple[int, int, str, int | None]]) -> None:
        """`jobs` holds (document, person, category's noun, employer), by which namesakes differ."""
        held: dict[tuple[int, int], list[tuple[str, int | None]]] = defaultdict(list)
        for number, person, noun, employer in jobs:
            held[number, person].append((noun, employer))
        appearances = []
        for number, analysis in enumerate(self._analyses):
            ids, names = self.ids[number], analysis.names
            company = {ids[i] for i, named in enumerate(names) if named.kind == "organization"}
            for index, named in enumerate(names):
                if named.kind == "person":
                    roles = held.get((number, index), [])
                    employers = {ids[at] for _, at in roles if at is not None} & company
                    appearances.append(
                        Appearance(
                            (number, index),
                            named.name,
                            employers,
                            {noun for noun, _ in roles},
                            company,
                        )
                    )
        taken: set[str] = set()
        for group in group_people(appearances):
            first = group[0]
            name = full_name_key(first.name)
            key = (
                name
                if name and name not in taken
                else f"{name or first.name} {self._analyses[first.place[0]].story}"
            )
            while key in taken and name:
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
        return Entity(entity_id, name, uses[0].kind, tuple(aliases), len(uses))

    def find(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each name that a user gave, the entities that it can mean, best known first."""
        wanted = {loose_key(name): name for name in names}
        counts: dict[str, Counter[str]] = {key: Counter() for key in wanted}
        for entity_id, uses in self._uses.items() if wanted else ():
            for named in uses:
                for key in {
                    loose_key(name) for name in (named.name, *named.aliases)
                } & wanted.keys():
                    counts[key][entity_id] += 1
        return {
            key: [entity for entity, _ in found.most_common(3)] for key, found in counts.items()
        }

    def standing(self, entity_id: str) -> str:
        """ "company" if stories show it acting as one, "product" if many never do, else "unknown"."""
        if entity_id not in self._standings:
            uses = self._uses[entity_id]
            acting = sum(named.acts for named in uses)
            is_company = acting * 25 >= len(uses)
            self._standings[entity_id] = (
                "company" if is_company else "product" if len(uses) >= 8 else "unknown"
            )
        return self._standings[entity_id]

    def kind(self, entity_id: str) -> Kind:
        return self._uses[entity_id][0].kind
