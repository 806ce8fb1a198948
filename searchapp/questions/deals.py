"""Purchases, sales and bids, read from the timelines of ownership facts."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from extractor.facts import Fact, Phase, as_of
from extractor.facts.periods import last_day
from extractor.records import OWNERSHIP
from searchapp.index.fields import Range, day_number
from searchapp.questions import wording
from searchapp.questions.dates import Time
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, Side, found
from searchapp.questions.ownership import what_is_said_instead

_BIDS = ("planned", "cancelled")


def purchases_in(fact: Fact) -> list[Phase]:
    """A holding that follows a bid was bought, whether or not a story tells of the day."""
    return [
        phase
        for before, phase in zip((None, *fact.timeline), fact.timeline, strict=False)
        if phase.status == "current"
        and (phase.deal == "purchase" or (before is not None and before.status in _BIDS))
    ]


def sales_in(fact: Fact) -> list[Phase]:
    held = (phase for phase in fact.timeline if phase.status not in _BIDS)
    return [phase for phase in held if phase.deal == "sale" or phase.is_remainder]


def bids_in(fact: Fact) -> list[Phase]:
    return [phase for phase in fact.timeline if phase.status in _BIDS]


def events_of(
    inquiry: Inquiry, facts: Iterable[Fact], phases_of: Callable[[Fact], list[Phase]]
) -> list[tuple[Fact, Phase]]:
    """Each fact with its last such event: within the period asked, or up to it after "as of"."""
    time = inquiry.reading.time
    events = []
    for fact in facts:
        phases = phases_of(fact)
        if time:
            if phases and fact.as_of is None:
                inquiry.left_out.add(fact.id)
            reported = [phase for phase in phases if _falls_in(phase, time)]
            phases = [phase for phase in reported if not _may_be_older(fact, phase, time)]
            if reported and not phases:
                inquiry.left_out.add(fact.id)
        if phases:
            events.append(((as_of(fact, time.date) if time else None) or fact, phases[-1]))
    return events


def _falls_in(phase: Phase, time: Time) -> bool:
    if phase.date is None:
        return False
    was_open = phase.date[: len(time.date)] <= time.date <= (phase.as_of or "")
    return time.takes_in(phase.date) or (phase.status == "planned" and was_open)


def _may_be_older(fact: Fact, phase: Phase, time: Time) -> bool:
    """A story of 2019 that mentions a purchase in passing does not put it in 2019."""
    has_a_start = time.since or not time.or_before
    was_bid_for = any(bid is not phase and _falls_in(bid, time) for bid in bids_in(fact))
    return bool(has_a_start) and phase.is_retold and phase.status != "planned" and not was_bid_for


def _facts(inquiry: Inquiry, side: Side) -> list[Fact]:
    """`side` is the party asked for, so X is the other."""
    x = inquiry.x.id
    if side == "object":
        return inquiry.archive.facts(subject=x, type=OWNERSHIP)
    return inquiry.archive.facts(object=x, type=OWNERSHIP)


def _bought(inquiry: Inquiry, facts: list[Fact], side: Side) -> list[Finding]:
    events = events_of(inquiry, facts, purchases_in)
    events.sort(key=lambda event: (event[0].status != "current", not event[1].control))
    return [
        Finding((fact,), side, wording.purchase(fact, phase), event=phase) for fact, phase in events
    ]


def purchases(inquiry: Inquiry, side: Side) -> Outcome:
    facts = _facts(inquiry, side)
    done = _bought(inquiry, facts, side)
    listed = {finding.facts[0].id for finding in done}
    bids = [fact for fact, _ in events_of(inquiry, facts, bids_in) if fact.id not in listed]
    planned = [Finding((fact,), side) for fact in bids if fact.status == "planned"]
    if done:
        return Outcome(done + planned)
    # An owner may be the buyer though no story tells of the purchase.
    owners = [
        Finding((fact,), side)
        for fact in inquiry.at_the_time(facts)
        if side == "subject" and fact.status == "current" and fact.control and fact.deal != "sale"
    ]
    dropped = [Finding((fact,), side) for fact in bids if fact.status == "cancelled"]
    rest = planned + (owners if inquiry.reading.when is None else []) + dropped
    return Outcome(rest, "The documents tell of no completed purchase." if rest else "")


def _sold(inquiry: Inquiry, facts: list[Fact], side: Side) -> list[Finding]:
    events = events_of(inquiry, facts, sales_in)
    events.sort(key=lambda event: event[1].status != "former")
    return [
        Finding((fact,), side, wording.sale(fact, phase), event=phase) for fact, phase in events
    ]


def _stories(inquiry: Inquiry, facts: Iterable[Fact]) -> set[str]:
    return {each.document for fact in facts for each in inquiry.archive.citations(fact)}


def _held_at_the_sale(inquiry: Inquiry, facts: list[Fact]) -> list[Fact]:
    """The owners that a story names as it tells of another's purchase: "buys Acme's Brill unit"."""
    purchases = [
        fact
        for fact in facts
        if inquiry.second in (None, fact.subject) and fact.status != "cancelled"
        if purchases_in(fact) or (bids_in(fact) and (inquiry.second or fact.firmness == "agreed"))
    ]
    stories, buyers = _stories(inquiry, purchases), {fact.subject for fact in purchases}
    # The buyer's parent or unit comes to own it too, and is no seller.
    links = (f for id in buyers for f in inquiry.archive.facts_about(id) if f.type == OWNERSHIP)
    same_side = buyers.union(*((fact.subject, fact.object) for fact in links))
    return [
        fact
        for fact in facts
        if fact.subject not in same_side and fact.control and fact.status not in _BIDS
        if not purchases_in(fact) and stories & _stories(inquiry, [fact])
    ]


