"""Finds in a sentence every pair of mentions that a path links."""

from collections.abc import Iterator

from extractor.candidates import Mood, RelationCandidate
from extractor.language.graph import Graph
from extractor.language.mood import mood_of_event, mood_of_state
from extractor.language.paths import Route, routes
from extractor.language.reading import Reading
from extractor.relations.implied import add_implied_parties
from extractor.relations.stakes import stake_of
from extractor.scorer import present
from extractor.vocabulary import words

_WORDS = "relations/words"


def _is_excluded(graph: Graph, node: int) -> bool:
    """As in "no stake", "neither Acme nor Brisco", "rather than Acme" and "a short position"."""
    if node not in graph.phrase_of:
        return False
    start = graph.phrase_of[node].start
    second, first, opener = (graph.text(index) for index in (start - 2, start - 1, start))
    is_short = "short" in (graph.text(node), graph.text(node + 1))
    return is_short or not words("excluding", "cues").isdisjoint(
        (opener, first, f"{second} {first}")
    )


def _is_event(graph: Graph, route: Route) -> bool:
    """A deal is taken for granted in "Acme, a venture of Brisco" and "its investment in Acme"."""
    is_holding = graph.words[route.top].lemma == "investment" and graph.text(route.x) == "its"
    is_presupposed = is_holding or " = " in route.text
    return graph.is_verb(route.top) or (graph.is_a(route.top, "deal_noun") and not is_presupposed)


def _mood(graph: Graph, route: Route) -> Mood:
    if not _is_event(graph, route):
        return mood_of_state(graph, route.top)
    mood = mood_of_event(graph, route.top)
    for node in route.inner[1:]:  # "rejected X's proposed purchase" has more cues further down
        if graph.is_a(node, "deal_noun") and not mood.modality:
            mood = mood_of_event(graph, node)
    return mood


def _end_traits(graph: Graph, route: Route, end: int) -> list[str]:
    said, phrase = graph.words, graph.phrase_of.get(end)
    noun = next((noun for noun, name in graph.described.items() if name == end), None)
    follows_figure = graph.text(end - 1).replace(",", "").replace("million", "0").isdigit()
    return present(
        {
            "described": noun is not None and noun not in route.inner,
            "indefinite": phrase and phrase.head == end and graph.text(phrase.first) in ("a", "an"),
            "counted": said[end].is_name and follows_figure,
            "modifies": end + 1 < len(said) and said[end + 1].tag.startswith(("NN", "CD")),
        }
    )


def _telling_modifiers(graph: Graph, route: Route) -> set[str]:
    phrases = (
        graph.words[graph.phrase_of[node].first : node]
        for node in route.inner
        if node in graph.phrase_of
    )
    return {word.text for phrase in phrases for word in phrase} & words("telling_modifiers", _WORDS)


def _traits(graph: Graph, route: Route) -> str:
    said, top = graph.words, graph.words[route.top]
    ends = [index for index in (route.x, route.y) if said[index].reference != "implied"]
    between = said[min(ends) + 1 : max(ends)]
    traits = [f"apart:{min(len(between) // 5, 4)}", f"top:{top.dep}"]
    traits += present(
        {
            "past": top.dep == "pobj" and graph.text(top.head) in words("caused_by", "cues"),
            "guessed": route.guessed,
            "name_between": any(word.is_name for word in between),
            "listed": any(route.x in rest or route.y in rest for rest in graph.lists.values()),
        }
    )
    traits += [f"X:{trait}" for trait in _end_traits(graph, route, route.x)]
    traits += [f"Y:{trait}" for trait in _end_traits(graph, route, route.y)]
    traits += [f"with:{text}" for text in _telling_modifiers(graph, route)]
    return " ".join(sorted(traits))


def _can_state_a_relation(graph: Graph, route: Route) -> bool:
    x, y = graph.words[route.x], graph.words[route.y]
    if (
        x.referent is y.referent
        or x.reference == y.reference == "implied"
        or (x.is_place and y.is_place)
    ):
        return False
    nodes = (route.x, route.y, *route.inner[1:])
    return not (graph.is_verb(route.top) and any(_is_excluded(graph, node) for node in nodes))


def path_candidates(reading: Reading) -> Iterator[RelationCandidate]:
    graph, said = reading.graph, reading.graph.words
    add_implied_parties(reading)
    seen = set()
    for route in routes(graph, lambda node: said[node].referent is not None):
        key = route.text, said[route.x].referent, said[route.y].referent, route.top
        if key in seen or not _can_state_a_relation(graph, route):
            continue
        seen.add(key)
        percent, extent = stake_of(graph, route)
        yield RelationCandidate(
            route.text,
            reading.excerpt,
            reading.mention(route.x),
            reading.mention(route.y),
            _mood(graph, route),
            percent,
            extent,
            _traits(graph, route),
        )
