"""The cached analysis of one document: its names, and both opinions of what links them."""

from typing import Literal

from msgspec import Struct

from extractor.records import Kind, Span, Stake, Status

Modality = Literal["", "agreed", "offered", "planned", "possible", "done", "dropped", "denied"]
Tense = Literal["", "past", "present", "ongoing"]
Side = Literal["", "buys", "bids", "sells"]  # what a path says that one of its ends does
ObjectCase = Literal["", "a", "b", "c", "d", "verb"]  # NECOE's four cases, and a verb's object
# How a mention stands for its name. All but the first two are an "it" or "the company".
Reference = Literal[
    "",
    "name",
    "ambiguous",
    "pronoun",
    "description",
    "the company",
    "nearby",
    "last subject",
    "guess",
]
BY_NAME: tuple[Reference, ...] = ("name", "ambiguous")


class _Compact(Struct, array_like=True, gc=False):
    pass


class Named(_Compact):
    """A person, organisation or place of this document."""

    name: str
    kind: Kind
    certainty: float
    aliases: list[str]
    former_names: list[str]
    mentions: int
    span_doubt: float = 0  # the chance that the name is cut in the wrong place


class Excerpt(_Compact):
    text: str
    span: Span | None  # None for the title


class Mention(_Compact):
    named: int  # in Analysis.names
    excerpt: int
    span: Span  # in the excerpt
    reference: Reference

    @property
    def is_name(self) -> bool:
        return self.reference in BY_NAME


class Mood(Struct, array_like=True, gc=False, frozen=True):
    """What the words around a link say of its truth."""

    modality: Modality = ""
    tense: Tense = ""  # none where the link is a noun
    former: bool = False
    when: str = ""  # as text/dates.py describes it
    is_hearsay: bool = False  # it is possible, because someone says so
    is_claim: bool = False  # it speaks outright of what is so, and is no wish or forecast
    is_charge: bool = False  # an accuser says that it was done, so even a deal is only alleged


class Path(_Compact):
    """Two mentions in one sentence, X and Y, and one link between them."""

    link: str  # which patterns are compared with as a whole
    x: Mention
    y: Mention
    mood: Mood = Mood()
    x_side: Side = ""
    y_side: Side = ""
    is_guessed: bool = False  # the parser attached a word of it elsewhere
    speaker: str | None = None  # who alleges or denies it


class Title(_Compact):
    """A mention X and a noun phrase Y that may be its category."""

    middles: list[str]  # the exact words between them, then their sketch if it differs
    verb_links: list[str]  # as in "name X as Y"
    subject: Mention
    span: Span  # of the noun, or of the verb that gives the role
    category: str
    noun: str
    mood: Mood
    status: Status | None  # None where it is denied, or only possible
    related_to: str | None = None
    object: Mention | None = None
    case: ObjectCase = ""
    field: str | None = None  # an object that is no name
    is_apposed: bool = False  # the parse agrees that the noun describes the name
    speaker: str | None = None


class Opinion(_Compact):
    """What the pair model makes of one link from X to Y. All figures are log odds."""

    link: str  # a type, "owns current" and the like, or "same"
    odds: float
    x: Mention
    y: Mention
    qualities: dict[str, float]
    cited: list[int]  # further excerpts that it rests on


class Tie(_Compact):
    """The pair model's link from a detail to a name."""

    mention: Mention
    odds: float
    qualities: dict[str, float]


class TiedDetail(_Compact):
    """A title, kinship, stake or date, with whose it may be and what it may be about."""

    kind: Literal["title", "kinship", "stake", "date"]
    excerpt: int
    span: Span
    value: str
    stake: Stake | None
    subjects: list[Tie]
    objects: list[Tie]


class Analysis(_Compact):
    story: str  # a digest of the whole text
    sketch: list[int]  # digests of its first sentences, by which a reprint is known
    names: list[Named]
    excerpts: list[Excerpt]
    listed: list[tuple[int, Mention]]  # a name that stands in for a list, and one of the list
    paths: list[Path]
    titles: list[Title]
    opinions: list[Opinion]
    details: list[TiedDetail]
    undoings: list[tuple[int, int]] = []  # an excerpt and where in it "the deal" is called off
    priced: list[Excerpt] = []  # the sentences that give the price of "the deal"
