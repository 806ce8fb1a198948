"""Links the names of one document: short forms, acronyms and surnames to the full name."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.language import kinds
from extractor.language.runs import LEGAL
from extractor.language.sentence import Name, Referent, Sentence
from extractor.language.wordnet import is_common_word, place_type
from extractor.records import Kind
from extractor.vocabulary import words

_FILLERS = {"of", "and", "the", "for", "de", "des"}
_GENERATIONS = words("generations", "names")


@dataclass(eq=False)
class _Spelling:
    text: str
    position: int  # of its first use
    uses: list[Name] = field(default_factory=list)
    tally: Counter[Kind] = field(default_factory=Counter)
    defined_as: str | None = None
    full: "_Spelling | None" = None
    ambiguous: bool = False
    acts: bool = False

    def __post_init__(self) -> None:
        self.words = name_words(self.text)
        self.core = name_key(self.text).split()

    @property
    def kind(self) -> Kind:
        return kinds.decide(self.tally)[0]


def _acronyms(spelling: _Spelling) -> set[str]:
    forms = (spelling.words, spelling.core, loose_key(spelling.text).split())
    found = {"".join(word[0] for word in form if word not in _FILLERS) for form in forms}
    return {acronym for acronym in found if len(acronym) > 1}


def _as_acronym(text: str) -> str:
    letters = text.replace("&", "").replace(".", "").replace("-", "")
    return letters.lower() if letters.isupper() and letters.isalpha() else ""


def _is_same_person(short: _Spelling, full: _Spelling) -> bool:
    theirs = [word for word in full.words if word not in _GENERATIONS]
    if len(short.words) == 1:
        return len(theirs) > 1 and short.words[0] in (theirs[-1], theirs[0])
    if theirs[-len(short.words) :] == short.words:
        return True
    return short.words[0] == theirs[0] and short.words[-1] == theirs[-1] and len(short.words) == 2


def _closeness(short: _Spelling, full: _Spelling) -> int:
    """How well `short` reads as a short form of `full`; 0 if not at all."""
    is_sure_person = short.tally["person"] >= kinds.SURE
    if full.kind == "person":
        could_be = short.tally["organization"] < kinds.SURE or is_sure_person
        fits = could_be and _is_same_person(short, full)
        return fits * (4 if short.words[-1] in full.words[1:] else 1)
    if full.kind == "location" or is_sure_person or place_type(short.text) == "country":
        return 0
    families = legal_family(short.text), legal_family(full.text)
    if "".join(short.core) == "".join(full.core):
        return 6 * (not all(families) or families[0] == families[1])
    if _as_acronym(short.text) in _acronyms(full):
        return 5
    if families[0]:
        return 0  # "Acme Corp" is not short for "Acme Steel Corp"
    if short.core == loose_key(full.text).split():
        return 5
    if short.position < full.position or short.kind == "location" == _kind_if_sure(short):
        return 0  # a story gives the full name first, so "Acme" before "Acme Capital" is its parent
    size = len(short.core)
    if full.core[:size] == short.core:
        return 3 * _drops_only_detail(short, full)
    inside = any(full.core[i : i + size] == short.core for i in range(1, len(full.core)))
    distinctive = (size > 1 or not is_common_word(short.text)) and not short.text.isupper()
    return 2 * (inside and distinctive and not place_type(short.text) and "of" not in full.core)


def _drops_only_detail(short: _Spelling, full: _Spelling) -> bool:
    """ "Acme" is short for "Acme Steel Corp", but not for "Acme Canada Ltd" or "Acme TV"."""
    dropped = [part.strip(",") for part in full.text.split()[len(short.text.split()) :]]
    if not dropped or place_type(dropped[0]) == "country":
        return False
    if legal_family(full.text) or full.words[-1] in words("organization_endings", "names"):
        return bool(legal_family(full.text)) or len(short.uses) < 4 or full.position < 3
    return not (is_common_word(dropped[-1]) or not dropped[-1].istitle())


def _kind_if_sure(spelling: _Spelling) -> Kind | None:
    kind, certainty = kinds.decide(spelling.tally)
    return kind if certainty == 2 and place_type(spelling.text) else None


def _collect(sentences: list[Sentence]) -> dict[str, _Spelling]:
    spellings: dict[str, _Spelling] = {}
    for sentence in sentences:
        for name in sentence.names:
            if name.text not in spellings:
                spellings[name.text] = _Spelling(name.text, len(spellings))
            spelling = spellings[name.text]
            spelling.uses.append(name)
            spelling.tally += kinds.votes(sentence.tokens, name)
            spelling.acts = spelling.acts or kinds.acts(sentence.tokens, name)
            if name.short_for:
                spelling.defined_as = name.short_for.text
    return spellings


def _link(spellings: dict[str, _Spelling]) -> list[_Spelling]:
    """Points each short form at its full name, and returns the full names."""
    full_names: list[_Spelling] = []
    by_word: dict[str, list[_Spelling]] = defaultdict(list)
    for short in sorted(spellings.values(), key=lambda s: (-len(s.words), s.position)):
        if not short.words:
            continue
        keys = (short.words[0], "".join(short.core), _as_acronym(short.text))
        nearby = dict.fromkeys(full for key in keys for full in by_word.get(key, ()))
        rated = [(_closeness(short, full), full) for full in nearby]
        best = max((closeness for closeness, _ in rated), default=0)
        if (meaning := spellings.get(short.defined_as or "")) and len(meaning.words) > len(
            short.words
        ):
            short.full = meaning.full or meaning
        elif best:
            readings = [full for closeness, full in rated if closeness == best]
            short.full = min(readings, key=lambda full: full.position)
            short.ambiguous = len(readings) > 1
        else:
            full_names.append(short)
            for key in {*short.words, "".join(short.core), *_acronyms(short)} - LEGAL:
                by_word[key].append(short)
    return full_names


def link_names(sentences: list[Sentence]) -> None:
    """Gives every name its referent."""
    spellings = _collect(sentences)
    groups: dict[_Spelling, list[_Spelling]] = {full: [full] for full in _link(spellings)}
    for spelling in spellings.values():
        if spelling.full:
            groups[spelling.full].append(spelling)
    for full, group in groups.items():
        tally = full.tally.copy()
        if full.kind != "person" and not legal_family(full.text):
            tally = sum((spelling.tally for spelling in group[1:]), tally)
        elif len(group) > 1:
            tally[full.kind] += kinds.SURE
        referent = Referent(full.text, *kinds.decide(tally))
        referent.aliases = [s.text for s in group[1:] if not s.ambiguous]
        for spelling in group:
            referent.acts = referent.acts or spelling.acts
            referent.mentions += len(spelling.uses)
            for name in spelling.uses:
                name.referent, name.ambiguous = referent, spelling.ambiguous
