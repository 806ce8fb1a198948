"""Which names, in different documents, are one organisation."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from extractor.document.candidates import Named
from extractor.document.text.wordnet import is_common_word, place_type
from extractor.entities.keys import legal_family, legal_form, loose_key, name_key

_LAST_LETTER = chr(0x10FFFF)
DOMINANCE = 0.75  # of the documents that explain a short name must agree on what it is short for
WELL_KNOWN = 3  # documents
ERA = 6  # years; "Acme" in a story means the Acme of its time


@lru_cache(maxsize=200_000)
def _squeezed(name: str) -> str:
    return name_key(name).replace(" and ", " ").replace(" ", "")


def _is_same_era(one: int | None, other: int | None) -> bool:
    return bool(one and other and abs(one - other) <= ERA)


def _family_key(name: str) -> str:
    return f"{_squeezed(name)}|{legal_family(name)}"


def _mixed_forms(names: list[Named]) -> Iterator[str]:
    """Writers mix up Ltd and Plc, but a document that has both for two firms means two."""
    counts = Counter(_family_key(named.name) for named in names if legal_family(named.name))
    return (key for key, count in counts.items() if count > 1)


class Organizations:
    """Gives each name the key of its entity.

    A name with a legal form stands for itself. A bare name joins the full name that other
    documents show it to be short for, if they agree.
    """

    def __init__(self, documents: Sequence[tuple[int | None, list[Named]]]) -> None:
        self._meanings: dict[str, Counter[tuple[str, int | None]]] = defaultdict(Counter)
        self._distinct: set[tuple[str, str]] = set()  # one document uses both, for two things
        self._uses: Counter[str] = Counter()
        self._settled: dict[tuple[str, int | None], str] = {}
        self._new_names: dict[str, Counter[str]] = defaultdict(
            Counter
        )  # of a former or a trading name
        self._told_apart = {key for _, names in documents for key in _mixed_forms(names)}
        for year, names in documents:
            for named in names:
                self._note(named, year)
            keys = sorted({self._own_key(named.name) for named in names})
            for key in keys:
                start, _, family = key.partition("|")
                longer = keys[bisect_left(keys, start) : bisect_left(keys, start + _LAST_LETTER)]
                self._distinct.update(
                    (start, other) for other in longer if other != key and not family
                )

    def _own_key(self, name: str) -> str:
        key = _family_key(name)
        return f"{key}/{legal_form(name)}" if key in self._told_apart else key

    def _note(self, named: Named, year: int | None) -> None:
        key = self._own_key(named.name)
        self._uses[key] += 1
        for other in (*named.former_names, *filter(legal_family, named.aliases)):
            is_distinctive = legal_family(other) or " " in name_key(other)
            if is_distinctive and _squeezed(other) != _squeezed(named.name):
                self._new_names[self._own_key(other)][key] += 1
        short_forms = {_squeezed(alias) for alias in named.aliases}
        if legal_family(named.name):
            short_forms.add(_squeezed(named.name))
        short_forms.add(_squeezed(loose_key(named.name)))
        for short in short_forms:
            if f"{short}|" != key:
                self._meanings[short][key, year] += 1

    def _meaning(self, name: str, year: int | None) -> str | None:
        """The key of the fuller name that a bare name stands for, if the documents agree."""
        short = _squeezed(name)
        uses = self._meanings.get(short, Counter())
        near = {(key, used): n for (key, used), n in uses.items() if _is_same_era(used, year)}
        votes: Counter[str] = Counter()
        for (key, _), count in (near or uses).items():
            votes[key] += count
        if not votes:
            return None
        key, count = max(votes.items(), key=lambda vote: (vote[1], vote[0]))
        stem, is_distinct = key.partition("|")[0], (short, key) in self._distinct
        if name.isupper() and year and not near and all(used for _, used in uses):
            return None  # initials pass from firm to firm
        if stem.removeprefix(short) in ("", "group", "holding", "holdings"):
            # A much-named bare name is not some little firm of another time with that name.
            is_dwarfed = not near and self._uses[f"{short}|"] > 10 * self._uses[key]
            is_doubted = is_dwarfed or (is_distinct and stem != short and count == 1)
            return key if count > votes.total() / 2 and not is_doubted else None
        is_undated = all(used is None for _, used in uses) or (year is None and count >= 3)
        is_clear = count >= DOMINANCE * votes.total() and (count > 4 or not is_distinct)
        return (
            key
            if is_clear and (near or is_undated) and self._is_shorthand(name, key, count)
            else None
        )

    def _is_shorthand(self, name: str, key: str, documents: int) -> bool:
        """One story's "Acme" for "Acme Steel Corp" counts for nothing until others share it."""
        short = _squeezed(name)
        if place_type(name) or self._uses[f"{short}|"] > 3 * self._uses[key]:
            return False  # a bare name far better known than the long one is another firm's
        is_acronym = name.isupper() and len(short) > 2 and not key.startswith(short)
        return documents > 1 or is_acronym or " " in name_key(name)

    def _is_ambiguous(self, name: str) -> bool:
        """Many firms are "United" for short, so it joins only the uses of its own time."""
        if legal_family(name) or not is_common_word(name):
            return False
        uses = self._meanings.get(_squeezed(name), Counter())
        return len({key for key, _ in uses}) > 2 and uses.total() > self._uses[self._own_key(name)]

    def _as_renamed(self, key: str) -> str:
        """The key of a firm's latest name, where the documents give one and no other.

        One document is not enough to give away a name that many others use.
        """
        seen = {key}
        while len(later := self._new_names.get(key, Counter())) == 1:
            [(new, documents)] = later.items()
            if documents == 1 and self._uses[key] > WELL_KNOWN:
                break
            if new in seen:
                return min(seen)
            key = new
            seen.add(key)
        return key

    def key(self, name: str, year: int | None) -> str:
        if (name, year) not in self._settled:
            key = self._own_key(name)
            if not legal_family(name) and (meaning := self._meaning(name, year)):
                stem, _, family = meaning.partition("|")
                key = meaning if family else self._meaning(stem, year) or meaning
            elif self._is_ambiguous(name):
                key += str((year or 0) // (2 * ERA))
            self._settled[name, year] = self._as_renamed(key)
        return self._settled[name, year]
