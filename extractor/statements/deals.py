"""By which deal a holding changes hands, and how far that deal has come."""

import re

from msgspec.structs import replace

from extractor.document.candidates import Modality, Path
from extractor.records import Deal, Firmness, Statement
from extractor.records.statement import PAIR_MODEL
from extractor.statements.grounds import Grounds
from extractor.statements.outcomes import lemmas_in
from extractor.statements.status import is_held
from extractor.vocabulary import words

NEAR = 8  # words before a name, in which a verb is taken to be about it
_FIRMNESS: dict[Modality, Firmness] = {
    "agreed": "agreed",
    "offered": "offered",
    "possible": "possible",
}
_OF_TRADE = frozenset().union(
    *(words(name, "relation_words") for name in ("sell", "sale", "buy", "purchase"))
)
_BOUGHT_BY = re.compile(
    r"(?<!be )\b(?:(?:bought|acquired|purchased) by|sold to) (?:[a-z-]+ ){0,4}<?$"
)
_THEN_BOUGHT = re.compile(r" (?:acquired|bought|purchased) (?:in|for|from|last|about)\b")
_ALREADY_ITS_OWN = re.compile(r"\b(?:buy|acquire|purchase|(?:acquisition|purchase) of) its(?: <)?$")
_BOUGHT_IN_A_LIST = re.compile(
    r"\b(?:[Aa]cquired|bought|purchased)"
    r"(?: (?!(?:which|who|from|through|via|by|its|to|into|with|as)\b)[^\s.]+){1,40} <?$"
)
# As in "its Acme unit will sell its mill", and in "sell a mill to Acme, which it owns".
_DEALT_BY_THE_UNIT = re.compile(r"^X's \w+ \w+ .*Y's |\bsell .* to Y\b")
_CUTS = re.compile(r"X (?:cut|reduce|trim|halve|lower|pare|slash) stake of Y")
_KEEPS_A_PART = re.compile(
    r"(?i)\b(?:cut|cutting|(?:reduc|lower|leav|retain|keep)\w+|kept|still|minority"
    r"|(?:part|some|half|third|quarter|most|portion) of"
    r"|(?:[\d,.]+|mln|million) (?:\S+ ){0,4}shares)\b"
)


def _has_word(text: str, *classes: str) -> bool:
    return any(lemmas_in(text) & words(name, "relation_words") for name in classes)


def _telling_paths(grounds: Grounds) -> list[Path]:
    """The side that a pattern gives outweighs those of stray paths through the same sentence."""
    if grounds.pattern != PAIR_MODEL and grounds.paths[0].x_side:
        return grounds.paths[:1]
    return [path for path in grounds.paths if not _DEALT_BY_THE_UNIT.search(path.link)]


def _is_done(path: Path) -> bool:
    return path.mood.modality == "done" or (not path.mood.modality and path.mood.tense == "past")


def _is_off(path: Path) -> bool:
    return path.mood.modality in ("dropped", "denied")


def _is_remainder(statement: Statement, grounds: Grounds) -> bool:
    """As after "halved its stake" and "sold 9,000 shares, leaving it with 8%"."""
    cuts = [path for path in grounds.paths if _CUTS.fullmatch(path.link)]
    sales = [path for path in grounds.paths if path.x_side == "sells"]
    is_partial = cuts or (sales and _KEEPS_A_PART.search(statement.sentence))
    return statement.status == "current" and bool(is_partial) and all(map(_is_done, cuts + sales))


def _is_for_sale(statement: Statement, grounds: Grounds, sales: list[Path]) -> bool:
    """Not where the plan was dropped, nor where the firm only stands by a sale that is over."""
    open_sales = [path for path in sales if not _is_off(path)]
    if grounds.pattern != PAIR_MODEL and grounds.paths[0].x_side:
        return bool(open_sales)
    is_ahead = not all(map(_is_done, open_sales))
    return is_ahead and _has_word(statement.sentence, "sell", "sale", "buy")


