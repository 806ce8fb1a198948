"""Finds in a sentence every pair of mentions with what links them: paths, contexts, key-phrases."""

import re
from collections.abc import Iterator
from itertools import combinations

from extractor.candidates import Mood, RelationCandidate
from extractor.language.graph import Graph
from extractor.language.mood import mood_of_event, mood_of_state
from extractor.language.paths import Route, routes
from extractor.language.reading import Reading
from extractor.language.sentence import Word
from extractor.relations.implied import add_implied_parties
from extractor.relations.stakes import stake_of
from extractor.vocabulary import words

_WORDS = "relations/words"
LONGEST_CONTEXT = 12  # words
MOST_COMPANIES = 8  # in one sentence; the pairs of a longer list say nothing
# The paper's four kinds, over one letter a word: infinitive, verb + preposition, verb, noun + preposition.
_KEY_PHRASE = re.compile(r"TV|VP|V|NP")
_LETTERS = {"TO": "T", "IN": "P", "RP": "P", "NN": "N", "NNS": "N"}


def _is_excluded(graph: Graph, node: int) -> bool:
    """As in "no stake", "neither Acme nor Brisco" and "rather than Acme"."""
    if node not in graph.phrase_of:
        return False
    start = graph.phrase_of[node].start
    before = (
        graph.text(start),
        graph.text(start - 1),
        f"{graph.text(start - 2)} {graph.text(start - 1)}",
    )
    return not words("excluding", "cues").isdisjoint(before) or "short" in (
        graph.text(node),
        graph.text(node + 1),
    )


def _mood(graph: Graph, route: Route) -> Mood:
    top = graph.words[route.top]
    is_presupposed = " = " in route.text or (
        top.lemma == "investment" and graph.text(route.x) == "its"
    )
    if graph.is_verb(route.top) or (top.lemma in words("deal_noun", _WORDS) and not is_presupposed):
        mood = mood_of_event(graph, route.top)
        for node in route.inner[
            1:
        ]:  # "rejected X's proposed purchase" has its own cues further down
            if graph.words[node].lemma in words("deal_noun", _WORDS) and not mood.modality:
                mood = mood_of_event(graph, node)
        return mood
    return mood_of_state(graph, route.top)


def _traits(graph: Graph, route: Route) -> str:
    said = graph.words
    ends = [index for index in (route.x, route.y) if said[index].reference != "implied"]
    between = said[min(ends) + 1 : max(ends)]
    traits = {f"apart:{min(len(between) // 5, 4)}", f"top:{said[route.top].dep}"}
    cause = graph.text(said[route.top].head)
    if said[route.top].dep == "pobj" and cause in words("caused_by", "cues"):
        traits.add("past")
    if route.guessed:
        traits.add("guessed")
    if any(word.is_name for word in between):
        traits.add("name_between")
    if any(route.x in rest or route.y in rest for rest in graph.lists.values()):
        traits.add("listed")
    for end, letter in ((route.x, "X"), (route.y, "Y")):
        noun = next((noun for noun, name in graph.described.items() if name == end), None)
        if noun is not None and noun not in route.inner:
            traits.add(f"{letter}:described")
        if (
            end in graph.phrase_of
            and said[graph.phrase_of[end].first].text in ("a", "an")
            and graph.node(end) == end
        ):
            traits.add(f"{letter}:indefinite")
        if (
            said[end].is_name
            and graph.text(end - 1).replace(",", "").replace("million", "0").isdigit()
        ):
            traits.add(f"{letter}:counted")
        if end + 1 < len(said) and said[end + 1].tag.startswith(("NN", "CD")):
            traits.add(f"{letter}:modifies")
    for node in route.inner:
        if phrase := graph.phrase_of.get(node):
            telling = words("telling_modifiers", _WORDS)
            traits.update(
                f"with:{word.text}" for word in said[phrase.first : node] if word.text in telling
            )
    return " ".join(sorted(traits))


def path_candidates(reading: Reading) -> Iterator[RelationCandidate]:
    graph = reading.graph
    add_implied_parties(reading)
    seen = set()
    for route in routes(graph, lambda node: graph.words[node].referent is not None):
        x, y = graph.words[route.x].referent, graph.words[route.y].referent
        if graph.words[route.x].reference == graph.words[route.y].reference == "implied":
            continue
        if (
            x is y
            or (route.text, x, y, route.top) in seen
            or (x and y and x.kind == y.kind == "location")
        ):
            continue
        if graph.is_verb(route.top) and any(
            _is_excluded(graph, node) for node in (route.x, route.y, *route.inner[1:])
        ):
            continue
        seen.add((route.text, x, y, route.top))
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


def _key_phrase(between: list[Word]) -> str | None:
    """The one key-phrase of a context. The paper drops contexts with several, or with "to be"."""
    letters = "".join(
        "V" if word.tag.startswith("VB") else _LETTERS.get(word.tag, "-") for word in between
    )
    found = list(_KEY_PHRASE.finditer(letters))
    if len(found) != 1 or between[found[0].start()].lemma == "be":
        return None
    return " ".join(word.text for word in between[found[0].start() : found[0].end()])


def surface_candidates(
    reading: Reading,
) -> Iterator[tuple[RelationCandidate, RelationCandidate | None]]:
    """Each pair of named companies with its whole context, and with its key-phrase if it has one."""
    said = reading.graph.words
    companies = [
        i
        for i, word in enumerate(said)
        if word.is_name and word.referent and word.referent.kind == "organization"
    ]
    for first, second in combinations(companies[:MOST_COMPANIES], 2):
        between = said[first + 1 : second]
        if said[first].referent is said[second].referent or len(between) > LONGEST_CONTEXT:
            continue
        parties = reading.excerpt, reading.mention(first), reading.mention(second)
        context = " ".join("someone" if word.is_name else word.text.lower() for word in between)
        phrase = _key_phrase(between)
        yield (
            RelationCandidate(f"X {context} Y", *parties),
            RelationCandidate(f"X {phrase.lower()} Y", *parties) if phrase else None,
        )
