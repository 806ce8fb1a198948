"""An e-mail's body, parted into the messages that it quotes or forwards, each with its date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from extractor.readers.clippings import finished
from extractor.readers.datelines import own_date
from extractor.readers.dates import DATE, in_english
from extractor.readers.markup import parse_html, text_of
from extractor.readers.prose import tidy, with_labels_apart
from extractor.readers.source import Problem, Source
from extractor.readers.tables.rows import ROW
from extractor.readers.tables.typed import with_typed_tables
from extractor.records import Document

_QUOTE_MARKS = re.compile(r"(?!>From )(?:> ?)*")  # a mailbox escapes "From " with the same mark
_OPEN, _CLOSE = "\ufdd1", "\ufdd2"  # noncharacters, for the edges of a <blockquote>
_FORWARD_MARK = re.compile(
    r"[-_ ]*(?:original message|forwarded message|begin forwarded message|forwarded by .*"
    r"|ursprüngliche nachricht|weitergeleitete nachricht|message d'origine|message transféré"
    r"|mensaje (?:original|reenviado)|messaggio (?:originale|inoltrato)"
    r"|mensagem (?:original|encaminhada)|(?:oorspronkelijk|doorgestuurd) bericht)[-_: ]*",
    re.IGNORECASE,
)
_HEADER = re.compile(
    rf"{ROW}?\*?(?:(?P<sender>from|von|de|van|da|från|fra|od|от)"
    r"|(?P<date>sent|date|gesendet|datum|envoyé|enviad[oa](?: em| el)?|fecha|verzonden|inviato|data"
    r"|skickat|sendt|dato|wysłano|отправлено|дата)"
    r"|(?P<subject>subject|betreff|objet|asunto|onderwerp|oggetto|assunto|ämne|emne|temat|тема)"
    r"|to|b?cc|an|[àa]|para|aan|till?|do|кому|копия|reply-to|importance|attachments|message-id"
    r"|content-type) ?:\*?(?P<value>.*)",
    re.IGNORECASE,
)
_DAY_FIRST = "Am|Le|El|Op|Il|Em|Den"  # "On", in languages that write the day first
_ATTRIBUTION = re.compile(
    rf"(?:(?:On|{_DAY_FIRST}) .*|.{{0,80}}@.{{0,40}})?"
    r"\b(?:wrote|writes|schrieb|a écrit|escribió|schreef|ha scritto|escreveu|skrev)\b.{0,80}:"
    r"|.{0,80}\b(?:wrote|writes):|\d{4}-\d\d-\d\d .{0,100}@.*:"
)
_DATE = re.compile(rf"{DATE}|\b\d\d?[-/.]\d\d?[-/.]\d\d\b", re.IGNORECASE)
_FORWARDED_SUBJECT = re.compile(r"\s*fwd?:", re.IGNORECASE)
_MARGIN, _LONG_WORD = 72, 18  # in characters
_BLANK_LINES = re.compile(r"\n\s*\n")


@dataclass
class Message:
    subject: str = ""
    sender: str = ""
    date: str | None = None  # as written
    lines: list[str] = field(default_factory=list)
    answers: "Message | None" = None  # the message that it last quoted


def unflowed(text: str, *, deletes_space: bool) -> str:
    """Joins the lines that a mail program wrapped, which end in a space (RFC 3676)."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth:
            pieces.append("\n" + "> " * depth)
        open_depth = depth if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if deletes_space and open_depth is not None else words)
    return "".join(pieces)


def html_text(html: str) -> str:
    """With quotations marked as in plain text."""
    page = parse_html(html)
    for quotation in page.iter("blockquote"):
        quotation.text = _OPEN + (quotation.text or "")
        quotation.tail = _CLOSE + (quotation.tail or "")
    lines, depth = [], 0
    for line in text_of(page).split("\n"):
        depth += line.count(_OPEN) - line.count(_CLOSE)
        lines.append("> " * depth + re.sub(f"[{_OPEN}{_CLOSE}] ?", "", line))
    return "\n".join(lines)


def read_messages(
    source: Source, newest: Message, text: str, *, has_attachments: bool
) -> Iterator[Document | Problem]:
    messages = _messages(newest, tidy(text))
    texts = [_text(message) for message in messages]
    if len(messages) == 1 and not has_attachments and _FORWARDED_SUBJECT.match(newest.subject):
        newest.date = own_date(texts[0])  # what was pasted in is of another day
    for number, (message, text) in enumerate(zip(messages, texts, strict=True), 1):
        if text or (number == 1 and not any(texts)):
            name = source.name if number == 1 else f"{source.name}#{number}"
            subject, sender = (" ".join(tidy(v).split()) for v in (message.subject, message.sender))
            date = message.date or (own_date(text) if number > 1 else None)
            yield from finished(source, Document(name, text, subject, date, publisher=sender))


