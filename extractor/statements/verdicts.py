"""Whether a pair holds, with which status, and how surely."""

from collections.abc import Mapping

from extractor.document.candidates import Analysis, Path
from extractor.document.pairs.outputs import STATUSES
from extractor.records import OWNERSHIP, Kind, Status
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.statements.features import (
    holding_features,
    relation_features,
    status_features,
    syntax_votes,
)
from extractor.statements.idioms import is_no_ownership
from extractor.statements.outcomes import tells_of_a_ruling
from extractor.statements.pairs import Pair
from extractor.statements.plain_words import (
    is_a_persons_vehicle,
    is_an_alleged_front,
    is_either_way,
    is_known_slip,
    is_of_another,
    is_only_a_part,
    is_plainly_held,
    plainly_said,
    ruled_out,
    said_in_so_many_words,
)
from extractor.statements.scorer import LEAST_LEAD, chance, log_odds
from extractor.statements.status import is_stated, status_by_syntax

# Off the log odds, since a false fact is worse than a missed one. "Owns" bears two of these.
OWNERSHIP_DOUBT, CURRENT_DOUBT, RELATION_DOUBT = 0.5, 0.2, 0.3
TRUST = 0.85  # in a status that plain words give, against one that the scorer gives
Verdicts = Mapping[Status, float]  # each status that a pair has, with its confidence
_COMPANIES: set[tuple[Kind, Kind]] = {("organization", "organization"), ("person", "organization")}
_OUTRIGHT = {"name", "pronoun", "description", "the company"}


def is_outright(path: Path) -> bool:
    return {path.x.reference, path.y.reference} <= _OUTRIGHT


def _chance_of(pair: Pair, status: Status, odds: float) -> float:
    doubt = CURRENT_DOUBT * (status == "current")
    return chance(log_odds("holding", holding_features(pair, status, odds)) - doubt)


def _status_chances(pair: Pair, odds: float, analysis: Analysis) -> dict[Status, float]:
    """The scorer's, corrected where plain words decide."""
    if pair.called_off_in is not None:
        has_stake = any(not path.x_side for _, path in pair.matches)
        held = _chance_of(pair, "current", odds)
        return dict.fromkeys(STATUSES, 0.0) | {"cancelled": TRUST, "current": held * has_stake}
    if said := plainly_said(pair, analysis):
        return dict.fromkeys(STATUSES, 0.0) | {said: TRUST}
    excluded = ruled_out(pair, analysis)
    possible = [status for status in STATUSES if status not in excluded]
    chances = {status: _chance_of(pair, status, odds) for status in possible}
    if is_plainly_held(pair, possible, analysis):
        chances |= {"current": max(chances.get("current", 0), TRUST * chance(odds)), "planned": 0}
    return dict.fromkeys(STATUSES, 0.0) | chances


def _ownership_verdicts(pair: Pair, odds: float, analysis: Analysis) -> Verdicts:
    """At most two stand: what is held, and a deal that is open or off.

    "X owns Y" must itself be likely. Of any other status it is enough that the pair is.
    """
    chances = _status_chances(pair, odds, analysis)
    groups: tuple[tuple[Status, ...], ...] = (("current", "former"), ("planned", "cancelled"))
    best = (max(group, key=chances.__getitem__) for group in groups)
    first, second = sorted(best, key=lambda status: -chances[status])
    verdicts = {first: min(chances[first], chance(odds)) if first == "current" else chance(odds)}
    if pair.odds(f"owns {second}") > 0:
        if second != "current" and syntax_votes(pair) >= {first, second}:
            verdicts[second] = chance(odds)
        elif chances[second] > LEAST_CONFIDENCE:
            verdicts[second] = chances[second]
    return verdicts


def weighed(pair: Pair, analysis: Analysis) -> Verdicts:
    """For a built-in type."""
    is_ownership = pair.type == OWNERSHIP
    if is_ownership and analysis.names[pair.y].kind != "organization":
        return {}
    if is_no_ownership(pair, analysis) or (not pair.matches and is_known_slip(pair, analysis)):
        return {}
    odds = log_odds("ownership" if is_ownership else "relation", relation_features(pair, analysis))
    odds -= OWNERSHIP_DOUBT if is_ownership else RELATION_DOUBT
    doubts = (is_of_another, is_only_a_part, is_an_alleged_front)
    if is_either_way(pair) or any(holds(pair, analysis) for holds in doubts):
        odds = min(odds, 0)
    plain = TRUST if is_a_persons_vehicle(pair, analysis) else said_in_so_many_words(pair, analysis)
    if chance(odds) < LEAST_LEAD and not plain:
        return {}
    verdicts = (
        _ownership_verdicts(pair, odds, analysis)
        if is_ownership
        else _verdict(pair, odds, analysis)
    )
    return {"current": max(plain, verdicts.get("current", 0))} if plain else verdicts


def _verdict(pair: Pair, odds: float, analysis: Analysis) -> Verdicts:
    """Any relation but ownership has one status."""
    qualities = pair.opinions[pair.type].qualities if pair.type in pair.opinions else {}
    votes = syntax_votes(pair)
    status = max(STATUSES, key=lambda s: log_odds("status", status_features(s, qualities, votes)))
    if (pair.type, status) == ("sued", "former") and not tells_of_a_ruling(analysis):
        status = "current"  # an old suit is not known to have ended
    return {status: chance(odds)}


def unweighed(pair: Pair, analysis: Analysis, seed_kinds: set[tuple[Kind, Kind]]) -> Verdicts:
    """A user's type has no weights, so it takes only what is said outright, of usual parties."""
    kinds = analysis.names[pair.x].kind, analysis.names[pair.y].kind
    is_usual = kinds in (_COMPANIES if seed_kinds <= _COMPANIES else seed_kinds)
    found: dict[Status, float] = {}
    for rule, path in pair.matches:
        is_clear = is_outright(path) and is_stated(path, pair.type)
        allows_any = rule.origin == "seed" and not seed_kinds
        status = status_by_syntax(path, pair.type)
        if is_clear and (is_usual or allows_any):
            confidence = 0.9 if rule.precision is None else 0.7 + 0.2 * rule.precision
            found[status or "planned"] = max(found.get(status or "planned", 0), confidence)
    # What has ended, or come off, is the last word on it.
    order: tuple[Status, ...] = ("former", "cancelled", "current", "planned")
    return next(({status: found[status]} for status in order if status in found), {})
