"""Paths through a sentence's graph, written as they read: "X buy stake of Y", "Y = X's unit"."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from extractor.document.syntax.graph import IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, Edge, Graph
from extractor.document.text.categories import last_part
from extractor.vocabulary import words

DEEPEST = 3  # edges from the top of a path down to a party
LONGEST = 4
MOST_BRANCHES = 24  # under one word
_ORDER = {IS: 0, SUBJECT: 1, POSSESSOR: 2, MODIFIER: 3, OBJECT: 4}
_SWAP = str.maketrans("XY", "YX")
Branch = tuple[Edge, ...]


class Route(NamedTuple):
    """One way from the word `x` to the word `y`, both of which hang from `top`."""

    text: str
    x: int
    y: int
    top: int
    to_x: Branch
    to_y: Branch  # empty where Y is the top

    @property
    def inner(self) -> tuple[int, ...]:
        """The words between the ends, the top first."""
        below = tuple(edge.node for edge in (*self.to_x[:-1], *self.to_y[:-1]))
        return (self.top, *below) if self.to_y else below

    @property
    def guessed(self) -> bool:
        return any(edge.guessed for edge in (*self.to_x, *self.to_y))

    @property
    def describes(self) -> bool:
        """Whether it says what one of its ends is, as "Y = unit of X" does."""
        return any(edge.label == IS for edge in (*self.to_x, *self.to_y))


def swapped(text: str) -> str:
    return text.translate(_SWAP)


def _is_bare_part(graph: Graph, node: int) -> bool:
    """True of "Acme is part of Brisco", but not of "a small part of" or "parts of"."""
    opens_phrase = graph.phrase_of.get(node - 1) is not graph.phrase_of.get(node)
    is_alone = opens_phrase or graph.text(node - 1) in ("a", "now")
    return graph.text(node) == "part" and is_alone and bool(graph.targets(node, IS))


def _label(graph: Graph, node: int) -> str:
    word = graph.words[node]
    if graph.is_verb(node):
        return graph.phrasal(node)
    if graph.is_stake(node):
        return "part" if _is_bare_part(graph, node) else "stake"
    if graph.text(node - 1) in ("parent", "holding", "sister") and graph.is_a(node, "firm"):
        return f"{graph.text(node - 1)} company".replace("parent company", "parent")
    if word.lemma == "firm" and node > 0 and graph.is_a(node - 1, "hired"):
        return "adviser"
    if graph.is_savings_of_staff(node):
        return "staff"
    if word.text == "sales":  # of goods, not of a company
        return word.text
    return last_part(word.lemma)


def _other_object(graph: Graph, verb: int) -> str:
    """Selling jets to Y and selling shares to Y are different things, so the path says which."""
    objects = graph.targets(verb, OBJECT)
    if any(graph.words[node].referent for node in objects):
        return "someone"
    if objects and graph.is_stake(objects[0]) and graph.targets(objects[0], "of"):
        return "holding"  # in another company, unlike the bare "stake" that a firm sells in itself
    return _label(graph, objects[0]) if objects else ""


def _write(graph: Graph, node: int, branches: list[tuple[Branch, str]], name: str = "") -> str:
    is_verb = graph.is_verb(node)
    left, right = [], []
    for branch, end in branches:
        label, child, _ = branch[0]
        below = _write(graph, child, [(branch[1:], end)]) if branch[1:] else end
        if label == IS:
            left.append(f"{below} =")
        elif label == POSSESSOR or (label == SUBJECT and not is_verb):
            left.append(f"{below}'s")
        elif label in (SUBJECT, MODIFIER):
            left.append(below)
        else:
            right.append(below if label == OBJECT else f"{label} {below}")
    labels = [branch[0].label for branch, _ in branches]
    if len(labels) == 2 and labels[0] == labels[1]:
        if left:
            first = left[0].removesuffix("'s").removesuffix(" =")
            left = [f"{first} and {left[1]}"]
        else:
            right = [f"{right[0]} and {right[1].removeprefix(labels[0] + ' ')}"]
    other = _other_object(graph, node) if is_verb and OBJECT not in labels else ""
    return " ".join(filter(None, (*left, name or _label(graph, node), other, *right)))


def _branches(
    graph: Graph, node: int, is_end: Callable[[int], bool], seen: tuple[int, ...]
) -> Iterator[Branch]:
    for edge in graph.edges.get(node, ()):
        # Below the top, a description's name has an edge of its own.
        if edge.node in seen or (edge.label == IS and len(seen) > 1):
            continue
        if is_end(edge.node):
            yield (edge,)
        if len(seen) < DEEPEST and not graph.words[edge.node].referent:
            for rest in _branches(graph, edge.node, is_end, (*seen, edge.node)):
                yield (edge, *rest)


def _says_nothing(graph: Graph, verb: int) -> bool:
    """The verb "said" links whatever a sentence holds, and "is a" has an edge of its own."""
    lemma = graph.words[verb].lemma
    is_copula = lemma == "include" or (lemma == "be" and graph.child(verb, "attr") is not None)
    return is_copula or (lemma in words("saying", "references") and lemma != "announce")


def _links_its_list(graph: Graph, top: int, label: str) -> bool:
    """True of "X and Y merge" and "rivals X and Y", not of "buy X and Y" or "its units X and Y"."""
    if label == IS:
        return not graph.targets(top, POSSESSOR, MODIFIER, "of")
    return label == SUBJECT or graph.is_a(top, "deal_noun")


def _can_pair(graph: Graph, top: int, one: Branch, other: Branch) -> bool:
    nodes = [edge.node for edge in (*one, *other)]
    if one[0].label == other[0].label and (
        len(nodes) > 2 or not _links_its_list(graph, top, one[0].label)
    ):
        return False
    return len(set(nodes)) == len(nodes) <= LONGEST


def _all_routes(graph: Graph, is_end: Callable[[int], bool]) -> Iterator[Route]:
    for top in list(graph.edges):
        if graph.is_verb(top) and _says_nothing(graph, top):
            continue
        branches = sorted(
            _branches(graph, top, is_end, (top,)),
            key=lambda branch: (_ORDER.get(branch[0].label, len(_ORDER)), branch[-1].node),
        )[:MOST_BRANCHES]
        if is_end(top):
            for branch in branches:
                text = _write(graph, top, [(branch, "X")], "Y")
                yield Route(text, branch[-1].node, top, top, branch, ())
        if graph.words[top].is_name:
            continue
        for one, other in combinations(branches, 2):
            if _can_pair(graph, top, one, other):
                text = _write(graph, top, [(one, "X"), (other, "Y")])
                yield Route(text, one[-1].node, other[-1].node, top, one, other)


def routes(graph: Graph, is_end: Callable[[int], bool]) -> Iterator[Route]:
    """The routes between ends, without those that only take a detour around another."""
    by_ends: dict[frozenset[int], list[Route]] = defaultdict(list)
    for route in _all_routes(graph, is_end):
        by_ends[frozenset((route.x, route.y))].append(route)
    for rivals in by_ends.values():
        for route in rivals:
            cores = [
                set(other.inner)
                for other in rivals
                if other.inner and other.top != route.top and other.guessed <= route.guessed
            ]
            if not any(core < set(route.inner) for core in cores):
                yield route
