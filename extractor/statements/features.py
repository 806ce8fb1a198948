"""What the scorer is told of a pair. The names are the keys of scorer.json."""

from collections.abc import Iterable, Mapping

from extractor.document.candidates import Analysis
from extractor.document.pairs.outputs import FEW_SENTENCES, LEAST_ODDS, STATUSES
from extractor.records import OWNERSHIP, Status
from extractor.statements.pairs import Pair
from extractor.statements.scorer import Features, doubt_features, odds_features, precision_features
from extractor.statements.status import is_held, is_stated, status_by_syntax


def _of_patterns(pair: Pair) -> Features:
    matches = [match for match in pair.matches if is_stated(match.path, pair.type)]
    if not matches:
        return {"other path": bool(pair.paths), "not stated": bool(pair.matches)}
    rule, path = max(matches, key=lambda m: (not m.path.is_guessed, m.rule.precision or 0))
    return precision_features(rule.precision) | {
        "pattern by reference": not (path.x.reference == path.y.reference == "name"),
        "pattern guessed": path.is_guessed,
        "pattern repeated": len({match.path.x.excerpt for match in matches}) > 1,
    }


def _of_model(pair: Pair, analysis: Analysis) -> Features:
    odds = pair.odds(pair.type)
    if pair.matches and pair.type != OWNERSHIP:  # a pattern knows the direction better
        odds = max(odds, pair.reverse_odds(pair.type))
    features = odds_features("odds", odds)
    features["reverse odds"] = pair.reverse_odds(pair.type) - LEAST_ODDS
    features["same entity"] = max(pair.odds("same"), pair.reverse_odds("same")) - LEAST_ODDS
    if opinion := pair.opinions.get(pair.type):
        ends = opinion.x, opinion.y
        features["sentences apart"] = opinion.x.excerpt != opinion.y.excerpt
        features["odds if apart"] = features["sentences apart"] * features["odds above 0"] / 2
        features["in the title"] = any(analysis.excerpts[end.excerpt].span is None for end in ends)
        features["ambiguous"] = any(end.reference == "ambiguous" for end in ends)
    return features


def _of_opinions(pair: Pair, analysis: Analysis) -> Features:
    x, y = analysis.names[pair.x], analysis.names[pair.y]
    is_long = len(analysis.sketch) > FEW_SENTENCES  # so that a name used once is beside the point
    return {
        pair.type: 1,
        **_of_model(pair, analysis),
        **_of_patterns(pair),
        "reverse pattern": pair.reverse_matches > 0,
        **doubt_features("X", x),
        **doubt_features("Y", y),
        f"X {x.kind}": x.kind != "organization",
        f"Y {y.kind}": y.kind != "organization",
        "X once": x.mentions == 1 and is_long,
        "Y once": y.mentions == 1 and is_long,
    }


def relation_features(pair: Pair, analysis: Analysis) -> Features:
    features = _of_opinions(pair, analysis)
    if pair.type == OWNERSHIP:
        return features
    # The other types share one model, in which each may depart from the rest. One type has too
    # few patterns to show what their precision is worth.
    own = {f"{pair.type}, {name}": v / 2 for name, v in features.items() if "precision" not in name}
    return features | own


def syntax_votes(pair: Pair) -> set[Status]:
    stated = (path for _, path in pair.matches if is_stated(path, pair.type))
    return {vote for path in stated if (vote := status_by_syntax(path, pair.type))}


def holding_features(pair: Pair, status: Status, relation_odds: float) -> Features:
    """For whether an ownership has this status. A stake and a bid can both be true."""
    own = pair.odds(f"owns {status}")
    [opposite] = (s for s in STATUSES if s != status and is_held(s) == is_held(status))
    beside = max(pair.odds(f"owns {s}") for s in STATUSES if is_held(s) != is_held(status))
    features = odds_features("odds", own) | {
        status: 1,
        "relation": min(relation_odds, 4),
        "behind its opposite": min(max(pair.odds(f"owns {opposite}") - own, -3), 5),
        f"{status}, behind the other kind": min(max(beside - own, -3), 5),
    }
    if is_held(status):  # who sells still owns while the buyer only plans
        features[f"{status}, another bids"] = min(pair.others_bid, 3)
    return features | {f"{status}, syntax says {vote}": 1 for vote in syntax_votes(pair)}


def status_features(
    status: Status, qualities: Mapping[str, float], votes: Iterable[Status]
) -> Features:
    """For which one status a role, or any relation but ownership, has."""
    features: Features = {status: 1, "odds": qualities.get(status, 0)}
    return features | {f"{status}, syntax says {vote}": 1 for vote in votes}
