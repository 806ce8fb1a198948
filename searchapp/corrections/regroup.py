"""Works facts out again after some of their statements have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from extractor.facts import Fact
from extractor.facts.assemble import facts_of_pair, pair_of
from extractor.facts.fact import STATUS_SET, Successor, pair_of_fact
from extractor.facts.owners import CHAIN_DEPTH, Owners, is_chain_link
from extractor.facts.posts import is_single_post, settle_posts
from extractor.facts.timeline import order, phases, with_timeline
from extractor.records import IS_A, OWNERSHIP, Entity
from searchapp.index.schema import Citation, citation_id
from searchapp.index.view import Cited, View

# Gives the statement itself to leave it alone, or None to drop it.
Change = Callable[[Fact, Citation], Citation | None]


def marked(citation: Citation, mark: str) -> Citation:
    return replace(citation, corrected=tuple(dict.fromkeys((*citation.corrected, mark))))


def _with_marks(fact: Fact, citations: list[Citation]) -> Cited:
    completed = [
        each for each in citations if STATUS_SET in each.corrected and each.status == "current"
    ]
    if completed and fact.status == "current" and not fact.control:
        # A bid that the user knows to be done replaces the small stake, whatever their dates.
        won = phases(sorted(completed, key=order))[-1]
        fact = with_timeline(fact, (*fact.timeline, won)) if won.control else fact
    if STATUS_SET in citations[0].corrected:
        # The user said that it has ended, but not when.
        fact = replace(fact, end=None)
    return fact, [replace(each, id=citation_id(fact.id, each)) for each in citations]


def change_statements(view: View, pairs: Iterable[str], change: Change) -> bool:
    """Pass these pairs' statements through a change, and tell whether it changed any."""
    regrouped: dict[str, list[Citation]] = {}
    moved = defaultdict(list)
    for pair in dict.fromkeys(pairs):
        results = [(each, change(fact, each)) for fact, own in view.pair(pair) for each in own]
        if any(new is not old for old, new in results):
            regrouped[pair] = []
            for _, new in results:
                # A merge can make the two parties one.
                if new and new.subject != new.object:
                    moved[pair_of(new, view.directed)].append(new)
    for pair, citations in moved.items():
        if pair not in regrouped:
            regrouped[pair] = [citation for _, own in view.pair(pair) for citation in own]
        regrouped[pair] += citations

    def entity(entity_id: str) -> Entity:
        found = view.entity(entity_id)
        assert found, "every party to a statement is an entity"
        return found

    for pair, citations in regrouped.items():
        facts = facts_of_pair(pair, citations, entity)
        for fact, own in facts:
            # So that a link to the fact as it was still leads to it.
            earlier = {citation.id.partition(".")[0] for citation in own} - {fact.id}
            view.changes.successors.pop(fact.id, None)
            view.changes.successors.update(dict.fromkeys(earlier, fact.id))
        view.replace_pair(pair, [_with_marks(fact, own) for fact, own in facts])
    return bool(regrouped)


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


def _links(facts: list[Fact]) -> set[tuple[str | None, str, str | None, Successor | None]]:
    return {(f.object, f.subject, f.end, f.successor) for f in facts if is_chain_link(f)}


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
            pair = pair_of_fact(new.id)
            view.replace_pair(
                pair, [(new if fact.id == new.id else fact, own) for fact, own in view.pair(pair)]
            )
