"""Chooses among the ways to read a question, by the names and roles that the index knows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from msgspec import Struct

from extractor.facts.categories import canonical, head_noun
from extractor.language.wordnet import broader_terms, singular
from extractor.records import Entity
from searchapp.index.archive import Archive
from searchapp.questions.dates import Time, split_time
from searchapp.questions.forms import Form
from searchapp.questions.matching import Fit, Words
from searchapp.questions.names import Names
from searchapp.questions.vocabulary import words

_MOST_TRIED = 150  # fits; real questions have far fewer
_MOST_CORRECTED = 4  # fits in which a typo is looked for
_LONGEST_BARE_NAME = 5  # words; more of them, in no form and naming nothing, are no name


class Party(Struct, frozen=True):
    """A name in a question."""

    typed: str
    entities: list[Entity]  # empty if it is not in the index
    is_corrected: bool = False


class Reading(Struct, frozen=True):
    """What a question asks."""

    form: Form
    parties: tuple[Party, ...]  # X, then Y
    role: str | None  # as typed
    time: Time | None
    cues: frozenset[str]  # the words outside the names, which tell "was" from "is"

    @property
    def when(self) -> str | None:
        return self.time.date if self.time else None

    @property
    def missing(self) -> list[Party]:
        return [party for party in self.parties if not party.entities]


def singular_role(role: str) -> str:
    """ "Vice presidents of sales" is "vice president of sales"."""
    parts = role.lower().replace("-", " ").split()
    head = (
        next((at for at, word in enumerate(parts) if at and word in words("prepositions")), 0) - 1
    )
    if len(parts) > 1 and parts[head] == "general":
        head -= 1
    parts[head] = singular(parts[head])
    return " ".join(parts)


class Reader:
    """Reads one question."""

    def __init__(self, archive: Archive, names: Names, forms: Sequence[Form]) -> None:
        self._archive = archive
        self._names = names
        self._forms = forms

    def read(self, question: str) -> Reading | None:
        rest, time = split_time(question)
        fits = self._fits(rest)
        # A year can be part of a name.
        whole = self._first_known(self._fits(question), None, self._exact) if time else None
        return whole or self._first_known(fits, time, self._exact) or self._with_unknown(fits, time)

    def _fits(self, text: str) -> list[Fit]:
        """Longest names first, so that "Acme Partners" is a firm before it is Acme's partners."""
        fits = sorted(
            Words(text).fits(self._forms),
            key=lambda fit: (
                fit.has_empty_name,
                fit.loose_ends - fit.name_words,
                -fit.name_words,
                -fit.wording_words,
                -len(fit.slots.get("R", "")),
            ),
        )
        return fits[:_MOST_TRIED]

    def _first_known(
        self, fits: Iterable[Fit], time: Time | None, find: Callable[[str], Party]
    ) -> Reading | None:
        for fit in fits:
            reading = self._reading(fit, time, find)
            if not reading.missing and self._makes_sense(fit, reading):
                return reading
        return None

    def _with_unknown(self, fits: list[Fit], time: Time | None) -> Reading | None:
        """The likeliest reading of a question with a typo, or with a name that is not there."""
        likeliest = sorted(fits, key=lambda fit: (fit.has_empty_name, fit.name_words))
        readings = ((fit, self._reading(fit, time, self._exact)) for fit in likeliest)
        sensible = (pair for pair in readings if self._makes_sense(*pair))
        best = list(islice(sensible, _MOST_CORRECTED))
        if not best:
            return None
        corrected = self._first_known((fit for fit, _ in best), time, self._corrected)
        fit, reading = best[0]
        is_bare = reading.form.kind in ("summary", "who_is")
        if corrected is None and is_bare and _is_no_name(reading.parties[0].typed):
            return None
        return corrected or self._reading(fit, time, self._corrected)

    def _exact(self, typed: str) -> Party:
        return Party(typed, self._names.exact(typed))

    def _corrected(self, typed: str) -> Party:
        if self._names.exact(typed):
            return self._exact(typed)
        return Party(typed, self._names.corrected(typed), is_corrected=True)

    def _reading(self, fit: Fit, time: Time | None, find: Callable[[str], Party]) -> Reading:
        parties = []
        for slot in "XPOY":
            if slot in fit.slots:
                party = find(fit.slots[slot])
                fitting = [
                    entity
                    for entity in party.entities
                    if slot in "XY" or (entity.kind == "person") == (slot == "P")
                ]
                parties.append(Party(party.typed, fitting, party.is_corrected))
        return Reading(fit.form, tuple(parties), fit.slots.get("R"), time, fit.skipped)

    def _makes_sense(self, fit: Fit, reading: Reading) -> bool:
        """Whether the role is one, so that "Bank of Brill" and "Acme Steel" are left as names."""
        if reading.missing and "P" in fit.slots:
            return False
        if reading.role is None:
            return True
        role = singular_role(reading.role)
        is_plural = role != reading.role.lower().replace("-", " ")
        is_post = head_noun(role) in words("sole") or canonical(role) != role
        if "O" in fit.slots and reading.role.istitle() and not is_post:
            return self._has_people(role, reading.parties[0].entities)
        if "O" in fit.slots and not (is_plural or is_post):
            return self._has_people(role, reading.parties[0].entities)
        if not reading.parties and not (is_plural or "list" in reading.cues):
            return self._has_people(role, None) and (is_post or not reading.role.istitle())
        holders = self._archive.roles(role)
        if not reading.parties and not holders:
            return "list" in reading.cues or (reading.role.islower() and _is_job(role))
        if holders and (
            holders[0].subject_kind == "person" or (is_plural and reading.role[1:].islower())
        ):
            return True
        return _is_job(role) and (not reading.missing or len(role.split()) < 4)

    def _has_people(self, role: str, places: list[Entity] | None) -> bool:
        ids = [None] if places is None else [place.id for place in places]
        return any(
            fact.subject_kind == "person"
            for id in ids
            for fact in self._archive.roles(role, id)[:1]
        )


def _is_job(role: str) -> bool:
    has_other_words = any(word in words("fillers") for word in role.split()[:-1])
    return not has_other_words and len(broader_terms(head_noun(role))) > 1


def _is_no_name(typed: str) -> bool:
    parts = typed.lower().split()
    return len(parts) > _LONGEST_BARE_NAME or any(word in words("asking") for word in parts)
