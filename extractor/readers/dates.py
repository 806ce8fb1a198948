"""Reads a story's date as people spell it, and never guesses between day and month."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from extractor.vocabulary import pairs

Order = Literal["day first", "month first"]

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ].*)?")
_YEAR_LAST = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.] ?| )(\d\d?)\2(\d{4}|\d\d)(?![\d/:])")
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WORDED = rf"{MONTH} {_DAY},? \d{{4}}|{_DAY}(?: of)? {MONTH},? \d{{4}}"
# A whole date within other text, to be searched for in any letter case.
DATE = (
    rf"\b(?:{_WORDED}|\d{{4}}(?:-\d\d-|/\d\d/)\d\d|\d\d?(?:[-/.]\d\d?[-/.]|-{MONTH}-)\d{{4}})(?!\d)"
)
_WORDED_DATE = re.compile(rf"\b(?:{_WORDED})\b", re.IGNORECASE)
_FOREIGN = re.compile(r"(\d\d?)(?:\.|er)? (?:de )?([^\W\d]+)\.? (?:de )?(\d{4})\b")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)T\d{4,6}Z?")
_PARTIAL = re.compile(r"(?:1[5-9]|20)\d\d(?:-(?:0[1-9]|1[0-2]))?")
_ORDER_IS_PLAIN = re.compile(rf"^\d{{4}}|{MONTH}", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_LONGEST_DATE = 80
_YEARS = range(1500, 2200)  # databases write "no date" as the year 1 or 9999


class Dates:
    """The dates of one file. One that can be read in a single order settles the others."""

    def __init__(self) -> None:
        self._orders: set[Order] = set()

    def note(self, written: str) -> bool:
        """Learns from a date, and tells whether its reading depends on the rest of the file."""
        readings = _readings(written)
        if len(readings) == 1:
            self._orders.update(readings)
        return len(set(readings.values())) > 1

    def read_partial(self, written: str) -> str:
        """As `read`, but a year or a month will do, as it does for the start of a holding."""
        if re.fullmatch(rf"{MONTH},? \d{{4}}", written, re.IGNORECASE):
            return self.read(f"1 {written}")[:7]
        return written if _PARTIAL.fullmatch(written) else self.read(written)

    def read(self, written: str) -> str:
        """The date as YYYY-MM-DD, or a ValueError that says why not."""
        readings = _readings(written)
        if len(self._orders) == 1 and len(readings) == 2:
            (order,) = self._orders
            return readings[order].isoformat()
        days = set(readings.values())
        if len(days) < 2 and (day := days.pop() if days else _spelled_date(written)):
            return day.isoformat()
        cause = "could be day-first or month-first" if days else "is unreadable"
        raise ValueError(
            f"the date {written[:_LONGEST_DATE]!r} {cause}, so the story is undated;"
            " write it as YYYY-MM-DD"
        )


def in_english(written: str) -> str:
    """News databases write a date in the language of its article: "29 décembre 2011"."""
    match = _FOREIGN.search(written)
    month = match and pairs("foreign", "months").get(match[2].lower())
    return f"{match[1]} {month} {match[3]}" if match and month else written


def _readings(written: str) -> dict[Order, date]:
    """The days that a date such as 3/4/2019 can mean."""
    match = not _ORDER_IS_PLAIN.search(written) and _YEAR_LAST.search(written)
    if not match:
        return {}
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if year < 100:
        year = _latest_year(year)
    orders: dict[Order, tuple[int, int]] = {
        "day first": (second, first),
        "month first": (first, second),
    }
    return {order: day for order, parts in orders.items() if (day := _day(year, *parts))}


def _latest_year(two_digits: int) -> int:
    """News is not dated in the future."""
    this_year = date.today().year
    return this_year - (this_year - two_digits) % 100


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


@lru_cache(maxsize=50_000)  # a register has a million rows, but few days
def _spelled_date(written: str) -> date | None:
    if iso := _ISO.fullmatch(written) or _COMPACT.fullmatch(written):
        return _day(*map(int, iso.groups()))
    if len(written) > _LONGEST_DATE:
        return None
    if _NUMBER.fullmatch(written):
        return _numbered_date(written)
    written = in_english(written)
    if len(worded := _WORDED_DATE.findall(written)) == 1:  # whatever time and zone go with it
        return _worded_date(worded[0])
    return _worded_date(written) if _ORDER_IS_PLAIN.search(written) else None


def _numbered_date(written: str) -> date | None:
    whole = written.partition(".")[0]
    if len(whole) == 5 and whole < "60000":  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + timedelta(days=int(whole))
    if len(whole) in (8, 14) and whole[:2] in ("18", "19", "20"):  # 20190304, and with a time
        return _day(int(whole[:4]), int(whole[4:6]), int(whole[6:8]))
    if len(whole) in (9, 10, 12, 13):  # Unix time, in seconds or milliseconds
        day = datetime.fromtimestamp(int(whole if len(whole) <= 10 else whole[:-3]), UTC).date()
        return day if day <= date.today() else None
    return None


def _worded_date(written: str) -> date | None:
    from dateutil import parser  # most files have ISO dates only

    # The parser fills in what is missing, so a whole date is one that no default can change.
    try:
        days = {
            parser.parse(written, default=default, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        }
    except (ValueError, ArithmeticError):
        return None
    day = days.pop()
    if days:
        return None
    year = day.year if str(day.year) in written else _latest_year(day.year % 100)
    return _day(year, day.month, day.day)
