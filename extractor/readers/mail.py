"""An e-mail: its body as one story, and each attachment as a file of its own."""

import email.policy
import mimetypes
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email.message import EmailMessage, MIMEPart
from email.parser import BytesParser
from io import BytesIO

from extractor.readers.formats import format_of, read_source
from extractor.readers.prose import tidy
from extractor.readers.source import Problem, Source, UnreadableError, decode
from extractor.readers.stories import dated
from extractor.records import Document

_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
# Mail programs write these labels on UTF-8 and Windows-1252 alike.
_LOOSE_CHARSETS = {"us-ascii", "utf-8", "iso-8859-1", "unknown-8bit"}
_QUOTE_MARKS = re.compile(r"^(?:> ?)+", re.MULTILINE)
_BLANK_LINES = re.compile(r"\n\s*\n")
_LINK_TARGET = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>")


def read(source: Source) -> Iterator[Document | Problem]:
    message = parse_message(source)
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("encrypted; save it from your mail program without encryption")
    attachments: list[MIMEPart] = []
    text = _body(message, attachments)
    if text or not attachments:
        subject = " ".join(tidy(str(message["Subject"] or "")).split())
        yield from dated(Document(source.name, text, subject, _date(message)), source.name)
    for number, part in enumerate(attachments, 1):
        yield from _read_attachment(source, part, number)


def parse_message(source: Source) -> EmailMessage:
    data = source.stream.read().removeprefix(BOM_UTF8).lstrip()
    message = BytesParser(policy=email.policy.default).parsebytes(data)
    if not message.keys():
        raise UnreadableError("not an e-mail, as it has no headers; save it again as .eml")
    return message


def part_text(part: MIMEPart) -> str:
    charset = part.get_content_charset("us-ascii")
    return decode(_payload(part)) if charset in _LOOSE_CHARSETS else str(part.get_content())


def _payload(part: MIMEPart) -> bytes:
    if part.get_content_type() == "message/rfc822":
        return bytes(part.get_content().as_bytes(policy=email.policy.compat32))
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _date(message: EmailMessage) -> str | None:
    # As it was written: the parsed header is empty where the date is not in the standard form.
    written = (value for name, value in message.raw_items() if name.lower() == "date")
    return " ".join(next(written, "").partition("(")[0].split()) or None


def _body(part: MIMEPart, attachments: list[MIMEPart]) -> str:
    """The text that a mail program shows for a part. What it shows as a file joins the list."""
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart":
        texts = [text for inner in part.iter_parts() if (text := _body(inner, attachments))]
        # The shorter of two alternatives may only say that the other one exists.
        alternatives = kind == "multipart/alternative"
        return max(texts, key=len, default="") if alternatives else "\n\n".join(texts)
    if kind in ("text/plain", "text/html") and not part.get_filename() and not part.is_attachment():
        return _shown_text(part)
    decoration = kind.startswith("image/") and part["Content-ID"] and not part.is_attachment()
    if not decoration and not kind.endswith("-signature"):
        attachments.append(part)
    return ""


def _shown_text(part: MIMEPart) -> str:
    if part.get_content_subtype() == "html":
        from extractor.readers.markup import parse_html, text_of

        return tidy(text_of(parse_html(part_text(part))))
    text = _LINK_TARGET.sub("", _QUOTE_MARKS.sub("", tidy(part_text(part))))
    return _BLANK_LINES.sub("\n\n", text).strip()


def _read_attachment(source: Source, part: MIMEPart, number: int) -> Iterator[Document | Problem]:
    file_name = part.get_filename() or f"attachment-{number}"
    kind = part.get_content_type()
    if kind == "message/rfc822":
        format = "eml"
    else:
        format = format_of(file_name) or (mimetypes.guess_extension(kind) or "").lstrip(".")
    data = _payload(part)
    name = f"{source.name}/{file_name}"
    return read_source(source.inner(name, format, BytesIO(data), len(data)))
