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
_SPELLED = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10, "fifteen": 15, "twenty": 20,
    "thirty": 30, "forty": 40, "fifty": 50,
}  # fmt: skip
_PARTS = {"half": 50, "third": 33.3, "quarter": 25, "fifth": 20, "tenth": 10}
_BETWEEN = rf"(?i)\b(?:of )?between ({_NUMBER}) ?(?:%|per ?cent)? and ({_NUMBER}) ?(?:%|per ?cent)"
_OR_MORE = r"(?P<or_more>\ or\ (?:more|above|higher|bigger|larger)|\+|\ plus)?"
_SIZE = rf"""(?ix) (?:\b(?:of|with|worth)\ )? {_BOUND}?
    (?: (?<![\w.])(?P<figure>{_NUMBER}|{"|".join(_SPELLED)})[\ -]?(?:%|per\ ?cent\b|pct\b)
      | \b(?P<part>(?<!its\ )(?<!the\ )half(?=\ of)
        | (?<=than\ |over\ |east\ |nder\ )(?:half|(?:a|one)[\ -](?:third|quarter|fifth|tenth))) )
    {_OR_MORE}
"""
_PRICE = rf"""(?ix) (?:\b(?:for|worth|costing|of|valued\ at|that\ cost)\ )? {_BOUND}?
    (?P<symbol>[$£€])?\ ?(?<![\w.])(?P<figure>{_NUMBER}|an?|one)
    \ ?(?P<scale>billion|bn|b|million|mln|mn|m)\b
    (?:\ (?P<unit>dollars?|dlrs|pounds?|euros?))? {_OR_MORE}
"""
_CURRENCIES = {"$": "USD", "£": "GBP", "€": "EUR", "d": "USD", "p": "GBP", "e": "EUR"}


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
    return float(text.replace(",", "")) if text[0].isdigit() else _SPELLED.get(text.lower(), 1)


def _size(match: re.Match[str]) -> Stake | None:
    part = match["part"] and re.split("[ -]", match["part"].lower())[-1]
    figure = _PARTS[part] if part else _number(match["figure"])
    if not 0 < figure <= 100:
        return None
    if match["above"] or match["sign"] or match["least"] or match["or_more"]:
        return Stake(figure, 100, includes_low=bool(match["least"] or match["or_more"]))
    if match["below"] or match["most"]:
        return Stake(0, figure, includes_low=False, includes_high=bool(match["most"]))
    return Stake.exactly(figure)


def without_count(question: str) -> str:
    """Makes "the biggest deals" of "the five biggest deals": all are given, the biggest first."""
    count = rf"(?:\d\d?|{'|'.join(_SPELLED)})"
    return re.sub(rf"(?i)\b{count} (?=biggest|largest)|(?<=\btop ){count} ", "", question)


def split_size(question: str) -> tuple[str, Stake | None]:
    """The question with "a stake" for its percentage, and the range that a stake must lie in."""
    if not re.search(rf"(?i)%|cent\b|pct|{'|'.join(_PARTS)}", question):
        return question, None
    if match := re.search(_BETWEEN, question):
        low, high = sorted(map(_number, match.groups()))
        size = Stake(low, high) if high <= 100 else None
    else:
        match = re.search(_SIZE, question)
        size = _size(match) if match else None
    if match is None or size is None:
        return question.replace("%", " percent "), None
    before, after = question[: match.start()], question[match.end() :]
    has_noun = re.search(
        r"(?i)(stakes?|holders?|holdings?|interests?|investors?) (are |is )?$", before
    )
    is_bare = re.match(r" (of|in) |\W*$", after) and not has_noun
    return f"{before}{' a stake' if is_bare else ''}{after}", size


def split_price(question: str) -> tuple[str, PriceRange | None]:
    """The question without a bound on the price, and that bound. 3M is a firm and no sum."""
    match = re.search(_PRICE, question) if re.search(r"(?i)[$£€]|illion|\dbn", question) else None
    if match is None:
        return question, None
    rest = f"{question[: match.start()]} {question[match.end() :]}"
    is_ceiling = bool(match["below"] or match["most"])
    if not (is_ceiling or any(match[name] for name in ("above", "sign", "least", "or_more"))):
        # "Acme's $9 billion bid" only says which bid is meant.
        return rest if match["symbol"] or match["unit"] else question, None
    amount = _number(match["figure"]) * (1e9 if match["scale"][0] in "bB" else 1e6)
    currency = _CURRENCIES.get(match["symbol"] or (match["unit"] or "")[:1].lower())
    return rest, PriceRange(amount, is_ceiling, currency)
