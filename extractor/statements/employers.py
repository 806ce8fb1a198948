"""Checks the employers that a story only implies against those that other stories state."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from sys import intern
from typing import Literal, NamedTuple

from extractor.records import Kind
from extractor.statements.roles import Quadruple

# Where a story has the employer: in the title, elsewhere in its sentence, or in another sentence.
Shown = Literal["stated", "beside", "implied"]
_ENOUGH = 2  # stories that state another employer
_ONE_IS_MISREAD = 6  # among so many stories, one that names another employer shows nothing


class Employment(NamedTuple):
    person: int  # among the story's names
    employer: int
    job: str
    shown: Shown


def _employment(quadruple: Quadruple) -> Employment | None:
    post, employer, title = quadruple.post, quadruple.employer, quadruple.post.wording
    if employer is None or title is None:
        return None
    ends = post.subject.named, employer.named
    if title.object is not None and title.object.named == employer.named:
        return Employment(*ends, quadruple.job, "stated")
    if title.mood.tense:  # an appointment may well be a new job
        return None
    shown: Shown = "beside" if employer.excerpt == post.excerpt else "implied"
    return Employment(*ends, quadruple.job, shown)


def employments(quadruples: Iterable[Quadruple]) -> tuple[Employment, ...]:
    return tuple(filter(None, map(_employment, quadruples)))


def without_employers(
    quadruples: Iterable[Quadruple], unlikely: Collection[Employment]
) -> Iterator[Quadruple]:
    for one in quadruples:
        yield replace(one, employer=None) if _employment(one) in unlikely else one


class StatedEmployers:
    """A story about Acme that quotes Brisco's "CEO Jane Roe" does not make her Acme's."""

    def __init__(
        self,
        stories: Iterable[tuple[Iterable[Employment], list[str]]],
        kind_of: Callable[[str], Kind],
    ) -> None:
        """Each story gives its employments, and the entities of its names."""
        self._kind_of = kind_of
        self._stated: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for found, entities in stories:
            for one in (one for one in found if one.shown == "stated"):
                self._stated[entities[one.person]].append((intern(one.job), entities[one.employer]))

    def _is_unlikely(self, one: Employment, entities: list[str]) -> bool:
        employer, stated = entities[one.employer], self._stated.get(entities[one.person], ())
        if one.shown == "implied":
            return len(stated) >= _ENOUGH and all(place != employer for _, place in stated)
        if one.shown == "stated" or self._kind_of(employer) != "location":
            return False
        # A firm in the same sentence may be a second job, but nobody governs two countries.
        known = [place for job, place in stated if job == one.job]
        return len(known) >= _ENOUGH and known.count(employer) <= (len(known) >= _ONE_IS_MISREAD)

    def unlikely(self, found: Iterable[Employment], entities: list[str]) -> list[Employment]:
        return [one for one in found if self._is_unlikely(one, entities)]
