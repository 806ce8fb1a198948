"""The price of a deal, where its story leaves no doubt which sum that is."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from extractor.document.candidates import Excerpt
from extractor.document.text.sums import HEDGE, SUM, price_of, prices_of_the_deal
from extractor.records.statement import LEAST_CONFIDENCE, Evidence, Price, Statement
from extractor.statements.status import is_held

_DEAL = r"(?:deal|acquisition|takeover|purchase|bid|offer|buyout|merger)"
_PAID = re.compile(
    r"\b(?:for|spent|spend|offered|offering|invest(?:ed|ing)?|price of|(?:offer|bid) of"
    r"|(?:paid|pay|paying)(?-i:(?: [A-Z][\w.]*){0,3})|(?<=has )bid|(?<=had )bid"
    rf"|(?:{_DEAL}|transaction) (?:worth|valued at)"
    rf"|(?<=share, )or|(?<=share )or|(?<=each, )or) {HEDGE}{SUM}",
    re.IGNORECASE,
)
_WORTH = re.compile(rf"\b(?:valued at|worth) {HEDGE}{SUM}", re.IGNORECASE)
_BEFORE_DEAL = re.compile(
    rf"{SUM} (?:[\w-]+ ){{0,2}}(?:{_DEAL}|agreement(?= to )|stake(?= in ))\b", re.IGNORECASE
)
# These lead to a price only where it is that of a share: "raised its offer to $35 a share".
_OF_A_SHARE = re.compile(rf"\b(?:at|to|or|receive) {HEDGE}{SUM}", re.IGNORECASE)
_ANOTHER_DEAL = re.compile(r"\b(?:buy|bought|sell|sold|acquir|purchas|rais|financ|clos|trad)")
_OFFER = re.compile(rf"\b(?:{_DEAL}|tender|buy|acquir)")
_RIVALRY = re.compile(
    r"\b(?:rival (?:bid|offer)|competing|outbid|tops|(?:higher|lower) (?:bid|offer))"
)
_TO = re.compile(r">?(?: \([A-Z]+\))?(?: unit| division| subsidiary)? to <?")
_BEFORE_THE_BOUGHT = (" of ", " for ", " in ", " to buy ", " to acquire ")
# A ticker, a description and a date: "Brisco <B>, a mill, in 2015 for $9m".
_ASIDES = re.compile(
    r"(?:>| <[A-Z.]+>)?(?:, an? [a-z -]+,)?"
    r"(?: in (?:[A-Z][a-z]+ )?\d{4}| last (?:year|month|week))?"
)
NEAR = 70  # characters between the company's name and a sum that may be anything
FAR = 200  # and one that is paid
MOST_LATER = 1500  # characters from a deal's sentence to one that calls it "the deal"


def tells_of_a_payment(sentence: str) -> bool:
    return any(map(price_of, _PAID.finditer(sentence)))


def _one_of(prices: Iterable[Price | None]) -> Price | None:
    """The only total, with the only price of a share; or that alone."""
    found = set(filter(None, prices))
    in_all = [price for price in found if not price.per_share]
    each = [price for price in found if price.per_share]
    if len(in_all) == len(each) == 1 and in_all[0].currency == each[0].currency:
        return replace(in_all[0], each=each[0].amount)
    return choices[0] if len(choices := in_all or each) == 1 else None


def _is_anothers(evidence: Evidence, found: re.Match[str]) -> bool:
    """Whether the sum belongs to a rival's bid, or to another deal of the sentence."""
    text, (first, end) = evidence.text, evidence.subject_span or (0, 0)
    if found[0].endswith("stake") and (evidence.object_span or (0, 0)) < found.span():
        return True  # "bought Brill, and a $2m stake in Gale"
    if _RIVALRY.search(text):
        return not end or found.start() < end or bool(_RIVALRY.search(text, end, found.start()))
    return found.end() <= first and found.re is _PAID and "," in text[found.end() : first]


