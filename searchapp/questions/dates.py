"""The time that a question asks about: "in 1987", "as of March 2019"."""

import re
from datetime import date, timedelta

from msgspec import Struct

from searchapp.questions.vocabulary import words
from searchapp.questions.wording import date_in_words, on

_MONTH_NUMBERS = {
    spelling.lower(): number
    for number, month in enumerate(words("months"), start=1)
    for spelling in (month, month[:3], month[:4])
}
_YEAR = re.compile(r"\b(?:1[6-9]|2[01])\d\d\b")
_TIME = r"""(?ix)
    (?: \b(?:back\ )?(?:in|during|on|as\ of|as\ at|at|by|for|from|before|prior\ to)\ (?:the\ )?
        (?:(?:year|(?:start|beginning|middle|end)\ of|early|mid|late)[\ -])? )?
    \b(?: (?:(?P<day>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?)? (?P<month>MONTH)\.?,?
          (?:\ (?P<later_day>\d\d?)(?:st|nd|rd|th)?,?)? \ (?:of\ )? )?
    (?P<year>(?:1[6-9]|2[01])\d\d) (?:-(?P<iso_month>\d\d?)(?:-(?P<iso_day>\d\d?))?)? (?![\w/-])
""".replace("MONTH", "|".join(_MONTH_NUMBERS))


class Time(Struct, frozen=True):
    date: str  # YYYY, YYYY-MM or YYYY-MM-DD
    or_before: bool  # "bought as of 2019" takes in earlier years; "bought in 2019" does not
    before: str = ""  # the date in "before 2015", which asks about all up to the end of 2014

    @property
    def in_words(self) -> str:
        return f"before {date_in_words(self.before)}" if self.before else on(self.date)


def split_time(question: str) -> tuple[str, Time | None]:
    """The question without its last date, and that date."""
    # Most questions have no year, and need not wait for the pattern to compile.
    matches = list(re.finditer(_TIME, question)) if _YEAR.search(question) else []
    if not matches:
        return question, None
    match = matches[-1]
    month = _MONTH_NUMBERS.get((match["month"] or "").casefold()) or match["iso_month"]
    day = match["day"] or match["later_day"] or match["iso_day"]
    try:
        first_day = date(int(match["year"]), int(month or 1), int(day or 1))
    except ValueError:
        return question, None
    rest = f"{question[: match.start()]} {question[match.end() :]}"
    length = 10 if day else 7 if month else 4
    named = first_day.isoformat()[:length]
    if match[0].lower().startswith(("before ", "prior ")):
        return rest, Time((first_day - timedelta(days=1)).isoformat()[:length], True, named)
    return rest, Time(named, match[0].lower().startswith(("as ", "by ")))
