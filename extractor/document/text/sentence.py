"""A sentence on its way through the analysis: tokens, then names, then parsed words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from extractor.document.candidates import BY_NAME, Reference
from extractor.document.text.tokens import Token, is_prose, split_sentences, tokenize
from extractor.records import Kind, Span, Stake

LONGEST_TITLE = 60  # tokens


@dataclass(slots=True, eq=False)
class Referent:
    """What the names of one document stand for: "Acme Corp", "Acme" and "AC" share one."""

    name: str  # the fullest
    kind: Kind
    certainty: float  # the tagger's, that it is a name and of this kind
    span_doubt: float = 0  # the least of any use of its fullest name
    aliases: list[str] = field(default_factory=list)
    former_names: list[str] = field(default_factory=list)
    mentions: int = 0
    descriptions: set[str] = field(default_factory=set)  # "carmaker", for "the carmaker" later on


@dataclass(slots=True, eq=False)
class Name:
    """A run of tokens that is a name."""

    first: int
    end: int
    kinds: dict[Kind, float]  # the chance that it is a name of each kind
    span_doubt: float = 0  # the chance that it is cut in the wrong place
    text: str = ""
    referent: Referent | None = None
    ambiguous: bool = False  # it may as well be short for another of the document's names

    @property
    def kind(self) -> Kind:
        return max(self.kinds, key=self.kinds.__getitem__)


@dataclass(slots=True, eq=False)
class Detail:
    """A word that may say more of two names."""

    kind: Literal["title", "kinship", "stake", "date"]
    token: int
    value: str  # the noun, or the date as it is said
    stake: Stake | None = None


class Listed(NamedTuple):
    """A name that was taken out of a long list."""

    stand_in: Referent
    referent: Referent
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Word:
    """What the parser sees. A name is one word, and what only distracts the parser is left out."""

    text: str
    start: int
    end: int
    referent: Referent | None = None  # also of a resolved "it" or "the company"
    reference: Reference = ""
    ends_quote: bool = False
    when: str = ""  # the date that begins here
    accuser: Span | None = None  # of the "who" in "who prosecutors say owns it"
    lemma: str = ""
    tag: str = ""
    dep: str = ""
    head: int = 0

    @property
    def is_name(self) -> bool:
        return self.reference in BY_NAME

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
    listed: list[Listed] = field(default_factory=list)
    details: dict[int, Detail] = field(default_factory=dict)  # by token
    words: list[Word] = field(default_factory=list)
    is_taken_back: bool = False  # by the next one: "That is not true."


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


def title_sentence(title: str) -> list[Sentence]:
    tokens = tokenize(title, 0, len(title))
    return [Sentence(tokens, in_title=True)] if 0 < len(tokens) <= LONGEST_TITLE else []


def prose_sentences(text: str) -> Iterator[Sentence]:
    return (Sentence(tokens) for tokens in split_sentences(text) if is_prose(tokens))
