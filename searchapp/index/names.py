"""Finds entities by a name as people type it: whole, in part, or misspelled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice

from extractor.entities.keys import loose_key, name_key, name_words
from extractor.records import Entity
from extractor.vocabulary import words
from searchapp.index.layout import ENTITIES
from searchapp.index.schema import Match, NameMatch, NearName
from searchapp.index.tables import Contents, Table, WhooshTables

Completion = tuple[bool, int, str]  # sorts best first: starts inside the name, -documents, id

NAMES = Table("name", dict[Match, list[Entity]])  # by a form of a name
TAILS = Table("tail", list[Completion])  # by a name from any of its words on
BUSY_PREFIXES = Table("prefix", list[Completion])  # the best, where TAILS has too many to read
SPELLINGS = Table("spelling", list[str])  # forms, by their first letters and by their last

_MOST_TAILS_READ = 100
_COMPLETIONS_KEPT = 30
_LONGEST_TAIL = 60
# In a large archive any initials are some small firm's, so only those in the news go by them.
_DOCUMENTS_PER_ACRONYM_MENTION = 2000
_SPELLED: tuple[Match, ...] = ("name", "loose", "surname")


def _person_forms(name: str, is_alias: bool) -> Iterator[tuple[Match, str]]:
    parts = name_words(name)
    while len(parts) > 2 and parts[-1] in words("generations", "lookup"):
        parts.pop()
    if len(parts) > 1 or not is_alias:
        yield "name", name_key(name)
        yield "loose", " ".join(parts)
    if len(parts) > 2:
        yield "loose", f"{parts[0]} {parts[-1]}"
        yield "loose", " ".join(part for part in parts if len(part) > 1)
    for start in range(min(1, len(parts) - 1), len(parts) if parts else -1):
        yield "surname", " ".join(parts[start:])


def _acronyms(name: str) -> Iterator[str]:
    for parts in (name_key(name).split(), name_words(name)):
        initials = "".join(part[0] for part in parts if part not in words("minor", "lookup"))
        if len(initials) > 1 and initials.isalpha():
            yield initials


def _unspaced(key: str) -> str:
    return key.replace(" and ", "").replace(" ", "")


@lru_cache(maxsize=4096)
def _forms(entity: Entity) -> frozenset[tuple[Match, str]]:
    forms: set[tuple[Match, str]] = set()
    for name in (entity.name, *entity.aliases):
        if entity.kind == "person":
            forms.update(_person_forms(name, is_alias=name != entity.name))
        else:
            forms.update([("name", name_key(name)), ("loose", loose_key(name))])
    if entity.kind != "person":
        forms.update(("acronym", initials) for initials in _acronyms(entity.name))
    forms.update([("spacing", _unspaced(form)) for match, form in forms if match == "name"])
    # A form that is a name anyway is always found as one first.
    return frozenset(
        (match, form)
        for match, form in forms
        if form and (match == "name" or ("name", form) not in forms)
    )


def _tails(entity: Entity) -> Iterator[tuple[str, Completion]]:
    for name in (entity.name, *entity.aliases):
        parts = name_words(name)
        for start, part in enumerate(parts):
            if not start or part not in words("legal", "legal_forms") | words("minor", "lookup"):
                is_inside = start > (parts[0] == "the")
                yield (
                    " ".join(parts[start:])[:_LONGEST_TAIL],
                    (is_inside, -entity.document_count, entity.id),
                )


def _best(completions: Iterable[Completion]) -> list[Completion]:
    best: dict[str, Completion] = {}
    for completion in sorted(completions):
        best.setdefault(completion[-1], completion)
        if len(best) == _COMPLETIONS_KEPT:
            break
    return list(best.values())


def _busy_prefixes(
    tails: Mapping[str, list[Completion]], keys: Sequence[str], length: int
) -> Iterator[tuple[str, list[Completion]]]:
    for prefix, group in groupby(
        (key for key in keys if len(key) >= length), lambda key: key[:length]
    ):
        shared = list(group)
        if len(shared) > _MOST_TAILS_READ:
            yield prefix, _best(completion for key in shared for completion in tails[key])
            yield from _busy_prefixes(tails, shared, length + 1)


def _ends(form: str) -> tuple[str, str]:
    """One slip leaves either end of a word of five letters or more as it was."""
    return f"{form[:2]}>", f"<{form[-2:]}"


def _best_known_first(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=lambda entity: (-entity.document_count, entity.id))


def name_tables(entities: Iterable[Entity], document_count: int) -> Contents:
    names: dict[str, dict[Match, list[Entity]]] = defaultdict(dict)
    tails = defaultdict(list)
    spellings = defaultdict(set)
    for entity in _best_known_first(entities):
        well_known = entity.document_count >= document_count // _DOCUMENTS_PER_ACRONYM_MENTION
        for match, form in sorted(_forms(entity)):
            if match != "acronym" or well_known:
                names[form].setdefault(match, []).append(entity)
            if match in _SPELLED:
                for end in _ends(form):
                    spellings[end].add(form)
        for tail, completion in _tails(entity):
            tails[tail].append(completion)
    return {
        NAMES: names,
        TAILS: {tail: found if len(found) == 1 else _best(found) for tail, found in tails.items()},
        BUSY_PREFIXES: dict(_busy_prefixes(tails, sorted(tails), 1)),
        SPELLINGS: {end: sorted(forms) for end, forms in spellings.items()},
    }


def _has_initials(entity: Entity) -> bool:
    return any(
        len(part) == 1 for name in (entity.name, *entity.aliases) for part in name_words(name)
    )


class Names:
    """`changed` holds the entities that differ from the index's, with None for one that is gone."""

    def __init__(self, tables: WhooshTables, changed: Mapping[str, Entity | None]) -> None:
        self._tables = tables
        self._changed = changed

    def with_form(self, match: Match, form: str) -> list[Entity]:
        indexed = (self._tables.get(NAMES, form) or {}).get(match, [])
        if not self._changed:
            return indexed
        kept = [entity for entity in indexed if entity.id not in self._changed]
        changed = [
            entity
            for entity in self._changed.values()
            if entity and (match, form) in _forms(entity)
        ]
        return _best_known_first(kept + changed)

    def named(self, text: str) -> list[NameMatch]:
        matches: dict[Entity, Match] = {}
        for match, found in self._closest_first(text):
            if matches := dict.fromkeys(found, match):
                break
        if len(parts := name_words(text)) == 1:
            # That some firm is called so, or some story gives no first name, hides nobody.
            matches |= dict.fromkeys(self.with_form("surname", parts[0]), "surname")
        return [NameMatch(entity, matches[entity]) for entity in _best_known_first(matches)]

    def _closest_first(self, text: str) -> Iterator[tuple[Match, list[Entity]]]:
        parts, key = name_words(text), name_key(text)
        same = self.with_form("name", key)
        if len(same) > 1 and parts[-1:] != key.split()[-1:]:
            # The legal form that was typed tells Acme AG from Acme Inc.
            yield "name", [e for e in same if parts in map(name_words, (e.name, *e.aliases))]
        yield "name", same
        yield (
            "spacing",
            self.with_form("spacing", _unspaced(key)) + self.with_form("name", _unspaced(key)),
        )
        yield "loose", self.with_form("loose", key)
        without_initials = " ".join(part for part in parts if len(part) > 1)
        if " " in without_initials:
            people = self.with_form("name", without_initials)
            yield "loose", [e for e in people if e.kind == "person" and not _has_initials(e)]
        yield (
            "loose",
            self.with_form("name", loose_key(text)) + self.with_form("loose", loose_key(text)),
        )
        yield "surname", self.with_form("surname", " ".join(parts))
        yield "acronym", self.with_form("acronym", key)

    def completions(self, prefix: str, limit: int) -> list[Entity]:
        key = " ".join(name_words(prefix))[:_LONGEST_TAIL]
        if not key:
            return []
        indexed = self._tables.get(BUSY_PREFIXES, key) or [
            completion for row in self._tables.scan(TAILS, key) for completion in row
        ]
        found = [completion for completion in indexed if completion[-1] not in self._changed]
        for entity in filter(None, self._changed.values()):
            found.extend(completion for tail, completion in _tails(entity) if tail.startswith(key))
        ids = (completion[-1] for completion in _best(found)[:limit])
        entities = (self._changed.get(id) or self._tables.get(ENTITIES, id) for id in ids)
        return list(filter(None, entities))

    def near(self, text: str, limit: int) -> list[NearName]:
        return list(islice(self._nearest_first(name_key(text)), limit))

    def _nearest_first(self, key: str) -> Iterator[NearName]:
        # Imported here, as a question that is spelled right has no use for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        forms = {form for end in _ends(key) for form in self._tables.get(SPELLINGS, end) or ()}
        for entity in filter(None, self._changed.values()):
            forms.update(form for match, form in _forms(entity) if match in _SPELLED)
        most_edits = min(3, (len(key) + 1) // 4)
        close = process.extract(
            key, list(forms), scorer=OSA.distance, score_cutoff=most_edits, limit=None
        )
        seen = set()
        for edits, group in groupby(close, lambda result: result[1]):
            spelled = {
                entity: form
                for form in sorted(result[0] for result in group)
                for match in _SPELLED
                for entity in self.with_form(match, form)
            }
            for entity in _best_known_first(spelled):
                if entity.id not in seen:
                    seen.add(entity.id)
                    yield NearName(entity, spelled[entity], int(edits))
