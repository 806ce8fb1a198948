"""What an ownership has beyond its status: how much, by which deal, and how directly."""

import re

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Modality, TiedDetail
from extractor.document.pairs.outputs import STATUSES
from extractor.records import Deal, Firmness, Stake, Statement
from extractor.records.stake import CONTROL, MINORITY, UNSIZED, WHOLE
from extractor.records.statement import PAIR_MODEL
from extractor.statements.grounds import Grounds
from extractor.statements.outcomes import lemmas_in
from extractor.statements.pairs import Pair
from extractor.statements.status import is_held
from extractor.statements.ties import Ties, may_be_minority
from extractor.vocabulary import words

LEAST_CONTROL_ODDS = 0.4  # a false "controls" is worse than a stake of no stated size
LEAST_CONTROL_ODDS_OF_A_PART = 5.0
LEAST_MINORITY_ODDS = 3.0  # most stakes are small, but "a stake" does not say so
NEAR = 8  # words before a name, in which a verb is taken to be about it
_FIRMNESS: dict[Modality, Firmness] = {
    "agreed": "agreed",
    "offered": "offered",
    "possible": "possible",
}
_OF_A_PART = {"stake", "invest", "investment", "investor", "back", "shareholder"}
_OF_CONTROL = re.compile(
    r"(?i)\b(?:control|majority|all\b|rest\b|remain|outstanding|entire|whole|wholly|sole|ownership)"
)
_OF_INVESTING = re.compile(
    r"(?i)\b(?:portfolios?|investors?|investments|invest(?:s|ed|ing)?|back(?:ed|ers?|ing)|stakes|bets)\b"
)
_OF_A_UNIT = re.compile(
    r"(?i)\b(?:subsidiar|unit|arm\b|division|parent|own(?:s|ed|er)\b|acqui|b(?:uy|ought)\b|purchas)"
)
_THE_REST = re.compile(r"\b(?:remaining|other|additional|further|another)\s+$", re.IGNORECASE)
_WITHOUT_VOTES = re.compile(r"\W*(?:[\w']+ ){0,6}(?:preferred|preference|non-?voting)\b")
_ALL_OF = re.compile(
    r"\b(?:all(?: of)?|(?:all(?: of)?(?: the)?|the (?:entire|whole))(?: \w+){0,3}?"
    r" (?:shares|stock|capital|equity|interests) (?:of|in)) $",
    re.IGNORECASE,
)
_ITS = re.compile(r"\b(?:its|their|his|her) <?$")
_SHARES = re.compile(r"(?:>| <[A-Z.]+>)? (?:common |ordinary )?(?:shares|stock|stake|holdings?)\b")
_BEHIND = re.compile(r"\b(?:ultimate(?:ly)?|beneficial|indirect(?:ly)?)\b", re.IGNORECASE)
_FOR_ANOTHER = re.compile(
    r"\b(?:on behalf of|nominee for|in trust for|benefit of) $", re.IGNORECASE
)
_THROUGH = re.compile(r"[^.;]{0,12}\b(?:through|via)\b")


def _before_object(statement: Statement) -> str:
    return statement.sentence[: statement.object_span[0]] if statement.object_span else ""


def _after_object(statement: Statement) -> str:
    return statement.sentence[statement.object_span[1] :] if statement.object_span else ""


def _tells_of_a_part(statement: Statement) -> bool:
    """As "invested in" and "bought shares of" do, unless the sentence also speaks of control."""
    is_part = not _OF_A_PART.isdisjoint(statement.pattern.split())
    return is_part and not _OF_CONTROL.search(statement.sentence)


def _tells_only_of_investing(statement: Statement) -> bool:
    """The model takes a fund's portfolio for a group's units, where no pattern says more."""
    said = statement.sentence
    is_vague = not (_OF_CONTROL.search(said) or _OF_A_UNIT.search(said))
    is_unchecked = statement.pattern == PAIR_MODEL or _OF_INVESTING.search(statement.pattern)
    return bool(is_unchecked) and is_vague and bool(_OF_INVESTING.search(said))


