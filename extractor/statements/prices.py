"""The price of a deal, where its sentence leaves no doubt which sum that is."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from extractor.records.statement import Evidence, Price, Statement

_SIGNS = {
    "$": "USD", "us$": "USD", "a$": "AUD", "c$": "CAD", "hk$": "HKD", "s$": "SGD", "nz$": "NZD",
    "£": "GBP", "€": "EUR", "¥": "JPY", "usd": "USD", "eur": "EUR", "gbp": "GBP", "rm": "MYR",
}  # fmt: skip
_WORDS = {
    "dollars": "USD", "dlrs": "USD", "canadian dlrs": "CAD", "australian dlrs": "AUD",
    "canadian dollars": "CAD", "australian dollars": "AUD", "pounds": "GBP", "stg": "GBP",
    "euros": "EUR", "yen": "JPY", "yuan": "CNY", "marks": "DEM", "swiss francs": "CHF",
}  # fmt: skip
_SCALES = {"m": 1e6, "mln": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}
_SUM = (
    rf"(?<!\w)(?P<sign>{'|'.join(map(re.escape, _SIGNS))})? ?"
    r"(?<![\d.,/-])(?P<figure>\d{1,3}(?:,\d{3}){1,3}|\d{1,9}(?:\.\d{1,3})?)(?![.,/-]?\d)"
    rf"(?:[ -]?(?P<scale>{'|'.join(_SCALES)})\b)?(?: (?P<word>{'|'.join(_WORDS)})\b)?"
    r"(?P<each>(?: in cash| cash)?[ -](?:(?:a|per)[ -](?:\w+ )?share|each)\b)?"
)
_HEDGE = r"(?:(?:about|around|approximately|nearly|almost|roughly|some|a total of|a reported) )?"
_AFTER_FOR = re.compile(
    rf"\b(?:for|valued at|worth|paid|pay|paying|offered|price of) {_HEDGE}{_SUM}", re.IGNORECASE
)
_BEFORE_DEAL = re.compile(
    rf"{_SUM} (?:\w+ )?(?:deal|acquisition|takeover|purchase|bid|offer|buyout)\b", re.IGNORECASE
)
MOST_BETWEEN = 70  # characters between the company's name and its price


def _price(found: re.Match[str]) -> Price | None:
    sign, word, scale = ((found[part] or "").lower() for part in ("sign", "word", "scale"))
    if not (currency := _WORDS.get(word) or _SIGNS.get(sign)):
        return None
    amount = float(found["figure"].replace(",", "")) * _SCALES.get(scale, 1)
    return Price(round(amount, 3), currency, per_share=bool(found["each"]))


def price_in(evidence: Evidence) -> Price | None:
    """The sum that stands by the company that is bought. One in all beats one a share."""
    if evidence.object_span is None:
        return None
    first, end = evidence.object_span
    near = (
        found
        for wording in (_AFTER_FOR, _BEFORE_DEAL)
        for found in wording.finditer(evidence.text)
        if first - MOST_BETWEEN < found.end() and found.start() < end + MOST_BETWEEN
    )
    prices = set(filter(None, map(_price, near)))
    in_all = {price for price in prices if not price.per_share}
    return choices.pop() if len(choices := in_all or prices) == 1 else None


def with_prices(statements: list[Statement]) -> Iterator[Statement]:
    """A sentence in which two companies are bought gives neither a price."""
    bought: dict[str, set[str | None]] = defaultdict(set)
    for statement in (statement for statement in statements if statement.deal):
        for evidence in statement.sentences:
            bought[evidence.text].add(statement.object)
    for statement in statements:
        own = (e for e in statement.sentences if statement.deal and len(bought[e.text]) == 1)
        price = next(filter(None, map(price_in, own)), None)
        yield replace(statement, price=price) if price else statement
