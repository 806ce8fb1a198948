"""Checks the employers that a story only implies against those that other stories state."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from sys import intern
from typing import Literal, NamedTuple

from extractor.statements.roles import Quadruple

# Where a story has the employer: in the title, elsewhere in its sentence, or in another sentence.
Shown = Literal["stated", "beside", "implied"]
_OFTEN = 3  # stories
_ONE_IS_MISREAD = 10  # among so many stories, one that names another employer shows nothing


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

    def __init__(self, stories: Iterable[tuple[Iterable[Employment], list[str]]]) -> None:
        """Each story gives its employments, and the entities of its names."""
        self._of_person: dict[str, list[str]] = defaultdict(list)
        self._jobs: dict[str, list[str]] = defaultdict(list)
        for found, entities in stories:
            for one in (one for one in found if one.shown == "stated"):
                self._of_person[entities[one.person]].append(entities[one.employer])
                self._jobs[entities[one.person]].append(intern(one.job))

    def _is_unlikely(self, one: Employment, entities: list[str]) -> bool:
        person = entities[one.person]
        stated = self._of_person.get(person, ())
        is_known = stated.count(entities[one.employer]) > (len(stated) >= _ONE_IS_MISREAD)
        if one.shown == "stated" or len(stated) < 2 or is_known:
            return False
        # One sentence is better evidence, so that very job must be well known to be elsewhere.
        return one.shown == "implied" or self._jobs[person].count(one.job) >= _OFTEN

    def unlikely(self, found: Iterable[Employment], entities: list[str]) -> list[Employment]:
        return [one for one in found if self._is_unlikely(one, entities)]