def _text(message: Message) -> str:
    text = _with_breaks_kept(with_labels_apart(with_typed_tables("\n".join(message.lines))))
    return _BLANK_LINES.sub("\n\n", text).strip()


def _with_breaks_kept(text: str) -> str:
    """A line that ends well before the margin was ended by its writer, as in a list."""
    wrapped = [len(line) for line in re.findall(r"^(.+)\n[a-z]", text, re.MULTILINE)]
    room = min(max(wrapped, default=_MARGIN), _MARGIN) - _LONG_WORD
    line = (
        rf"^(?=[A-Z].{{1,{max(room, 1)}}}$).*\b[A-Z0-9]\S*(?<![,.])\n(?=[A-Z]"
        rf"(?!(?:td|nc|lc|imited|orp)\b))"
    )
    return re.sub(line, r"\g<0>\n", text, flags=re.MULTILINE)


def _messages(newest: Message, text: str) -> list[Message]:
    quoted = [_unquoted(line) for line in text.split("\n")]
    lines = [line for _, line in quoted]
    messages, open_by_depth = [newest], [newest]
    position = 0
    while position < len(lines):
        depth, line = quoted[position]
        if line.strip():
            del open_by_depth[depth + 1 :]
        while line.strip() and len(open_by_depth) <= depth:
            quoting = open_by_depth[-1]
            # An answer between the lines quotes one message in several pieces.
            if (attributed := _attributed(quoting)) or not quoting.answers:
                quoting.answers = attributed or Message()
                messages.append(quoting.answers)
            quoting.answers.lines.append("")
            open_by_depth.append(quoting.answers)
        forwarded, end = _forwarded(quoted, lines, position)
        if forwarded:
            messages.append(forwarded)
            if quoted[end - 1][0] > depth:  # it is quoted as well
                open_by_depth[-1].answers = forwarded
            else:
                open_by_depth[-1] = forwarded
        else:
            open_by_depth[-1].lines.append(line)
        position = max(end, position + 1)
    return messages


def _unquoted(line: str) -> tuple[int, str]:
    marks = _QUOTE_MARKS.match(line)
    return (marks[0].count(">"), line[marks.end() :]) if marks else (0, line[1:])


def _attributed(quoting: Message) -> Message | None:
    """Takes "On 4 March 2009, Jo wrote:", which may be wrapped, off the end of a message."""
    lines = quoting.lines
    while lines and not lines[-1].strip():
        lines.pop()
    count = 2 if len(lines) > 1 and lines[-2].startswith("On ") and _date(lines[-2]) else 1
    words = " ".join(lines[-count:]).strip()
    if len(words) > 300 or not _ATTRIBUTION.fullmatch(words):
        lines.append("")
        return None
    del lines[-count:]
    sender = re.split(r"\d{4},?|:\d\d(?: ?[AP]M)?,?", words.rpartition(" wr")[0])[-1]
    return Message(sender=sender.strip(), date=_date(words))


def _forwarded(
    quoted: list[tuple[int, str]], lines: list[str], start: int
) -> tuple[Message | None, int]:
    """The message whose headers begin on this line, if any, and the line after them."""
    is_marked = bool(_FORWARD_MARK.fullmatch(lines[start][:200]))
    if _ATTRIBUTION.fullmatch(lines[start].strip()[:300]) and re.search(
        rf"^(?:On|{_DAY_FIRST}) |@", lines[start]
    ):
        # Some programs mark no quotation but by this line.
        below = (quoted[n][0] for n in range(start + 1, len(lines)) if lines[n].strip())
        is_unmarked = next(below, 0) <= quoted[start][0]
        if is_unmarked and (date := _date(lines[start])):
            return Message(date=date), start + 1
    if not is_marked and not _HEADER.match(lines[start]):
        return None, start
    headers: dict[str, str] = {}
    end = start + is_marked
    for position in range(end, min(start + 24, len(lines))):
        if header := _HEADER.match(lines[position]):
            for name in ("sender", "date", "subject"):
                if header[name]:
                    headers.setdefault(name, header["value"].strip())
            end = position + 1
        elif end == position and headers and re.match(r"\s+\S|[^.]*@\S*$", lines[position]):
            end += 1  # a long list of recipients
        elif lines[position].strip():
            break
    if not is_marked and not ("sender" in headers and len(headers) > 1):
        return None, start
    date = _date(headers.get("date", ""))
    return Message(headers.get("subject", ""), headers.get("sender", ""), date), end


def _date(words: str) -> str | None:
    if day := re.match(
        rf"(?:{_DAY_FIRST}) (?:\w+\.?,? )?(\d\d?)[./-](\d\d?)[./-](\d{{4}})\b", words
    ):
        return f"{day[3]}-{day[2]:0>2}-{day[1]:0>2}"
    match = _DATE.search(in_english(words))
    return match[0] if match else None
