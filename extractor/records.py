"""What goes into the extractor and what comes out of it."""

from typing import Literal

from msgspec import Struct

Kind = Literal["person", "organization", "location"]
Status = Literal["current", "planned", "cancelled", "former"]
Deal = Literal["purchase", "sale"]
Firmness = Literal["agreed", "offered", "possible"]
Origin = Literal["seed", "shipped", "learned"]
Span = tuple[int, int]

IS_A = "is_a"
OWNERSHIP = "ownership_of"


class Document(Struct, frozen=True):
    """One story, as a reader found it."""

    id: str
    text: str
    title: str = ""
    date: str | None = None  # YYYY-MM-DD
    url: str | None = None
    page_starts: tuple[int, ...] = ()  # where each page begins in the text, if it has pages


class AnalyzedDocument(Struct, frozen=True):
    """A document with its cached analysis. Copies of a story share one analysis."""

    key: str  # unique in the corpus, which a record's id need not be
    id: str
    date: str | None
    analysis: bytes


class Entity(Struct, frozen=True, gc=False):
    """The mentions across documents that are one person, organisation or place."""

    id: str  # URL-safe; namesakes share a name but not an id
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()  # the other names that documents use for it
    document_count: int = 0


class Statement(Struct, frozen=True, kw_only=True, gc=False):
    """One document saying one thing."""

    type: str  # IS_A or a relation type
    subject: str  # an entity's id: the owner, supplier or plaintiff, or who has the role
    object: str | None = None  # an entity's id; None where a role's object is no name
    subject_text: str  # the fullest name that this document uses
    object_text: str | None = None  # also a role's object that is no name, such as "marketing"
    category: str | None = None  # IS_A only, in the singular: "senior oil analyst"
    related_to: str | None = None  # IS_A only: "of", "for", "at"

    status: Status = "current"  # as of the document
    percent: float | None = None
    control: bool = False  # ownership of the whole or a majority, not a lesser or unstated stake
    deal: Deal | None = None  # the subject buys or sells; a sale that is still current is pending
    firmness: Firmness | None = None  # how far a planned deal has come
    event_date: str | None = None  # from the sentence itself: YYYY, YYYY-MM or YYYY-MM-DD

    document: str  # AnalyzedDocument.key
    date: str | None = None  # the document's
    story: str = ""  # shared by copies and reprints, which count as one source
    sentence: str  # as written, with each run of white space as one space
    span: Span | None = None  # of the sentence in Document.text; None for the title
    subject_span: Span | None = None  # in the sentence; it may cover "it" or "the company"
    object_span: Span | None = None

    pattern: str = ""  # Pattern.pattern: why the statement was taken
    confidence: float = 1.0


class Pattern(Struct, frozen=True, kw_only=True):
    """A link that expresses one type. X stands for the subject and Y for the object."""

    type: str
    pattern: str  # readable, and unique within its type
    origin: Origin
    direction: Literal["X to Y", "either"] = "X to Y"
    support: int = 0  # the distinct pairs that it found in this corpus
    round: int = 0  # of bootstrapping; 0 for a seed
    precision: float | None = None  # where it was measured
    example: str | None = None  # a sentence of this corpus
    enabled: bool = True


class Feedback(Struct, frozen=True):
    """What the user's corrections teach. A pair is (type, subject's name, object's name)."""

    confirmed: tuple[tuple[str, str, str], ...] = ()
    rejected: tuple[tuple[str, str, str], ...] = ()
    disabled_patterns: tuple[tuple[str, str], ...] = ()  # (type, Pattern.pattern)


class Extraction(Struct, frozen=True):
    """All that a corpus says. Statements are in an order that the content alone decides."""

    statements: list[Statement]
    entities: dict[str, Entity]  # by id: every party to a statement
    patterns: list[Pattern]
    directed: dict[str, bool]  # every relation type, and whether it has a direction
    notices: list[str]  # for the user: seeds that never occur, types that learned too little
