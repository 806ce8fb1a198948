"""A list of answers as an Excel workbook, with a row for each answer."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from xlsxwriter import Workbook

from searchapp.export import citations, labels
from searchapp.export.xml_text import xml_text
from searchapp.index.archive import Archive
from searchapp.index.schema import Citation
from searchapp.questions.reply import Answer, Reply

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

# Each column with its width in characters.
_COLUMNS = {
    **{"Name": 28, "Answer": 50, "Status": 16, "Stake": 16, "Percent": 10, "As of": 12},
    **{"Sources": 10, "Sentence": 70, "Source": 40, "Web address": 30, "Among namesakes": 20},
}
_OPTIONS = {"in_memory": True}  # or the archive's text would pass through the temporary folder
_Cell = str | float | None


def workbook(reply: Reply, archive: Archive) -> bytes:
    """Allegations and denials get a sheet of their own, so that none is counted as an answer."""
    file = BytesIO()
    passages = citations.passages(reply.mentions)[:1]
    with Workbook(file, _OPTIONS) as book:
        _add_sheet(book, "Answers", (_row(each, archive, passages) for each in reply.answers))
        if reply.claims:
            _add_sheet(book, "Alleged or denied", (_row(each, archive) for each in reply.claims))
    return file.getvalue()


def _row(answer: Answer, archive: Archive, passages: Sequence[Citation] = ()) -> list[_Cell]:
    """It has the best sentence of each link, or a passage where it is about a name."""
    links = (link for own in answer.links for link in (own, own.ended_by) if link)
    cited = [
        citation for link in links for citation in citations.supporting(link.evidence)[:1]
    ] or passages
    return [
        answer.name,
        answer.claim,
        labels.standing_of(answer, archive),
        labels.stake(answer.stake, *(link.fact for link in answer.links)) if answer.stake else None,
        answer.percent,
        answer.as_of,
        min((link.fact.sources for link in answer.links), default=None),
        " | ".join(map(citations.said, cited)),
        " | ".join(map(citations.source, cited)),
        " | ".join(filter(None, map(citations.web_address, cited))),
        answer.group,
    ]


def _add_sheet(book: Workbook, name: str, rows: Iterable[list[_Cell]]) -> None:
    sheet = book.add_worksheet(name)
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for column, width in enumerate(_COLUMNS.values()):
        sheet.set_column(column, column, width, wrapped)
    sheet.write_row(0, 0, list(_COLUMNS), book.add_format({"bold": True}))
    row = 0
    for row, cells in enumerate(rows, 1):
        for column, value in enumerate(cells):
            # Each by its type, so that no text is taken for a formula.
            if isinstance(value, str) and value:
                sheet.write_string(row, column, xml_text(value))
            elif isinstance(value, int | float):
                sheet.write_number(row, column, value)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, row, len(_COLUMNS) - 1)
