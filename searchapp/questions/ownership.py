"""Who owns what."""

from extractor.facts import STATUS_ORDER, Fact, held_together
from extractor.records import OWNERSHIP
from searchapp.questions import wording
from searchapp.questions.chains import chain_finding, chains_above
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, found, is_credible, no


def _control_first(facts: list[Fact]) -> list[Fact]:
    return sorted(
        facts, key=lambda f: (STATUS_ORDER.index(f.status), not is_credible(f), not f.control)
    )


def _controlling(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.control and fact.status != "cancelled"]


def owners(inquiry: Inquiry) -> Outcome:
    return Outcome(found(_control_first(inquiry.facts(OWNERSHIP, object=inquiry.x.id))))


def holdings(inquiry: Inquiry) -> Outcome:
    return Outcome(found(_control_first(inquiry.facts(OWNERSHIP, subject=inquiry.x.id)), "object"))


def parent(inquiry: Inquiry) -> Outcome:
    facts = inquiry.facts(OWNERSHIP, object=inquiry.x.id)
    lesser = f"No parent is named. “Who owns {inquiry.x.name}?” gives stakes and bids."
    return Outcome(found(_controlling(facts)), lesser if facts and not _controlling(facts) else "")


def subsidiaries(inquiry: Inquiry) -> Outcome:
    facts = inquiry.facts(OWNERSHIP, subject=inquiry.x.id)
    lesser = f"No subsidiary is named. “What does {inquiry.x.name} own?” gives stakes and bids."
    return Outcome(
        found(_controlling(facts), "object"), lesser if facts and not _controlling(facts) else ""
    )


def _chain_from_x(inquiry: Inquiry, *, any_stake: bool) -> Finding | None:
    chains = [
        chain
        for chain in chains_above(inquiry, inquiry.y.id, any_stake=any_stake)
        if chain[0].subject == inquiry.x.id and all(map(is_credible, chain))
    ]
    findings = [
        chain_finding(inquiry, c, "controls" if c[-1].control else "has a stake in") for c in chains
    ]
    return min(findings, key=lambda finding: finding.status != "current", default=None)


def _as_qualified(inquiry: Inquiry, holding: Finding) -> Outcome:
    """Yes, unless the question asks for more than the holding shows: "wholly", "directly"."""
    x, y, cues = inquiry.x.name, inquiry.y.name, inquiry.reading.cues
    is_partial = any(link.percent != 100 for link in holding.facts)
    if is_partial and (inquiry.has_cue("whole") or ("all" in cues and "at" not in cues)):
        return no(inquiry, f"{x} owns all of {y}", [holding])
    if len(holding.facts) > 1 and inquiry.has_cue("direct") and "indirectly" not in cues:
        return no(inquiry, f"{x} holds {y} directly", [holding])
    if inquiry.has_cue("foremost") and not holding.facts[-1].control:
        return Outcome([holding], "Whether this is the largest holding is not recorded.")
    return Outcome([holding], verdict="yes")


def owns(inquiry: Inquiry) -> Outcome:
    if chain := _chain_from_x(inquiry, any_stake=False):
        return _as_qualified(inquiry, chain)
    return what_is_said_instead(inquiry, "owns")


def has_stake(inquiry: Inquiry) -> Outcome:
    if chain := _chain_from_x(inquiry, any_stake=True):
        return _as_qualified(inquiry, chain)
    return what_is_said_instead(inquiry, "has a stake in")


def what_is_said_instead(inquiry: Inquiry, verb: str) -> Outcome:
    """A "no", with the lesser stake, the bid or the reverse that the documents do give."""
    x, y = inquiry.x, inquiry.y
    direct = inquiry.facts(OWNERSHIP, subject=x.id, object=y.id)
    findings = found(direct)
    indirect = _chain_from_x(inquiry, any_stake=True)
    if indirect and len(indirect.facts) > 1:
        findings.append(indirect)
    findings += _stakes_in_parents(inquiry)[:1]
    findings += found(inquiry.facts(OWNERSHIP, subject=y.id, object=x.id))
    findings += [
        chain_finding(inquiry, chain, "controls")
        for chain in chains_above(inquiry, x.id)
        if chain[0].subject == y.id and len(chain) > 1
    ][:1]
    claim = f"{x.name} {verb} {y.name}"
    if any(inquiry.holds(fact) and not is_credible(fact) for fact in direct):
        doubt = f"There is no sound evidence that {claim}. Read the doubtful sentence below"
        return Outcome(findings, f"{doubt}, and confirm its fact if it is right.", "no")
    return no(inquiry, claim, findings)


def _stakes_in_parents(inquiry: Inquiry) -> list[Finding]:
    """Lesser stakes of X in a company that controls Y."""
    stakes = {
        fact.object: fact
        for fact in inquiry.facts(OWNERSHIP, subject=inquiry.x.id)
        if fact.status == "current" and not fact.control and fact.id not in inquiry.since_ended
    }
    return [
        Finding((stake, *chain), clause=f"{wording.clause(stake)}, which controls {inquiry.y.name}")
        for chain in chains_above(inquiry, inquiry.y.id)
        if (stake := stakes.get(chain[0].subject)) and held_together((stake, *chain))
        if all(link.status == "current" and is_credible(link) for link in (stake, *chain))
    ]
