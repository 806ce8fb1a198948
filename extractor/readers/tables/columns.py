"""Decides which of a table's columns hold the parties, their stakes and their posts."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from extractor.document.text.wordnet import is_common_word
from extractor.readers.dates import DATE, Dates
from extractor.readers.parties import has_legal_form, party
from extractor.readers.stakes import read_stake
from extractor.readers.tables.headings import RELATIONS, column_parts, is_figure
from extractor.readers.tables.names import name_in
from extractor.readers.tables.posts import holds_a_post
from extractor.readers.tables.rows import Row

_OTHER_PARTS = ("role", "start", "end", "date", "capacity", "status", "relation", "type", "given")
_OF_THE_GROUP = r"effective|\bgroup\b"
_PLAIN_PERCENT = re.compile(r"\d{1,3}(?:[.,]\d+)? ?%")
_DAY = re.compile(DATE, re.IGNORECASE)
_EARLIER = re.compile(r"\b(?:previous|prior(?! to)|beginning|opening)\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_WHO_HOLDS = (
    "does not show who holds what",
    "name its columns, as in --column owner=HEADING or --column owned=HEADING",
)
_SHARE_OF_COMPANY = re.compile(r"(?i)hold|held|own|stake|equity|voting|capital|\bshares\b")


class Columns(NamedTuple):
    """A side that is None is the company that the table is about."""

    is_ownership: bool
    subject: int | None
    object: int | None
    percents: tuple[int, ...] = ()  # to be added up, as a direct and an indirect part are
    earlier: int | None = None  # the percentage of the year before
    others: Mapping[str, int] = {}  # by the parts of `_OTHER_PARTS`
    is_groups_share: bool = False  # the figures are not what the row's own owner holds


class UnclearError(Exception):
    """The table looks like one of holdings, but who holds what would be a guess."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        self.cause, self.remedy = cause, remedy


def columns_of(
    header: Sequence[str] | None, body: Sequence[Row], topic: str | None, named: Mapping[str, str]
) -> Columns | None:
    """None for a table about something else."""
    parts = column_parts(header, named) if header else {}
    if header is None or (
        not any(header[:1]) and not parts.keys() & {"owner", "owned", "name", "company"}
    ):
        parts = {**_parts_by_content(body, topic, has_shares="percent" in parts), **parts}
    if header and re.match(r"(?i)(?:categor|type|class)\w* of \w*(?:holder|investor)", header[0]):
        return None
    first = {part: columns[0] for part, columns in parts.items()}
    others = {part: first[part] for part in _OTHER_PARTS if part in first}
    shares = parts.get("percent") or _dated_percents(header if header and topic else [], body)
    # Beside a column of parents, the group's effective share is not what each parent holds.
    own = [n for n in shares if header and not re.search(_OF_THE_GROUP, header[n], re.IGNORECASE)]
    has_parents = "owner" in first and topic == "holdings"
    percents, earlier = _percent_columns(header or [], (has_parents and own) or shares)
    name, company = first.get("name", first.get("surname")), first.get("company")
    if name != first.get("surname"):
        others.pop("given", None)
    plain = company if name is None else name

    def ownership(owner: int | None, owned: int | None) -> Columns:
        return Columns(True, owner, owned, percents, earlier, others, has_parents and not own)

    if "owner" in first:
        owned = first.get("owned", company)
        if owned is None and name is not None and are_companies(body, name):
            owned = name
        if owned is None and name is not None:
            return None  # the owners of things, or of tasks
        # In a list of customers, the "Owner" is whoever looks after each.
        is_plain = header is not None and header[first["owner"]].strip().lower() == "owner"
        is_borne_out = percents or topic or "owner" in named or len(header or ()) == 2
        if is_plain and not (is_borne_out or are_companies(body, first["owner"])):
            raise UnclearError(*_WHO_HOLDS)
        return ownership(first["owner"], owned)
    if "owned" in first:
        if company is not None and company > first["owned"] and "owned" not in named:
            raise UnclearError(*_WHO_HOLDS)
        return ownership(company, first["owned"])
    person = first.get("officer", name)
    if topic == "holders" and percents and not _could_be_stakes(header, body, percents[0]):
        topic = None
    if percents and person is not None and topic == "holders":
        return ownership(person, company)
    if person is not None and ("role" in first or "officer" in first):
        if "role" in first:
            roles = column(body, first["role"])
            has_posts = mostly([holds_a_post(cell) or names_an_owner(cell) for cell in roles])
        else:  # a table of pay also lists those who have left
            has_posts = "start" in first or company is not None or not _has_figures(body)
        if has_posts and (company is not None or "officer" in first or topic == "officers"):
            return Columns(False, person, company, percents, others=others)
    if plain is None:
        if topic in ("holders", "holdings") and percents and are_companies(body, 0):
            raise UnclearError(*_WHO_HOLDS)
        if header is None and _has_stakes(body[1:]) and _is_foreign(body[0]):
            raise UnclearError(*_WHO_HOLDS)
        return None
    if company in (None, plain) and _are_related(body, first.get("relation", first.get("type"))):
        return ownership(None, plain)
    if topic == "holdings" and name is not None and _are_people(body, name):
        return None if company is None or not percents else ownership(name, company)
    if topic == "holdings" and (percents or not _has_figures(body) or are_companies(body, plain)):
        return ownership(None, plain)
    if topic == "holders" and percents:
        if name is None:  # "Shareholdings" above a column "Company" may be either way round
            raise UnclearError(*_WHO_HOLDS)
        return ownership(plain, None)
    if any(_SHARE_OF_COMPANY.search((header or [])[n]) for n in percents if header):
        raise UnclearError(*_WHO_HOLDS)
    return None


