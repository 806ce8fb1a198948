"""How well one spelling of a name reads as a short form of another."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from extractor.document.text.sentence import Referent
from extractor.document.text.wordnet import is_common_word, place_type
from extractor.entities.keys import legal_family, legal_form, loose_key, name_key, name_words
from extractor.records import Kind
from extractor.vocabulary import words

SURE = 0.9  # the tagger's chance for a kind, above which a fuller name cannot overrule it
LONGEST_SHORT_FORM = 6  # words
SOON = 4  # so many new names may come between a full name and its first short form
_NUMBERED = re.compile(r"[ivx]+|\d+")
_FILLERS = words("not_in_acronyms", "names")
_GENERATIONS = words("generations", "names")


@dataclass(eq=False)
class Spelling:
    text: str
    position: int  # of its first use
    uses: int = 0
    kinds: dict[Kind, float] = field(default_factory=lambda: defaultdict(float))  # over all uses
    span_doubt: float = 1
    referent: Referent | None = None
    follows: "Spelling | None" = None  # in a list: "Acme Steel and Acme Oil"
    has_rivals: bool = False  # it could be short for another name too
    ambiguous: bool = False  # and nothing speaks for the first

    def __post_init__(self) -> None:
        self.words = name_words(self.text)
        self.core = name_key(self.text).split()

    @property
    def kind(self) -> Kind:
        return max(self.kinds, key=self.kinds.__getitem__)

    def may_be(self, kind: Kind) -> bool:
        return self.kind == kind or self.kinds[self.kind] < SURE * self.uses


def _acronyms(spelling: Spelling) -> set[str]:
    forms = [spelling.words, spelling.core, loose_key(spelling.text).split()]
    if place_type(spelling.text.partition(" ")[0]) == "country":
        forms += [form[1:] for form in forms if len(form) > 3]  # "U.S. Postal Rate Commission"
    found = {"".join(word[0] for word in form if word not in _FILLERS) for form in forms}
    return {acronym for acronym in found if len(acronym) > 1}


def _as_acronym(text: str) -> str:
    letters = re.sub(r" and | & |[&./-]", "", text)
    return letters.lower() if letters.isupper() and letters.isalpha() else ""


def keys_of_full(full: Spelling) -> set[str]:
    """A short form can fit a full name only if it has one of these keys."""
    core = full.core[:LONGEST_SHORT_FORM]
    runs = ("".join(core[i:j]) for j in range(len(core) + 1) for i in range(j))
    pairs = [one + other for one in core for other in core] if full.kind == "person" else []
    return {"".join(full.core), *runs, *pairs, *_acronyms(full)}


def keys_of_short(short: Spelling) -> tuple[str, ...]:
    ends = short.core[0] + short.core[-1] if short.kind == "person" else ""
    return "".join(short.core), _as_acronym(short.text), ends


def _closeness_to_person(short: Spelling, full: Spelling) -> int:
    """A surname fits better than a middle name, and that better than a given name."""
    theirs = [word for word in full.words if word not in _GENERATIONS]
    if short.words == full.words:
        return 6
    is_other_generation = len(short.words) > 1 and len(theirs) < len(full.words)
    if not set(short.words) <= set(full.words) or (
        is_other_generation and short.position < full.position
    ):
        return 0
    if len(short.words) > 1 or short.words == theirs[-1:]:
        return 4
    return 1 if short.words == theirs[:1] else 2


def _drops_only_detail(short: Spelling, full: Spelling) -> bool:
    """True of "Acme" for "Acme Steel Corp", but not for "Acme Canada Ltd" or "Acme TV"."""
    dropped = [part.strip(",()") for part in full.text.split()[len(short.text.split()) :]]
    if not dropped or place_type(dropped[0]) == "country":
        return False
    if legal_family(full.text) or full.words[-1] in words("organization_endings", "names"):
        return bool(legal_family(full.text)) or short.uses < 4 or full.position < 3
    return full.position < 2 or not (is_common_word(dropped[-1]) or not dropped[-1].istitle())


def _is_distinctive_part(short: Spelling, full: Spelling) -> bool:
    """As "Brisco" is of "Acme Brisco Corp"."""
    size = len(short.core)
    may_be_initials = short.text.isupper() and len(short.text) < 5
    if may_be_initials or place_type(short.text) or "of" in full.core:
        return False
    if full.core[-size:] == short.core and short.core[-1] in words("bodies", "names"):
        return True  # "the Exchange"
    is_inside = any(full.core[i : i + size] == short.core for i in range(1, len(full.core)))
    return is_inside and (size > 1 or not is_common_word(short.text))


def _is_taken_up(short: Spelling, full: Spelling) -> bool:
    """A name just given is used again with one word less: "Acme Wines ... Acme"."""
    kept = [word for word in full.core if len(word) > 1 or word in short.core]
    if short.position - full.position > SOON or short.core not in (kept, kept[1:], kept[:-1]):
        return False
    if place_type(short.text):
        return False
    last = kept[-1] if short.core == kept[:-1] else ""
    is_unit = place_type(last.title()) or _NUMBERED.fullmatch(last)
    return not is_unit and f"-{short.text}" not in full.text and short.kind == full.kind


def _closeness_to_organization(short: Spelling, full: Spelling) -> int:
    form = legal_form(short.text)
    if "".join(short.core) == "".join(full.core):  # "Acme Ltd" may be a unit of "Acme Plc"
        return 6 if not form or legal_form(full.text) in ("", form) else 0
    if _as_acronym(short.text) in _acronyms(full):
        return 5
    if form:
        return 0  # "Acme Corp" is not short for "Acme Steel Corp"
    if short.core == loose_key(full.text).split():
        return 5
    if short.position < full.position:
        return 0  # a story gives the full name first, so "Acme" before "Acme Capital" is its parent
    if full.core[: len(short.core)] == short.core:
        return 3 if _drops_only_detail(short, full) or _is_taken_up(short, full) else 0
    return 2 if _is_distinctive_part(short, full) or _is_taken_up(short, full) else 0


def closeness(short: Spelling, full: Spelling) -> float:
    """From 6, for the same name, down to 0 where `short` cannot stand for `full`."""
    # A firm may go by an old or foreign name of a country, which then reads as a firm's.
    is_a_country = place_type(short.text) == "country" and short.may_be("location")
    if full.kind == "location" or is_a_country:
        return 6 * (short.words == full.words)
    # The tagger often takes a bare surname for a firm's name, and the person came first.
    is_surname = full.kind == "person" and full.position < short.position
    if not (short.may_be(full.kind) or (is_surname and short.words == full.words[-1:])):
        return 0
    rate = _closeness_to_person if full.kind == "person" else _closeness_to_organization
    return rate(short, full) * (1 if short.kind == full.kind else 0.4)
