"""Whether a pair holds, with which status, and how surely."""

import re
from collections.abc import Mapping

from extractor.document.candidates import Analysis, Path
from extractor.document.pairs.outputs import STATUSES
from extractor.records import OWNERSHIP, Kind, Status
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.relations.bootstrap import WORDLESS
from extractor.statements.features import (
    holding_features,
    relation_features,
    status_features,
    syntax_votes,
)
from extractor.statements.outcomes import called_off_in, is_closed_later, may_be_off
from extractor.statements.pairs import Pair
from extractor.statements.scorer import LEAST_LEAD, chance, log_odds
from extractor.statements.status import is_held, is_stated, status_by_syntax
from extractor.vocabulary import words

SURE_ODDS = 2.5  # above this the model has seen more than the parse, such as a stake beside a bid
FEW_WORDS = 6
TRUST = 0.85  # in a status that plain words give, against one that the scorer gives
Verdicts = Mapping[Status, float]  # each status that a pair has, with its confidence
_COMPANIES: set[tuple[Kind, Kind]] = {("organization", "organization"), ("person", "organization")}
_OF_A_THING = re.compile(r"X (?:buy|acquire|purchase) Y \w+")  # "bought the Acme mailing list"
_OUTRIGHT = {"name", "pronoun", "description", "the company"}


def is_outright(path: Path) -> bool:
    return {path.x.reference, path.y.reference} <= _OUTRIGHT


def _rests_on_the_patterns(pair: Pair, status: Status, analysis: Analysis) -> bool:
    """Whether the model has that status from no sentence of the body but those with a pattern."""
    opinion = pair.opinions.get(f"owns {status}")
    shown = {opinion.y.excerpt, *opinion.cited} if opinion else set()
    in_body = {excerpt for excerpt in shown if analysis.excerpts[excerpt].span}
    return in_body <= {path.x.excerpt for _, path in pair.matches}


def _ruled_out(pair: Pair, analysis: Analysis) -> set[Status]:
    """What the words exclude, where the model has no other sentence to go by."""
    votes, excluded = syntax_votes(pair), set[Status]()
    held, off = (pair.opinions.get(f"owns {status}") for status in ("current", "cancelled"))
    is_hedged = all(path.mood.modality in ("possible", "denied") for _, path in pair.matches)
    is_in_body = held and analysis.excerpts[held.y.excerpt].span
    is_sure = held and is_in_body and held.odds > SURE_ODDS and not is_hedged
    is_only_sought = votes and not any(map(is_held, votes))
    if is_only_sought and not is_sure and _rests_on_the_patterns(pair, "current", analysis):
        excluded.add("current")
    is_rumoured = votes == {"planned"} and all(
        p.mood.modality == "possible" for _, p in pair.matches
    )
    if is_rumoured and _rests_on_the_patterns(pair, "cancelled", analysis):
        excluded.add("cancelled")
    if off and "cancelled" not in votes and not may_be_off(off, analysis):
        excluded.add("cancelled")
    return excluded


def _is_plainly_held(pair: Pair, possible: list[Status], analysis: Analysis) -> bool:
    """A later sentence closes the deal, or the parse says done and the model says no other."""
    held = pair.opinions.get("owns current")
    if held and held.odds > pair.odds("owns planned") and is_closed_later(held, analysis):
        return True
    is_undecided = all(pair.odds(f"owns {status}") < 0 for status in possible)
    best = max(possible, key=lambda status: pair.odds(f"owns {status}"))
    is_best = best == "current" or "cancelled" not in possible
    return syntax_votes(pair) == {"current"} and is_undecided and is_best


def _status_chances(pair: Pair, odds: float, analysis: Analysis) -> dict[Status, float]:
    """The scorer's, corrected where plain words decide: it has too few such cases to go by."""
    if called_off_in([path for _, path in pair.matches], analysis) is not None:
        has_stake = any(not path.x_side for _, path in pair.matches)
        held = chance(log_odds("holding", holding_features(pair, "current", odds)))
        return dict.fromkeys(STATUSES, 0.0) | {"cancelled": TRUST, "current": held * has_stake}
    excluded = _ruled_out(pair, analysis)
    possible = [status for status in STATUSES if status not in excluded]
    chances = {s: chance(log_odds("holding", holding_features(pair, s, odds))) for s in possible}
    if _is_plainly_held(pair, possible, analysis):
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


def _is_known_slip(pair: Pair, analysis: Analysis) -> bool:
    """What the model gets wrong where no pattern is there to check it."""
    if pair.reverse_matches or pair.reverse_odds(pair.type) > pair.odds(pair.type):
        return True  # it sees that the two are linked, and guesses which way round
    on_paths = {word for path in pair.paths for word in path.link.split()}
    if pair.type == "supplier_of":  # selling a plant is no supply
        sells = any(path.x_side for path in pair.paths)
        return sells and on_paths.isdisjoint(words("goods", "relation_words"))
    if pair.type == OWNERSHIP and not on_paths.isdisjoint(words("debt", "relation_words")):
        return "stake" not in on_paths
    if pair.type == OWNERSHIP and any(_OF_A_THING.fullmatch(path.link) for path in pair.paths):
        return on_paths.isdisjoint(words("named_by_modifier", "relation_words") | {"stake"})
    name = analysis.names[pair.y].name
    looks_like_a_product = name[0].islower() or name[-1].isdigit()
    return looks_like_a_product and bool(pair.paths) and all(p.link in WORDLESS for p in pair.paths)


def _said_in_so_many_words(pair: Pair, analysis: Analysis) -> float:
    """The precision of a pattern that is its whole sentence, as in "Acme owns Brisco".

    There the parse is seldom wrong, so only another status can speak against it.
    """
    if syntax_votes(pair) != {"current"} or any(
        pair.odds(f"owns {status}") > 0 for status in STATUSES if status != "current"
    ):
        return 0
    if called_off_in([path for _, path in pair.matches], analysis) is not None:
        return 0
    found = [0.0]
    for rule, path in pair.matches:
        text, (first, last) = (
            analysis.excerpts[path.x.excerpt].text,
            sorted((path.x.span, path.y.span)),
        )
        is_bare = first[0] == 0 and text[last[1] :] in ("", ".")
        is_named = path.x.reference == path.y.reference == "name"
        if is_bare and is_named and len(text[first[1] : last[0]].split()) <= FEW_WORDS:
            found.append(rule.precision or 0)
    return max(found)


def weighed(pair: Pair, analysis: Analysis) -> Verdicts:
    """For a built-in type."""
    is_ownership = pair.type == OWNERSHIP
    if is_ownership and analysis.names[pair.y].kind != "organization":
        return {}
    if not pair.matches and _is_known_slip(pair, analysis):
        return {}
    odds = log_odds("ownership" if is_ownership else "relation", relation_features(pair, analysis))
    if is_ownership and (plain := _said_in_so_many_words(pair, analysis)):
        return {"current": max(plain, _ownership_verdicts(pair, odds, analysis).get("current", 0))}
    if chance(odds) < LEAST_LEAD:
        return {}
    if is_ownership:
        return _ownership_verdicts(pair, odds, analysis)
    qualities = pair.opinions[pair.type].qualities if pair.type in pair.opinions else {}
    votes = syntax_votes(pair)
    status = max(STATUSES, key=lambda s: log_odds("status", status_features(s, qualities, votes)))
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
