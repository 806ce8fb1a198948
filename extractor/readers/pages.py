"""The lines of a file's pages to its stories."""

from collections.abc import Iterator, Sequence

from extractor.readers.clippings import stories_in
from extractor.readers.pdf_lines import Line
from extractor.readers.pdf_paragraphs import joined_pages
from extractor.readers.source import Problem, Source
from extractor.records import Document


def paged_stories(
    source: Source, pages: list[list[Line]], scanned: Sequence[int]
) -> Iterator[Document | Problem]:
    if scanned:
        reason = "scanned, and read by OCR; check names and figures against the original"
        yield Problem(place(source, scanned, len(pages)), reason, lost=False)
    text, starts = joined_pages(pages)
    # The file's own date and title are mostly those of its printing, not of the story.
    whole = Document(source.name, text, page_starts=starts, scanned_pages=tuple(scanned))
    yield from stories_in(source, whole)


def place(source: Source, numbers: Sequence[int], page_count: int) -> str:
    if len(numbers) == page_count:
        return source.name
    return f"{source.name}, page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
