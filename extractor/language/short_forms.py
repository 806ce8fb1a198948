"""How well one spelling of a name reads as a short form of another."""

from collections import Counter
from dataclasses import dataclass, field

from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.language import kinds
from extractor.language.sentence import Name
from extractor.language.wordnet import is_common_word, place_type
from extractor.records import Kind
from extractor.vocabulary import words

_FILLERS = words("not_in_acronyms", "names")
_GENERATIONS = words("generations", "names")


@dataclass(eq=False)
class Spelling:
    text: str
    position: int  # of its first use
    uses: list[Name] = field(default_factory=list)
    tally: Counter[Kind] = field(default_factory=Counter)
    defined_as: str | None = None
    full: "Spelling | None" = None
    ambiguous: bool = False
    acts: bool = False

    def __post_init__(self) -> None:
        self.words = name_words(self.text)
        self.core = name_key(self.text).split()

    @property
    def kind(self) -> Kind:
        return kinds.decide(self.tally)[0]


def acronyms(spelling: Spelling) -> set[str]:
    forms = (spelling.words, spelling.core, loose_key(spelling.text).split())
    found = {"".join(word[0] for word in form if word not in _FILLERS) for form in forms}
    return {acronym for acronym in found if len(acronym) > 1}


def as_acronym(text: str) -> str:
    letters = text.replace("&", "").replace(".", "").replace("-", "")
    return letters.lower() if letters.isupper() and letters.isalpha() else ""


def _is_same_person(short: Spelling, full: Spelling) -> bool:
    theirs = [word for word in full.words if word not in _GENERATIONS]
    if len(short.words) == 1:
        return len(theirs) > 1 and short.words[0] in (theirs[-1], theirs[0])
    if theirs[-len(short.words) :] == short.words:
        return True
    return short.words[0] == theirs[0] and short.words[-1] == theirs[-1] and len(short.words) == 2


def _drops_only_detail(short: Spelling, full: Spelling) -> bool:
    """True of "Acme" for "Acme Steel Corp", but not for "Acme Canada Ltd" or "Acme TV"."""
    dropped = [part.strip(",") for part in full.text.split()[len(short.text.split()) :]]
    if not dropped or place_type(dropped[0]) == "country":
        return False
    if legal_family(full.text) or full.words[-1] in words("organization_endings", "names"):
        return bool(legal_family(full.text)) or len(short.uses) < 4 or full.position < 3
    return not (is_common_word(dropped[-1]) or not dropped[-1].istitle())


def _is_surely_a_place(spelling: Spelling) -> bool:
    return kinds.decide(spelling.tally) == ("location", 2) and bool(place_type(spelling.text))


def _closeness_to_person(short: Spelling, full: Spelling) -> int:
    is_company = short.tally["organization"] >= kinds.SURE > short.tally["person"]
    if is_company or not _is_same_person(short, full):
        return 0
    return 4 if short.words[-1] in full.words[1:] else 1  # a surname, or only a given name


def _is_distinctive_part(short: Spelling, full: Spelling) -> bool:
    """As "Brisco" is of "Acme Brisco Corp"."""
    size = len(short.core)
    if short.text.isupper() or place_type(short.text) or "of" in full.core:
        return False
    is_inside = any(full.core[i : i + size] == short.core for i in range(1, len(full.core)))
    return is_inside and (size > 1 or not is_common_word(short.text))


def closeness(short: Spelling, full: Spelling) -> int:
    """From 6, for the same name, down to 0 where `short` cannot stand for `full`."""
    if full.kind == "person":
        return _closeness_to_person(short, full)
    is_person = short.tally["person"] >= kinds.SURE
    if full.kind == "location" or is_person or place_type(short.text) == "country":
        return 0
    family = legal_family(short.text)
    if "".join(short.core) == "".join(full.core):
        return 6 if not family or legal_family(full.text) in ("", family) else 0
    if as_acronym(short.text) in acronyms(full):
        return 5
    if family:
        return 0  # "Acme Corp" is not short for "Acme Steel Corp"
    if short.core == loose_key(full.text).split():
        return 5
    if short.position < full.position or _is_surely_a_place(short):
        return 0  # a story gives the full name first, so "Acme" before "Acme Capital" is its parent
    if full.core[: len(short.core)] == short.core:
        return 3 if _drops_only_detail(short, full) else 0
    return 2 if _is_distinctive_part(short, full) else 0
