"""The analysis of one document, as it is cached: its names, and what might link them."""

from typing import Literal

from msgspec import Struct

from extractor.records import Kind, Span

Modality = Literal["", "agreed", "offered", "planned", "possible", "done", "dropped", "denied"]
Tense = Literal["", "past", "present", "ongoing"]


class _Compact(Struct, array_like=True, gc=False):
    pass


class Named(_Compact):
    """A person, organisation or place of this document."""

    name: str
    kind: Kind
    certainty: int
    aliases: list[str]
    mentions: int
    acts: bool


class Excerpt(_Compact):
    text: str
    span: Span | None  # None for the title


class Mention(_Compact):
    named: int  # in Analysis.names
    reference: str  # as Word.reference
    span: Span | None  # in the excerpt


class Mood(Struct, array_like=True, gc=False, frozen=True):
    """What the words around a link say of its truth."""

    modality: Modality = ""
    tense: Tense = ""  # none where the link is a noun
    former: bool = False
    when: str = ""  # YYYY, YYYY-MM, YYYY-MM-DD, --MM, --MM-DD, or -N for so many years ago


class RelationCandidate(_Compact):
    """Two mentions in one sentence, X and Y, and one link between them."""

    link: str
    excerpt: int
    x: Mention
    y: Mention
    mood: Mood = Mood()
    percent: float | None = None
    extent: Literal["", "part", "majority", "rest"] = ""  # where words rather than figures say it
    traits: str = ""  # for the scorer, between spaces


class RoleCandidate(_Compact):
    """A mention X and a noun phrase Y that may be its category."""

    middles: list[str]  # the exact words between them, then their sketch if it differs
    verb_links: list[str]  # as in "name X as Y"
    excerpt: int
    subject: Mention
    category: str
    noun: str
    mood: Mood = Mood()
    related_to: str | None = None
    object: Mention | None = None
    field: str | None = None  # an object that is no name
    traits: str = ""


class Analysis(_Compact):
    story: str
    names: list[Named]
    excerpts: list[Excerpt]
    paths: list[RelationCandidate]
    contexts: list[RelationCandidate]  # all the words between two companies, as in the paper
    key_phrases: list[RelationCandidate]
    roles: list[RoleCandidate]
    outcomes: list[tuple[int, Modality]]  # excerpts that drop or complete "the deal"