def names_an_owner(role: str) -> bool:
    return any(map(RELATIONS["owner"].fullmatch, parts_of_role(role)))


def parts_of_role(role: str) -> list[str]:
    return re.split(r" ?(?:[,;/&]|\band\b) ?", role)


def _are_related(body: Sequence[Row], number: int | None) -> bool:
    kinds = (RELATIONS["parent"], RELATIONS["holding"])
    cells = [] if number is None else column(body, number)
    return mostly([any(kind.fullmatch(cell) for kind in kinds) for cell in cells])


def _could_be_stakes(header: Sequence[str] | None, body: Sequence[Row], number: int) -> bool:
    """One block may be listed for several holders, but then a heading says that it is shares."""
    if header and re.search(
        r"(?i)share|stock|class|hold|held|own|stake|equit|capital|interest|right", " ".join(header)
    ):
        return True
    cells = (row.cells[number] for row in body if number < len(row.cells) and name_in(row.cells[0]))
    return sum(stake.low for cell in cells if (stake := read_stake(cell))) < 101


def _is_foreign(headings: Row) -> bool:
    return not any(map(is_common_word, re.findall(r"[^\W\d]+", " ".join(headings.cells).lower())))


def _has_stakes(body: Sequence[Row]) -> bool:
    """Companies, and a column of percentages that add up to no more than the whole."""
    if not any(has_legal_form(cell) for cell in column(body, 0)):
        return False
    columns = (column(body, n) for n in range(1, max(len(row.cells) for row in body)))
    return any(
        cells
        and all(map(_PLAIN_PERCENT.fullmatch, cells))
        and sum(float(cell.rstrip(" %").replace(",", ".")) for cell in cells) < 100.5
        for cells in columns
    )


def column(body: Sequence[Row], number: int) -> list[str]:
    return [cell for row in body for cell in row.cells[number : number + 1] if cell]


def mostly(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def are_companies(body: Sequence[Row], number: int) -> bool:
    return mostly([has_legal_form(cell.rstrip("*")) for cell in column(body, number)])


def _are_people(body: Sequence[Row], number: int) -> bool:
    return mostly([party(cell).kind == "person" for cell in column(body, number)])


def _dated_percents(header: Sequence[str], body: Sequence[Row]) -> list[int]:
    """The columns of percentages that are headed by nothing but a year or a day."""
    return [
        number
        for number, heading in enumerate(header)
        if (_YEAR.fullmatch(heading) or _DAY.fullmatch(heading))
        and mostly([bool(_PLAIN_PERCENT.fullmatch(cell)) for cell in column(body, number)])
    ]


def _time_of(header: Sequence[str], number: int) -> str:
    """What orders the columns in time. One that is like another goes by the heading to its left."""
    heading = header[number]
    if header.count(heading) > 1:
        heading = f"{header[number - 1]} {heading}"
    if _EARLIER.search(heading):
        return "0"
    with suppress(ValueError):
        if day := _DAY.search(heading):
            return Dates().read(day[0])
    return max(_YEAR.findall(heading), default="")


def _has_figures(body: Sequence[Row]) -> bool:
    return any(is_figure(cell) for row in body for cell in row.cells)


def _parts_by_content(
    body: Sequence[Row], topic: str | None, *, has_shares: bool
) -> dict[str, list[int]]:
    """Without headings, only the plainest tables are read: names first, under a clear caption."""
    width = max((len(row.cells) for row in body), default=0)
    shares = [n for n in range(1, width) if mostly(["%" in cell for cell in column(body, n)])]
    if topic == "officers":
        posts = [n for n in range(1, width) if mostly(list(map(holds_a_post, column(body, n))))]
        return {"name": [0], "role": posts} if posts else {}
    if (topic == "holdings" and are_companies(body, 0)) or (
        topic == "holders" and (has_shares or len(shares) == 1)
    ):
        return {"name": [0], "percent": shares} if len(shares) == 1 else {"name": [0]}
    return {}


def _percent_columns(
    header: Sequence[str], columns: list[int]
) -> tuple[tuple[int, ...], int | None]:
    """Those of the latest year, and of shares before votes; and that of the year before."""
    if len(columns) < 2 or not header:
        return tuple(columns), None
    years = {n: _time_of(header, n) for n in columns}
    later = [n for n in columns if years[n] != "0"] or columns
    latest = [n for n in later if years[n] == max(years[each] for each in later)]
    earlier = next((n for n in columns if years[n] and n not in latest), None)

    def having(pattern: str) -> list[int]:
        return [n for n in latest if re.search(pattern, header[n], re.IGNORECASE)]

    latest = having(r"%|per ?cent|proportion") or latest
    if totals := having(rf"^(?!.*of total).*total|{_OF_THE_GROUP}"):
        return (totals[0],), earlier
    direct, indirect = having(r"\bdirect"), having(r"\bindirect")
    if direct and indirect and direct != indirect:
        return (direct[0], indirect[0]), earlier
    if (
        len(classes := having(r"\bclass [a-z]\b")) > 1
    ):  # a share of one class is none of the company
        return tuple([n for n in latest if n not in classes][:1]), None
    return ((having(r"^(?!.*vot)") or latest)[0],), earlier
