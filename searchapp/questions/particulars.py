"""The particulars of one deal or holding: its price, its date, its size and its outcome."""

from collections import defaultdict

from extractor.facts import Fact, Phase
from extractor.facts.fact import BIDS
from extractor.facts.posts import post_of
from extractor.facts.timeline import story_of
from extractor.records import IS_A, OWNERSHIP, Price
from searchapp.index.schema import Citation
from searchapp.questions import stakes, wording
from searchapp.questions.chains import chain_finding, chains_above
from searchapp.questions.deals import bids_in, events_of, purchases_in, sales_in
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, by_status, found
from searchapp.questions.jobs import holds_post
from searchapp.questions.people import appointment

_MOST_PRICES = 4  # of one deal


def _dealings(inquiry: Inquiry) -> list[Fact]:
    """What is said of X as the company, and of Y, if it is named, as its owner or suitor."""
    facts = inquiry.archive.facts(subject=inquiry.second, object=inquiry.x.id, type=OWNERSHIP)
    return sorted(facts, key=lambda fact: (not fact.control, -fact.sources))


def _deal_statements(inquiry: Inquiry, fact: Fact) -> list[Citation]:
    """A seller's statement often has the price that the buyer's lacks, and the other way round."""
    own = inquiry.archive.citations(fact)
    if any(citation.price for citation in own):
        return own
    sentences = {(citation.document, citation.sentence) for citation in own}
    return [
        citation
        for other in inquiry.archive.facts(object=fact.object, type=OWNERSHIP)
        if other.price and (other.deal == "sale") != (fact.deal == "sale")
        for citation in inquiry.archive.citations(other)
        if (citation.document, citation.sentence) in sentences
    ]


def _prices(inquiry: Inquiry, fact: Fact) -> list[Finding]:
    told: dict[Price, list[Citation]] = defaultdict(list)
    for citation in _deal_statements(inquiry, fact):
        if citation.price:
            told[citation.price].append(citation)

    def weight(price: Price) -> tuple[bool, bool, bool, int, str]:
        """What was paid goes before what was offered, and the last offer before the first."""
        is_paid = any(each.status not in BIDS for each in told[price])
        last = max(each.date or "" for each in told[price])
        is_asked = not inquiry.has_cue("per_share") or price.per_share or bool(price.each)
        stories = len(set(map(story_of, told[price])))
        is_a_sale = all(each.deal == "sale" for each in told[price])
        return (
            is_asked,
            is_a_sale == inquiry.has_cue("selling"),
            is_paid,
            stories if is_paid or not last else 0,
            last,
        )

    ranked = sorted(told, key=weight, reverse=True)
    # A total says more than the price of a share.
    totals = [each for each in ranked if not each.per_share and weight(each)[0]]
    return [
        Finding(
            (fact,), clause=wording.priced(fact, price, told[price]), evidence=tuple(told[price])
        )
        for price in dict.fromkeys([*totals[:1], *ranked])
    ][:_MOST_PRICES]


def price(inquiry: Inquiry) -> Outcome:
    facts = inquiry.at_the_time(_dealings(inquiry))
    # A seller's price repeats the buyer's.
    facts.sort(key=lambda fact: (fact.deal == "sale", fact.is_bid != inquiry.has_cue("offering")))
    if inquiry.reading.size:
        facts.sort(key=lambda fact: fact.stake != inquiry.reading.size)
    findings = [finding for fact in facts for finding in _prices(inquiry, fact)]
    return Outcome(findings, "" if findings else "The documents give no price for it.")


def _earliest_exact(phases: list[Phase]) -> Phase:
    """A date that a sentence gives is better than that of the first story."""
    return min(phases, key=lambda phase: (not phase.control, not phase.exact, not phase.date))


def _dated(fact: Fact, phases: list[Phase]) -> list[Finding]:
    phase = _earliest_exact(phases) if phases else None
    if phase is None or not phase.date:
        return []
    return [Finding((fact,), clause=wording.dated_event(fact, phase), event=phase)]


