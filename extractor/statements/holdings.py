"""How much of a firm is held, sought or claimed."""

import re

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Path, TiedDetail
from extractor.document.pairs.outputs import STATUSES
from extractor.document.text.stakes import find_stakes
from extractor.records import Stake, Stance, Statement
from extractor.records.stake import CONTROL, MINORITY, UNSIZED, WHOLE
from extractor.records.statement import PAIR_MODEL
from extractor.statements.indirect import is_indirect
from extractor.statements.pairs import Pair
from extractor.statements.status import is_held
from extractor.statements.ties import NOT_HELD, Ties, may_be_minority

LEAST_CONTROL_ODDS = 0.4  # a false "controls" is worse than a stake of no stated size
LEAST_CONTROL_ODDS_OF_A_PART = 5.0
LEAST_MINORITY_ODDS = 3.0  # most stakes are small, but "a stake" does not say so
_OF_A_PART = {"stake", "invest", "investment", "investor", "back", "shareholder"}
_CONTROLLING = {"control", "parent", "subsidiary", "unit", "division"}
_OWNING = {"own", "owner", "buy", "acquire"}
_OF_CONTROL = re.compile(
    r"(?i)\b(?:control|majority|all\b|rest\b|remain|outstanding|entire|whole|wholly|sole|ownership)"
)
_OF_INVESTING = re.compile(
    r"(?i)\b(?:portfolios?|investors?|investments|invest(?:s|ed|ing)?|back(?:ed|ers?|ing)|stakes|bets)\b"
)
_OF_A_UNIT = re.compile(
    r"(?i)\b(?:subsidiar|unit|arm\b|division|parent|own(?:s|ed|er)\b|acqui|b(?:uy|ought)\b|purchas)"
)
_ADDED = re.compile(r"(?i)\b(?:remaining|other|(?P<more>additional|further|another))\s+$")
_BUYS_THE = re.compile(
    r"\b(?:acquir\w+|acquisition|bought|buy\w*|purchas\w+)(?: out| of)? (?:all (?:of )?)?the "
    r"(?P<rest>remaining |rest |remainder )?(?:\S+ ){0,5}(?:of|in) (?:the )?<?$"
)
_WITHOUT_VOTES = re.compile(r"\W*(?:[\w']+ ){0,6}(?:preferred|preference|non-?voting)\b")
_ALL_OF = re.compile(
    r"\b(?:all(?: of)?|(?:all(?: of)?(?: the)?|the (?:entire|whole))(?: \w+){0,3}?"
    r" (?:shares|stock|capital|equity|interests) (?:of|in)) $",
    re.IGNORECASE,
)
# Whoever holds "9% of Brisco through Acme", and not "through its unit", may own little of Acme.
_THROUGH_A_STRANGER = re.compile(
    r"(?:%| percent| pct)[^.;]{0,80} through "
    r"(?:(?!his|her|its|their|subsidiar|unit|vehicle|wholly)[a-z-]+ ){0,3}<?$"
)
_ITS = re.compile(r"\b(?:its|their|his|her) <?$")
_POSSESSIVE = re.compile(r"(?:['’]s?|, whose) (?:[\w-]+,? ){0,4}<?")
_OF_A_VEHICLE = re.compile(r"(?i)\b(?:through|via|vehicle|holding|investment|private|family)")
_SHARES = re.compile(r"(?:>| <[A-Z.]+>)? (?:common |ordinary )?(?:shares|stock|stake|holdings?)\b")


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


def _is_only_affiliated(statement: Statement) -> bool:
    """An affiliate is as often a minority holding, or a sister firm."""
    return "affiliate" in statement.pattern.split() and not _OF_CONTROL.search(statement.sentence)


