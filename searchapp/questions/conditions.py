"""Narrows and orders a question's findings by the stake or the price that it asks for."""

from msgspec.structs import replace

from extractor.records import Price, Stake
from searchapp.questions import stakes, wording
from searchapp.questions.figures import PriceRange
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, no

_HOLDERS = ("owners", "shareholders", "holdings")
_DEALS = ("purchases", "buyers", "sales", "sellers", "bids", "bidders", "deals")
_NARROWED = (*_HOLDERS, *_DEALS, "subsidiaries", "has_stake", "owns")
# In these a figure only says which deal is meant, and the stake may have changed since.
_OF_ONE_DEAL = ("when_dealt", "price", "outcome", "earlier_owners")
# A unit of each is worth about as much as one of the others, so their sums can be ranked together.
_ALIKE = ("USD", "EUR", "GBP", "CHF")


def can_meet(kind: str, size: Stake | None, price: PriceRange | None) -> bool:
    """A question is not answered as if it lacked its condition."""
    return (not size or kind in _NARROWED + _OF_ONE_DEAL) and (not price or kind in _DEALS)


def _stake(finding: Finding) -> Stake | None:
    return (finding.event or finding.facts[0]).stake if len(finding.facts) == 1 else finding.stake


def _total(finding: Finding) -> Price | None:
    price = (finding.event and finding.event.price) or finding.facts[0].price
    return price if price and not price.per_share else None


def _with_price(finding: Finding, price: Price) -> Finding:
    clause = finding.clause or wording.clause(finding.facts[0])
    return replace(finding, clause=f"{clause}; the price was {stakes.money(price)}")


def _of_size(inquiry: Inquiry, outcome: Outcome, size: Stake) -> Outcome:
    kept = [each for each in outcome.findings if (own := _stake(each)) and size.contains(own)]
    if outcome.verdict is None:
        if not kept and size.percent and inquiry.reading.form.kind in _DEALS:
            unsized = [each for each in outcome.findings if not stakes.size(_stake(each))]
            return Outcome(unsized, "The documents give no figure for these." * bool(unsized))
        is_held = inquiry.reading.form.kind in _HOLDERS
        return replace(outcome, findings=[f for f in kept if not (is_held and f.facts[0].is_bid)])
    if outcome.verdict == "no" or kept:
        return outcome
    is_shown = any((own := _stake(each)) and own.percent is not None for each in outcome.findings)
    claim = f"{inquiry.x.name} holds {stakes.part_of(inquiry.y.name, size)}"
    return no(inquiry, claim, list(outcome.findings), is_shown=is_shown)


def _by_price(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    wanted = inquiry.reading.price
    priced = [(each, price) for each in outcome.findings if (price := _total(each))]
    kept = [(each, price) for each, price in priced if wanted is None or wanted.has(price)]
    kept.sort(key=lambda item: (item[1].currency not in _ALIKE, -item[1].amount))
    if not kept and wanted is None:
        return replace(outcome, message="The documents give no prices by which to rank these.")
    message = "Only deals with a reported price are counted, and currencies are not converted."
    return Outcome([_with_price(each, price) for each, price in kept], message)


def _largest_first(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    sized = [
        (each, stake)
        for each in outcome.findings
        if (stake := _stake(each)) and stake.low and inquiry.holds(each.facts[0])
    ]
    if not sized:
        return replace(outcome, message="The documents give no sizes by which to rank these.")
    sized.sort(key=lambda item: (item[0].status != "current", -item[1].low))
    is_one = inquiry.reading.cues.isdisjoint(
        ("are", "were", "shareholders", "owners", "holdings", "stakes", "investors")
    )
    findings = [each for each, _ in sized]
    return Outcome(findings[:1] if is_one else findings, "Only stakes of a known size are ranked.")


def under_conditions(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    reading = inquiry.reading
    if reading.size and reading.form.kind in _NARROWED:
        outcome = _of_size(inquiry, outcome, reading.size)
    is_ranked = inquiry.has_cue("foremost") and bool(outcome.findings)
    if reading.form.kind in _DEALS and (reading.price or is_ranked):
        return _by_price(inquiry, outcome)
    if is_ranked and reading.form.kind in _HOLDERS:
        return _largest_first(inquiry, outcome)
    return outcome