def when_dealt(inquiry: Inquiry) -> Outcome:
    facts = _dealings(inquiry)
    if inquiry.has_cue("selling"):
        kinds = [sales_in, purchases_in]
    elif inquiry.has_cue("failing"):
        kinds = [lambda fact: [phase for phase in fact.timeline if phase.status == "cancelled"]]
    elif inquiry.has_cue("offering"):
        kinds = [lambda fact: bids_in(fact)[:1], purchases_in]
    else:
        kinds = [purchases_in, _beginnings, lambda fact: bids_in(fact)[:1]]
    for phases_of in kinds:
        if findings := [finding for fact in facts for finding in _dated(fact, phases_of(fact))]:
            return Outcome(findings)
    return Outcome([], "The documents give no date for it.")


def _beginnings(fact: Fact) -> list[Phase]:
    return [phase for phase in fact.timeline if phase.status == "current" and phase.exact]


def _posts_asked_about(inquiry: Inquiry) -> list[Fact]:
    """In "When did Roe replace Vane?", they are those of Roe's that Vane has held too."""
    archive = inquiry.archive
    if not inquiry.second or inquiry.y.kind != "person":
        return archive.facts(subject=inquiry.x.id, object=inquiry.second, type=IS_A)
    people = (inquiry.y, inquiry.x) if "by" in inquiry.reading.cues else (inquiry.x, inquiry.y)
    later, earlier = (archive.facts(subject=person.id, type=IS_A) for person in people)
    posts = {(fact.object, post_of(fact.category)) for fact in earlier if fact.object}
    return [fact for fact in later if (fact.object, post_of(fact.category)) in posts]


def when_in_post(inquiry: Inquiry) -> Outcome:
    """When someone took a post up or, if the question is about leaving, gave it up."""
    findings = []
    for fact in sorted(_posts_asked_about(inquiry), key=lambda fact: -fact.sources):
        if not holds_post(fact, inquiry.reading.role):
            continue
        if inquiry.has_cue("leaving"):
            phases = [] if fact.successor else [p for p in fact.timeline if p.status == "former"]
        else:
            planned = [phase for phase in fact.timeline if phase.status == "planned"]
            phases = _beginnings(fact) or planned or appointment(inquiry, fact)
        findings += _dated(fact, phases)
    return Outcome(findings, "" if findings else "The documents give no date for it.")


def size(inquiry: Inquiry) -> Outcome:
    """How much of X is held by Y, or was held or sought; failing that, through other firms."""
    facts = by_status(inquiry.at_the_time(_dealings(inquiry)))
    if inquiry.has_cue("buying"):
        bought = events_of(
            inquiry, facts, lambda fact: [p for p in purchases_in(fact) if stakes.size(p.stake)]
        )
        if bought:
            return Outcome(
                [Finding((f,), clause=wording.purchase(f, p), event=p) for f, p in bought]
            )
    if sized := [fact for fact in facts if stakes.size(fact.stake) or fact.is_whole]:
        return Outcome(found(sized + [fact for fact in facts if fact not in sized]))
    chains = (
        chain_finding(inquiry, chain, "has a stake in")
        for chain in chains_above(inquiry, inquiry.x.id, any_stake=True)
        if chain[0].subject == inquiry.second
    )
    through = [finding for finding in chains if finding.stake]
    return Outcome(through[:1], "" if through else "The documents give no figure for it.")


def _ending(inquiry: Inquiry, fact: Fact) -> Finding:
    ended = (each for each in inquiry.archive.citations(fact) if each.status == "cancelled")
    return Finding((fact,), clause=wording.outcome(fact, [each.sentence for each in ended]))


def outcome(inquiry: Inquiry) -> Outcome:
    """A bid goes before the small stake that was bought along the way."""
    deals = [fact for fact in _dealings(inquiry) if bids_in(fact) or purchases_in(fact)]
    deals.sort(key=lambda fact: (wording.fell_short(fact), fact.status == "planned"))
    if not deals:
        held = [fact for fact in _dealings(inquiry) if inquiry.second and fact.control]
        return Outcome(found(held), "The documents tell of no such bid.")
    findings = [_ending(inquiry, fact) for fact in deals]
    is_open_question = not inquiry.reading.cues.isdisjoint(("what", "how", "or", "where"))
    if deals[0].status == "planned" or is_open_question:
        return Outcome(findings)
    if not (inquiry.has_cue("completing") or inquiry.has_cue("failing")):
        return Outcome(findings)
    is_so = (deals[0].status == "cancelled") == inquiry.has_cue("failing")
    return Outcome(findings, verdict="yes" if is_so else "no")