def sales(inquiry: Inquiry, side: Side) -> Outcome:
    facts = _facts(inquiry, side)
    sold = [f for f in _sold(inquiry, facts, side) if f.facts[0].subject != inquiry.second]
    if side == "object" or (sold and not inquiry.second):
        return Outcome(sold)
    # Of several sellers, the one that sold to Y is in a story with Y's purchase.
    stories = _stories(inquiry, (fact for fact in facts if fact.subject == inquiry.second))
    if told := [finding for finding in sold if stories & _stories(inquiry, finding.facts)]:
        return Outcome(told)
    if held := _held_at_the_sale(inquiry, inquiry.at_the_time(facts)):
        return Outcome(found(held), "No seller is named; these held it when it was bought.")
    earlier = [] if sold else earlier_owners(inquiry).findings
    return Outcome(sold or earlier, "No sale is reported; these held it earlier." * bool(earlier))


def earlier_owners(inquiry: Inquiry) -> Outcome:
    """Those that gave it up or are selling it, the last first. With Y, those before Y."""
    facts = inquiry.facts(OWNERSHIP, object=inquiry.x.id)
    theirs = [fact for fact in facts if fact.subject == inquiry.second and not fact.is_bid]
    until = max((last_day(fact.end or "9999") for fact in theirs), default="9999")
    earlier = [
        fact
        for fact in facts
        if fact.subject != inquiry.second and (fact.end or "") < until
        if fact.status == "former" or (fact.status, fact.deal) == ("current", "sale")
    ]
    earlier.sort(key=lambda fact: (fact.control, fact.end or fact.as_of or ""), reverse=True)
    if not any(fact.control for fact in earlier):
        earlier = list(dict.fromkeys([*_held_at_the_sale(inquiry, facts), *earlier]))
    return Outcome(found(earlier))


def deals(inquiry: Inquiry) -> Outcome:
    if not inquiry.entities:
        return _all_deals(inquiry)
    sold = sales(inquiry, "object").findings
    listed = {finding.facts[0].id for finding in sold}
    bought = purchases(inquiry, "object").findings
    return Outcome([*(finding for finding in bought if finding.facts[0].id not in listed), *sold])


def _all_deals(inquiry: Inquiry) -> Outcome:
    """Purchases and open bids of the whole archive, found by their dates or their prices."""
    time, price = inquiry.reading.time, inquiry.reading.price
    if price or inquiry.has_cue("foremost"):
        least = price.amount if price and not price.is_ceiling else None
        facts = inquiry.archive.find((("price", Range(least)),))
    elif time:
        start = time.since or ("0001" if time.or_before else time.date[:4])
        facts = inquiry.archive.find(
            (("deal_date", Range(day_number(start[:4]), day_number(last_day(time.date)))),)
        )
    else:
        facts = inquiry.archive.find((("deal", "purchase"),))
    done = _bought(inquiry, facts, "object")
    bids = (fact for fact, _ in events_of(inquiry, facts, bids_in) if fact.status == "planned")
    return Outcome(done + found(bids, "object"))


def _bid_for(inquiry: Inquiry, facts: list[Fact], side: Side) -> list[Finding]:
    order = ("cancelled", "planned") if inquiry.has_cue("failing") else _BIDS
    findings = [
        Finding((fact,), side)
        if fact.status in _BIDS
        else Finding((fact,), side, wording.completed_bid(fact, phase))
        for fact, phase in events_of(inquiry, facts, bids_in)
    ]
    return sorted(
        findings, key=lambda f: order.index(f.status) if f.status in order else len(order)
    )


def bids(inquiry: Inquiry, side: Side) -> Outcome:
    facts = _facts(inquiry, side)
    if findings := _bid_for(inquiry, facts, side):
        return Outcome(findings)
    # Stories may look back on a takeover without a word of the bid.
    done = [] if inquiry.has_cue("failing") else _bought(inquiry, facts, side)
    return Outcome(done, "The documents tell of no bid, only of a purchase." if done else "")


def _between(inquiry: Inquiry) -> list[Fact]:
    return inquiry.archive.facts(subject=inquiry.x.id, object=inquiry.y.id, type=OWNERSHIP)


def did_buy(inquiry: Inquiry) -> Outcome:
    """Buying a small stake in a company is not buying the company."""
    whole = [fact for fact in _between(inquiry) if any(p.control for p in purchases_in(fact))]
    findings = _bought(inquiry, whole, "subject")
    if findings:
        return Outcome(findings, verdict="yes")
    has_failed = any(fact.status == "cancelled" for fact in inquiry.at_the_time(_between(inquiry)))
    instead = what_is_said_instead(inquiry, "bought", is_shown=has_failed)
    return replace(instead, findings=sorted(instead.findings, key=lambda f: not f.facts[0].is_bid))


def did_sell(inquiry: Inquiry) -> Outcome:
    ended = [fact for fact in _between(inquiry) if fact.status == "former" and not fact.is_transfer]
    findings = [f for f in _sold(inquiry, ended, "subject") if f.status == "former"]
    return Outcome(findings, verdict="yes") if findings else what_is_said_instead(inquiry, "sold")


def did_bid(inquiry: Inquiry) -> Outcome:
    findings = _bid_for(inquiry, _between(inquiry), "subject")
    is_off = any(finding.status == "cancelled" for finding in findings)
    if not inquiry.has_cue("past") and inquiry.has_cue("be"):
        findings = [finding for finding in findings if finding.status == "planned"]
    if findings:
        return Outcome(findings, verdict="yes")
    verb = "is bidding for" if inquiry.has_cue("be") else "bid for"
    return what_is_said_instead(inquiry, verb, is_shown=is_off)
