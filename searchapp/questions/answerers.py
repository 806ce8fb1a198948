"""Runs the answerer of a kind of question, once for each entity that its names can mean."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from extractor.entities.keys import name_words
from extractor.records import Entity
from searchapp.index.archive import Archive
from searchapp.questions import (
    chains,
    connections,
    deals,
    history,
    ownership,
    particulars,
    people,
    relations,
    roles,
    shared,
    succession,
    wording,
)
from searchapp.questions.aside import set_aside
from searchapp.questions.conditions import under_conditions
from searchapp.questions.inquiry import Finding, Inquiry, Outcome
from searchapp.questions.names import description
from searchapp.questions.paging import with_status
from searchapp.questions.reading import Party, Reading
from searchapp.questions.reply import Reply

_MOST_SURNAMES = 3  # people known by nothing more, after those with a full name

# In these "former" or "before" belongs to the question itself, and narrows nothing.
_ABOUT_ANY_TIME = ("connection", "earlier_owners", "predecessor", "successor", "renamed", "price")

_ANSWERERS: dict[str, Callable[[Inquiry], Outcome]] = {
    "who_is": roles.who_is,
    "summary": roles.summary,
    "list": roles.role_list,
    "founders": roles.role_list,
    "chairs": roles.role_list,
    "spokespeople": roles.role_list,
    "leaders": roles.leaders,
    "board": roles.board,
    "staff": roles.staff,
    "employers": roles.employers,
    "position": roles.position,
    "has_role": roles.has_role,
    "owners": ownership.owners,
    "shareholders": ownership.owners,
    "parent": ownership.parent,
    "holdings": ownership.holdings,
    "subsidiaries": ownership.subsidiaries,
    "owns": ownership.owns,
    "has_stake": ownership.has_stake,
    "ultimate_owners": chains.ultimate_owners,
    "buyers": partial(deals.purchases, side="subject"),
    "purchases": partial(deals.purchases, side="object"),
    "sellers": partial(deals.sales, side="subject"),
    "sales": partial(deals.sales, side="object"),
    "bidders": partial(deals.bids, side="subject"),
    "bids": partial(deals.bids, side="object"),
    "deals": deals.deals,
    "bought": deals.did_buy,
    "sold": deals.did_sell,
    "bid": deals.did_bid,
    "connection": connections.connection,
    "earlier_owners": deals.earlier_owners,
    "price": particulars.price,
    "when_dealt": particulars.when_dealt,
    "when_in_post": particulars.when_in_post,
    "stake": particulars.size,
    "outcome": particulars.outcome,
    "successor": partial(succession.neighbours, step=1),
    "predecessor": partial(succession.neighbours, step=-1),
    "succeeded": succession.succeeded,
    "departures": people.departures,
    "arrivals": people.arrivals,
    "boards": people.boards,
    "relatives": people.relatives,
    "is_relative": people.is_relative,
    "shared_owners": shared.owners,
    "shared_holdings": shared.holdings,
    "shared_people": shared.people,
    "renamed": history.renamed,
    "timeline": history.timeline,
}


class Answered(NamedTuple):
    findings: Sequence[Finding]
    aside: list[Finding]  # leads, allegations and denials
    reply: Reply  # without either


def answered(archive: Archive, reading: Reading, reply: Reply) -> Answered:
    """Namesakes' findings are kept apart."""
    answerer = relations.related if reading.form.relation else _ANSWERERS[reading.form.kind]
    choices = product(*(_namesakes(reading, party) for party in reading.parties))
    inquiries = [Inquiry(archive, reading, choice) for choice in choices]
    results = [
        (
            inquiry,
            _as_asked(inquiry, under_conditions(inquiry, _in_the_past(inquiry, answerer(inquiry)))),
        )
        for inquiry in inquiries
    ]
    results.sort(key=lambda result: _worth(reading.form.kind, result[1]))
    names = tuple(dict.fromkeys(answer for _, outcome in results for answer in outcome.names))
    # Once one namesake answers, what is said of the others instead is beside the point.
    is_answered = not results[0][1].is_silence
    results[1:] = [
        r for r in results[1:] if r[1].findings and not (is_answered and r[1].is_silence)
    ]
    best = _with_every_name(*results[0])

    findings = best.findings
    if len(inquiries) > 1:
        findings = [
            replace(finding, group=heading)
            for inquiry, outcome in results
            for heading in [_heading(inquiry)]
            for finding in outcome.findings
        ]
    entities = {entity.id: entity for inquiry, _ in results for entity in inquiry.entities}
    aside = [finding for inquiry in inquiries for finding in set_aside(inquiry)]
    return Answered(
        findings,
        aside,
        replace(
            reply,
            verdict=best.verdict,
            basis=best.verdict and ("not_stated" if best.is_silence else "stated"),
            answers=names,
            message=""
            if names
            else best.message or ("" if findings else "The documents give no such fact."),
            notes=tuple(_notes(reading, inquiries)),
            entities=tuple(entities.values()),
        ),
    )


