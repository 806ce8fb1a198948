"""Who owns what."""

from extractor.facts import STATUS_ORDER, Fact, held_together
from extractor.records import OWNERSHIP
from extractor.records.stake import CONTROL, MINORITY, WHOLE
from searchapp.questions import wording
from searchapp.questions.chains import chain_finding, chains_above, ultimate_owners
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, found, no


def _control_first(facts: list[Fact]) -> list[Fact]:
    """But a well-attested stake goes before a lone claim of control."""
    return sorted(
        facts, key=lambda f: (STATUS_ORDER.index(f.status), not f.is_well_attested, not f.control)
    )


def _controlling(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.control and fact.status != "cancelled"]


def owners(inquiry: Inquiry) -> Outcome:
    direct = found(_control_first(inquiry.facts(OWNERSHIP, object=inquiry.x.id)))
    if "behind" not in inquiry.reading.cues:
        return Outcome(direct)
    tops = ultimate_owners(inquiry).findings
    people = [top for top in tops if top.facts[0].subject_kind == "person"]
    return Outcome(people + [each for each in direct if each not in people])


def holdings(inquiry: Inquiry) -> Outcome:
    facts = _control_first(inquiry.facts(OWNERSHIP, subject=inquiry.x.id))
    if inquiry.has_cue("of_a_part"):  # asked for stakes, its own units come last
        facts.sort(key=lambda f: (STATUS_ORDER.index(f.status), f.stake in (CONTROL, WHOLE)))
    return Outcome(found(facts, "object"))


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
        if chain[0].subject == inquiry.x.id
    ]
    findings = [
        chain_finding(inquiry, c, "controls" if c[-1].control else "has a stake in") for c in chains
    ]
    return min(findings, key=lambda finding: finding.status != "current", default=None)


def _as_qualified(inquiry: Inquiry, holding: Finding) -> Outcome:
    """Yes, unless the question asks for more than the holding shows: "wholly", "directly"."""
    x, y, cues = inquiry.x.name, inquiry.y.name, inquiry.reading.cues
    is_whole = all(link.is_whole and not link.is_joint for link in holding.facts)
    if not is_whole and (inquiry.has_cue("whole") or ("all" in cues and "at" not in cues)):
        is_part = any(
            link.is_joint or (link.stake and not link.stake.contains(WHOLE))
            for link in holding.facts
        )
        return no(inquiry, f"{x} owns all of {y}", [holding], is_shown=is_part)
    is_indirect = len(holding.facts) > 1 or holding.facts[0].is_indirect
    if is_indirect and inquiry.has_cue("direct") and "indirectly" not in cues:
        return no(inquiry, f"{x} holds {y} directly", [holding], is_shown=False)
    if inquiry.has_cue("foremost") and not holding.facts[-1].control:
        return Outcome([holding], "Whether this is the largest holding is not recorded.")
    return Outcome([holding], verdict="yes")


def _between(inquiry: Inquiry, owner: str, company: str) -> list[Fact]:
    return inquiry.facts(OWNERSHIP, subject=owner, object=company)


def _is_over(inquiry: Inquiry, facts: list[Fact]) -> bool:
    """Whether a holding has ended or the bid for it has failed, and nothing else is open."""
    return bool(facts) and all(inquiry.rules_out(fact) for fact in facts)


def owns(inquiry: Inquiry) -> Outcome:
    if inquiry.reading.size:
        return has_stake(inquiry)
    if chain := _chain_from_x(inquiry, any_stake=False):
        return _as_qualified(inquiry, chain)
    direct = _between(inquiry, inquiry.x.id, inquiry.y.id)
    is_minor = any(f.status == "current" and f.stake and MINORITY.contains(f.stake) for f in direct)
    reverse = _between(inquiry, inquiry.y.id, inquiry.x.id)
    is_owned = any(fact.status == "current" and fact.control for fact in reverse)
    is_shown = _is_over(inquiry, direct) or ((is_minor or is_owned) and not inquiry.has_cue("past"))
    return what_is_said_instead(inquiry, "owns", is_shown=is_shown)


def has_stake(inquiry: Inquiry) -> Outcome:
    if chain := _chain_from_x(inquiry, any_stake=True):
        return _as_qualified(inquiry, chain)
    holdings = [f for f in _between(inquiry, inquiry.x.id, inquiry.y.id) if not f.is_bid]
    return what_is_said_instead(inquiry, "has a stake in", is_shown=_is_over(inquiry, holdings))


def what_is_said_instead(inquiry: Inquiry, verb: str, *, is_shown: bool = False) -> Outcome:
    """A "no", with the lesser stake, the bid or the reverse that the documents do give."""
    x, y = inquiry.x, inquiry.y
    findings = found(_between(inquiry, x.id, y.id))
    indirect = _chain_from_x(inquiry, any_stake=True)
    if indirect and len(indirect.facts) > 1:
        findings.append(indirect)
    findings += _stakes_in_parents(inquiry)[:1]
    findings += found(_between(inquiry, y.id, x.id))
    findings += [
        chain_finding(inquiry, chain, "controls")
        for chain in chains_above(inquiry, x.id)
        if chain[0].subject == y.id and len(chain) > 1
    ][:1]
    return no(inquiry, f"{x.name} {verb} {y.name}", findings, is_shown=is_shown)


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
        if all(link.status == "current" for link in (stake, *chain))
    ]
