"""One document saying one thing."""

from msgspec import Struct

from extractor.records.stake import HasStake, Stake
from extractor.records.terms import Deal, Firmness, Span, Stance, Status

# A statement below this is a lead. A false fact is worse than a missed one, so it is above a half.
LEAST_CONFIDENCE = 0.7
PAIR_MODEL = "pair model"  # in place of the pattern, where the model alone found a statement


class Evidence(Struct, frozen=True, array_like=True, gc=False):
    """One sentence that a statement rests on."""

    text: str  # as written, with each run of white space as one space
    span: Span | None = None  # in Document.text; None for the title
    subject_span: Span | None = None  # in `text`; it may cover "it" or "the company"
    object_span: Span | None = None


class Price(Struct, frozen=True, array_like=True, gc=False):
    """What is paid or offered in a deal."""

    amount: float  # in units of the currency, not in millions
    currency: str  # its ISO 4217 code: "USD"
    per_share: bool = False
    each: float | None = None  # the price of a share, where it is given beside the total


class Statement(Struct, HasStake, frozen=True, kw_only=True, array_like=True, gc=False):
    """One document saying one thing."""

    type: str  # IS_A or a relation type
    subject: str  # an entity's id: the owner, supplier or plaintiff, or who has the role
    object: str | None = None  # an entity's id; None where a role's object is no name
    subject_text: str  # the fullest name that this document uses
    object_text: str | None = None  # also a role's object that is no name, such as "marketing"
    category: str | None = None  # a role, in the singular, or what kin the subject is: "son"
    related_to: str | None = None  # IS_A only: "of", "for", "at"

    status: Status = "current"  # as of the document
    stake: Stake | None = None  # ownership only; `percent` and `control` are read from it
    is_indirect: bool = False  # an ultimate or beneficial owner, or a holding through another
    is_joint: bool = False  # the stake is that of the subject and other holders together
    deal: Deal | None = None  # the subject buys or sells; a sale that is still current is pending
    is_transfer: bool = False  # the "sale" is a spin-off, a gift or a nationalisation
    is_merger: bool = False  # the "purchase" is a planned merger, and no buyer is named
    is_remainder: bool = False  # the stake is what is left after a part was given up
    firmness: Firmness | None = None  # how far a planned deal, or a pending sale, has come
    price: Price | None = None
    event_date: str | None = None  # from the sentence itself: YYYY, YYYY-MM or YYYY-MM-DD
    since: str | None = None  # when what has ended began, or a retold bid was made or dropped
    stance: Stance = "stated"  # an alleged or denied holding or post is never a fact
    speaker: str | None = None  # who alleges or denies it, in the document's words

    document: str  # AnalyzedDocument.key
    date: str | None = None  # the document's
    last_year: str = ""  # for an undated holding: the latest that its sentence, or story, tells of
    story: str = ""  # shared by copies and reprints, which count as one source
    sentences: tuple[Evidence, ...]  # first the one that decides the status, then its support
    registered: bool = False  # from a register's record, which outweighs prose

    pattern: str = ""  # Pattern.pattern: why the statement was taken
    confidence: float = 1.0

    @property
    def in_reading_order(self) -> list[Evidence]:
        return sorted(self.sentences, key=lambda evidence: evidence.span or ())

    @property
    def sentence(self) -> str:
        """All the sentences as one text, in the document's order."""
        if len(self.sentences) == 1:
            return self.sentences[0].text
        return " ".join(evidence.text for evidence in self.in_reading_order)

    @property
    def span(self) -> Span | None:
        """Of the deciding sentence, in Document.text; None for the title."""
        return self.sentences[0].span

    @property
    def subject_span(self) -> Span | None:
        """In `sentence`."""
        return self._first_of([evidence.subject_span for evidence in self.in_reading_order])

    @property
    def object_span(self) -> Span | None:
        """In `sentence`."""
        return self._first_of([evidence.object_span for evidence in self.in_reading_order])

    def _first_of(self, spans: list[Span | None]) -> Span | None:
        start = 0
        for evidence, span in zip(self.in_reading_order, spans, strict=True):
            if span:
                return start + span[0], start + span[1]
            start += len(evidence.text) + 1
        return None
