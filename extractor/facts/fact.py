"""What all documents together say about two entities."""

from hashlib import blake2b

from msgspec import Struct

from extractor.records import Deal, Firmness, Kind, Stake, Status
from extractor.records.stake import HasStake

STATUS_ORDER: tuple[Status, ...] = ("current", "planned", "former", "cancelled")
BIDS: tuple[Status, ...] = ("planned", "cancelled")
BID_SUFFIX = "-bid"  # after the id of a pair, for the bid that can stand beside its holding

# Marks of the user's that the extractor's own reasoning gives way to.
CONFIRMED = "confirmed"
STATUS_SET = "status set"


class Phase(Struct, HasStake, frozen=True, array_like=True, gc=False):
    """A stretch of a fact's history in which its status and stake did not change."""

    status: Status
    date: str | None  # of the event or else of its first report: YYYY, YYYY-MM or YYYY-MM-DD
    as_of: str | None  # of the last document that says so
    stake: Stake | None = None
    deal: Deal | None = None
    firmness: Firmness | None = None
    latest: str = ""  # the last day on which it is known to be so; an old event retold adds none
    exact: bool = False  # the date is the event's own


class Fact(Struct, HasStake, frozen=True, kw_only=True, array_like=True, gc=False):
    """The statements about the same entities and type, with the status that holds last.

    A holding and an unfinished bid for more are two facts, so that they never blend.
    """

    id: str  # URL-safe
    type: str
    subject: str  # an entity's id
    subject_name: str
    subject_kind: Kind
    object: str | None = None  # None where a role's object is missing or is no name
    object_name: str | None = None  # also a role's object that is no name
    object_kind: Kind | None = None
    category: str | None = None  # as the documents word it most often
    related_to: str | None = None

    status: Status
    stake: Stake | None = None  # held; sought, if planned or cancelled; last held, if former
    deal: Deal | None = None  # of the last phase; "sale" on a current fact is a pending sale
    firmness: Firmness | None = None
    as_of: str | None = None  # of the last document that gives this status; None: undated
    start: str | None = None  # when it began to hold, where a document says so
    end: str | None = None  # the date by which it had ceased to hold
    superseded_by: str | None = None  # the later majority owner's name, if that alone ended it
    timeline: tuple[Phase, ...] = ()  # oldest first; undated phases come before all others

    confidence: float = 1.0
    sources: int = 1  # independent stories
    statement_count: int = 1
    corrected: tuple[str, ...] = ()  # what the user did to it: "confirmed", "swapped", ...


def rank(fact: Fact) -> tuple[int, bool, bool, float, int, str]:
    """The sort key that puts the best fact first."""
    return (
        STATUS_ORDER.index(fact.status),
        CONFIRMED not in fact.corrected,
        fact.as_of is None,
        -fact.confidence,
        -fact.sources,
        fact.id,
    )


def digest(*parts: object) -> str:
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=7).hexdigest()


def pair_of_fact(fact_id: str) -> str:
    return fact_id.removesuffix(BID_SUFFIX)
