"""A PDF: one story, with the place where each page starts, and the files attached to it."""

from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from itertools import chain

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from extractor.readers.formats import format_of, read_source
from extractor.readers.ocr import MOST_PIXELS, scanned_words
from extractor.readers.pages import paged_stories, place
from extractor.readers.pdf_lines import Line, by_height, lines_of, page_words, rows_of
from extractor.readers.pdf_rules import RuledTables
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.records import Document

_STAMP = 300  # characters of real text, at most, that a court or a scanner puts on a picture
_OUTLINED_LETTERS = 200  # shapes on a page whose type was turned into drawings, at least
_DOTS_A_POINT = 300 / 72


def read(source: Source) -> Iterator[Document | Problem]:
    data = source.stream.read()
    with closing(_open(data)) as pdf:
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            raise UnreadableError(
                "a form that only Adobe Reader shows; print it to a new PDF there"
            )
        attachments = [pdf.get_attachment(index) for index in range(pdf.count_attachments())]
        with closing(RuledTables(data)) as ruled:
            yield from _read_pages(source, pdf, ruled, may_be_empty=bool(attachments))
        for attachment in attachments:  # a portfolio has its documents here, behind a cover page
            name, content = f"{source.name}/{attachment.get_name()}", bytes(attachment.get_data())
            if not name.endswith(".joboptions"):  # the settings of the program that made the PDF
                source.allowance.spend(len(content))
                inner = source.inner(name, format_of(name), BytesIO(content), len(content))
                yield from read_source(inner)


def _open(data: bytes) -> PdfDocument:
    try:
        return PdfDocument(data)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted; save it again without a password") from error
        raise UnreadableError("damaged, or not a PDF; save or copy it again") from error


def _read_pages(
    source: Source, pdf: PdfDocument, ruled: RuledTables, *, may_be_empty: bool
) -> Iterator[Document | Problem]:
    is_form = pdf.get_formtype() != raw.FORMTYPE_NONE
    if is_form:
        pdf.init_forms()
    pages: list[list[Line]] = []
    scanned: list[int] = []
    faults: dict[str, list[int]] = {}
    for number in range(1, len(pdf) + 1):
        source.overseer.working()
        lines: list[Line] = []
        try:
            printed = _flatten(pdf, number - 1) if is_form else None
            with closing(pdf[number - 1]) as page:
                words = page_words(page)
                words = words if printed is None else _beside_their_labels(words, printed)
                lines = lines_of(rows_of(ruled.with_tables(page, number, words)))
                if _is_a_picture(page, words) and (seen := _scan(source, page, words)):
                    lines = lines_of(rows_of(seen))
                    scanned.append(number)
        except PdfiumError:
            faults.setdefault("damaged; save or copy it again", []).append(number)
        except UnreadableError as error:
            faults.setdefault(str(error), []).append(number)
        pages.append(lines)
    for reason, numbers in faults.items():
        yield Problem(place(source, numbers, len(pages)), reason)
    if any(not line.in_margin for page in pages for line in page) or not (faults or may_be_empty):
        yield from paged_stories(source, pages, scanned)


def _flatten(pdf: PdfDocument, index: int) -> list[Line] | None:
    """Makes a form's entries part of the page, and returns the words that it had without them."""
    with closing(pdf[index]) as page:
        if not raw.FPDFPage_GetAnnotCount(page.raw):
            return None
        printed = page_words(page)
        page.flatten()
        return printed


def _beside_their_labels(words: list[Line], printed: list[Line]) -> list[Line]:
    """What is typed into a form is drawn last. Each entry goes after the line nearest before it."""
    known = set(printed)
    rows = rows_of(printed)
    placed = [[run] for row in rows for run in row]
    for row in by_height(word for word in words if word not in known):
        for entry in chain(*rows_of(row)):

            def distance(label: list[Line], entry: Line = entry) -> float:
                rise = label[0].baseline - entry.baseline
                if abs(rise) < entry.size and label[0].left < entry.left:
                    return (entry.left - label[0].right) / 1000
                return abs(rise) + abs(label[0].left - entry.left) + (1000 if rise < 0 else 0)

            label = min(placed, key=distance, default=None)
            if label is None:
                placed.append([entry])
            elif distance(label) < 1:  # on its line, where the two read as one sentence
                label.append(entry._replace(left=label[-1].right + 1, baseline=label[0].baseline))
            else:
                label.append(entry)
    return list(chain(*placed))


def _is_a_picture(page: PdfPage, words: list[Line]) -> bool:
    if sum(len(word.text) for word in words) > _STAMP:
        return False
    boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    if all(word.in_margin for word in words):
        shapes = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
        return bool(boxes) or shapes > _OUTLINED_LETTERS
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > 0.3 * page.get_width() * page.get_height())


def _scan(source: Source, page: PdfPage, words: list[Line]) -> list[Line]:
    """What OCR finds, if that is more than the page's real text."""
    scale = min(_DOTS_A_POINT, (MOST_PIXELS / (page.get_width() * page.get_height())) ** 0.5)
    seen = scanned_words(source, page.render(scale=scale, grayscale=True).to_pil())
    letters, real = (sum(len(word.text) for word in found) for found in (seen, words))
    if letters > 1.1 * real + 10:
        return seen
    if all(word.in_margin for word in words):
        raise UnreadableError("scanned, but OCR found no text; scan it again if it has some")
    return []
