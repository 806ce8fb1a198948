"""A web page saved as a single file (MHTML)."""

from collections.abc import Iterator

from extractor.readers.mail import parse_message, payload
from extractor.readers.markup import decode_html
from extractor.readers.source import Problem, Source
from extractor.readers.webpage import read_page
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    for part in parse_message(source).walk():
        if part.get_content_type() == "text/html":  # later ones are frames, mostly adverts
            html = decode_html(payload(part), part.get_content_charset())
            yield from read_page(source, html, part["Content-Location"])
            return
