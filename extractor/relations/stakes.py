"""How much of a company a sentence speaks of."""

from typing import Literal

from extractor.language.graph import OBJECT, Graph
from extractor.language.mood import mood_of_event
from extractor.language.paths import Route
from extractor.language.sentence import texts_of
from extractor.relations.percentages import percent_after, percent_within
from extractor.vocabulary import words

Extent = Literal["", "part", "majority", "rest"]
_WORDS = "relations/words"


def _extent(texts: set[str], default: Extent) -> Extent:
    for extent in ("rest", "part", "majority"):
        if not texts.isdisjoint(words(f"{extent}_words", _WORDS)):
            return extent
    return default


def _percent_of_object(graph: Graph, verb: int) -> float | None:
    """As in "sold its wholly owned Acme unit"."""
    for node in graph.targets(verb, OBJECT):
        if phrase := graph.phrase_of.get(node):
            is_owners = graph.is_a(verb, "sell") or phrase.first <= verb < phrase.end
            is_owned = "owned" in texts_of(graph.words[phrase.first : phrase.end])
            if (
                is_owners
                and is_owned
                and (percent := percent_within(graph, phrase.first, phrase.end))
            ):
                return percent
    return None


def _percent_around(graph: Graph, route: Route, first: int) -> float | None:
    """As in "40 percent owned", "is owned 40 percent by" and "a holder, with 40 percent"."""
    top, percent = route.top, None
    is_owned_name = graph.words[top].is_name and graph.text(top - 1) == "owned"
    if is_owned_name or any(
        graph.is_a(top, kind) for kind in ("holder", "unit", "after_a_percentage")
    ):
        percent = percent_within(graph, first, top + 1)
    if percent is None and graph.text(top) in ("owned", "held") and graph.words[top].tag == "VBN":
        percent = percent_within(graph, top, top + 4)
    if percent is None and graph.is_a(top, "holder"):
        percent, _ = percent_after(graph, top, route)
    return percent


def _is_shared(graph: Graph, route: Route) -> bool:
    """As in "Acme and Brisco own Corvid"."""
    is_listed = any(graph.words[other].referent for other in graph.lists.get(route.x, ())) or any(
        route.x in rest for rest in graph.lists.values()
    )
    return is_listed and graph.is_verb(route.top) and route.text.startswith("X")


def _without_stake_noun(graph: Graph, route: Route) -> tuple[float | None, Extent]:
    said, top = graph.words, route.top
    is_clause = graph.is_verb(top) and route.text.startswith("X")
    if is_clause and (percent := _percent_of_object(graph, top)):
        return percent, ""
    first = graph.phrase_of[top].first if top in graph.phrase_of else max(0, top - 4)
    percent = _percent_around(graph, route, first)
    is_near_figure = "percent" in texts_of(said[max(0, top - 6) : top + 6])
    if percent is None and is_near_figure and said[top].lemma in ("own", "control"):
        return None, "part"  # a figure that was not understood is no reason to say "all"
    if _is_shared(graph, route):
        return percent, "part"
    texts = {part for word in said[first : top + 1] for part in word.text.split("-")}
    return percent, _extent(texts - {"all", "remaining", "other"}, "")


def _chain_start(graph: Graph, first: int) -> int:
    """Where "9 percent of the stock" starts, given where "the stock" does."""
    while first > 1 and graph.text(first - 1) == "of" and graph.is_stake(first - 2):
        first = graph.phrase_of[first - 2].first if first - 2 in graph.phrase_of else first - 2
    return first


def _is_change_ahead(graph: Graph, stake: int) -> bool:
    """In "plans to raise its stake to 9 percent", its stake is not 9 percent yet."""
    verbs = [verb for verb in sorted(graph.verbs) if stake in graph.targets(verb, OBJECT)]
    moods = [mood_of_event(graph, verb) for verb in verbs]
    return not moods or any(mood.modality or mood.tense != "past" for mood in moods)


def _with_stake_noun(graph: Graph, route: Route, stake: int) -> tuple[float | None, Extent]:
    said, phrase = graph.words, graph.phrase_of[stake]
    first = _chain_start(graph, phrase.first)
    percent = percent_within(graph, first, phrase.end)
    if percent is None and graph.text(phrase.end) == "of":  # "a stake of about 9 percent"
        percent = percent_within(graph, phrase.end, phrase.end + 5)
    later, is_total = percent_after(graph, stake, route)
    if not is_total:
        percent = percent or later
    elif route.top != stake or not _is_change_ahead(graph, stake):
        percent = later
    if percent is None and route.top != stake and graph.is_a(route.top, "holder"):
        percent = percent_within(graph, max(0, route.top - 3), route.top)  # "a 35 percent owner"
    texts = set(texts_of(said[first : phrase.end]))
    if not words("without_votes", _WORDS).isdisjoint(texts_of(said[first : phrase.end + 5])):
        return None, "part"
    if {"not", "already"}.issubset(texts_of(said[phrase.end : phrase.end + 12])):
        texts.add("rest")  # "the shares that it does not already own"
    return percent, _extent(texts, "part")


def stake_of(graph: Graph, route: Route) -> tuple[float | None, Extent]:
    if bracketed := graph.words[route.x].stake or graph.words[route.y].stake:
        return bracketed, "part"
    if route.text in ("X = part of Y", "Y = part of X"):
        return None, ""
    nodes = route.inner
    if " stake to " in route.text:  # "Acme sold a 10 percent stake to Brisco"
        nodes += tuple(graph.targets(route.top, OBJECT))
    stakes = [node for node in nodes if graph.is_stake(node) and node in graph.phrase_of]
    return (
        _with_stake_noun(graph, route, stakes[-1]) if stakes else _without_stake_noun(graph, route)
    )
