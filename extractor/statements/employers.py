"""Checks the employers that a story only implies against those that other stories state."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from extractor.statements.roles import Quadruple


class Employment(NamedTuple):
    person: int  # among the story's names
    employer: int
    is_stated: bool  # or else only implied


def _employment(quadruple: Quadruple) -> Employment | None:
    post, employer, title = quadruple.post, quadruple.employer, quadruple.post.wording
    if employer is None or title is None:
        return None
    is_stated = title.object is not None and title.object.named == employer.named
    # An appointment may well be a new job.
    is_implied = employer.excerpt != post.excerpt and not title.mood.tense
    return (
        Employment(post.subject.named, employer.named, is_stated)
        if is_stated or is_implied
        else None
    )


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
        for found, entities in stories:
            for one in (one for one in found if one.is_stated):
                self._of_person[entities[one.person]].append(entities[one.employer])

    def unlikely(self, found: Iterable[Employment], entities: list[str]) -> list[Employment]:
        return [
            one
            for one in found
            if not one.is_stated
            if len(stated := self._of_person.get(entities[one.person], ())) > 1
            if entities[one.employer] not in stated
        ]