def _stake(
    statement: Statement, pair: Pair, stated: TiedDetail | None, ties: Ties, analysis: Analysis
) -> Stake:
    said = (pair.opinions.get(f"owns {status}") for status in (statement.status, *STATUSES))
    opinion = next(filter(None, said), None)
    qualities = opinion.qualities if opinion else {}
    least = LEAST_CONTROL_ODDS_OF_A_PART if _tells_of_a_part(statement) else LEAST_CONTROL_ODDS
    controls = qualities.get("control held", qualities.get("control sought", 0)) > least
    if stated and stated.stake:
        text, (first, end) = analysis.excerpts[stated.excerpt].text, stated.span
        if _WITHOUT_VOTES.match(text, end):
            return UNSIZED
        # "Bought the remaining 40%" does not say what is now held.
        if not (
            _THE_REST.search(text[:first][-20:]) and controls and statement.status == "current"
        ):
            return stated.stake
    if not controls or _tells_only_of_investing(statement):
        return MINORITY if qualities.get("minority held", 0) > LEAST_MINORITY_ODDS else UNSIZED
    if not stated and may_be_minority(ties, (pair.x, pair.y), statement.status):
        return UNSIZED
    if _ITS.search(_before_object(statement)[-8:]) and _SHARES.match(_after_object(statement)):
        return UNSIZED  # "its Acme shares"
    is_whole = _ALL_OF.search(_before_object(statement)[-80:])
    return WHOLE if is_whole or _after_object(statement).startswith(" outright") else CONTROL


def _has_word(text: str, *classes: str) -> bool:
    return any(lemmas_in(text) & words(name, "relation_words") for name in classes)


def _deal(statement: Statement, grounds: Grounds) -> Deal | None:
    if not is_held(statement.status):
        return "purchase"
    # The side that a pattern gives outweighs those of stray paths through the same sentence.
    shown = "" if grounds.pattern == PAIR_MODEL else grounds.paths[0].x_side
    sides = {shown} if shown else {path.x_side for path in grounds.paths}
    near = " ".join(_before_object(statement).split()[-NEAR:])
    if statement.status == "former":
        tells_of_a_deal = _has_word(statement.sentence, "sell", "sale", "buy")
        return "sale" if "sells" in sides or tells_of_a_deal else None
    if "sells" in sides and (shown or _has_word(statement.sentence, "sell", "sale", "buy")):
        return "sale"
    is_bought = not sides and _has_word(near, "buy", "purchase")
    return "purchase" if "buys" in sides or is_bought else None


def _firmness(statement: Statement, grounds: Grounds) -> Firmness | None:
    if statement.status != "planned":
        return None
    said = (
        path.mood.modality or ("offered" if path.x_side == "bids" else "") for path in grounds.paths
    )
    return next((_FIRMNESS[modality] for modality in said if modality in _FIRMNESS), None)


def _is_indirect(statement: Statement) -> bool:
    """Whether the sentence puts another holder between the two."""
    if not statement.subject_span or not statement.object_span:
        return False
    (first, _), (_, last) = sorted((statement.subject_span, statement.object_span))
    sentence = statement.sentence
    is_principal = _FOR_ANOTHER.search(sentence[: statement.subject_span[0]][-20:])
    has_vehicle = first == statement.subject_span[0] and _THROUGH.match(sentence, last)
    return bool(is_principal or has_vehicle or _BEHIND.search(sentence[max(0, first - 30) : last]))


def with_terms(
    statement: Statement,
    pair: Pair,
    grounds: Grounds,
    stated: TiedDetail | None,
    ties: Ties,
    analysis: Analysis,
) -> Statement:
    return replace(
        statement,
        stake=_stake(statement, pair, stated, ties, analysis),
        deal=_deal(statement, grounds),
        firmness=_firmness(statement, grounds),
        is_indirect=is_held(statement.status) and _is_indirect(statement),
    )
