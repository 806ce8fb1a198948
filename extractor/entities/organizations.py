"""Which names, in different documents, are one organisation."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from extractor.candidates import Named
from extractor.entities.keys import legal_family, loose_key, name_key
from extractor.language.wordnet import is_common_word, place_type

DOMINANCE = 0.75  # of the documents that explain a short name must agree on what it is short for
ERA = 6  # years; "Acme" in a story means the Acme of its time


@lru_cache(maxsize=200_000)
def _squeezed(name: str) -> str:
    return name_key(name).replace(" and ", " ").replace(" ", "")


class Organizations:
    """Gives each name the key of its entity.

    A name with a legal form stands for itself. A bare name joins the full name that other
    documents show it to be short for, if they agree.
    """

    def __init__(self, documents: Iterable[tuple[int | None, list[Named]]]) -> None:
        self._meanings: dict[str, Counter[tuple[str, int | None]]] = defaultdict(Counter)
        self._distinct: set[tuple[str, str]] = set()  # one document uses both, for two things
        self._uses: Counter[str] = Counter()
        self._settled: dict[tuple[str, int | None], str] = {}
        for year, names in documents:
            for named in names:
                self._note(named, year)
            keys = [self._own_key(named.name) for named in names]
            for named, key in zip(names, keys, strict=True):
                start = _squeezed(named.name)
                if not legal_family(named.name):
                    self._distinct.update(
                        (start, other) for other in keys if other != key and other.startswith(start)
                    )

    @staticmethod
    def _own_key(name: str) -> str:
        return f"{_squeezed(name)}|{legal_family(name)}"

    def _note(self, named: Named, year: int | None) -> None:
        key = self._own_key(named.name)
        self._uses[key] += 1
        short_forms = {_squeezed(alias) for alias in named.aliases}
        if legal_family(named.name):
            short_forms.add(_squeezed(named.name))
        short_forms.add(_squeezed(loose_key(named.name)))
        for short in short_forms:
            if f"{short}|" != key:
                self._meanings[short][key, year] += 1

    def _meaning(self, name: str, year: int | None) -> str | None:
        short = _squeezed(name)
        uses = self._meanings.get(short, Counter())
        near = {use: n for use, n in uses.items() if year and use[1] and abs(use[1] - year) <= ERA}
        votes: Counter[str] = Counter()
        for (key, _), count in (near or uses).items():
            votes[key] += count
        if not votes:
            return None
        key, count = max(votes.items(), key=lambda vote: (vote[1], vote[0]))
        stem = key.partition("|")[0]
        is_same_name = stem.removeprefix(short) in ("", "group", "holding", "holdings")
        if is_same_name:
            return (
                key
                if count > votes.total() / 2
                and (stem == short or count > 1 or (short, key) not in self._distinct)
                else None
            )
        # "Acme" for "Acme Steel Corp" is one story's shorthand until several of that time share it.
        is_acronym = name.isupper() and not stem.startswith(short) and len(short) > 2
        is_shared = count >= (1 if is_acronym or " " in name_key(name) else 2)
        is_of_its_time = (
            bool(near) or (year is None and count >= 3) or all(y is None for _, y in uses)
        )
        if self._uses[f"{short}|"] > 3 * self._uses[key]:
            return (
                None  # the bare name is far better known than the long one, and is another firm's
            )
        is_clear = count >= DOMINANCE * votes.total() and (
            count > 4 or (short, key) not in self._distinct
        )
        return key if is_shared and is_of_its_time and is_clear and not place_type(name) else None

    def _is_ambiguous(self, name: str) -> bool:
        """Many firms are "United" for short. Where no story says which, it joins only those of its time."""
        uses = self._meanings.get(_squeezed(name), Counter())
        is_mostly_short = uses.total() > self._uses[self._own_key(name)]
        return (
            len({key for key, _ in uses}) > 2
            and is_mostly_short
            and not legal_family(name)
            and is_common_word(name)
        )

    def key(self, name: str, year: int | None) -> str:
        if (name, year) not in self._settled:
            key = self._own_key(name)
            if not legal_family(name) and (meaning := self._meaning(name, year)):
                stem, _, family = meaning.partition("|")
                key = meaning if family else self._meaning(stem, year) or meaning
            elif self._is_ambiguous(name):
                key += str((year or 0) // (2 * ERA))
            self._settled[name, year] = key
        return self._settled[name, year]