def _sums_by(evidence: Evidence, first: int, end: int) -> Iterator[Price | None]:
    """Those that stand by the company's name, with no other deal between."""
    # In "Brill agreed to be acquired by Acme for $9m", the price follows the buyer.
    text, end = evidence.text, max(end, (evidence.subject_span or (0, 0))[1])
    for wording, reach in ((_PAID, FAR), (_WORTH, NEAR), (_BEFORE_DEAL, NEAR), (_OF_A_SHARE, NEAR)):
        for found in wording.finditer(text):
            between = text[end : found.start()]
            is_linked = len(between) < reach and not _ANOTHER_DEAL.search(between)
            if wording is _OF_A_SHARE:
                is_linked = is_linked and bool(found["each"] and _OFFER.search(text))
            else:
                is_linked = is_linked or len(between) < NEAR
            if is_linked and first - NEAR < found.end() and not _is_anothers(evidence, found):
                yield price_of(found)


def _past_asides(text: str, end: int) -> int:
    return asides.end() if (asides := _ASIDES.match(text, end)) else end


def _price_in(evidence: Evidence, is_alone: bool) -> Price | None:
    """Of several companies that a sentence has bought, only one right by its sum has a price."""
    if evidence.object_span is None:
        return None
    first, end = evidence.object_span
    if is_alone:
        return _one_of(_sums_by(evidence, first, end))
    text, buyer = evidence.text, evidence.subject_span
    is_sold_to = buyer and _TO.fullmatch(text, end, buyer[0])
    follows = _PAID.match(text, _past_asides(text, buyer[1] if buyer and is_sold_to else end) + 1)
    before = [found for way in (_BEFORE_DEAL, _PAID) for found in way.finditer(text, 0, first)]
    between = [text[found.end() : first] for found in before]
    # The last of a list has no price of its own, unless the one before it had.
    is_listed = text[:first].endswith(("and ", ", ", "& ")) and " and " not in between
    if follows and not is_listed:
        return price_of(follows)
    return _one_of(
        price_of(found)
        for found, joint in zip(before, between, strict=True)
        if joint in _BEFORE_THE_BOUGHT and not text[end:].startswith(" and")
    )


def _with_own_price(statement: Statement, deals: Sequence[Statement]) -> Statement:
    has_rival = any(other.deal == statement.deal and other != statement for other in deals)
    for evidence in statement.sentences:
        if has_rival and evidence.subject_span is None:
            continue
        is_alone = all(
            other.object == statement.object
            for other in deals
            if any(theirs.text == evidence.text for theirs in other.sentences)
        )
        if price := _price_in(evidence, is_alone):
            return replace(statement, price=price)
    return statement


def _with_later_price(statement: Statement, priced: Sequence[Excerpt]) -> Statement:
    start = min(evidence.span[0] if evidence.span else 0 for evidence in statement.sentences)
    later = [each for each in priced if each.span and 0 <= each.span[0] - start <= MOST_LATER]
    price = _one_of(price for each in later for price in prices_of_the_deal(each.text))
    if price is None:
        return statement
    cited = {evidence.span for evidence in statement.sentences}
    added = [Evidence(each.text, each.span) for each in later if each.span not in cited]
    return replace(statement, price=price, sentences=(*statement.sentences, *added[:2]))


def with_prices(statements: list[Statement], priced: Sequence[Excerpt]) -> list[Statement]:
    """`priced` are the sentences on "the deal", which count in a story that tells of only one."""
    deals = [each for each in statements if each.deal and each.confidence >= LEAST_CONFIDENCE]
    statements = [_with_own_price(each, deals) if each.deal else each for each in statements]
    bought = {each.object for each in deals}
    buyers = {each.subject for each in deals if each.deal == "purchase"}
    if priced and len(bought) == 1 and len(buyers) <= 1:
        statements = [
            _with_later_price(each, priced) if each in deals and not each.price else each
            for each in statements
        ]
    # What is bid for the rest of a firm was not paid for the stake that the bidder has.
    bids = {
        (each.subject, each.object, each.price) for each in statements if not is_held(each.status)
    }
    return [
        replace(each, price=None)
        if is_held(each.status) and (each.subject, each.object, each.price) in bids
        else each
        for each in statements
    ]
