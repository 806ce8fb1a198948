"""From a question's text to its reply."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import inf

from msgspec.structs import replace

from extractor.records import IS_A, OWNERSHIP, Entity, Status
from searchapp.index.archive import Archive
from searchapp.questions import chains, connections, deals, ownership, relations, roles, wording
from searchapp.questions.forms import FORMS, Form, added_forms
from searchapp.questions.inquiry import Finding, Inquiry, Outcome
from searchapp.questions.names import Names
from searchapp.questions.paging import PER_PAGE, paged
from searchapp.questions.reading import Reader, Reading
from searchapp.questions.reply import Mention, Reply

LONGEST_QUESTION = 300  # characters
_MOST_MENTIONS = 5
_QUOTES = str.maketrans({**dict.fromkeys("‘’‛`´′", "'"), **dict.fromkeys("“”„", '"')})

_ANSWERERS: dict[str, Callable[[Inquiry], Outcome]] = {
    "who_is": roles.who_is,
    "summary": roles.summary,
    "list": roles.role_list,
    "founders": roles.role_list,
    "chairs": roles.role_list,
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
}


def ask(
    archive: Archive,
    text: str,
    *,
    page: int = 1,
    per_page: int | None = PER_PAGE,
    status: Status | None = None,
    year: str | None = None,
) -> Reply:
    """Answers any text. `status` and `year` filter the answers; `per_page=None` gives them all."""
    archive = archive.pinned()
    forms = _forms(archive)
    usages = tuple(form.usage for form in forms)
    # A shell passes on bytes that are not UTF-8 as surrogates, which nothing can store or print.
    text = text.encode(errors="replace").decode()
    if len(text) > LONGEST_QUESTION:
        message = f"The question has {len(text):,} characters; the limit is {LONGEST_QUESTION}."
        return Reply(
            question=text[:LONGEST_QUESTION], kind="unknown", message=message, forms=usages
        )

    question = " ".join(unicodedata.normalize("NFC", text).translate(_QUOTES).split())
    names = Names(archive)
    reading = Reader(archive, names, forms).read(question)
    if reading is None:
        message = "The question was not understood." if question else "Type a question or a name."
        return Reply(question=text, kind="unknown", message=message, forms=usages)

    reply = Reply(question=text, kind=reading.form.kind, reading=_in_words(reading))
    if reading.missing:
        reply = _not_found(archive, names, reading, reply, question)
        return replace(reply, forms=usages if reply.kind in ("summary", "who_is") else ())
    findings, reply = _answered(archive, reading, reply)
    reply = paged(archive, reply, findings, page=page, per_page=per_page, status=status, year=year)
    if findings or not reading.parties:
        return reply
    return replace(reply, mentions=_mentions(archive, _searched_name(reading)))


def _forms(archive: Archive) -> list[Form]:
    built_in = {OWNERSHIP, *(form.relation for form in FORMS)}
    added = (type for type in archive.relation_types() if type not in built_in)
    # A user's "auditor_of" goes before the list of those called auditor.
    general, rest = FORMS[:2], FORMS[2:]
    return [*general, *(form for type in added for form in added_forms(type)), *rest]


def _in_words(reading: Reading) -> str:
    names = [
        party.entities[0].name if len(party.entities) == 1 else f"“{party.typed}”"
        for party in reading.parties
    ]
    values = dict(zip("XY", names, strict=False)) | ({"R": reading.role} if reading.role else {})
    return wording.reading(reading.form.reading, values, reading.when)


def _not_found(
    archive: Archive, names: Names, reading: Reading, reply: Reply, question: str
) -> Reply:
    typed = reading.missing[0].typed
    suggestions = names.suggestions(typed)
    return replace(
        reply,
        verdict="no" if reading.form.is_yes_no and len(reading.parties) == 2 else None,
        message=f"“{typed}” was not found: the index has no fact about that name.",
        suggestions=tuple(suggestions),
        suggested_questions=tuple(question.replace(typed, name, 1) for name in suggestions),
        mentions=_mentions(archive, typed),
    )


def _answered(archive: Archive, reading: Reading, reply: Reply) -> tuple[Sequence[Finding], Reply]:
    """Answers for each entity that the names can mean, and keeps those answers apart."""
    answerer = relations.related if reading.form.relation else _ANSWERERS[reading.form.kind]
    choices = product(*(party.entities[: _most_namesakes(reading)] for party in reading.parties))
    inquiries = [Inquiry(archive, reading, choice) for choice in choices]
    results = [(inquiry, _as_asked(inquiry, answerer(inquiry))) for inquiry in inquiries]
    results.sort(key=lambda result: (result[1].verdict != "yes", not result[1].findings))
    if reading.form.kind == "connection":
        results.sort(
            key=lambda result: min((len(f.facts) for f in result[1].findings), default=inf)
        )
    results = results[:1] + [result for result in results[1:] if result[1].findings]
    best = results[0][1]

    findings = best.findings
    if len(inquiries) > 1:
        findings = [
            replace(finding, group=heading)
            for inquiry, outcome in results
            for heading in [_heading(inquiry)]
            for finding in outcome.findings
        ]
    entities = {entity.id: entity for inquiry, _ in results for entity in inquiry.entities}
    return findings, replace(
        reply,
        verdict=best.verdict,
        message=best.message or ("" if findings else "The documents give no such fact."),
        notes=tuple(_notes(reading, inquiries)),
        entities=tuple(entities.values()),
    )


def _most_namesakes(reading: Reading) -> int:
    """For each name. Every pairing of two names takes a search of its own."""
    return 3 if reading.form.kind == "connection" else 25 if len(reading.parties) == 1 else 8


def _as_asked(inquiry: Inquiry, outcome: Outcome) -> Outcome:
    """Narrows a list to "former" or "current" ones, where the question says so."""
    if outcome.verdict or inquiry.reading.form.kind == "connection":
        return outcome
    for status in ("former", "current"):
        if inquiry.has_cue(status):
            kept = [finding for finding in outcome.findings[:] if finding.status == status]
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
    known_as = archive.facts(subject=entity.id, type=IS_A)
    return f"{entity.name} ({wording.role(known_as[0])})" if known_as else entity.name


def _notes(reading: Reading, inquiries: list[Inquiry]) -> list[str]:
    notes = ["“{}” was read as “{}”.".format(*reading.slip)] if reading.slip else []
    for party in reading.parties:
        if party.guess:
            notes.append(
                f"“{party.typed}” was not found, and was {party.guess} “{party.entities[0].name}”."
            )
        if len(party.entities) > 1:
            most = _most_namesakes(reading)
            shown = "They" if len(party.entities) <= most else f"The {most} best known"
            notes.append(
                f"“{party.typed}” fits {len(party.entities)} entities. {shown} are kept apart."
            )
    if undated := len(set().union(*(inquiry.undated for inquiry in inquiries))):
        notes.append(f"Undated facts left out: {undated}. Ask without the date to see them.")
    return notes


def _searched_name(reading: Reading) -> str:
    party = reading.parties[-1]
    return party.entities[0].name if party.guess else party.typed


def _mentions(archive: Archive, name: str) -> tuple[Mention, ...]:
    return tuple(
        Mention(
            key=passage.document.key,
            document=passage.document.id,
            title=passage.document.title,
            date=passage.document.date,
            passage=passage.text,
            span=passage.span,
        )
        for passage in archive.mentions(name, _MOST_MENTIONS)
    )
