"""Where each date of a sentence stands, as seen from the words that it may date."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from extractor.document.text.dates import find_dates
from extractor.records import Span
from extractor.statements.citing import past_date
from extractor.statements.scorer import Features
from extractor.story import Story

MOST_DATES = 20  # of one sentence
_NEAR = 40  # characters
_CLOSE = 5  # words
_VAGUELY = r"(?:the |early |late |mid-?|at least |end of |beginning of )*"
_CUE = re.compile(
    r"(?i)\b(?:(?P<since>from|since|between|effective(?: as of| on)?|as of|starting(?: in)?)"
    rf"|(?P<until>to|until|till|through)|(?P<on>in|on)) {_VAGUELY}$"
)
_TO = re.compile(rf" ?(?:to|until|till|through|and|[-–—]) ?{_VAGUELY}")
_OPENING = re.compile(r"(?:^|[,;]|\b(?:and|then|later|but|that)) ?$")
_BREAKS = {
    "a clause": re.compile(r"\b(?:who|which|where|when|that)\b"),
    "another time": re.compile(r"\b(?:after|before|following|prior|having|while)\b"),
}


class Date(NamedTuple):
    when: str
    cue: str  # what the words before it make of it
    period: Span  # with those words, and with the other end of "from 2014 to 2017"


@lru_cache(maxsize=10)
def _dates(text: str) -> list[Date]:
    dates: list[Date] = []
    for (start, end), when in list(find_dates(text))[:MOST_DATES]:
        joint = _TO.fullmatch(text, dates[-1].period[1], start) if dates else None
        if joint and ("and" not in joint[0] or dates[-1].cue == "since"):
            period = dates[-1].period[0], end
            dates[-1:] = Date(dates[-1].when, "first", period), Date(when, "last", period)
        elif cue := _CUE.search(text, max(0, start - _NEAR), start):
            dates.append(Date(when, str(cue.lastgroup), (cue.start(), end)))
        else:
            dates.append(Date(when, "bare", (start, end)))
    return dates


def beginning_of(story: Story, excerpt: int, end: str | None) -> str | None:
    """2004 in "from 2004 to 2012", for what ended in 2012."""
    starts = {
        past_date(story, first.when)
        for first, last in pairwise(_dates(story.analysis.excerpts[excerpt].text))
        if last.cue == "last" and past_date(story, last.when) == end
    }
    start = starts.pop() if len(starts) == 1 else None
    return start if start and end and start < end else None


def date_places(text: str, dated: Span, side: str) -> Iterator[tuple[Date, Features]]:
    """`side` is what is sought, such as "start" or "end", each of which has its own weights."""
    dates = _dates(text)
    periods, whens = {date.period for date in dates}, sorted({date.when for date in dates})
    for date in dates:
        first, last = sorted((dated, date.period))
        between = text[first[1] : last[0]]
        if ";" in between:
            continue  # it is of another item in a list
        opens = _OPENING.search(text, max(0, date.period[0] - _NEAR), date.period[0])
        features: Features = {
            f"{side}: {date.cue}": 1,
            f"{side}: {date.cue}, close by": len(between.split()) <= _CLOSE,
            f"{'opens' if opens else 'ends'} a phrase {'after' if first == dated else 'before'}": 1,
            "dates between": min(3, sum(first < period < last for period in periods)),
            "words between": log(1 + len(between.split())),
            f"{side}: a day near the story's": date.when[0].isalpha(),
            f"{side}: {date.cue}, the only one": len(periods) == 1,
            f"{side}: the earliest": len(periods) > 1 and date.when == whens[0],
            f"{side}: the latest": len(periods) > 1 and date.when == whens[-1],
        }
        breaks = {f"{name} between": bool(way.search(between)) for name, way in _BREAKS.items()}
        yield date, features | breaks
