"""Links the names of one document: short forms, acronyms and surnames to the full name."""

from collections import defaultdict

from extractor.entities.keys import legal_family
from extractor.language import kinds
from extractor.language.runs import LEGAL
from extractor.language.sentence import Referent, Sentence
from extractor.language.short_forms import Spelling, acronyms, as_acronym, closeness


def _collect(sentences: list[Sentence]) -> dict[str, Spelling]:
    spellings: dict[str, Spelling] = {}
    for sentence in sentences:
        for name in sentence.names:
            if name.text not in spellings:
                spellings[name.text] = Spelling(name.text, len(spellings))
            spelling = spellings[name.text]
            spelling.uses.append(name)
            spelling.tally += kinds.votes(sentence.tokens, name)
            spelling.acts = spelling.acts or kinds.acts(sentence.tokens, name)
            if name.short_for:
                spelling.defined_as = name.short_for.text
    return spellings


def _firm_of_that_surname(short: Spelling, ratings: dict[Spelling, int]) -> Spelling | None:
    """A bare "Roe" is in doubt where a story about Roe Media Group also names Jane Roe."""
    person = short.full
    if not person or person.kind != "person" or short.tally["person"] >= kinds.SURE:
        return None
    firms = (full for full, rating in ratings.items() if rating > 2 and full.kind != "person")
    return next((firm for firm in firms if firm.position < person.position), None)


def _link(spellings: dict[str, Spelling]) -> list[Spelling]:
    """Points each short form at its full name, and returns the full names."""
    full_names: list[Spelling] = []
    by_word: dict[str, list[Spelling]] = defaultdict(list)
    for short in sorted(spellings.values(), key=lambda s: (-len(s.words), s.position)):
        if not short.words:
            continue
        keys = (short.words[0], "".join(short.core), as_acronym(short.text))
        nearby = dict.fromkeys(full for key in keys for full in by_word.get(key, ()))
        ratings = {full: closeness(short, full) for full in nearby}
        meaning = spellings.get(short.defined_as or "")
        if meaning and len(meaning.words) > len(short.words):
            short.full = meaning.full or meaning
        elif best := max(ratings.values(), default=0):
            readings = [full for full, rating in ratings.items() if rating == best]
            short.full = min(readings, key=lambda full: full.position)
            short.ambiguous = len(readings) > 1
            if firm := _firm_of_that_surname(short, ratings):
                short.full, short.ambiguous = firm, True
        else:
            full_names.append(short)
            for key in {*short.words, "".join(short.core), *acronyms(short)} - LEGAL:
                by_word[key].append(short)
    return full_names


def link_names(sentences: list[Sentence]) -> None:
    """Gives every name its referent."""
    spellings = _collect(sentences)
    groups: dict[Spelling, list[Spelling]] = {full: [full] for full in _link(spellings)}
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
