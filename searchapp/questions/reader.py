"""Chooses among the ways to read a question, by the names and roles that the index knows."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from msgspec.structs import replace

from extractor.document.text.wordnet import place_type
from extractor.facts.categories import head_noun, is_kind_of
from extractor.records import IS_A, Entity
from searchapp.index.archive import Archive
from searchapp.questions import classifier
from searchapp.questions.conditions import can_meet
from searchapp.questions.dates import split_time
from searchapp.questions.figures import split_price, split_size, without_count
from searchapp.questions.forms import Form
from searchapp.questions.guessing import guesses, without_descriptions
from searchapp.questions.jobs import holders_of, is_job, post_and_field, singular_role
from searchapp.questions.matching import Fit, Words
from searchapp.questions.names import SHORT_FOR, Names
from searchapp.questions.reading import Party, Reading
from searchapp.questions.sense import makes_sense
from searchapp.questions.spelling import respelled
from searchapp.questions.vocabulary import words

_VERBLESS = ("summary", "who_is", "list", "position", "has_role", "staff", "connection")
_MOST_TRIED = 150  # fits; real questions have far fewer
_MOST_CORRECTED = 4  # fits in which a typo is looked for
_LONGEST_UNKNOWN_NAME = 7  # words
# "(NYSE: ACM)", "<ACM.L>" or "(ACM)", but not in the middle of a name: "Acme (GB) Ltd".
_TICKER = r" ?[(<](?:[A-Za-z ]+: ?)?(?P<symbol>[A-Z]{1,5})(?:[.:][A-Z]{1,2})?[)>](?! [A-Z])"


class Reader:
    """Reads one question."""

    def __init__(self, archive: Archive, names: Names, forms: Sequence[Form]) -> None:
        self._archive = archive
        self._names = names
        self._forms = forms

    def read(self, question: str) -> list[Reading]:
        """The likeliest reading first, and none if it is not understood."""
        rest, time = split_time(without_count(question))
        rest, size = split_size(rest)
        rest, price = split_price(rest)
        if rest != question:
            # A year or a figure may be part of a name: Century 2000.
            whole = self._first_known(self._fits(question), self._exact)
            if whole and any(party.typed not in rest for party in whole.parties):
                return [whole]
        return [
            replace(reading, time=time, size=size, price=price)
            for reading in self._readings(rest)
            if can_meet(reading.form.kind, size, price)
        ]

    def _readings(self, text: str) -> list[Reading]:
        fits = self._fits(text)
        if listed := (
            self._first_known(fits, self._exact)
            or self._without_tickers(text)
            or self._first_known(fits, self._shortened)
            or self._respelled(text)
            or self._empty_list(filter(_is_job, fits))
            or self._without_descriptions(text)
        ):
            return [listed]
        guessed = guesses(text, self._archive, self._names, self._forms)
        if guessed and all(party.entities and not party.guess for party in guessed[0].parties):
            return guessed
        listed = self._with_unknown_name(fits) or self._empty_list(fits)
        if not (listed and listed.parties and not listed.missing) and (
            mended := self._mended(text)
        ):
            return mended
        if listed and not (guessed and any(_has_wording(party.typed) for party in listed.missing)):
            return [listed]
        return guessed[:1]

    def _fits(self, text: str) -> list[Fit]:
        """Longest names first, so that "Acme Partners" is a firm before it is Acme's partners."""
        fits = sorted(
            Words(text).fits(self._forms),
            key=lambda fit: (
                bool(fit.empty_names),
                fit.loose_ends - fit.name_words,
                -fit.name_words,
                "R" in fit.slots,
                -fit.wording_words,
                -len(fit.slots.get("R", "")),
            ),
        )
        return fits[:_MOST_TRIED]

    def _first_known(self, fits: Iterable[Fit], find: Callable[[str], Party]) -> Reading | None:
        for fit in fits:
            reading = self._reading(fit, find)
            if not reading.missing and makes_sense(self._archive, self._names, fit, reading):
                return reading
        return None

    def _without_tickers(self, text: str) -> Reading | None:
        # "Acme (UK)" is another company than Acme.
        bare = re.sub(_TICKER, lambda mark: mark[0] if place_type(mark["symbol"]) else "", text)
        reading = self._first_known(self._fits(bare), self._exact) if bare != text else None
        return reading and replace(reading, slip=(text, bare))

    def _without_descriptions(self, text: str) -> Reading | None:
        bare = without_descriptions(text, self._names)
        reading = self._first_known(self._fits(bare), self._exact) if bare != text else None
        # What is left of "Who audits Acme?" fits a form too, but one that needs no verb.
        is_worded = reading and (reading.form.kind not in _VERBLESS or _is_list_of(reading))
        return reading if is_worded else None

    def _respelled(self, text: str) -> Reading | None:
        roles = list(map(head_noun, self._archive.common_categories()))
        for slip, word in respelled(text, roles):
            reading = self._first_known(self._fits(re.sub(rf"\b{slip}\b", word, text)), self._exact)
            if reading and not _has_in_a_name(reading, [word]):
                return replace(reading, slip=(slip, word))
        return None

    def _mended(self, text: str) -> list[Reading]:
        """With every slip in its wording mended at once, where a name or the wording is odd too."""
        meant = dict(reversed(respelled(text, [])))
        mended = re.sub(r"\w+", lambda word: meant.get(word[0], word[0]), text)
        if mended == text or respelled(mended, []):
            return []
        found = (each for each in self._readings(mended) if each.parties and not each.missing)
        return [
            replace(reading, slip=(text, mended))
            for reading in found
            if not _has_in_a_name(reading, meant.values())
        ]

    def _with_unknown_name(self, fits: list[Fit]) -> Reading | None:
        """The likeliest reading of a question with a typo, or with a name that is not there."""
        likeliest = sorted(
            fits,
            key=lambda fit: (bool(fit.empty_names), self._has_odd_role(fit), _unexplained(fit)),
        )
        sensible = (
            f
            for f in likeliest
            if makes_sense(self._archive, self._names, f, self._reading(f, self._exact))
        )
        best = list(islice(sensible, _MOST_CORRECTED))
        if corrected := self._first_known(best, self._names.nearest):
            return corrected
        for fit in best:
            reading = self._reading(fit, self._names.nearest)
            if not any(_is_no_name(party.typed) for party in reading.missing):
                return reading
        return None

    def _has_odd_role(self, fit: Fit) -> bool:
        """In "Acme Steel analysts", nobody is a "Steel analyst", so the name has two words."""
        role = fit.slots.get("R", "")
        return " " in role and not holders_of(self._archive, singular_role(role))

    def _empty_list(self, fits: Iterable[Fit]) -> Reading | None:
        lists = (fit for fit in fits if fit.slots.keys() == {"R"} and "list" in fit.cues)
        return next((self._reading(fit, self._exact) for fit in lists), None)

    def _exact(self, typed: str) -> Party:
        return Party(typed, self._names.exact(typed))

    def _shortened(self, typed: str) -> Party:
        """Only a name of several words, which might otherwise be taken for two."""
        longer = (
            self._names.shortened(typed) if " " in typed and not self._names.exact(typed) else []
        )
        return Party(typed, longer, SHORT_FOR) if longer else self._exact(typed)

    def _reading(self, fit: Fit, find: Callable[[str], Party]) -> Reading:
        parties = []
        for slot in "XPOY":
            if slot in fit.slots:
                party = find(fit.slots[slot])
                fitting = [entity for entity in party.entities if self._can_fill(slot, entity)]
                if slot == "P" and fit.form.kind == "who_is":
                    # "Sam Reed the surgeon" is not the analyst.
                    fitting = [
                        e for e in fitting if self._has_role(e, fit.slots.get("R"))
                    ] or fitting
                parties.append(replace(party, entities=fitting))
        return Reading(fit.form, tuple(parties), fit.slots.get("R"), fit.cues)

    def _has_role(self, person: Entity, role: str | None) -> bool:
        own = self._archive.facts(person.id, type=IS_A) if role else ()
        return any(is_kind_of(fact.category or "", singular_role(role or "")) for fact in own)

    def _can_fill(self, slot: str, entity: Entity) -> bool:
        if slot == "O" and entity.kind == "person":
            # People have advisers too, and a firm can be mistaken for a person.
            return bool(self._archive.facts(object=entity.id, type=IS_A))
        return slot != "P" or entity.kind == "person"


