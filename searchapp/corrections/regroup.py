"""Works facts out again after some of their statements have changed."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from extractor.facts import Fact
from extractor.facts.assemble import facts_of_pair, pair_of
from extractor.facts.evidence import bearing_out
from extractor.facts.fact import ADDED, BIDS, CONFIRMED, STATUS_SET, Successor, pair_of_fact
from extractor.facts.owners import CHAIN_DEPTH, Owners, is_chain_link
from extractor.facts.periods import first_day
from extractor.facts.posts import is_single_post, settle_posts
from extractor.facts.timeline import known_by, order, phases, with_timeline
from extractor.facts.weighing import is_known_minority
from extractor.records import IS_A, OWNERSHIP, Entity
from extractor.records.statement import LEAST_CONFIDENCE
from searchapp.corrections.marks import OVERRULED, is_ending, is_users, without
from searchapp.index.changes import Cited
from searchapp.index.schema import Citation, citation_id
from searchapp.index.view import View

# Gives the statement itself to leave it alone, or None to drop it.
Change = Callable[[Fact, Citation], Citation | None]


def _is_borne_out(fact: Fact, citations: Sequence[Citation], mark: str) -> bool:
    """Whether the fact, as it now stands, rests on a statement with this mark."""
    began = first_day(fact.timeline[-1].date) if fact.timeline[-1].date else ""
    return any(
        mark in each.corrected and (known_by(each) >= began or not each.date)
        for each in bearing_out(citations, fact)
    )


def _as_the_user_has_it(fact: Fact, citations: Sequence[Citation]) -> Fact:
    completed = [
        each for each in citations if STATUS_SET in each.corrected and each.status == "current"
    ]
    if completed and fact.status == "current" and not fact.control:
        # A bid that the user knows to be done replaces the small stake, whatever their dates.
        won = phases(sorted(completed, key=order))[-1]
        is_overtaken = any(is_users(each) and known_by(each) > won.latest for each in citations)
        if won.control and not is_overtaken:
            fact = with_timeline(fact, (*fact.timeline, won))
    lapsed = [
        mark
        for mark in (CONFIRMED, STATUS_SET, ADDED)
        if mark in fact.corrected and not _is_borne_out(fact, citations, mark)
    ]
    fact = replace(fact, corrected=without(fact.corrected, *lapsed))
    if CONFIRMED in lapsed:
        surest = max(LEAST_CONFIDENCE, *(each.confidence for each in bearing_out(citations, fact)))
        fact = replace(fact, confidence=surest, own_confidence=surest)
    last = fact.timeline[-1]
    if STATUS_SET in fact.corrected and not last.exact:
        return replace(fact, end=None)  # the user said that it has ended, but not when
    if ADDED in fact.corrected and fact.status == "current" and last.exact:
        is_first = not any(phase.date for phase in fact.timeline[:-1])
        return replace(fact, start=last.date) if is_first else fact
    return fact


def _facts_of(pair: str, citations: list[Citation], entity: Callable[[str], Entity]) -> list[Cited]:
    overruled = [each for each in citations if OVERRULED in each.corrected]
    counted = [each for each in citations if OVERRULED not in each.corrected]
    # The user tells both when it began and that it still holds, which a timeline takes as two.
    ends = [known_by(each) for each in counted if is_users(each) and each.status == "former"]
    still = [
        replace(each, id="", event_date=None)
        for each in counted
        if is_users(each) and each.status == "current" and each.event_date
        if known_by(each) > max(ends, default="")
    ]
    found = []
    for fact, own in facts_of_pair(pair, counted + still, entity):
        own = [each for each in own if each.id]
        fact = _as_the_user_has_it(fact, own)
        if users := list(filter(is_users, own)):
            endings = sum(map(is_ending, users))
            fact = replace(fact, sources=max(1, fact.sources - endings))
            if ADDED in fact.corrected:
                leading = [each for each in bearing_out(own, fact) if is_users(each)]
                own = [*leading, *(each for each in own if each not in leading)]
            is_bid = users[0].status in BIDS
            own += [each for each in overruled if (each.status in BIDS) == is_bid]
            overruled = [each for each in overruled if (each.status in BIDS) != is_bid]
        found.append((replace(fact, statement_count=len(own)), own))
    return found


def change_statements(
    view: View, pairs: Iterable[str], change: Change, added: Sequence[Citation] = ()
) -> bool:
    """Pass these pairs' statements through a change, and tell whether it changed any."""
    regrouped: dict[str, list[Citation]] = {}
    changed = list(added)
    for pair in dict.fromkeys(pairs):
        results = [(each, change(fact, each)) for fact, own in view.pair(pair) for each in own]
        if any(new is not old for old, new in results):
            regrouped[pair] = []
            # A merge can make the two parties one.
            changed += [new for _, new in results if new and new.subject != new.object]
    for citation in changed:
        pair = pair_of(citation, view.directed)
        if pair not in regrouped:
            regrouped[pair] = [each for _, own in view.pair(pair) for each in own]
        regrouped[pair].append(citation)

    def entity(entity_id: str) -> Entity:
        found = view.entity(entity_id)
        assert found, "every party to a statement is an entity"
        return found

    for pair, citations in regrouped.items():
        facts = _facts_of(pair, citations, entity)
        for fact, own in facts:
            # So that a link to the fact as it was still leads to it.
            earlier = {citation.id.partition(".")[0] for citation in own} - {fact.id}
            view.changes.successors.pop(fact.id, None)
            view.changes.successors.update(dict.fromkeys(earlier, fact.id))
        view.replace_pair(
            pair, [(f, [replace(c, id=citation_id(f.id, c)) for c in own]) for f, own in facts]
        )
    return bool(regrouped)


