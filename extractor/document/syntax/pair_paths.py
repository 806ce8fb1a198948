"""Finds in a sentence every pair of mentions that a path links."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.document.candidates import Mood, Path
from extractor.document.syntax.denials import denied_link
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.mood.speakers import speaker_of
from extractor.document.syntax.mood.tense import mood_of_event, mood_of_state
from extractor.document.syntax.paths import Route, routes
from extractor.document.syntax.reading import Reading
from extractor.document.syntax.sides import side_of
from extractor.vocabulary import words

_REACH = 10  # words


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
    is_presupposed = is_holding or route.describes
    return graph.is_verb(route.top) or (graph.is_a(route.top, "deal_noun") and not is_presupposed)


def _mood(graph: Graph, route: Route) -> Mood:
    if not _is_event(graph, route):
        return mood_of_state(graph, route.top)
    mood = mood_of_event(graph, route.top)
    for node in route.inner[1:]:  # "rejected X's proposed purchase" has more cues further down
        if graph.is_a(node, "deal_noun") and not mood.modality:
            mood = mood_of_event(graph, node)
    return mood


def _is_of_the_rest(graph: Graph, route: Route, mood: Mood) -> bool:
    """ "The shares in Brisco that Acme does not own" denies no holding, but implies one."""
    top = route.top
    if mood.modality != "denied" or graph.words[top].lemma not in ("own", "hold", "control"):
        return False
    named = graph.child(top, "dobj", "nsubjpass")
    names_what = named is not None and graph.text(named) not in ("that", "which")
    return not names_what and any(map(graph.is_stake, range(max(0, top - _REACH), top)))


def _has_two_parties(graph: Graph, route: Route) -> bool:
    x, y = graph.words[route.x], graph.words[route.y]
    return x.referent is not y.referent and not (x.is_place and y.is_place)


def _leaves_one_out(graph: Graph, route: Route) -> bool:
    nodes = (route.x, route.y, *route.inner[1:])
    return graph.is_verb(route.top) and any(_is_excluded(graph, node) for node in nodes)


def find_paths(reading: Reading) -> Iterator[Path]:
    graph, said = reading.graph, reading.graph.words
    seen = set()
    for route in routes(graph, lambda node: said[node].referent is not None):
        key = route.text, said[route.x].referent, said[route.y].referent, route.top
        if key in seen or not _has_two_parties(graph, route):
            continue
        denied = denied_link(graph, route)
        if not denied and _leaves_one_out(graph, route):
            continue
        seen.add(key)
        mood = _mood(graph, route)
        if _is_of_the_rest(graph, route, mood):
            continue
        if denied or (reading.sentence.is_taken_back and graph.is_verb(route.top)):
            mood = replace(mood, modality="denied", is_claim=bool(denied) or mood.is_claim)
        yield Path(
            denied or route.text,
            reading.mention(route.x),
            reading.mention(route.y),
            mood,
            side_of(graph, route, route.to_x),
            side_of(graph, route, route.to_y),
            route.guessed,
            speaker_of(reading, mood, route.top),
        )
