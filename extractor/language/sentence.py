"""A sentence on its way through the analysis: tokens, then names, then parsed words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from extractor.language.tokens import Token
from extractor.records import Kind


@dataclass(slots=True, eq=False)
class Referent:
    """What the names of one document stand for: "Acme Corp", "Acme" and "AC" share one."""

    name: str  # the fullest
    kind: Kind
    certainty: int  # 2: its form or context shows the kind; 1: spaCy says so; 0: a guess
    aliases: list[str] = field(default_factory=list)
    mentions: int = 0
    acts: bool = False  # it has a legal form, a ticker, officers or a voice, as no product has
    descriptions: set[str] = field(default_factory=set)  # "carmaker", for "the carmaker" later on


@dataclass(slots=True, eq=False)
class Name:
    """A run of tokens that is a name."""

    first: int
    end: int
    text: str = ""
    sign: Kind | None = None  # what this occurrence shows for sure: a ticker, a title before it
    short_for: "Name | None" = None  # as in "Acme Trading Ltd (ATL)"
    referent: Referent | None = None
    ambiguous: bool = False  # it is short for more than one of the document's names

    @property
    def size(self) -> int:
        return self.end - self.first


@dataclass(slots=True, eq=False)
class Word:
    """What the parser sees. A name is one word, and what only distracts the parser is left out."""

    text: str
    start: int
    end: int
    referent: Referent | None = None  # also of a resolved "it" or "the company"
    reference: str = ""  # how it refers: name, ambiguous, implied, or how anaphora.py found it
    stake: float | None = None  # given in brackets after a name
    ends_quote: bool = False
    lemma: str = ""
    tag: str = ""
    dep: str = ""
    head: int = 0

    @property
    def is_name(self) -> bool:
        return self.reference in ("name", "ambiguous")

    @property
    def is_person(self) -> bool:
        return self.referent is not None and self.referent.kind == "person"

    @property
    def is_company(self) -> bool:
        return self.referent is not None and self.referent.kind == "organization"

    @property
    def is_place(self) -> bool:
        return self.referent is not None and self.referent.kind == "location"

    @property
    def is_subject(self) -> bool:
        return self.dep.startswith("nsubj")


@dataclass(slots=True, eq=False)
class Sentence:
    tokens: list[Token]
    in_title: bool = False
    names: list[Name] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)


def spell(tokens: list[Token]) -> str:
    """The tokens as written, on one line."""
    parts = [token.text for token in tokens[:1]]
    for before, token in pairwise(tokens):
        parts.append(f" {token.text}" if before.end < token.start else token.text)
    return "".join(parts)


def text_at(items: Sequence[Token] | Sequence[Word], index: int) -> str:
    """The text at a place, or "" beyond either end of the sentence."""
    return items[index].text if 0 <= index < len(items) else ""


def texts_of(items: Sequence[Token] | Sequence[Word]) -> list[str]:
    return [item.text for item in items]