def _reads_as_bought(statement: Statement, *, is_parsed: bool) -> bool:
    """Where the parse links the two by no deal, a word of buying nearby is not enough."""
    text = statement.sentence
    subject, other = statement.subject_span or (0, 0), statement.object_span or (0, 0)
    if subject > other:
        is_bought_by = _BOUGHT_BY.search(text[: subject[0]][-80:])
        return bool(is_bought_by or _THEN_BOUGHT.match(text, subject[1]))
    near = " ".join(text[: other[0]].split()[-NEAR:])
    is_near = _has_word(near, "buy", "purchase") and not (
        is_parsed or _ALREADY_ITS_OWN.search(near)
    )
    return is_near or bool(_BOUGHT_IN_A_LIST.search(text, subject[1], other[0]))


def _is_bought(statement: Statement, grounds: Grounds, has_a_bid: bool) -> bool:
    """What is bid for is not how the holder came by its stake."""
    purchases = [p for p in _telling_paths(grounds) if p.x_side == "buys" and not _is_off(p)]
    if grounds.pattern != PAIR_MODEL and not grounds.paths[0].x_side:
        return any(p in grounds.matched and p.mood.modality in ("", "done") for p in purchases)
    if any(path.x_side for path in grounds.paths):
        return any(_is_done(path) or not has_a_bid for path in purchases)
    return not has_a_bid and _reads_as_bought(statement, is_parsed=bool(grounds.paths))


def _deal(statement: Statement, grounds: Grounds, has_a_bid: bool) -> Deal | None:
    if not is_held(statement.status):
        return "purchase"
    sales = [path for path in _telling_paths(grounds) if path.x_side == "sells"]
    if statement.status == "former":
        # Its own purchase, long ago, does not show how the holding ended.
        is_buyer = any(path.x_side == "buys" for path in grounds.paths)
        trade = ("sell", "sale") if is_buyer else ("sell", "sale", "buy")
        return "sale" if sales or _has_word(statement.sentence, *trade) else None
    if _is_for_sale(statement, grounds, sales):
        return "sale"
    return "purchase" if not sales and _is_bought(statement, grounds, has_a_bid) else None


def _is_transfer(statement: Statement, grounds: Grounds) -> bool:
    """As a spin-off, a gift or a nationalisation is, where nothing is said to be sold."""
    unsold = words("unsold", "relation_words")
    said = lemmas_in(grounds.pattern)
    if said.isdisjoint(_OF_TRADE):
        said = lemmas_in(statement.sentence)
    return bool(said & unsold) and said.isdisjoint(_OF_TRADE - unsold)


def _is_merger(statement: Statement) -> bool:
    """Of a plan. "Acme will merge with Brisco" is as often said of the firm that is bought."""
    if is_held(statement.status) or lemmas_in(statement.sentence).isdisjoint(("merge", "merger")):
        return False
    return not _has_word(statement.sentence, "buy", "purchase", "naming_a_buyer")


def _firmness(statement: Statement, grounds: Grounds) -> Firmness | None:
    is_unstated = not any(path.mood.modality for path in grounds.paths)
    if is_unstated and _has_word(statement.sentence, "guessing"):
        return "possible"
    said = (
        path.mood.modality or ("offered" if path.x_side == "bids" else "") for path in grounds.paths
    )
    return next((_FIRMNESS[modality] for modality in said if modality in _FIRMNESS), None)


def _of_sale(grounds: Grounds, deal: Deal | None) -> Firmness | None:
    """An owner that only "could sell" or "is considering a sale" has no sale pending."""
    said = {path.mood.modality for path in grounds.paths if path.x_side == "sells"}
    is_open = deal == "sale" and bool(said) and said <= {"possible", "offered"}
    return "possible" if is_open else None


def with_deal(statement: Statement, grounds: Grounds, *, has_a_bid: bool) -> Statement:
    """`has_a_bid` says that the story also tells of a bid for this firm, by anyone."""
    if _is_remainder(statement, grounds):
        return replace(statement, is_remainder=True)
    deal, is_planned = _deal(statement, grounds, has_a_bid), statement.status == "planned"
    return replace(
        statement,
        deal=deal,
        is_transfer=deal == "sale" and _is_transfer(statement, grounds),
        is_merger=_is_merger(statement),
        firmness=_firmness(statement, grounds) if is_planned else _of_sale(grounds, deal),
    )
