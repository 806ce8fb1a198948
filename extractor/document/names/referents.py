"""Links the names of one document: short forms, acronyms and surnames to the full name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from extractor.document.names.other_names import OtherName, other_names
from extractor.document.names.short_forms import Spelling, closeness, keys_of_full, keys_of_short
from extractor.document.text.sentence import Name, Referent, Sentence, spell
from extractor.vocabulary import words

MOST_READINGS = 20  # of one short form; past a few it is ambiguous anyway


def _drop_full_stops(sentences: Sequence[Sentence]) -> None:
    """A sentence's last stop is no part of "Acme Ltd", unless the story writes "Ltd." elsewhere."""
    dotted = [
        (name, sentence)
        for sentence in sentences
        for name in sentence.names
        if name.text.endswith(".") and "." not in name.text[-4:-1]  # not "S.A."
    ]
    if all(name.end == len(sentence.tokens) for name, sentence in dotted):
        for name, _ in dotted:
            name.text = name.text[:-1]


def _each_name(sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Name | None, Name]]:
    """With its sentence, and the name before it there."""
    for sentence in sentences:
        for before, name in zip([None, *sentence.names], sentence.names, strict=False):
            yield sentence, before, name


def _lend_surnames(sentence: Sentence) -> None:
    """The first of "John and Mary Roe" is John Roe, unless the story has a fuller name for him."""
    for one, other in pairwise(sentence.names):
        own, theirs = one.referent, other.referent
        is_a_couple = spell(sentence.tokens[one.end : other.first]) == "and"
        if not (is_a_couple and own and theirs and own.kind == theirs.kind == "person"):
            continue
        is_given = any(own.name.lower() in words(sex, "names") for sex in ("men", "women"))
        if is_given and len(other.text.split()) == 2:
            own.aliases.append(own.name)
            own.name = f"{own.name} {other.text.split()[1]}"


class Referents:
    """Lasts as long as its document, so a surname means the same at the end as at the start."""

    def __init__(self) -> None:
        self._spellings: dict[str, Spelling] = {}
        self._full_names: dict[str, list[Spelling]] = defaultdict(list)

    def _collect(self, sentences: Sequence[Sentence]) -> list[Spelling]:
        """Counts each use, and returns the spellings that are new."""
        new = []
        for sentence, before, name in _each_name(sentences):
            if name.text not in self._spellings:
                new.append(Spelling(name.text, len(self._spellings)))
                self._spellings[name.text] = new[-1]
            spelling = self._spellings[name.text]
            spelling.uses += 1
            spelling.span_doubt = min(spelling.span_doubt, name.span_doubt)
            if before and spell(sentence.tokens[before.end : name.first]) in (",", "and", ", and"):
                spelling.follows = self._spellings[before.text]
            for kind, chance in name.kinds.items():
                spelling.kinds[kind] += chance
        return [spelling for spelling in new if spelling.core]

    def _link(self, short: Spelling) -> None:
        found = (self._full_names.get(key, [])[:MOST_READINGS] for key in keys_of_short(short))
        ratings = {full: closeness(short, full) for fulls in found for full in fulls}
        if best := max(ratings.values(), default=0):
            readings = [full for full, rating in ratings.items() if rating == best]
            short.referent = min(readings, key=lambda full: full.position).referent
            short.has_rivals = len(readings) > 1
            kinds = {full.kind for full, rating in ratings.items() if rating > 1}
            short.ambiguous = len(kinds) > 1 or any(full.follows in readings for full in readings)
            return
        certainty = short.kinds[short.kind] / short.uses
        short.referent = Referent(short.text, short.kind, certainty, short.span_doubt)
        for key in keys_of_full(short):
            self._full_names[key].append(short)

    def _join(self, said: OtherName, sharing: dict[Referent, list[Spelling]]) -> None:
        main, other = self._spellings[said.main.text].referent, self._spellings[said.other.text]
        old = other.referent
        if main is None or old is None or old not in sharing:
            return
        if said.is_former and other.text not in main.former_names:
            main.former_names.append(other.text)
        if said.is_former and main.name == other.text:  # the new name is its initials
            main.name = said.main.text
        # A short form that was taken for a third name's is set right alone.
        moved = sharing[old] if old.name == other.text else [other]
        if old is not main:
            sharing[old] = [spelling for spelling in sharing[old] if spelling not in moved]
            sharing.get(main, []).extend(moved)
        for spelling in moved:
            spelling.referent = main
        other.ambiguous = other.has_rivals = False

    def link(self, sentences: Sequence[Sentence]) -> None:
        """Gives every name its referent."""
        _drop_full_stops(sentences)
        new = self._collect(sentences)
        sharing: dict[Referent, list[Spelling]] = defaultdict(list)
        for short in sorted(new, key=lambda spelling: (-len(spelling.words), spelling.position)):
            self._link(short)
            assert short.referent
            sharing[short.referent].append(short)
        for sentence in sentences:
            for said in other_names(sentence):
                self._join(said, sharing)
        for spelling in new:
            if (referent := spelling.referent) and not spelling.has_rivals:
                referent.aliases += {spelling.text} - {referent.name}
        for sentence in sentences:
            sentence.names = [n for n in sentence.names if self._spellings[n.text].referent]
            for name in sentence.names:
                spelling = self._spellings[name.text]
                assert spelling.referent
                name.referent, name.ambiguous = spelling.referent, spelling.ambiguous
                name.referent.mentions += 1
            _lend_surnames(sentence)
