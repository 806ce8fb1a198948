"""Chains of control: who stands above a company, link by link."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from math import prod

from extractor.facts import Fact, held_together
from extractor.facts.categories import is_kind_of
from extractor.records import IS_A, OWNERSHIP, Stake
from extractor.records.stake import UNSIZED
from extractor.vocabulary import words
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, found
from searchapp.questions.stakes import percent

Chain = tuple[Fact, ...]  # from the top owner down

_MOST_CHAINS = 2_000  # far past any real group; it bounds the work where the links are a tangle
_HALF = 50
_MOST_WAYS = 3  # of reaching one owner that are followed further


def chains_above(inquiry: Inquiry, company: str, *, any_stake: bool = False) -> Iterator[Chain]:
    """Every chain of links that held together, shortest first.

    Each link is one of control; with `any_stake`, all but the lowest.
    """

    @cache
    def holders(owned: str) -> list[Fact]:
        return [fact for fact in inquiry.facts(OWNERSHIP, object=owned) if inquiry.holds(fact)]

    waiting = deque[Chain]((fact,) for fact in holders(company) if fact.control or any_stake)
    ways: dict[str, int] = {}
    for _ in range(_MOST_CHAINS):
        if not waiting:
            return
        chain = waiting.popleft()
        yield chain
        top = chain[0].subject
        ways[top] = ways.get(top, 0) + 1
        if ways[top] <= _MOST_WAYS:
            below = {link.object for link in chain}
            waiting += (
                (link, *chain)
                for link in holders(top)
                if link.control and link.subject not in below
                if held_together((link, *chain))
            )


def chain_finding(inquiry: Inquiry, chain: Chain, verb: str) -> Finding:
    """`verb` says what the top has: "controls", "ultimately controls", "has a stake in"."""
    if len(chain) == 1:
        return Finding(chain)
    own = [link for link in chain if not link.is_joint]
    stakes = [link.percent or 100 for link in own if link.percent or link.is_whole]
    stake = round(100 * prod(s / 100 for s in stakes), 4) if len(stakes) == len(chain) else None
    past = verb.replace("controls", "controlled").replace("has", "had")
    if any(link.status == "former" for link in chain):
        verb = f"formerly {past}"
    elif any(link.id in inquiry.since_ended for link in chain):
        verb = f"at that time {past}"
    through = wording.series([link.subject_name for link in chain[1:]])
    size = f", with an effective stake of {percent(float(f'{stake:.4g}'))}" if stake else ""
    size += f",{wording.JOINTLY}" * (len(own) < len(chain))
    clause = f"{chain[0].subject_name} {verb} {chain[-1].object_name} through {through}{size}"
    return Finding(
        chain,
        clause=wording.qualified(clause, chain),
        stake=Stake.exactly(stake) if stake else None,
    )


def _tops(chains: list[Chain]) -> list[Chain]:
    """One chain for each owner that has none above it, so that no stake is counted twice."""
    current = [chain for chain in chains if all(link.status == "current" for link in chain)]
    chains = current or chains
    continued = {chain[1:] for chain in chains}
    longest: dict[str, Chain] = {}
    for chain in chains:
        if chain not in continued and len(chain) > len(longest.get(chain[0].subject, ())):
            longest[chain[0].subject] = chain
    tops = sorted(longest.values(), key=lambda chain: -min(link.confidence for link in chain))
    # Where a document names who is behind a firm, its nominee or its parent is not the top.
    behind = [chain for chain in tops if any(link.is_indirect for link in chain)]
    return [c for c in tops if c in behind or c[0].subject_kind == "person"] if behind else tops


def _behind_a_trust(inquiry: Inquiry, chain: Chain) -> list[Finding]:
    """Nobody owns a trust, so the chain goes on to those whom it serves."""
    top = chain_finding(inquiry, chain, "controls")
    below = top.clause or wording.clause(chain[0])
    return [
        Finding((role, *chain), clause=f"{wording.clause(role)}, and {below}")
        for role in inquiry.facts(IS_A, object=chain[0].subject)
        if inquiry.holds(role) and role.subject_kind == "person"
        if any(is_kind_of(role.category or "", each) for each in words("behind_trusts", "roles"))
    ]


def _behind_parts(inquiry: Inquiry, stakes: list[Fact]) -> list[Finding]:
    """Indirect holders, the person at the top of each holder, and any top of a holder of half."""
    indirect = [fact for fact in stakes if fact.is_indirect and inquiry.holds(fact)]
    by_holder = defaultdict(list)
    for chain in chains_above(inquiry, inquiry.x.id, any_stake=True):
        by_holder[chain[-1].id].append(chain)
    named = {fact.subject for fact in indirect}
    return found(indirect) + [
        chain_finding(inquiry, chain, "has a stake in")
        for chains in by_holder.values()
        for chain in _tops(chains)
        if len(chain) > 1 and chain[0].subject not in named
        if chain[0].subject_kind == "person" or (chain[-1].stake or UNSIZED).low >= _HALF
    ]


def ultimate_owners(inquiry: Inquiry) -> Outcome:
    tops = _tops(list(chains_above(inquiry, inquiry.x.id)))
    if not tops:
        stakes = inquiry.facts(OWNERSHIP, object=inquiry.x.id)
        none = wording.full_stop(f"The documents name no owner that controls {inquiry.x.name}")
        if behind := _behind_parts(inquiry, stakes):
            return Outcome(behind, f"{none} These stand behind a part of it.")
        return Outcome([], none + "".join(f" {wording.sentence(fact)}" for fact in stakes[:3]))
    circles = [chain for chain in tops if _is_circle(inquiry, chain)]
    findings = []
    for chain in tops:
        verb = "controls" if chain in circles else "ultimately controls"
        findings += _behind_a_trust(inquiry, chain) or [chain_finding(inquiry, chain, verb)]
    message = "The documents' links run in a circle, so the chain has no clear top."
    return Outcome(findings, message if circles else "")


def _is_circle(inquiry: Inquiry, chain: Chain) -> bool:
    below = {link.object for link in chain}
    return any(
        link.control and link.status == "current" and link.subject in below
        for link in inquiry.facts(OWNERSHIP, object=chain[0].subject)
    )
