"""What a report says, apart from how a page or a Word file sets it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from searchapp.export import citations
from searchapp.index.schema import Citation


class Source(Struct, frozen=True):
    said: str
    where: str
    url: str | None


class Claim(Struct, frozen=True):
    """A row of a table. Its last column, which the cells leave out, has the sources' numbers."""

    cells: tuple[str, ...]
    sources: tuple[int, ...]
    remark: str = ""  # what the cells cannot say


class Column(Struct, frozen=True):
    heading: str
    share: int  # of the table's width, in percent


class Table(Struct, frozen=True):
    heading: str
    columns: tuple[Column, ...]
    claims: Sequence[Claim]
    note: str = ""


class Report(Struct, frozen=True, kw_only=True):
    title: str
    kicker: str
    made: str = ""  # when, and from what
    verdict: str = ""
    notes: tuple[str, ...] = ()
    answers: Table | None = None  # they come before the diagram
    diagram_note: str | None = None  # None where there is nothing to draw
    tables: Sequence[Table] = ()
    sources: Sequence[Source] = ()
    caution: str = (
        "A program read these facts from the documents, and it can be wrong. "
        "Read each source before you print."
    )


class Sources:
    """Numbers sentences from 1, in the order in which they are first cited."""

    def __init__(self) -> None:
        self._numbered: dict[tuple[str, Source], int] = {}

    def numbers(self, cited: Iterable[Citation]) -> tuple[int, ...]:
        return tuple(sorted({self._number(each) for each in cited}))

    def _number(self, cited: Citation) -> int:
        source = Source(
            citations.said(cited), citations.source(cited), citations.web_address(cited)
        )
        return self._numbered.setdefault((cited.document, source), len(self._numbered) + 1)

    def listed(self) -> list[Source]:
        return [source for _, source in self._numbered]
