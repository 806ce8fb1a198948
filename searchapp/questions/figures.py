"""The stake or price that a question sets as a condition: "over 10%", "above $1 billion"."""

import re

from msgspec import Struct

from extractor.records import Price, Stake
from searchapp.questions import stakes

_BOUND = r"""
    (?: (?: \b(?P<above>(?:more|greater|bigger|larger)\ than|over|above|exceeding|in\ excess\ of)
          | \b(?P<least>at\ least) | \b(?P<below>(?:less|smaller)\ than|under|below)
          | \b(?P<most>at\ most|up\ to) | (?P<sign>>) ) \s? )
"""
_NUMBER = r"\d[\d,]{0,15}(?:\.\d{1,6})?"
_OR_MORE = r"(?P<or_more>\ or\ (?:more|above|higher|bigger|larger)|\+|\ plus)?"
_SIZE = rf"""(?ix) (?:\b(?:of|with|worth)\ )? {_BOUND}?
    (?: (?<![\w.])(?P<figure>{_NUMBER})\ ?(?:%|per\ ?cent\b|pct\b) | \b(?P<half>half)(?=\ of) )
    {_OR_MORE}
"""
_PRICE = rf"""(?ix) (?:\b(?:for|worth|costing|of|valued\ at|that\ cost)\ )? {_BOUND}?
    (?P<symbol>[$£€])?\ ?(?<![\w.])(?P<figure>{_NUMBER}|an?|one)
    \ ?(?P<scale>billion|bn|b|million|mln|mn|m)\b
    (?:\ (?P<unit>dollars|pounds|euros))? {_OR_MORE}
"""
_CURRENCIES = {
    "$": "USD",
    "£": "GBP",
    "€": "EUR",
    "dollars": "USD",
    "pounds": "GBP",
    "euros": "EUR",
}


class PriceRange(Struct, frozen=True):
    amount: float
    is_ceiling: bool
    currency: str | None  # None for any

    def has(self, price: Price | None) -> bool:
        if price is None or price.per_share or self.currency not in (None, price.currency):
            return False
        return price.amount <= self.amount if self.is_ceiling else price.amount >= self.amount

    @property
    def in_words(self) -> str:
        amount = stakes.money(Price(self.amount, self.currency or ""))
        return f"for {amount} or {'less' if self.is_ceiling else 'more'}"


def _number(text: str) -> float:
    return float(text.replace(",", "")) if text[0].isdigit() else 1


def split_size(question: str) -> tuple[str, Stake | None]:
    """The question with "a stake" for its percentage, and the range that a stake must lie in."""
    match = re.search(_SIZE, question) if re.search(r"(?i)%|cent\b|pct|half", question) else None
    figure = 50 if match and match["half"] else _number(match["figure"]) if match else 0
    if match is None or not 0 < figure <= 100:
        return question, None
    if match["above"] or match["sign"] or match["least"] or match["or_more"]:
        size = Stake(figure, 100, includes_low=bool(match["least"] or match["or_more"]))
    elif match["below"] or match["most"]:
        size = Stake(0, figure, includes_low=False, includes_high=bool(match["most"]))
    else:
        size = Stake.exactly(figure)
    before, after = question[: match.start()], question[match.end() :]
    is_bare = after.startswith(" of ") and not re.search(r"(?i)(stakes?|holders?) $", before)
    return f"{before}{' a stake' * is_bare}{after}", size


def split_price(question: str) -> tuple[str, PriceRange | None]:
    """The question without a bound on the price, and that bound. 3M is a firm and no sum."""
    match = re.search(_PRICE, question) if re.search(r"(?i)[$£€]|illion|\dbn", question) else None
    if match is None:
        return question, None
    is_ceiling = bool(match["below"] or match["most"])
    if not (is_ceiling or any(match[name] for name in ("above", "sign", "least", "or_more"))):
        return question, None
    amount = _number(match["figure"]) * (1e9 if match["scale"][0] in "bB" else 1e6)
    currency = _CURRENCIES.get(match["symbol"] or (match["unit"] or "").lower())
    rest = f"{question[: match.start()]} {question[match.end() :]}"
    return rest, PriceRange(amount, is_ceiling, currency)
