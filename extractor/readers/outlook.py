"""An e-mail as Outlook saves it."""

from collections.abc import Iterator

from oxmsg import Message as OutlookMessage

from extractor.readers.mail import read_attachment
from extractor.readers.mail_text import Message, html_text, read_messages
from extractor.readers.source import Problem, Source
from extractor.records import Document

_CONTENT_ID = 0x3712  # the property by which the body shows a logo


def read(source: Source) -> Iterator[Document | Problem]:
    saved = OutlookMessage.load(source.stream.read())
    text = html_text(saved.html_body) if saved.html_body else saved.body or ""
    if text.strip() or not saved.attachments:
        # The header has the day in the writer's time zone, but only received mail has headers.
        headers = {name.lower(): value for name, value in saved.message_headers.items()}
        date = headers.get("date") or (
            saved.sent_date.date().isoformat() if saved.sent_date else None
        )
        yield from read_messages(
            source,
            Message(saved.subject, saved.sender or "", date),
            text,
            has_attachments=bool(saved.attachments),
        )
    for number, attachment in enumerate(saved.attachments, 1):
        name, kind = attachment.file_name or f"attachment-{number}", attachment.mime_type or ""
        if not attachment.attached_by_value:
            yield Problem(f"{source.name}/{name}", "held within Outlook's file; save it on its own")
        elif not (kind.startswith("image/") and attachment.properties.str_prop_value(_CONTENT_ID)):
            yield from read_attachment(source, name, kind, attachment.file_bytes or b"")
