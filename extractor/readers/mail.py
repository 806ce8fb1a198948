"""An e-mail: its own words, each message that it quotes, and each attachment as a file."""

import email.policy
import mimetypes
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email.message import EmailMessage, MIMEPart
from email.parser import BytesParser
from io import BytesIO

from extractor.readers.formats import format_of, read_source
from extractor.readers.mail_text import Message, html_text, read_messages, unflowed
from extractor.readers.markup import decode_html
from extractor.readers.source import Problem, Source, UnreadableError, decode, unify_line_ends
from extractor.records import Document

_ENCRYPTED = {"multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"}
_LINK_TARGET = re.compile(r" ?<(?:https?|mailto):[^<>\s]*>")
_STRUCK = re.compile(rb"<(?:s|del|strike)[ >]|line-through|display: ?none", re.IGNORECASE)


def read(source: Source) -> Iterator[Document | Problem]:
    message = parse_message(source)
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("encrypted; save it from your mail program without encryption")
    attachments: list[MIMEPart] = []
    try:
        text = _body(message, attachments)
    except UnreadableError as error:
        yield Problem(source.name, str(error))
        attachments = [part for part in message.walk() if part.get_filename()]
    else:
        if text or not attachments:
            subject, sender = (str(message[name] or "") for name in ("Subject", "From"))
            yield from read_messages(
                source,
                Message(subject, sender, _date(message)),
                text,
                has_attachments=bool(attachments),
            )
    for number, part in enumerate(attachments, 1):
        file_name = part.get_filename() or f"attachment-{number}"
        yield from read_attachment(
            source, file_name, part.get_content_type(), payload(part), part.get_content_charset()
        )


def parse_message(source: Source) -> EmailMessage:
    data = source.stream.read().removeprefix(BOM_UTF8).lstrip()
    message = BytesParser(policy=email.policy.default).parsebytes(data)
    if not message.keys():
        raise UnreadableError("not an e-mail, as it has no headers; save it again as .eml")
    return message


def payload(part: MIMEPart) -> bytes:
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
        texts = [(inner, _body(inner, attachments)) for inner in part.iter_parts()]
        if kind == "multipart/alternative":
            return max(texts, key=lambda pair: _merit(*pair), default=(part, ""))[1]
        return "\n\n".join(text for _, text in texts if text)
    if kind in ("text/plain", "text/html") and not part.get_filename() and not part.is_attachment():
        return _shown_text(part)
    decoration = kind.startswith("image/") and part["Content-ID"] and not part.is_attachment()
    if not decoration and not kind.endswith("-signature"):
        attachments.append(part)
    return ""


def _merit(alternative: MIMEPart, text: str) -> tuple[bool, int]:
    """Only HTML shows what is struck out, and tables. But it may only point to the plain text."""
    pages = [payload(part) for part in alternative.walk() if part.get_content_subtype() == "html"]
    return bool(text) and any(map(_STRUCK.search, pages)), len(text) * (2 if pages else 1)


def _shown_text(part: MIMEPart) -> str:
    if part.get_content_subtype() == "html":
        return html_text(decode_html(payload(part), part.get_content_charset()))
    text = unify_line_ends(decode(payload(part), part.get_content_charset()))
    if str(part.get_param("format")).lower() == "flowed":
        text = unflowed(text, deletes_space=str(part.get_param("delsp")).lower() == "yes")
    return _LINK_TARGET.sub("", text).strip()


def read_attachment(
    source: Source, file_name: str, kind: str, data: bytes, charset: str | None = None
) -> Iterator[Document | Problem]:
    if kind == "message/rfc822":
        format = "eml"
    else:
        format = format_of(file_name) or (mimetypes.guess_extension(kind) or "").lstrip(".")
    name = f"{source.name}/{file_name}"
    return read_source(source.inner(name, format, BytesIO(data), len(data), charset))
