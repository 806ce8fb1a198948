"""Finds the messages in a thread of e-mail that was printed, or saved as text."""

import re

from extractor.readers.dates import DATE
from extractor.readers.news_exports import Article
from extractor.readers.tables.rows import ROW

_FROM = re.compile(rf"^[ \t>{ROW}]*+From:", re.MULTILINE)
_WROTE = re.compile(
    rf"^[ \t>]*+On .{{0,20}}?({DATE})(?:,? (?:at )?\d\d?:\d\d(?: ?[AP]M)?)?,?"
    r"\s((?s:.){0,120}?)\swrote:",
    re.MULTILINE | re.IGNORECASE,
)
_LABELS = "From|Sent|Date|To|Cc|CC|Bcc|Subject|Attachments|Importance"
# A PDF's lines are joined into paragraphs, so the next label may follow on the same line.
_HEADER = re.compile(
    rf"[\s>{ROW}]*+({_LABELS}):[ \t]*+(.{{0,400}}?)(?= (?:{_LABELS}):|$)", re.MULTILINE
)
_DATE = re.compile(DATE, re.IGNORECASE)
_LONGEST_SUBJECT = 120
_OWNERS_NAME = re.compile(r"(?:[^\n:.]{1,60}\n)?[\s_-]*")  # all that may stand above the first


def printed_messages(text: str) -> list[Article]:
    """None at all unless the text begins with a message's headers."""
    if not _FROM.search(text, 0, 200):
        return []
    heads: list[tuple[int, Article]] = []
    for line in _FROM.finditer(text):
        if message := _headed(text, line.start()):
            heads.append((line.start(), message))
    if not heads or not _OWNERS_NAME.fullmatch(text, 0, heads[0][0]):
        return []
    for wrote in _WROTE.finditer(text, heads[0][1].body[0]):
        sender = " ".join(wrote[2].split())
        heads.append((wrote.start(), Article("", wrote[1], sender, (wrote.end(), len(text)))))
    heads.sort(key=lambda head: head[0])
    ends = [*(start for start, _ in heads[1:]), len(text)]
    messages = [
        message._replace(body=(message.body[0], end))
        for (_, message), end in zip(heads, ends, strict=True)
    ]
    return [message for message in messages if text[slice(*message.body)].strip()]


def _headed(text: str, position: int) -> Article | None:
    headers: dict[str, str] = {}
    while (header := _HEADER.match(text, position)) and header[1] not in headers:
        if header[1] == "Subject" and len(header[2]) > _LONGEST_SUBJECT:
            break  # it has run into the message
        headers[header[1]] = " ".join(header[2].split())
        position = header.end()
    written = headers.get("Sent", headers.get("Date"))
    if written is None or "From" not in headers:
        return None
    date = _DATE.search(written)
    subject = headers.get("Subject", "")
    return Article(subject, date[0] if date else None, headers["From"], (position, len(text)))
