"""Checks the employers that a story only implies against those that other stories state."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from extractor.statements.roles import Quadruple
from extractor.story import Story


def drop_unlikely_employers(stories: Sequence[Story], found: Sequence[list[Quadruple]]) -> None:
    """A story about Acme that quotes Brisco's "CEO Jane Roe" does not make her Acme's."""
    stated: dict[str, Counter[str]] = defaultdict(Counter)
    implied = []
    for story, quadruples in zip(stories, found, strict=True):
        for one in quadruples:
            title = one.post.wording
            if one.employer is None or title is None:
                continue
            person = story.entities[one.post.subject.named]
            employer = story.entities[one.employer.named]
            if title.object and title.object.named == one.employer.named:
                stated[person][employer] += 1
            elif one.employer.excerpt != one.post.excerpt and not title.mood.tense:
                implied.append((one, person, employer))  # an appointment may well be a new job
    for one, person, employer in implied:
        if stated[person].total() > 1 and not stated[person][employer]:
            one.employer = None
