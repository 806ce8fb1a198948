"""Which side of a deal each end of a path is on."""

from extractor.document.candidates import Side
from extractor.document.syntax.graph import OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.document.syntax.paths import Branch, Route
from extractor.vocabulary import words


def _has(graph: Graph, route: Route, *classes: str) -> bool:
    lemmas = {graph.phrasal(node).replace("-", " ") for node in route.inner}
    return any(not lemmas.isdisjoint(words(name, "relation_words")) for name in classes)


def _held_the_stake(graph: Graph, branch: Branch) -> bool:
    """As Brisco did in "bought Brisco's stake in"."""
    return len(branch) > 1 and branch[-1].label == POSSESSOR and graph.is_stake(branch[-2].node)


def side_of(graph: Graph, route: Route, branch: Branch) -> Side:
    """`branch` leads from the top of the route to that end."""
    labels = [edge.label for edge in branch]
    if _has(graph, route, "sell", "sale"):
        return "buys" if "to" in labels else "sells"
    if _has(graph, route, "bid", "bidder"):
        return "bids"
    gains_stake = _has(graph, route, "gain") and any(map(graph.is_stake, route.inner))
    if gains_stake or _has(graph, route, "buy", "purchase", "joining"):
        is_seller = "from" in labels or (labels[:1] == [OBJECT] and _held_the_stake(graph, branch))
        return "sells" if is_seller and SUBJECT not in labels else "buys"
    return ""
