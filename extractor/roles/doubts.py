"""Checks the employers that a story only implies against those that other stories state."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from extractor.entities.registry import Registry
from extractor.roles.quadruples import Quadruple
from extractor.story import Story

_STATED = {"object:a", "object:b", "object:c", "object:d", "object:verb"}


def _is_stated(quadruple: Quadruple) -> bool:
    is_named = quadruple.object is not None and quadruple.object.reference == "name"
    return is_named and not _STATED.isdisjoint(quadruple.candidate.traits.split())


def drop_unlikely_employers(
    stories: Sequence[Story], found: Sequence[list[Quadruple]], registry: Registry
) -> None:
    """A story about Acme that quotes Brisco's "CEO Jane Roe" does not make her Acme's."""
    stated: dict[str, Counter[str]] = defaultdict(Counter)
    guessed = []
    for story, quadruples in zip(stories, found, strict=True):
        for quadruple in quadruples:
            if quadruple.object:
                person = story.entities[quadruple.candidate.subject.named]
                employer = story.entities[quadruple.object.named]
                if _is_stated(quadruple):
                    stated[person][employer] += 1
                elif quadruple.candidate.mood.tense == "":  # an appointment may well be a new job
                    guessed.append((quadruple, person, employer))
    for quadruple, person, employer in guessed:
        is_known_elsewhere = stated[person].total() > 1 and not stated[person][employer]
        if is_known_elsewhere or registry.standing(employer) == "product":
            quadruple.object = None
