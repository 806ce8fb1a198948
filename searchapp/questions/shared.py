"""What two names have in common: an owner, a holding, or a person."""

from collections.abc import Callable

from extractor.facts import Fact
from extractor.records import IS_A, OWNERSHIP
from searchapp.questions import wording
from searchapp.questions.chains import chains_above
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, Side
from searchapp.questions.jobs import holds_post, singular_role
from searchapp.questions.people import is_board_seat
from searchapp.questions.vocabulary import stem, words

# Each type, and the lists of words that ask for it.
_RELATIONS = {
    "supplier_of": ("supply", "supplier", "customer"),
    "sued": ("sue",),
    "competitor_of": ("rival",),
    "partnership_with": ("partnered",),
}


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


def _relation_asked(inquiry: Inquiry) -> str | None:
    cues = set(map(stem, inquiry.reading.cues))
    for type, lists in _RELATIONS.items():
        if any(stem(word) in cues for name in lists for word in words(name)):
            return type
    return None


def _in_relation(inquiry: Inquiry, type: str) -> Outcome:
    """On either side, as each answer says which way it runs."""
    sides: tuple[Side, Side] = ("subject", "object")
    findings = (each for side in sides for each in _shared(inquiry, type, side, lambda _: True))
    return _or_none(list({frozenset(f.id for f in each.facts): each for each in findings}.values()))


def _through_parents(inquiry: Inquiry) -> list[Finding]:
    """The nearest company that controls both, through others."""
    ours, theirs = (
        {chain[0].subject: chain for chain in reversed(list(chains_above(inquiry, each.id)))}
        for each in inquiry.entities
    )
    both = sorted((ours[top] + theirs[top] for top in sorted(ours.keys() & theirs.keys())), key=len)
    return [Finding(facts, clause="; ".join(map(wording.clause, facts))) for facts in both[:1]]


def owners(inquiry: Inquiry) -> Outcome:
    """Suitors count if the question is about bids, or if the two have no holder in common."""
    if relation := _relation_asked(inquiry):
        return _in_relation(inquiry, relation)
    holders = _shared(inquiry, OWNERSHIP, "subject", lambda fact: not fact.is_bid)
    if holders and not inquiry.has_cue("offering"):
        return Outcome(holders)
    suitors = _shared(inquiry, OWNERSHIP, "subject", lambda _: True)
    return _or_none(suitors or _through_parents(inquiry))


def holdings(inquiry: Inquiry) -> Outcome:
    """The companies that both own or bid for, and those at which both have a role."""
    if relation := _relation_asked(inquiry):
        return _in_relation(inquiry, relation)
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
        return fact.subject_kind == "person" and holds_post(fact, role)

    findings = _shared(inquiry, IS_A, "subject", counts)
    others = _shared(inquiry, IS_A, "subject", lambda fact: fact.subject_kind == "person")
    if others and not findings:
        return Outcome(others, "Nobody has that role at both; these have some role at each.")
    return _or_none(findings)
