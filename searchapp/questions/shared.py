"""What two names have in common: an owner, a holding, or a person."""

from collections.abc import Callable

from extractor.facts import Fact
from extractor.facts.categories import is_kind_of
from extractor.records import IS_A, OWNERSHIP
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, Side
from searchapp.questions.jobs import singular_role
from searchapp.questions.people import is_board_seat


def _shared(
    inquiry: Inquiry, type: str, side: Side, counts: Callable[[Fact], bool]
) -> list[Finding]:
    """`side` is that of the party which both have."""

    def best_for_each(entity_id: str) -> dict[str | None, Fact]:
        if side == "subject":
            facts = inquiry.facts(type, object=entity_id)
        else:
            facts = inquiry.facts(type, subject=entity_id)
        return {getattr(fact, side): fact for fact in reversed(facts) if counts(fact)}

    ours, theirs = best_for_each(inquiry.x.id), best_for_each(inquiry.y.id)
    pairs = [
        (fact, theirs[party]) for party, fact in reversed(ours.items()) if party and party in theirs
    ]
    return [Finding(pair, side, "; ".join(map(wording.clause, pair))) for pair in pairs]


def _or_none(findings: list[Finding]) -> Outcome:
    return Outcome(findings, "" if findings else "The documents name none that both have.")


def owners(inquiry: Inquiry) -> Outcome:
    """Suitors count if the question is about bids, or if the two have no holder in common."""
    holders = _shared(inquiry, OWNERSHIP, "subject", lambda fact: not fact.is_bid)
    if holders and not inquiry.has_cue("offering"):
        return Outcome(holders)
    return _or_none(_shared(inquiry, OWNERSHIP, "subject", lambda _: True))


def holdings(inquiry: Inquiry) -> Outcome:
    """The companies that both own or bid for, and those at which both have a role."""
    types = (IS_A, OWNERSHIP) if inquiry.x.kind == "person" else (OWNERSHIP,)
    return _or_none([f for type in types for f in _shared(inquiry, type, "object", lambda _: True)])


def people(inquiry: Inquiry) -> Outcome:
    role = inquiry.reading.role and singular_role(inquiry.reading.role)
    is_board = (
        role == "director" or "board" in inquiry.reading.cues or "boards" in inquiry.reading.cues
    )

    def counts(fact: Fact) -> bool:
        if is_board:
            return is_board_seat(fact)
        return fact.subject_kind == "person" and (not role or is_kind_of(fact.category or "", role))

    return _or_none(_shared(inquiry, IS_A, "subject", counts))
