"""What all documents together say about two entities."""

from hashlib import blake2b
from typing import Literal

from msgspec import Struct

from extractor.records import Deal, Firmness, Kind, Price, Stake, Stance, Status
from extractor.records.stake import HasStake

STATUS_ORDER: tuple[Status, ...] = ("current", "planned", "former", "cancelled")
BIDS: tuple[Status, ...] = ("planned", "cancelled")
BID_SUFFIX = "-bid"  # after the id of a pair, for the bid that can stand beside its holding
WELL_ATTESTED = 3  # independent stories

Standing = Literal["fact", "lead", "alleged", "denied"]
# Why something is only a lead: its sentences are unclear, a much-named firm's other stories do not
# say so, more stories have it the other way round, or better attested owners leave no room for it.
Doubt = Literal["unclear", "unrepeated", "reversed", "contested"]

# Marks of the user's that the extractor's own reasoning gives way to.
CONFIRMED = "confirmed"
STATUS_SET = "status set"
SWAPPED = "swapped"
ADDED = "added"
VOUCHING = frozenset({CONFIRMED, STATUS_SET, SWAPPED, ADDED})  # each says that the link is real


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
    price: Price | None = None
    stance: Stance = "stated"  # of a deal: only rumoured, or denied
    is_retold: bool = False  # stories tell of it only in passing, so it may be far older than they
    is_transfer: bool = False
    is_merger: bool = False
    is_remainder: bool = False
    is_joint: bool = False
    last_year: str = ""  # that its undated reports tell of, which are therefore no older


class Successor(Struct, frozen=True, array_like=True, gc=False):
    """The later owner or holder of a post, where only that shows that a fact has ended."""

    fact: str  # its id
    name: str
    is_reported: bool  # a document tells of the purchase or the appointment


class Fact(Struct, HasStake, frozen=True, kw_only=True, array_like=True, gc=False):
    """The statements about the same entities and type, with the status that holds last.

    A holding and an unfinished bid for more are two facts, so that they never blend. Leads,
    allegations and denials have this shape too, and `standing` tells them from facts.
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
    is_transfer: bool = False  # that "sale" is a spin-off, a gift or a nationalisation
    is_merger: bool = False  # that "purchase" is a planned merger, and no story names a buyer
    firmness: Firmness | None = None
    price: Price | None = None  # of the last deal that has one
    is_indirect: bool = False
    is_joint: bool = False  # the stake is that of the subject and other holders together
    as_of: str | None = None  # of the last document that gives this status; None: undated
    start: str | None = None  # when it began to hold, where a document says so
    end: str | None = None  # the date by which it had ceased to hold
    successor: Successor | None = None
    timeline: tuple[Phase, ...] = ()  # oldest first; undated phases come before all others

    stance: Stance = "stated"
    speakers: tuple[str, ...] = ()  # who alleges or denies it
    is_disputed: bool = False  # a denial stands beside it
    registered: bool = False  # a register's record says so
    own_confidence: float = 1.0  # before it is weighed against the firm's other owners
    confidence: float = 1.0
    doubt: Doubt | None = None
    sources: int = 1  # independent stories
    statement_count: int = 1
    corrected: tuple[str, ...] = ()  # what the user did to it: "confirmed", "swapped", ...
    is_bid_for_more: bool = False  # the bidder has a current holding beside it

    @property
    def standing(self) -> Standing:
        """The one judgement that every view and export goes by."""
        if self.doubt:
            return "lead"
        return "fact" if self.stance == "stated" or self.status in BIDS else self.stance

    @property
    def is_sound(self) -> bool:
        return self.standing == "fact"

    @property
    def is_vouched_for(self) -> bool:
        """By the user or a register, so that no count of stories puts it in doubt."""
        return self.registered or not VOUCHING.isdisjoint(self.corrected)

    @property
    def is_well_attested(self) -> bool:
        return self.is_vouched_for or self.sources >= WELL_ATTESTED

    @property
    def is_bid(self) -> bool:
        return BID_SUFFIX in self.id


def rank(fact: Fact) -> tuple[int, bool, bool, bool, float, int, str]:
    """The sort key that puts the best fact first."""
    return (
        STATUS_ORDER.index(fact.status),
        CONFIRMED not in fact.corrected,
        not fact.registered,
        fact.as_of is None,
        -fact.confidence,
        -fact.sources,
        fact.id,
    )


def shares_of(fact: Fact) -> Stake | str | None:
    """The same for holders of a firm who have one stake between them, and for no others."""
    return fact.stake if fact.is_joint else fact.id


def digest(*parts: object) -> str:
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=7).hexdigest()


def pair_of_fact(fact_id: str) -> str:
    return fact_id.partition("-")[0]


def denial_of(fact_id: str) -> str:
    return f"{pair_of_fact(fact_id)}-denied"