def _worth(kind: str, outcome: Outcome) -> tuple[bool, bool, bool, float]:
    """Sorts namesakes' outcomes. Two may be one firm, and then the one that knows more leads."""
    first = outcome.findings[:1]
    lack: float = 0
    if kind == "outcome":
        lack = all(finding.status == "planned" for finding in first)
    elif kind in ("when_dealt", "when_in_post"):
        lack = not any(finding.event and finding.event.exact for finding in first)
    elif kind == "connection":
        lack = min((len(finding.facts) for finding in outcome.findings), default=inf)
    return outcome.verdict != "yes", outcome.is_silence, not first, lack


def _with_every_name(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    """That Acme bought Brill from Gale is so only if a sentence on that deal has Gale too."""
    if outcome.verdict != "yes" or not inquiry.reading.passed_over:
        return outcome
    facts = (fact for finding in outcome.findings for fact in finding.facts)
    said = {w for f in facts for c in inquiry.archive.citations(f) for w in name_words(c.sentence)}
    for party in inquiry.reading.passed_over:
        if said.isdisjoint(name_words(party.typed)[:1]):
            return Outcome(outcome.findings, f"The documents do not tie “{party.typed}” to this.")
    return outcome


def _namesakes(reading: Reading, party: Party) -> list[Entity]:
    """Those that are answered for. Every pairing of two names takes a search of its own."""
    most = 3 if reading.form.kind == "connection" else 25 if len(reading.parties) == 1 else 8
    # Each story that gives only a surname has an entity of its own, and they would fill the page.
    nameless = [e for e in party.entities if e.kind == "person" and " " not in e.name]
    named = [e for e in party.entities if e.kind != "person" or " " in e.name]
    return (named + nameless[:_MOST_SURNAMES] if named else nameless)[:most]


def _in_the_past(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    """What held at the time asked about and has since ended is told in the past tense."""
    if not inquiry.since_ended:
        return outcome
    findings = [
        replace(finding, clause=wording.held_then(finding.facts[0]))
        if finding.clause is None and finding.facts[0].id in inquiry.since_ended
        else finding
        for finding in outcome.findings
    ]
    return replace(outcome, findings=findings)


def _as_asked(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    """Narrows a list to "former" or "current" ones, where the question says so."""
    if outcome.verdict or inquiry.reading.form.kind in _ABOUT_ANY_TIME:
        return outcome
    if inquiry.has_cue("former") and inquiry.has_cue("current"):
        return outcome
    for status in ("former", "current"):
        if inquiry.has_cue(status):
            kept = with_status(outcome.findings, status)
            if not kept and (status, inquiry.reading.form.kind) == ("former", "owners"):
                kept = deals.earlier_owners(inquiry).findings
            if kept or not outcome.findings:
                return Outcome(kept, outcome.message)
            return Outcome(
                outcome.findings, f"None is {status}; this is what the documents do say."
            )
    return outcome


def _heading(inquiry: Inquiry) -> str:
    ambiguous = (
        entity
        for entity, party in zip(inquiry.entities, inquiry.reading.parties, strict=True)
        if len(party.entities) > 1
    )
    return "; ".join(_described(inquiry.archive, entity) for entity in ambiguous)


def _described(archive: Archive, entity: Entity) -> str:
    known_as = description(archive, entity)
    return f"{entity.name} ({known_as})" if known_as else entity.name


def _notes(reading: Reading, inquiries: list[Inquiry]) -> list[str]:
    notes = ["“{}” was read as “{}”.".format(*reading.slip)] if reading.slip else []
    if reading.is_guess:
        notes.append("This wording is new to Askwho, so check that it was read as you meant.")
    notes += (f"“{party.typed}” has no part in this reading." for party in reading.passed_over)
    for party in reading.parties:
        if party.guess:
            notes.append(f"“{party.typed}” {party.guess} “{party.entities[0].name}”.")
        if len(party.entities) > 1:
            count = max(len(inquiries[0].archive.named(party.typed)), len(party.entities))
            most = len(_namesakes(reading, party))
            shown = "They" if count <= most else f"The {most} best known"
            notes.append(f"“{party.typed}” fits {count} entities. {shown} are kept apart.")
    if left_out := len(set().union(*(inquiry.left_out for inquiry in inquiries))):
        notes.append(f"Facts left out as undated or first reported later: {left_out}.")
    return notes
