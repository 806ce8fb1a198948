"""The time that a question asks about: "in 1987", "as of March 2019", "since 2015"."""

import re
from datetime import date, timedelta

from msgspec import Struct

from extractor.facts.periods import STILL, last_day
from searchapp.questions.vocabulary import words
from searchapp.questions.wording import date_in_words, on

_MONTH_NUMBERS = {
    spelling.lower(): number
    for number, month in enumerate(words("months"), start=1)
    for spelling in (month, month[:3], month[:4])
}
_YEAR = re.compile(r"\b(?:1[6-9]|2[01])\d\ds?\b")
_TO = ("and", "or", "to", "through", "")
_TIME = r"""(?ix)
    (?: \b(?:back\ )?(?:in|during|on|as\ of|as\ at|at|by|for|from|before|prior\ to
        |since|after|between|until)\ (?:the\ )?
        (?:(?:year|(?:start|beginning|middle|end)\ of|early|mid|late)[\ -])? )?
    \b(?: (?:(?P<day>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?)? (?P<month>MONTH)\.?,?
          (?:\ (?P<later_day>\d\d?)(?:st|nd|rd|th)?,?)? \ (?:of\ )? )?
    (?P<year>(?:1[6-9]|2[01])\d\d) (?:-(?P<iso_month>\d\d?)(?:-(?P<iso_day>\d\d?))?)? (?![\w/-])
""".replace("MONTH", "|".join(_MONTH_NUMBERS))


class Time(Struct, frozen=True):
    date: str  # YYYY, YYYY-MM or YYYY-MM-DD
    or_before: bool  # "bought as of 2019" takes in earlier years; "bought in 2019" does not
    before: str = ""  # the date in "before 2015", which asks about all up to the end of 2014
    since: str = ""  # where a span of time is asked about, its start; `date` is its end

    def takes_in(self, day: str) -> bool:
        """Whether an event of this day, month or year may fall in the time asked about."""
        if day[: len(self.date)] > self.date:
            return False
        if self.since:
            return last_day(day) >= self.since
        return self.or_before or day.startswith(self.date) or self.date.startswith(day)

    @property
    def in_words(self) -> str:
        if self.since:
            end = "on" if self.date == STILL else f"to {date_in_words(self.date)}"
            return f"from {date_in_words(self.since)} {end}"
        return f"before {date_in_words(self.before)}" if self.before else on(self.date)


def _first_day(match: re.Match[str]) -> tuple[date, int]:
    """With the length of the date's ISO form, which is its precision."""
    month = _MONTH_NUMBERS.get((match["month"] or "").casefold()) or match["iso_month"]
    day = match["day"] or match["later_day"] or match["iso_day"]
    return date(
        int(match["year"]), int(month or 1), int(day or 1)
    ), 10 if day else 7 if month else 4


def _time(match: re.Match[str]) -> Time:
    first_day, length = _first_day(match)
    named, typed = first_day.isoformat()[:length], match[0].lower()
    if typed.startswith(("before ", "prior ")):
        return Time((first_day - timedelta(days=1)).isoformat()[:length], True, named)
    if typed.startswith("after "):
        following = first_day + timedelta(days={4: 366, 7: 31, 10: 1}[length])
        return Time(STILL, True, since=following.isoformat()[:length])
    if typed.startswith("since "):
        return Time(STILL, True, since=named)
    return Time(named, typed.startswith(("as ", "by ", "until ")))


def split_time(question: str) -> tuple[str, Time | None]:
    """The question without its last date or span of dates, and that time."""
    # Most questions have no year, and need not wait for the pattern to compile.
    if not _YEAR.search(question):
        return question, None
    spaced = re.sub(r"\b(?:in|during|of) the (\d{3})0'?s\b", r"from \g<1>0 to \g<1>9", question)
    spaced = re.sub(r"\b(\d{4}) ?[-–] ?(\d{4})\b", r"\1 to \2", spaced)
    matches = list(re.finditer(_TIME, spaced))
    if not matches:
        return question, None
    first, last = matches[-2:][0], matches[-1]
    is_span = first is not last and spaced[first.end() : last.start()].strip() in _TO
    try:
        time = _time(last)
        if is_span:
            time = Time(time.date, True, since=_time(first).since or _time(first).date)
    except ValueError:
        return question, None
    return f"{spaced[: (first if is_span else last).start()]} {spaced[last.end() :]}", time