def _has_in_a_name(reading: Reading, mended: Iterable[str]) -> bool:
    """Only wording is mended so: "Snam" is a firm of its own, and no slip for "snap"."""
    return not {word for party in reading.parties for word in party.typed.split()}.isdisjoint(
        mended
    )


def _is_list_of(reading: Reading) -> bool:
    return reading.form.kind == "list" and not reading.cues.isdisjoint(words("of"))


def _is_job(fit: Fit) -> bool:
    role = fit.slots.get("R")
    return role is not None and not post_and_field(role)[1] and is_job(singular_role(role))


def _has_wording(typed: str) -> bool:
    """Whether what was taken for a name is more likely a name and a part of the question."""
    return any(word.islower() and classifier.is_telling(word) for word in typed.split())


def _unexplained(fit: Fit) -> float:
    """How many words no wording accounts for. A role right beside a name may be part of it."""
    is_beside = "O" in fit.slots and "R" in fit.slots
    return fit.name_words + (len(fit.slots["R"].split()) - 0.5 if is_beside else 0)


def _is_no_name(typed: str) -> bool:
    """Whether this is the rest of a question that was not understood."""
    first, *others = typed.split()
    has_question_word = any(word in words("asking") for word in (first.lower(), *others))
    # "Who speaks for Acme": a name has no long word in lower case before its capitals.
    has_verb = first.islower() and len(first) > 3 and not typed.islower()
    has_condition = "no longer" in typed
    return has_question_word or has_verb or has_condition or len(others) >= _LONGEST_UNKNOWN_NAME
