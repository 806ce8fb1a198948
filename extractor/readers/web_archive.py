"""A web page saved as a single file (MHTML)."""

from collections.abc import Iterator

from extractor.readers.mail import parse_message, part_text
from extractor.readers.source import Problem, Source
from extractor.readers.webpage import read_page
from extractor.records import Document


def read(source: Source) -> Iterator[Document | Problem]:
    for part in parse_message(source).walk():
        if part.get_content_type() == "text/html":  # later ones are frames, mostly adverts
            yield from read_page(source.name, part_text(part), part["Content-Location"])
            return
