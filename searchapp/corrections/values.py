"""Dates and stakes as users type them, and as corrections hold them."""

import re
from contextlib import suppress
from datetime import datetime

from extractor.errors import AskwhoError
from extractor.records import Stake
from extractor.records.stake import CONTROL, MAJORITY, MINORITY, UNSIZED, WHOLE

_DATE = re.compile(r"[12][0-9]{3}(-[0-9]{2}){0,2}")
_IN_WORDS = {
    "%d %B %Y": 10,
    "%d %b %Y": 10,
    "%B %d %Y": 10,
    "%b %d %Y": 10,
    "%B %Y": 7,
    "%b %Y": 7,
}
_STAKE_WORDS = {
    "": UNSIZED,
    "all": WHOLE,
    "control": CONTROL,
    "majority": MAJORITY,
    "minority": MINORITY,
}
# "1,000" is no percentage in any language, so a comma has at most two digits after it.
_FIGURE = r"([0-9]{1,3}(?:\.[0-9]{1,6}|,[0-9]{1,2})?) ?(?:%|per ?cent)?"
_BOUND = re.compile(rf"(more than|over|>|at least|less than|under|<|up to)? ?{_FIGURE}")
_RANGE = re.compile(rf"{_FIGURE} ?(?:to|-|–) ?{_FIGURE}")


def _is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text) and day_of(text + "0000-01-01"[len(text) :]))


def day_of(time: str) -> str | None:
    with suppress(ValueError):
        return datetime.fromisoformat(time).date().isoformat()
    return None


def check_date(date: str | None) -> None:
    if date is not None and not _is_date(date):
        raise ValueError(f"{date[:40]!r} is no date")


def check_stake(stake: Stake | None) -> None:
    if stake and not (0 <= stake.low <= stake.high <= 100 and stake.high > 0):
        raise ValueError("a stake is above 0 and at most 100")


def read_date(text: str) -> str | None:
    """YYYY, YYYY-MM or YYYY-MM-DD. "3/5/2019" is refused, as it is two different days."""
    typed = " ".join(text.replace(",", " ").split())
    if not typed or _is_date(typed):
        return typed or None
    for form, length in _IN_WORDS.items():
        with suppress(ValueError):
            if _is_date(date := datetime.strptime(typed, form).date().isoformat()[:length]):
                return date
    raise AskwhoError(
        f'"{typed[:40]}" is no date. Write it as 2019, 2019-05, 2019-05-03 or 3 May 2019.'
    )


def _number(figure: str) -> float:
    return float(figure.replace(",", "."))


def _bounded(bound: str | None, figure: float) -> Stake:
    if bound in ("more than", "over", ">", "at least"):
        return Stake(figure, 100, includes_low=bound == "at least")
    if bound:
        return Stake(0, figure, includes_low=False, includes_high=bound == "up to")
    return Stake.exactly(figure)


def read_stake(text: str) -> Stake:
    """No text is a stake of unstated size, and never the whole."""
    typed = " ".join(text.lower().split())
    stake = _STAKE_WORDS.get(typed)
    if match := _RANGE.fullmatch(typed):
        stake = Stake(_number(match[1]), _number(match[2]))
    elif match := _BOUND.fullmatch(typed):
        stake = _bounded(match[1], _number(match[2]))
    with suppress(ValueError):
        check_stake(stake)
        if stake and (stake.includes_low or stake.low < 100):
            return stake
    raise AskwhoError(
        f'"{typed[:40]}" is no stake. Give a percentage above 0 and up to 100, as in 60, 12.5%, '
        '"25 to 50" or "more than 50", or one of: all, control, majority, minority.'
    )


def stake_as_typed(stake: Stake | None) -> str | None:
    """For a stake that has no figure."""
    return next((word for word, known in _STAKE_WORDS.items() if known == stake), None)
