"""A report as a Word file, in Word's own styles so that it can be edited like any other."""

from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from itertools import chain, repeat

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.image.exceptions import (
    InvalidImageStreamError,
    UnexpectedEndOfFileError,
    UnrecognizedImageError,
)
from docx.image.image import Image
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.table import _Cell, _Row
from docx.text.paragraph import Paragraph
from docx.text.run import Run
from lxml.etree import _Element

from extractor.errors import AskwhoError
from searchapp.export.report import Report, Table
from searchapp.export.xml_text import xml_text

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_PAGE = (Mm(210), Mm(297))
_MARGIN = Mm(20)
_WIDTH = _PAGE[0] - 2 * _MARGIN
_FIRST_PICTURE, _LATER_PICTURES = Mm(200), Mm(245)  # at most; the first has the title above it
_PIXEL = Pt(0.75) / 3  # a browser paints three for each of a screen's
_GREY = RGBColor(0x5E, 0x61, 0x66)
_NO_PICTURE = (
    "The diagram is left out, as only a browser can draw it. "
    "To get it, open the report in one, with JavaScript, and choose “Save as Word”."
)


def word_file(report: Report, diagram: Sequence[bytes]) -> bytes:
    """The diagram is a PNG for each page that it fills."""
    document = _blank(report)
    document.add_paragraph(xml_text(report.kicker), "Small")
    document.add_heading(xml_text(report.title), 0)
    document.add_paragraph(f"{report.made} {report.caution}", "Small")
    if report.verdict:
        document.add_paragraph().add_run(report.verdict, "Strong")
    for note in report.notes:
        document.add_paragraph(xml_text(note))
    if report.answers:
        _add_table(document, report.answers)
    if report.diagram_note:
        document.add_heading("Diagram", 1)
        if diagram:
            document.add_paragraph(report.diagram_note, "Note")
            _add_diagram(document, diagram)
        else:
            document.add_paragraph(_NO_PICTURE, "Small")
    for table in report.tables:
        _add_table(document, table)
    if report.sources:
        document.add_heading("Sources", 1)
    style = document.styles["Source"]
    for number, source in enumerate(report.sources, 1):
        where = ", ".join(filter(None, (source.where, source.url)))
        document.add_paragraph(f"[{number}]\t" + xml_text(f"{source.said} ({where})"), style)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _blank(report: Report) -> Document:
    document = docx.Document()
    # In place of those of the library's template.
    about = document.core_properties
    about.author = about.last_modified_by = "Askwho"
    about.title, about.comments = xml_text(report.title)[:255], ""
    about.created = about.modified = datetime.now(UTC)

    page = document.sections[0]
    page.page_width, page.page_height = _PAGE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    page.footer.paragraphs[0]._p.append(number)

    document.styles["Normal"].font.name = "Calibri"
    for name, size, space in (("Small", 9, 4), ("Note", 9, 4), ("Cell", 9, 2), ("Source", 9, 4)):
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles["Normal"]
        style.font.size = Pt(size)
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(2), Pt(space), 1
        if name in ("Small", "Note"):
            style.font.color.rgb = _GREY
        layout.keep_with_next = name == "Note"
        if name == "Source":
            layout.left_indent, layout.first_line_indent = Mm(10), Mm(-10)
    return document


def _add_diagram(document: Document, sheets: Sequence[bytes]) -> None:
    """All at one width, so that each goes on where the last left off."""
    rooms = chain([_FIRST_PICTURE], repeat(_LATER_PICTURES))
    width = Emu(round(min(map(_widest, sheets, rooms))))
    for png in sheets:
        picture = document.add_picture(BytesIO(png), width=width)
        picture._inline.docPr.set("descr", "A diagram of the links in the tables that follow")


def _widest(png: bytes, room: int) -> float:
    try:
        image = Image.from_blob(png)
        return image.px_width * min(_PIXEL, _WIDTH / image.px_width, room / image.px_height)
    except (
        *(InvalidImageStreamError, UnexpectedEndOfFileError, UnrecognizedImageError),
        *(ValueError, ZeroDivisionError),
    ) as error:
        raise AskwhoError("The diagram did not arrive as a picture. Reload the report.") from error


def _add_table(document: Document, table: Table) -> None:
    document.add_heading(table.heading, 1)
    if table.note:
        document.add_paragraph(table.note, "Note" if table.claims else "Small")
    if not table.claims:
        return
    grid = document.add_table(0, len(table.columns), "Table Grid")
    grid.autofit = False
    for column, own in zip(grid.columns, table.columns, strict=True):
        column.width = Emu(_WIDTH * own.share // 100)
    head = grid.add_row()
    _mark(head, "w:tblHeader")  # repeated on each page
    for cell, own in zip(head.cells, table.columns, strict=True):
        _write(cell, own.heading).bold = True
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    for claim in table.claims:
        row = grid.add_row()
        _mark(row, "w:cantSplit")
        cells = row.cells
        sources = " ".join(f"[{number}]" for number in claim.sources)
        for cell, text in zip(cells, (*claim.cells, sources), strict=True):
            _write(cell, text)
        if claim.remark:
            for cell in cells:
                cell.paragraphs[0].paragraph_format.keep_with_next = True
            below = grid.add_row()
            # Merging would look through the whole table each time.
            first, *others = below._tr.tc_lst
            for other in others:
                below._tr.remove(other)
            first.grid_span, first.width = len(cells), Emu(_WIDTH)
            _write(below.cells[0], claim.remark).italic = True


def _mark(row: _Row, flag: str) -> None:
    properties: _Element = row._tr.get_or_add_trPr()
    properties.append(OxmlElement(flag))


def _write(cell: _Cell, text: str) -> Run:
    paragraph: Paragraph = cell.paragraphs[0]
    paragraph._p.style = "Cell"  # by its id, as looking up the name takes longer than all else
    return paragraph.add_run(xml_text(text))
