"""The dates that a text gives, and what they come to on the day that it was written.

A date as it is said, a "when", is YYYY, YYYY-MM, YYYY-MM-DD, --MM, --MM-DD, -N for so many years
ago, or one of _NEAR.
"""

import calendar
import re
from collections.abc import Iterator
from datetime import date, timedelta

from extractor.records import Span
from extractor.vocabulary import pairs

_MONTHS = {
    spelling: int(number)
    for month, number in pairs("months", "grammar").items()
    for spelling in (month, month[:3], month[:4])
}
_COUNTS = pairs("counts", "grammar")
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NEAR = ["today", "yesterday", "this week", "last week", "this month", "last month", *_WEEKDAYS]
_MONTH = "|".join(sorted((*map(str.title, _MONTHS), *map(str.upper, _MONTHS)), key=len)[::-1])
_YEAR = r"(?:1[789]|20)\d\d(?![\d%]|[.,]\d)"
_DATE = re.compile(
    rf"""(?<![\w$£€.,])(?:
      (?:(?P<day_first>\d\d?)(?:st|nd|rd|th)?\s+)?(?P<month>{_MONTH})\b\.?
      (?:\s+(?P<day>\d\d?)(?:st|nd|rd|th)?\b)?(?:,?\s+(?:of\s+)?(?P<year>{_YEAR}))?
      (?P<other_year>,?\s+(?:of\s+)?(?:last|next)\s+year)?
    | (?P<bare_year>{_YEAR})\b
    | (?i:(?P<count>\d\d?|{"|".join(_COUNTS)})\s+years?\s+ago|(?P<near_year>last|this)\s+year
          |(?P<near>{"|".join(_NEAR).replace(" ", "[ ]")}))\b
    )""",
    re.VERBOSE,
)


def _when(found: re.Match[str]) -> str:
    if found["month"]:
        if found["other_year"] and not found["year"]:
            return "-1" if "last" in found["other_year"] else ""
        day = int(found["day_first"] or found["day"] or 0)
        suffix = f"-{day:02}" if 0 < day < 32 else ""
        return f"{found['year'] or '-'}-{_MONTHS[found['month'].lower()]:02}{suffix}"
    if count := found["count"]:
        return f"-{_COUNTS.get(count.lower(), count)}"
    if near_year := found["near_year"]:
        return "-1" if near_year.lower() == "last" else "-0"
    return found["bare_year"] or found["near"].lower()


def find_dates(text: str) -> Iterator[tuple[Span, str]]:
    for found in _DATE.finditer(text):
        is_rest_of_a_number = found["count"] and text[: found.start()].rstrip(" -").endswith("ty")
        if not is_rest_of_a_number and (when := _when(found)):
            yield found.span(), when


def _near(when: str, today: date) -> str:
    if when in _WEEKDAYS:
        return str(today - timedelta((today.weekday() - _WEEKDAYS.index(when)) % 7))
    days_back = {"yesterday": 1, "last week": 7, "last month": today.day}.get(when, 0)
    return str(today - timedelta(days_back))[: len("YYYY-MM") if " " in when else None]


def resolve(when: str, written: str | None) -> str | None:
    """A "when" of something past as an ISO date, given the date of its document."""
    if not when[:1].isdigit():
        if not when or not written:
            return None
        if when in _NEAR:
            return _near(when, date.fromisoformat(written))
        if when.startswith("--"):
            is_later = when[2:] > written[5 : 3 + len(when)]
            when = f"{int(written[:4]) - is_later}{when[1:]}"
        else:
            when = str(int(written[:4]) + int(when))
    is_day = len(when) == len("YYYY-MM-DD")
    if is_day and int(when[8:]) > calendar.monthrange(int(when[:4]), int(when[5:7]))[1]:
        return when[:7]
    return when
