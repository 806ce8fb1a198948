"""From a question's text to its reply."""

import unicodedata
from itertools import chain

from msgspec.structs import replace

from extractor.records import OWNERSHIP, RELATIVE, Status
from searchapp.index.archive import Archive
from searchapp.index.search import search
from searchapp.questions import stakes, wording
from searchapp.questions.answerers import Answered, answered
from searchapp.questions.forms import FORMS, Form, added_forms
from searchapp.questions.inquiry import other_party
from searchapp.questions.names import Names
from searchapp.questions.paging import PER_PAGE, answer, paged, with_aside
from searchapp.questions.reader import Reader
from searchapp.questions.reading import Party, Reading
from searchapp.questions.reply import Mention, Reply
from searchapp.questions.spotting import spot_names, telling_words
from searchapp.questions.widening import widened

LONGEST_QUESTION = 300  # characters
_MOST_MENTIONS = 5
_MOST_RELATED = 8
_QUOTES = str.maketrans({**dict.fromkeys("‘’‛`´′", "'"), **dict.fromkeys("“”„", '"')})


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
    readings = Reader(archive, names, forms).read(question)
    if not readings:
        message = "The question was not understood." if question else "Type a question or a name."
        reply = Reply(question=text, kind="unknown", message=message, forms=usages)
        return _with_ways_on(archive, reply, [spot.party for spot in spot_names(question, names)])

    reading = readings[0]
    result = _first_answered(archive, readings, text)
    if result is None:
        reply = _not_found(names, reading, _as_read(text, reading), question)
        reply = replace(reply, forms=usages if reply.kind in ("summary", "who_is") else ())
        if reading.form.is_yes_no and all(archive.mentions(p.typed, 1) for p in reading.missing):
            # The name is no typo, as stories have it: they only say nothing of this.
            reply = replace(reply, verdict="no", basis="not_stated")
        return _with_ways_on(archive, reply, [*reading.parties])
    findings, aside, reply = result
    if reply.answers:
        # About a name, which no fact states: the passages are its evidence.
        former = reply.entities[0].former_names
        mentions = _mentions(archive, former[0][0]) if former else ()
        return replace(
            reply,
            total=len(reply.answers),
            mentions=mentions,
            statuses={"former": len(reply.answers)},
        )
    reply = paged(archive, reply, findings, page=page, per_page=per_page, status=status, year=year)
    reply = with_aside(archive, reply, aside)
    return reply if findings else _with_ways_on(archive, reply, [*reading.parties])


def _as_read(text: str, reading: Reading) -> Reply:
    typed = tuple(party.typed for party in reading.parties)
    return Reply(
        question=text, kind=reading.form.kind, reading=_in_words(reading), typed_names=typed
    )


def _first_answered(archive: Archive, readings: list[Reading], text: str) -> Answered | None:
    """Of the first reading that the documents answer, or else of the likeliest."""
    wider = (each for reading in readings for each in widened(archive, reading))
    likeliest = None
    for reading in (each for each in chain(readings, wider) if not each.missing):
        result = answered(archive, reading, _as_read(text, reading))
        if (result.findings or result.reply.answers) and result.reply.basis != "not_stated":
            return _narrowed(archive, reading, result, text)
        if reading is readings[0]:
            likeliest = result
    return likeliest


def _narrowed(archive: Archive, reading: Reading, result: Answered, text: str) -> Answered:
    """Where only one pairing of two names' namesakes has an answer, that is the one meant."""
    meant = result.reply.entities
    if len(reading.parties) != 2 or len(meant) != 2:
        return result
    if all(len(party.entities) == 1 for party in reading.parties):
        return result
    pairs = zip(reading.parties, meant, strict=True)
    reading = replace(reading, parties=tuple(replace(p, entities=[each]) for p, each in pairs))
    return answered(archive, reading, _as_read(text, reading))


def _with_ways_on(archive: Archive, reply: Reply, parties: list[Party]) -> Reply:
    """A reply without answers, with the facts and passages of the names in its question."""
    if not parties:
        return replace(reply, search=" ".join(telling_words(reply.question)))
    known = [party.entities[0] for party in parties if party.entities]
    ids = {entity.id for entity in known}
    facts = {fact.id: (fact, entity) for entity in known for fact in archive.facts_about(entity.id)}
    # First what joins the names, and then the best attested.
    best = sorted(
        facts.values(),
        key=lambda item: (not {item[0].subject, item[0].object} <= ids, -item[0].sources),
    )[:_MOST_RELATED]
    unknown = [party for party in parties if not party.entities]
    sought = [
        party.entities[0].name if party.guess and party.entities else party.typed
        for party in parties
    ]
    query = " ".join('"{}"'.format(name.replace('"', " ")) for name in sought)
    together = _mentions_of_all(archive, query) if len(sought) > 1 else ()
    return replace(
        reply,
        entities=reply.entities or tuple(known),
        related=tuple(answer(archive, *other_party([fact], entity)) for fact, entity in best),
        mentions=together or _mentions(archive, unknown[0].typed if unknown else sought[-1]),
        search=query,
    )


def _forms(archive: Archive) -> list[Form]:
    built_in = {OWNERSHIP, RELATIVE, *(form.relation for form in FORMS)}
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
    text = wording.reading(reading.form.reading, values)
    size = reading.size and f"with a stake of {stakes.size(reading.size)}"
    conditions = (
        size,
        reading.price and reading.price.in_words,
        reading.time and reading.time.in_words,
    )
    return ", ".join([text, *(each for each in conditions if isinstance(each, str))])


def _not_found(names: Names, reading: Reading, reply: Reply, question: str) -> Reply:
    typed = reading.missing[0].typed
    asked_anew = {name: question.replace(typed, name, 1) for name in names.suggestions(typed)}
    suggested = {name: each for name, each in asked_anew.items() if each != question}
    return replace(
        reply,
        message=f"“{typed}” was not found: the index has no fact about that name.",
        suggestions=tuple(suggested),
        suggested_questions=tuple(suggested.values()),
    )


def _mentions(archive: Archive, name: str) -> tuple[Mention, ...]:
    return tuple(
        Mention(
            key=passage.document.key,
            document=passage.document.id,
            title=passage.document.title,
            date=passage.document.date,
            passage=passage.text,
            span=passage.span,
            is_notes=passage.document.is_notes,
        )
        for passage in archive.mentions(name, _MOST_MENTIONS)
    )


def _mentions_of_all(archive: Archive, query: str) -> tuple[Mention, ...]:
    """What the facts have missed is most likely in a story that has both names."""
    return tuple(
        Mention(
            key=hit.key,
            document=hit.id,
            title=hit.title,
            date=hit.date,
            passage=hit.passage,
            span=hit.span,
            is_notes=hit.is_notes,
        )
        for hit in search(archive.store, query, per_page=_MOST_MENTIONS).hits
    )
