"""A stake as a cell or a field gives it."""

import re

from extractor.records import Stake

_WIDE = str.maketrans("．％", ".%")  # as East Asian tables write them
_NUMBER = r"(\d{1,3}(?:[.,]\d+)?) ?(?:%|per ?cent|pct)?"
_EXACT = re.compile(rf"(?:c\.|ca\.|approx\w*\.?|about|~)? ?{_NUMBER}")
_BAND = re.compile(
    rf"(?:between |(more than |over |> ?))?{_NUMBER} ?(?:-|–|—|to|and|but) ?"
    rf"(?:(less than |under |< ?)|not more than |up to )?{_NUMBER}"
)
_ABOVE = re.compile(rf"(?:(more than|over|above|>)|at least|>=|≥) ?{_NUMBER}")
_OR_MORE = re.compile(rf"{_NUMBER} ?(?:or more|\+)")
_BELOW = re.compile(rf"(?:(less than|under|below|<)|up to|at most|<=|≤) ?{_NUMBER}")


def read_stake(written: str) -> Stake | None:
    """None unless all of the text is a percentage, a band or a bound."""
    text = " ".join(written.lower().translate(_WIDE).split())
    if re.fullmatch("wholly[- ]owned", text):
        stake = Stake.exactly(100)
    elif match := _EXACT.fullmatch(text):
        stake = Stake.exactly(_number(match[1]))
    elif match := _BAND.fullmatch(text):
        stake = Stake(_number(match[2]), _number(match[4]), not match[1], not match[3])
    elif match := _ABOVE.fullmatch(text):
        stake = Stake(_number(match[2]), 100, includes_low=not match[1])
    elif match := _OR_MORE.fullmatch(text):
        stake = Stake(_number(match[1]), 100)
    elif match := _BELOW.fullmatch(text):
        stake = Stake(0, _number(match[2]), includes_low=False, includes_high=not match[1])
    else:
        return None
    return stake if stake.low <= stake.high <= 100 else None


def _number(written: str) -> float:
    return float(written.replace(",", "."))
