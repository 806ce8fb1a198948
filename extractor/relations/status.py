"""What one document says in the end of each pair: current, planned, cancelled or former."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from extractor.candidates import Modality
from extractor.records import OWNERSHIP, Deal
from extractor.relations.claim import Claim
from extractor.relations.verdicts import Verdict, verdict_of


def _best(verdicts: list[Verdict]) -> Verdict:
    """The clearest sentence. One that gives the stake is clearer than one that does not."""
    best = max(
        verdicts,
        key=lambda v: (
            not v.is_assumed,
            v.percent is not None,
            not v.claim.in_title,
            round(v.claim.confidence, 1),
            -v.position,
        ),
    )
    confidence = max(verdict.claim.confidence for verdict in verdicts)
    return replace(best, claim=replace(best.claim, confidence=confidence))


def _first_deal(verdicts: list[Verdict]) -> Deal | None:
    return next((verdict.deal for verdict in verdicts if verdict.deal), None)


def _is_completed(purchase: Verdict, stated_open: list[Verdict]) -> bool:
    """Beside an open deal, a later "bought" mostly speaks loosely of that deal."""
    if not stated_open:
        return True
    comes_first = purchase.position < min(verdict.position for verdict in stated_open)
    is_explicit = purchase.mood.modality == "done" or bool(purchase.mood.when)
    return not purchase.is_assumed and (is_explicit or comes_first)


def _may_run_ahead(holding: Verdict) -> bool:
    """A story may say "its Acme unit" before the deal is done, but a stake is a stake."""
    claim = holding.claim
    return holding.control and (claim.rule.doubtful or claim.subject.reference == "implied")


def _sales(verdicts: list[Verdict]) -> list[Verdict]:
    """A bare "the sale of" does not count where the story says that the sale is pending."""
    is_pending = any(v.deal == "sale" and v.status == "current" for v in verdicts)
    return [v for v in verdicts if v.status == "former" and not (v.is_assumed and is_pending)]


def _is_kept(holding: Verdict, sale: Verdict) -> bool:
    """As in "sold 20 percent and still holds 10 percent"."""
    is_other_stake = holding.percent not in (None, 0, sale.percent) and not holding.control
    return is_other_stake and holding.deal is None and bool(holding.mood.tense)


def _after_sale(sold: list[Verdict], held: list[Verdict], bought: list[Verdict]) -> Verdict:
    sale = max(sold, key=lambda v: v.position)
    kept = [v for v in held if _is_kept(v, sale)]
    regained = [v for v in bought if not v.is_assumed and v.mood.when > sale.mood.when > ""]
    if kept or regained:
        return _best(kept or regained)
    return replace(_best(sold), deal=_first_deal(sold))


def _holding(held: list[Verdict]) -> Verdict:
    minor = [v for v in held if not v.control and v.percent is not None]
    best = _best(minor or held)
    return replace(best, deal=best.deal or _first_deal(held))


def _settle_ownership(verdicts: list[Verdict]) -> Iterator[Verdict]:
    """At most two of a pair's verdicts stand: what is held, and a deal that is open or off."""
    open_deals = [v for v in verdicts if v.status in ("planned", "cancelled")]
    stated_open = [v for v in open_deals if not v.is_assumed]
    current = [v for v in verdicts if v.status == "current"]
    takeovers = [v for v in current if v.deal == "purchase" and v.control]
    bought = [v for v in takeovers if _is_completed(v, stated_open)]
    held = [v for v in current if v not in takeovers] + bought
    if bought:  # only a bid for the rest can still be open
        later = [v for v in stated_open if v.position >= bought[0].position]
        open_deals = [v for v in later if v.claim.candidate.extent == "rest"]
    elif stated_open:
        held = [v for v in held if not _may_run_ahead(v)]
    elif held:
        open_deals = []
    if sold := _sales(verdicts):
        yield _after_sale(sold, held, bought)
    elif held:
        yield _holding(held)
    if open_deals:
        yield _best([v for v in open_deals if v.status == "cancelled"] or open_deals)


def _is_news(verdict: Verdict) -> bool:
    """Whether it is what its sentence reports, and so what the next one may deny."""
    claim = verdict.claim
    is_gain = claim.rule.type == OWNERSHIP and verdict.deal != "sale" and verdict.status != "former"
    return is_gain and bool(verdict.mood.tense) and "top:relcl" not in claim.traits


def _end_the_deal(verdicts: list[Verdict], position: int, outcome: Modality) -> None:
    """A sentence such as "The deal was called off" speaks of the last deal that the story gave."""
    stated = [v for v in verdicts if v.position == position and v.deal and not v.is_assumed]
    if any(v.status in ("cancelled", "current") for v in stated):
        return  # the sentence names its own deal
    purchases = [v for v in verdicts if v.deal == "purchase" and v.position <= position]
    pending = [v for v in purchases if v.status == "planned" or v.is_assumed]
    if pending and outcome == "dropped":
        verdicts.append(replace(max(pending, key=lambda v: v.position)))
        verdicts[-1].conclude("cancelled")
    elif len({v.pair for v in pending}) == 1:
        for verdict in pending:
            verdict.conclude("current")


def _apply_outcomes(verdicts: list[Verdict], outcomes: list[tuple[int, Modality]]) -> None:
    for position, outcome in outcomes:
        if outcome != "denied":
            _end_the_deal(verdicts, position, outcome)
            continue
        for verdict in verdicts:
            if verdict.position == position - 1 and _is_news(verdict):
                verdict.conclude("cancelled")


def _update_seller(seller: Verdict, purchase: Verdict) -> None:
    if purchase.status == "planned" and seller.status == "former" and seller.is_assumed:
        seller.status = "current"
    elif purchase.status == seller.status == "current" and not purchase.is_assumed:
        is_aside = seller.position == purchase.position and not (seller.deal or seller.mood.tense)
        if seller.deal == "sale" or is_aside:
            seller.status, seller.deal = "former", "sale"


def _end_sellers(settled: list[Verdict]) -> None:
    """In "Acme bought Brisco, a unit of Corvid", Corvid's ownership is over."""
    held = {v.pair for v in settled if v.status == "current"}
    controlling = [v for v in settled if v.control]
    for purchase in (v for v in controlling if v.deal == "purchase"):
        buyer, target = purchase.pair
        for other in controlling:
            owner, owned = other.pair
            in_one_chain = owner == buyer or (owner, buyer) in held or (buyer, owner) in held
            if owned == target and not in_one_chain:
                _update_seller(other, purchase)


def settle(
    claims: list[Claim], outcomes: list[tuple[int, Modality]], undirected: set[str]
) -> list[Verdict]:
    verdicts = [verdict for claim in claims if (verdict := verdict_of(claim))]
    _apply_outcomes(verdicts, outcomes)
    by_pair: dict[tuple[str, int, int], list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        name = verdict.claim.rule.type
        x, y = sorted(verdict.pair) if name in undirected else verdict.pair
        by_pair[name, x, y].append(verdict)
    owned: list[Verdict] = []
    others: list[Verdict] = []
    for (name, _, _), group in by_pair.items():
        group = [verdict for verdict in group if not verdict.claim.in_title] or group
        if name == OWNERSHIP:
            owned += _settle_ownership(group)
        else:
            ended = [verdict for verdict in group if verdict.status in ("former", "cancelled")]
            others.append(_best(ended or group))
    _end_sellers(owned)
    return owned + others
