"""From a question's text to its reply."""

import unicodedata

from msgspec.structs import replace

from extractor.records import OWNERSHIP, RELATIVE, Status
from searchapp.index.archive import Archive
from searchapp.questions import wording
from searchapp.questions.answerers import answered
from searchapp.questions.forms import FORMS, Form, added_forms
from searchapp.questions.names import Names
from searchapp.questions.paging import PER_PAGE, paged, with_aside
from searchapp.questions.reader import Reader
from searchapp.questions.reading import Reading
from searchapp.questions.reply import Mention, Reply

LONGEST_QUESTION = 300  # characters
_MOST_MENTIONS = 5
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
    reading = Reader(archive, names, forms).read(question)
    if reading is None:
        message = "The question was not understood." if question else "Type a question or a name."
        return Reply(question=text, kind="unknown", message=message, forms=usages)

    reply = Reply(question=text, kind=reading.form.kind, reading=_in_words(reading))
    if reading.missing:
        reply = _not_found(archive, names, reading, reply, question)
        return replace(reply, forms=usages if reply.kind in ("summary", "who_is") else ())
    findings, aside, reply = answered(archive, reading, reply)
    reply = paged(archive, reply, findings, page=page, per_page=per_page, status=status, year=year)
    reply = with_aside(archive, reply, aside)
    if findings or not reading.parties:
        return reply
    return replace(reply, mentions=_mentions(archive, _searched_name(reading)))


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
    return f"{text}, {reading.time.in_words}" if reading.time else text


def _not_found(
    archive: Archive, names: Names, reading: Reading, reply: Reply, question: str
) -> Reply:
    typed = reading.missing[0].typed
    suggestions = names.suggestions(typed)
    return replace(
        reply,
        message=f"“{typed}” was not found: the index has no fact about that name.",
        suggestions=tuple(suggestions),
        suggested_questions=tuple(question.replace(typed, name, 1) for name in suggestions),
        mentions=_mentions(archive, typed),
    )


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
