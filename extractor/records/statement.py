"""One document saying one thing."""

from msgspec import Struct

from extractor.records.terms import Deal, Firmness, Span, Status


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