def _is_only_known_for(statement: Statement, pair: Pair, analysis: Analysis) -> bool:
    """ "Jane Roe's Acme" is as often said of a founder or chief who holds a small part."""
    subject, other, said = statement.subject_span, statement.object_span, statement.sentence
    if statement.pattern != PAIR_MODEL or analysis.names[pair.x].kind != "person":
        return False
    if not (subject and other and _POSSESSIVE.fullmatch(said, subject[1], other[0])):
        return False
    is_a_vehicle = _OF_A_VEHICLE.search(said[max(0, subject[0] - 10) : other[0]])
    return not (is_a_vehicle or statement.subject_text.endswith("family"))


def _has_bought_the_rest(statement: Statement, pair: Pair, analysis: Analysis) -> bool:
    """As "the 60% that it did not own", or "the remaining 60%" where nobody else has a part."""
    bought = statement.status == "current" and statement.deal == "purchase"
    found = bought and _BUYS_THE.search(_before_object(statement)[-120:])
    if not found:
        return False
    held = (each for each in analysis.opinions if each.link == "owns current" and each.odds > 0)
    is_shared = any(each.y.named == pair.y and each.x.named != pair.x for each in held)
    return bool(NOT_HELD.match(_after_object(statement)) or (found["rest"] and not is_shared))


def _stake(
    statement: Statement, pair: Pair, stated: TiedDetail | None, ties: Ties, analysis: Analysis
) -> Stake:
    said = (pair.opinions.get(f"owns {status}") for status in (statement.status, *STATUSES))
    opinion = next(filter(None, said), None)
    qualities = opinion.qualities if opinion else {}
    least = LEAST_CONTROL_ODDS_OF_A_PART if _tells_of_a_part(statement) else LEAST_CONTROL_ODDS
    controls = qualities.get("control held", qualities.get("control sought", 0)) > least
    has_the_rest = _has_bought_the_rest(statement, pair, analysis)
    if stated and stated.stake:
        text, (first, end) = analysis.excerpts[stated.excerpt].text, stated.span
        if _WITHOUT_VOTES.match(text, end):
            return UNSIZED
        added = statement.status == "current" and _ADDED.search(text[:first][-20:])
        if not added or not (controls or has_the_rest):
            # "Bought a further 5%" does not say what is now held.
            is_more = added and added["more"] and statement.deal == "purchase"
            return Stake(stated.stake.low, 100, includes_low=False) if is_more else stated.stake
    if has_the_rest:
        return WHOLE
    if not controls or _tells_only_of_investing(statement):
        return MINORITY if qualities.get("minority held", 0) > LEAST_MINORITY_ODDS else UNSIZED
    if not stated and may_be_minority(ties, (pair.x, pair.y), statement.status):
        return UNSIZED
    before = _before_object(statement)
    if _is_only_affiliated(statement) or _THROUGH_A_STRANGER.search(before[-150:]):
        return UNSIZED
    if _is_only_known_for(statement, pair, analysis):
        return UNSIZED
    if _ITS.search(before[-8:]) and _SHARES.match(_after_object(statement)):
        return UNSIZED  # "its Acme shares"
    is_whole = _ALL_OF.search(before[-80:])
    return WHOLE if is_whole or _after_object(statement).startswith(" outright") else CONTROL


def claimed_stake(path: Path, stance: Stance, analysis: Analysis) -> Stake:
    """Whoever "denies owning" a firm disowns any part, but "is not its parent" leaves one open."""
    said = set(path.link.split())
    if "stake" in said:
        start, end = sorted((path.x.span[1], path.y.span[0]))
        between = [
            stake for _, stake in find_stakes(analysis.excerpts[path.x.excerpt].text[start:end])
        ]
        return between[0] if len(between) == 1 else UNSIZED
    is_of_control = not said.isdisjoint(_CONTROLLING | (set() if stance == "denied" else _OWNING))
    return CONTROL if is_of_control else UNSIZED


def with_extent(
    statement: Statement, pair: Pair, stated: TiedDetail | None, ties: Ties, analysis: Analysis
) -> Statement:
    return replace(
        statement,
        stake=_stake(statement, pair, stated, ties, analysis),
        is_indirect=is_held(statement.status) and is_indirect(statement),
    )
