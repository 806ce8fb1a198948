"""A PDF: one story, with the place where each page starts."""

from collections.abc import Iterator
from contextlib import closing

from pypdfium2 import PdfDocument, PdfiumError, raw

from extractor.readers.pdf_lines import page_lines
from extractor.readers.pdf_paragraphs import joined_pages
from extractor.readers.prose import date_line, split_headline
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.readers.stories import dated
from extractor.records import Document

_NEEDS_OCR = "run it through an OCR program such as ocrmypdf"


def read(source: Source) -> Iterator[Document | Problem]:
    pages, scanned = [], []
    with closing(_open(source)) as pdf:
        for index in range(len(pdf)):
            try:
                with closing(pdf[index]) as page:
                    lines = page_lines(page)
                    if not lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                        scanned.append(str(index + 1))
            except PdfiumError:
                lines = []
                yield Problem(f"{source.name}, page {index + 1}", "damaged; save or copy it again")
            pages.append(lines)
    if not any(pages):
        raise UnreadableError(f"scanned, or otherwise without text; {_NEEDS_OCR}")
    if scanned:
        where = f"{source.name}, page{'s' * (len(scanned) > 1)} {', '.join(scanned)}"
        yield Problem(where, f"scanned, without text; {_NEEDS_OCR}")
    text, page_starts = joined_pages(pages)
    title, body = split_headline(text)
    page_starts = tuple(max(0, start - len(text) + len(body)) for start in page_starts)
    # The file's own date and title are mostly those of its printing, not of the story.
    story = Document(source.name, body, title, date=date_line(text), page_starts=page_starts)
    yield from dated(story, source.name)


def _open(source: Source) -> PdfDocument:
    try:
        return PdfDocument(source.stream.read())
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted; save it again without a password") from error
        raise UnreadableError("damaged, or not a PDF; save or copy it again") from error