def change_fact(view: View, new: Fact) -> None:
    """Put it in the place of the fact with its id, and leave the statements as they are."""
    pair = pair_of_fact(new.id)
    view.replace_pair(
        pair, [(new if fact.id == new.id else fact, own) for fact, own in view.pair(pair)]
    )


def _affected_companies(view: View) -> set[str]:
    """Those whose owners changed, and those below them, whose owners may now be in one chain."""
    new = [fact for fact, _ in view.changed_facts() if fact.type == OWNERSHIP]
    old = [fact for fact in view.changes.hidden.values() if fact.type == OWNERSHIP]
    # An owner's own owners are weighed against the opposite direction.
    companies = {party for fact in (*new, *old) for party in (fact.subject, fact.object) if party}
    # Most corrections confirm or rename, which leaves the chains below as they were.
    level = {company for company, *_ in _links(new) ^ _links(old) if company}
    reached = set(level)
    for _ in range(CHAIN_DEPTH):
        holdings = (fact for owner in level for fact in view.facts(owner, "subject", OWNERSHIP))
        level = {fact.object for fact in holdings if fact.object and is_chain_link(fact)} - reached
        reached |= level
    return companies | reached


def _links(facts: list[Fact]) -> set[tuple[str | None, str, str | None, Successor | None, bool]]:
    """What bears on how the owners of a company's own units are weighed."""
    telling = (fact for fact in facts if is_chain_link(fact) or is_known_minority(fact))
    return {(f.object, f.subject, f.end, f.successor, is_chain_link(f)) for f in telling}


def settle_again(view: View) -> None:
    """Weigh rivals and successors again: rejecting a buyer gives the earlier owner back."""
    changed = [
        *(fact for fact, _ in view.changed_facts()),
        *(fact for fact in view.changes.hidden.values()),
    ]
    employers = {fact.object for fact in changed if fact.type == IS_A and is_single_post(fact)}
    owners = Owners(lambda company: view.facts(company, "object", OWNERSHIP))
    settled = [fact for each in sorted(_affected_companies(view)) for fact in owners.settle(each)]
    for employer in sorted(filter(None, employers)):
        settled += settle_posts(view.facts(employer, "object", IS_A))
    for new in settled:
        if new != view.fact(new.id):
            change_fact(view, new)
