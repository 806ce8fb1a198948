"""Sums of money, and the sentences that give one as the price of a deal named earlier."""

import re

from extractor.records.statement import Price

_SIGNS = {
    "$": "USD", "us$": "USD", "a$": "AUD", "c$": "CAD", "hk$": "HKD", "s$": "SGD", "nz$": "NZD",
    "£": "GBP", "€": "EUR", "¥": "JPY", "usd": "USD", "eur": "EUR", "gbp": "GBP", "rm": "MYR",
    "chf": "CHF", "r$": "BRL",
}  # fmt: skip
_WORDS = {
    "dollar": "USD", "dlr": "USD", "canadian dlr": "CAD", "australian dlr": "AUD",
    "canadian dollar": "CAD", "australian dollar": "AUD", "pound": "GBP", "stg": "GBP",
    "euro": "EUR", "yen": "JPY", "yuan": "CNY", "mark": "DEM", "swiss franc": "CHF",
    "french franc": "FRF", "u.s. dlr": "USD",
}  # fmt: skip
_SCALES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "mm", "mn", "mln", "million", "millions"), 1e6),
    **dict.fromkeys(("b", "bn", "bln", "billion", "billions"), 1e9),
    **dict.fromkeys(("tn", "trillion"), 1e12),
}
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# One pattern can hold it only once, as its groups have names.
SUM = (
    rf"(?<![\w$])(?P<sign>{'|'.join(map(re.escape, _SIGNS))})? ?(?<![\d.,/-])"
    rf"(?P<figure>\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,9}}(?:\.\d{{1,3}})?|{'|'.join(_SPELLED)})"
    r"(?:-(?P<above>[1357])/(?P<below>[248]))?(?![.,/-]?\d)"
    rf"(?:[ -]?(?P<scale>{'|'.join(_SCALES)})\b)?"
    rf"(?:[ -](?P<word>{'|'.join(map(re.escape, _WORDS))})s?\b)?"
    r"(?: \([^()]{1,40}\))?"  # the same sum in another currency
    r"(?P<each>(?: in cash| cash)?[ -](?:(?:a|per|for each)[ -](?:\w+ ){0,2}share"
    r"|(?:a|per) unit|each|apiece)\b)?"
)
HEDGE = (
    r"(?:(?:about|around|approximately|nearly|almost|roughly|some|a total of|a reported"
    r"|an estimated|an initial|on the order of) )?"
)
_THE_DEAL = r"\bthe (?:[\w-]+ )?(?:deal|transaction|acquisition|takeover|merger|offer|bid)"
_OF_THE_DEAL = [
    re.compile(wording, re.IGNORECASE)
    for wording in (
        rf"{_THE_DEAL}(?:,? (?:which|is|was|will be|has been|would be))*"
        rf" (?:valued at|worth) {HEDGE}{SUM}",
        rf"(?:value|price|cost) of {_THE_DEAL} (?:is|was|will be|at) {HEDGE}{SUM}",
        rf"\bthe (?:total )?(?:purchase|sale) price (?:of|is|was|will be) {HEDGE}{SUM}",
        rf"\bthe {SUM} (?:[\w-]+ )?(?:deal|transaction|acquisition)\b(?! of| for| by| with)",
        rf"\b(?:pay|paid|paying) {HEDGE}{SUM} for the (?:acquisition|company|stake|business)\b",
        rf"\bbought the (?:stake|stock) for {HEDGE}{SUM}",
    )
]
_MAY_TELL = re.compile(
    "deal|transaction|acquisition|takeover|merger|offer|bid|(?:purchase|sale) price|bought the"
    "|for the (?:company|stake|business)"
)


def price_of(found: re.Match[str]) -> Price | None:
    """Of a match of SUM. A figure without a currency is no price."""
    sign, word, scale = ((found[part] or "").lower() for part in ("sign", "word", "scale"))
    if not (currency := _WORDS.get(word) or _SIGNS.get(sign)):
        return None
    figure = found["figure"].lower().replace(",", "")
    amount = _SPELLED.index(figure) + 1 if figure in _SPELLED else float(figure)
    if found["above"]:
        amount += int(found["above"]) / int(found["below"])
    if amount % 1 and not (scale or found["each"]):
        return None  # a share's price that does not say so, or a sum whose scale is not known
    return Price(round(amount * _SCALES.get(scale, 1.0), 3), currency, bool(found["each"]))


def prices_of_the_deal(sentence: str) -> set[Price]:
    """As in "The transaction is valued at $40 million", which names neither party."""
    if not _MAY_TELL.search(sentence.lower()):
        return set()
    found = (each for wording in _OF_THE_DEAL for each in wording.finditer(sentence))
    return set(filter(None, map(price_of, found)))
