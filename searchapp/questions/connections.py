"""The shortest well-supported paths between two entities."""

from collections.abc import Iterator
from itertools import islice
from math import prod

from extractor.facts import STATUS_ORDER, Fact
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, Side

LONGEST_PATH = 6  # links
_MOST_PATHS = 5
_MOST_COMPARED = 200  # paths of the shortest length
_MOST_VISITS = 400  # entities whose facts are read
_MOST_FACTS = 20_000

Path = tuple[Fact, ...]


def _far_end(fact: Fact, near: str) -> str:
    return fact.subject if fact.object == near else fact.object or ""


def _strength(fact: Fact) -> float:
    """A link that holds counts for more than one that is planned, over, or came to nothing."""
    return fact.confidence * (1 - 0.2 * STATUS_ORDER.index(fact.status))


class _Search:
    """Goes outward from one end, a level at a time."""

    def __init__(self, start: str) -> None:
        self.depth = 0
        self.level = [start]
        self.reached_by: dict[str, list[Fact]] = {start: []}

    def paths_to(self, entity: str) -> Iterator[Path]:
        if not self.reached_by[entity]:
            yield ()
        for fact in self.reached_by[entity]:
            yield from ((*path, fact) for path in self.paths_to(_far_end(fact, entity)))


class _Graph:
    """The index as a graph, with a limit on how much of it one question reads."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._ends = {inquiry.x.id, inquiry.y.id}
        self._visits = self._facts = 0

    @property
    def is_spent(self) -> bool:
        return self._visits >= _MOST_VISITS or self._facts >= _MOST_FACTS

    def widen(self, search: _Search) -> None:
        level: dict[str, list[Fact]] = {}
        for entity in search.level:
            if self.is_spent:
                break
            for neighbour, fact in self._links(entity).items():
                if neighbour not in search.reached_by:
                    level.setdefault(neighbour, []).append(fact)
        search.reached_by |= level
        search.level = list(level)
        search.depth += 1

    def _links(self, entity: str) -> dict[str, Fact]:
        """The best fact for each neighbour. To be in one country is no connection."""
        facts = self._inquiry.archive.facts_about(entity)
        self._visits += 1
        self._facts += len(facts)
        links: dict[str, Fact] = {}
        for fact in sorted(self._inquiry.at_the_time(facts), key=_strength, reverse=True):
            neighbour = _far_end(fact, entity)
            kind = fact.subject_kind if neighbour == fact.subject else fact.object_kind
            if neighbour and (kind != "location" or neighbour in self._ends):
                links.setdefault(neighbour, fact)
        return links


def connection(inquiry: Inquiry) -> Outcome:
    x, y = inquiry.x, inquiry.y
    if x.id == y.id:
        return Outcome([], wording.full_stop(f"Both names mean {x.name}"))
    graph, from_x, from_y = _Graph(inquiry), _Search(x.id), _Search(y.id)
    while from_x.level and from_y.level and from_x.depth + from_y.depth < LONGEST_PATH:
        graph.widen(min(from_x, from_y, key=lambda search: len(search.level)))
        paths = (
            (*first, *reversed(second))
            for middle in from_x.level
            if middle in from_y.reached_by
            for first in from_x.paths_to(middle)
            for second in from_y.paths_to(middle)
        )
        if shortest := list(islice(paths, _MOST_COMPARED)):
            shortest.sort(key=lambda path: -prod(map(_strength, path)))
            return Outcome([_finding(inquiry, path) for path in shortest[:_MOST_PATHS]])
        if graph.is_spent:
            reach = from_x.depth + from_y.depth - 1
            return Outcome(
                [], f"No path of up to {reach} links; longer ones are too many to search."
            )
    return Outcome([], f"The documents give no path of up to {LONGEST_PATH} links between the two.")


def _finding(inquiry: Inquiry, path: Path) -> Finding:
    side: Side = "subject" if path[-1].subject == inquiry.y.id else "object"
    if len(path) == 1:
        return Finding(path, side)
    between, near = [], inquiry.x.id
    for fact in path[:-1]:
        near = _far_end(fact, near)
        between.append(fact.subject_name if near == fact.subject else fact.object_name or "")
    links = "; ".join(map(wording.clause, path))
    through = f"{inquiry.x.name} is connected to {inquiry.y.name} through {wording.series(between)}"
    clause = f"{through}: {links}"
    if len(path) == 2 and inquiry.has_cue("linking"):
        # "What links the two?" asks for the one in the middle.
        return Finding(path, "subject" if path[0].subject == near else "object", clause)
    return Finding(path, side, clause, link=-1)
