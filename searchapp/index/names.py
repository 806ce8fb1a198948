"""Finds entities by a name as people type it: whole, in part, or misspelled."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby, islice

from whoosh.query import And, Term

from extractor.entities.keys import loose_key, name_key, name_words
from extractor.records import Entity
from extractor.vocabulary import words
from searchapp.index.fields import Values
from searchapp.index.generation import WhooshIndex
from searchapp.index.schema import Match, NameMatch, NearName

_PREFIX_LETTERS = 4  # of each word that are indexed; the rest is compared with the name itself
_LONG = 8  # letters of a name
_MOST_COMPARED = 2000  # names that begin with those letters, the best known first
_DOCUMENTS_PER_MENTION = 2000  # of a firm that is in the news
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
    for name in _names(entity):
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


@cache
def _untelling() -> frozenset[str]:
    return words("legal", "legal_forms") | words("minor", "lookup")


def _names(entity: Entity) -> tuple[str, ...]:
    return (entity.name, *entity.aliases, *(name for name, _ in entity.former_names))


@lru_cache(maxsize=4096)
def _tails(entity: Entity) -> list[tuple[str, bool]]:
    """Each name from any of its telling words on, and whether that is from its start."""
    return [
        (" ".join(parts[start:]), start <= (parts[0] == "the"))
        for parts in map(name_words, _names(entity))
        for start, part in enumerate(parts)
        if not start or part not in _untelling()
    ]


def _prefixes(texts: Iterable[str]) -> list[str]:
    firsts = {text.partition(" ")[0] for text in texts}
    return sorted({word[:end] for word in firsts for end in range(1, _PREFIX_LETTERS + 1)})


def _ends(form: str, length: int) -> tuple[str, str]:
    """One slip leaves either end of a word of five letters or more as it was."""
    size = 2 if length < _LONG else 3  # or a large archive would have thousands with one end
    return f"{form[:size]}>{length}", f"{length}<{form[-size:]}"


def _spellings(entity: Entity) -> list[str]:
    return sorted({form for match, form in _forms(entity) if match in _SPELLED})


def renown(entity: Entity) -> tuple[int, str]:
    """The sort key that puts the best known first."""
    return -entity.document_count, entity.id


def best_known_first(entities: Iterable[Entity]) -> list[Entity]:
    return sorted(entities, key=renown)


def is_in_the_news(entity: Entity, document_count: int) -> bool:
    """In a large archive, any initials or short word are nearly some small firm's name."""
    return entity.document_count >= document_count // _DOCUMENTS_PER_MENTION


def name_values(entity: Entity, document_count: int) -> Values:
    """What an entity is found by."""
    values: Values = {}
    for match, form in sorted(_forms(entity)):
        if match != "acronym" or is_in_the_news(entity, document_count):
            values.setdefault(match, []).append(form)
    start = loose_key(entity.name).rpartition(" ")[0] if entity.kind == "organization" else ""
    return values | {
        **({"start": start} if start else {}),
        "first_word": _prefixes(tail for tail, is_start in _tails(entity) if is_start),
        "any_word": _prefixes(tail for tail, _ in _tails(entity)),
        "ends": sorted({end for form in _spellings(entity) for end in _ends(form, len(form))}),
        "spellings": "\n".join(["", *_spellings(entity)]).encode(),
    }


def _has_initials(entity: Entity) -> bool:
    return any(
        len(part) == 1 for name in (entity.name, *entity.aliases) for part in name_words(name)
    )


class Names:
    """`changed` holds the entities that differ from the index's, with None for one that is gone."""

    def __init__(self, index: WhooshIndex[Entity], changed: Mapping[str, Entity | None]) -> None:
        self._index = index
        self._changed = changed
        self._spelled_with = lru_cache(maxsize=128)(self._read_spellings)

    def with_form(self, match: Match, form: str) -> list[Entity]:
        indexed = self._index.find(((match, form),))
        if not self._changed:
            return indexed
        kept = [entity for entity in indexed if entity.id not in self._changed]
        changed = [
            entity
            for entity in self._changed.values()
            if entity and (match, form) in _forms(entity)
        ]
        return best_known_first(kept + changed)

    def named(self, text: str) -> list[NameMatch]:
        matches: dict[Entity, Match] = {}
        for match, found in self._closest_first(text):
            if matches := dict.fromkeys(found, match):
                break
        if len(parts := name_words(text)) == 1:
            # That some firm is called so, or some story gives no first name, hides nobody.
            matches |= dict.fromkeys(self.with_form("surname", parts[0]), "surname")
        return [NameMatch(entity, matches[entity]) for entity in best_known_first(matches)]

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

    def one_word_longer(self, text: str) -> list[Entity]:
        """The organisations whose name is this and one more word, best known first."""
        key = " ".join(name_words(text))
        found = (
            each for each in self._index.find((("start", key),)) if each.id not in self._changed
        )
        changed = (
            entity
            for entity in filter(None, self._changed.values())
            if entity.kind == "organization" and loose_key(entity.name).rpartition(" ")[0] == key
        )
        return best_known_first([*found, *changed])

    def completions(self, prefix: str, limit: int) -> list[Entity]:
        """The best known that begin so, and then those with a later word that does."""
        parts = name_words(prefix)
        found = self.beginning(parts, limit)
        if len(found) < limit:
            found += self.beginning(parts, limit + len(found), at_start=False)
        return list(dict.fromkeys(found))[:limit]

    def beginning(self, parts: list[str], limit: int, *, at_start: bool = True) -> list[Entity]:
        """The best known whose name begins with these words, the last of which may be cut."""
        if not parts:
            return []
        key = " ".join(parts)

        def begins_so(entity: Entity) -> bool:
            return any(
                tail.startswith(key) and is_start >= at_start for tail, is_start in _tails(entity)
            )

        first = Term("first_word" if at_start else "any_word", parts[0][:_PREFIX_LETTERS])
        # The start of "Limited" or "of" is no telling word, and so is not indexed.
        later = (word for word in parts[1:] if not any(w.startswith(word) for w in _untelling()))
        query = And([first, *(Term("any_word", word[:_PREFIX_LETTERS]) for word in later)])
        numbers = self._index.search(query, _MOST_COMPARED)
        indexed = (
            entity for entity in map(self._index.record, numbers) if entity.id not in self._changed
        )
        changed = filter(begins_so, filter(None, self._changed.values()))
        return best_known_first([*islice(filter(begins_so, indexed), limit), *changed])[:limit]

    def _read_spellings(self, ends: tuple[str, ...]) -> set[str]:
        numbers = sorted(
            {number for end in ends for number in self._index.numbers((("ends", end),))}
        )
        return set(b"".join(self._index.column("spellings", numbers)).decode().split("\n"))

    def near(self, text: str, limit: int) -> list[NearName]:
        return list(islice(self._nearest_first(name_key(text)), limit))

    def _nearest_first(self, key: str) -> Iterator[NearName]:
        # Imported here, as a question that is spelled right has no use for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        most_edits = min(3, (len(key) + 1) // 4)
        lengths = range(len(key) - most_edits, len(key) + most_edits + 1)
        ends = tuple(end for length in lengths for end in _ends(key, length))
        changed = (form for each in self._changed.values() if each for form in _spellings(each))
        forms = {*self._spelled_with(ends), *changed} - {""}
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
            for entity in best_known_first(spelled):
                if entity.id not in seen:
                    seen.add(entity.id)
                    yield NearName(entity, spelled[entity], int(edits))
