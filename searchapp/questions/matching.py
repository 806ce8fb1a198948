"""Every way in which a question's words fit the wordings. Knows nothing of the index."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from msgspec import Struct

from searchapp.questions.forms import Form
from searchapp.questions.vocabulary import stem, words

TOKEN = re.compile(r"(?i)'(?:s|re|d|ve|ll)\b|[^\W_]+(?:(?:[.&]|'(?!(?:s|re|d|ve|ll)\b))[^\W_]+)*|&")
_LONGEST = {"X": 12, "Y": 12, "P": 6, "O": 12, "R": 6, "K": 3}  # words in each kind of slot
_MOST_EDGE_FILLERS = 3  # at the start of a name, as in "Who's Who"
_MOST_FITS = 100  # of one wording; only a string of fillers comes near it

Range = tuple[int, int]


class _Element(Struct, frozen=True):
    slot: str | None
    phrases: dict[str, list[list[str]]]  # stems, by the first of them
    optional: bool
    exact: bool = False  # the phrases are words, not stems


class Fit(Struct, frozen=True):
    """One way to read a question."""

    form: Form
    slots: dict[str, str]  # by letter, as typed
    passed_over: str  # the words of a K
    cues: frozenset[str]  # the words outside the slots
    name_words: int  # how many words the names take up
    wording_words: int  # and how many the wording does, twice where it may not be inflected
    loose_ends: int  # fillers at the edges of the names
    empty_names: tuple[str, ...]  # made of fillers alone: "who" is seldom the WHO


@cache
def _element(text: str) -> _Element:
    bare, optional, exact = text.strip("=?"), text.endswith("?"), text.startswith("=")
    if bare in _LONGEST:
        return _Element(bare, {}, optional)
    phrases: dict[str, list[list[str]]] = {}
    for option in bare.split("|"):
        for phrase in words(option[1:]) if option[0] == "$" else [option.replace("_", " ")]:
            stems = [word if exact else stem(word) for word in phrase.split()]
            phrases.setdefault(stems[0], []).append(stems)
    return _Element(None, phrases, optional, exact)


@lru_cache(maxsize=5_000)
def _elements(wording: str) -> tuple[_Element, ...]:
    return tuple(map(_element, wording.split()))


@cache
def _fillers() -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = {}
    for parts in map(str.split, words("fillers")):
        phrases.setdefault(parts[0], []).append(parts)
    return phrases


class Words:
    """A question, cut into words."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(TOKEN.finditer(text))
        self.plain = [token[0].casefold() for token in self._tokens]
        self._stems = [stem(word) for word in self.plain]
        self._in_name = _tied_by_capitals([token[0] for token in self._tokens])
        self._is_capital = [t[0][0].isupper() and not text.isupper() for t in self._tokens]
        self._is_filler = [
            [word] in _fillers().get(word, ()) and not in_name
            for word, in_name in zip(self.plain, self._in_name, strict=True)
        ]
        self._after_fillers = [self._skips(start) for start in range(len(self.plain) + 1)]

    def fits(self, forms: Iterable[Form]) -> Iterator[Fit]:
        present = {*self._stems, *self.plain}
        for form in forms:
            for wording in form.wordings:
                elements = _elements(wording)
                if all(e.slot or e.optional or not present.isdisjoint(e.phrases) for e in elements):
                    yield from self._fits_of(form, elements)

    def _fits_of(self, form: Form, elements: tuple[_Element, ...]) -> Iterator[Fit]:
        for ranges in self._match(elements, 0, {}):
            taken = {at for _, (start, end) in ranges for at in range(start, end)}
            passed = {word for at, word in enumerate(self.plain) if at not in taken}
            if not passed.isdisjoint(form.refuses.split()):
                continue
            slots = {slot: span for slot, span in ranges if slot}
            names = [span for slot, span in slots.items() if slot in "XYPO"]
            empty = [(start, end) for start, end in names if all(self._is_filler[start:end])]
            if any(start == 0 and end < min(3, len(self.plain)) for start, end in empty):
                continue  # the "who" or "who is" that opens a question
            in_slots = {at for start, end in slots.values() for at in range(start, end)}
            yield Fit(
                form,
                {slot: self._typed(*span) for slot, span in slots.items() if slot != "K"},
                self._typed(*slots["K"]) if "K" in slots else "",
                frozenset(word for at, word in enumerate(self.plain) if at not in in_slots),
                name_words=sum(end - start for start, end in names),
                wording_words=sum(end - start for slot, (start, end) in ranges if not slot)
                + sum(element.exact for element in elements),
                loose_ends=sum(self._is_filler[s] + self._is_filler[e - 1] for s, e in names),
                empty_names=tuple(self._typed(*span) for span in empty),
            )

    def _match(
        self,
        elements: tuple[_Element, ...],
        position: int,
        known: dict[Range, list[list[tuple[str | None, Range]]]],
    ) -> list[list[tuple[str | None, Range]]]:
        """The ways in which the words from a position on fill the elements."""
        if not elements:
            return [[]] if len(self.plain) in self._after_fillers[position] else []
        if (len(elements), position) not in known:
            element, rest = elements[0], elements[1:]
            ways = (
                [(element.slot, (start, end)), *way]
                for start, end in self._ranges(element, position)
                for way in self._match(rest, end, known)
            )
            without = self._match(rest, position, known) if element.optional else []
            known[len(elements), position] = [*islice(ways, _MOST_FITS), *without]
        return known[len(elements), position]

    def _ranges(self, element: _Element, position: int) -> Iterator[Range]:
        typed = self.plain if element.exact else self._stems
        starts = self._after_fillers[position]
        if element.slot in (None, "R"):
            starts = self._after_qualifiers(starts)
        for start in starts:
            if start == len(self.plain):
                continue
            if element.slot:
                yield from ((start, end) for end in self._slot_ends(element.slot, start))
            for phrase in element.phrases.get(typed[start], ()):
                if typed[start : start + len(phrase)] == phrase and not self._in_name[start]:
                    yield start, start + len(phrase)

    def _slot_ends(self, slot: str, start: int) -> Iterator[int]:
        edges = words("role_edges" if slot == "R" else "name_edges")
        first = self.plain[start]
        is_qualifier = first in words("qualifiers") and not self._in_name[start]
        if first[0] == "'" or first in edges or (slot == "R" and is_qualifier):
            return
        leading = 0  # fillers
        for end in range(start + 1, min(start + _LONGEST[slot], len(self.plain)) + 1):
            last = self.plain[end - 1]
            if slot == "K" and (last in words("negations") or self._is_capital[end - 1]):
                return
            if leading == end - 1 - start and self._is_filler[end - 1]:
                leading += 1
            elif leading and slot == "R":
                return
            if leading <= _MOST_EDGE_FILLERS and last not in edges:
                yield end

    def _skips(self, start: int) -> list[int]:
        """The positions that can be reached by passing over fillers."""
        reached = {start}
        for at in range(start, len(self.plain)):
            if at in reached and not self._in_name[at]:
                reached.update(
                    at + len(phrase)
                    for phrase in _fillers().get(self.plain[at], ())
                    if self.plain[at : at + len(phrase)] == phrase
                )
        return sorted(reached)

    def _after_qualifiers(self, starts: list[int]) -> list[int]:
        reached = set(starts)
        for at, word in enumerate(self.plain):
            if at in reached and word in words("qualifiers") and not self._in_name[at]:
                reached.update(self._after_fillers[at + 1])
        return sorted(reached)

    def _typed(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start() : self._tokens[end - 1].end()]


def _tied_by_capitals(typed: list[str]) -> list[bool]:
    """Which words their capitals show to be part of a name: "Acme Today" is not "Acme", today."""
    is_cased = any(word.islower() and len(word) > 1 and word[0] != "'" for word in typed)

    def is_tied(at: int, word: str) -> bool:
        if not is_cased or word.lower() in ("i", "the"):
            return False
        beside = [*typed[max(at - 1, 1) : at], *typed[at + 1 : at + 2]]
        is_acronym = word.isupper() and word.lower() in words("fillers")
        return is_acronym or (
            at > 0 and word.istitle() and any(other[0].isupper() for other in beside)
        )

    return [is_tied(at, word) for at, word in enumerate(typed)]
