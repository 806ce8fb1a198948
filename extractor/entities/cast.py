"""All that the registry takes from one story: its names, and what it says of each."""

from collections.abc import Iterable

from msgspec import Struct

from extractor.document.candidates import Named
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.statements.roles import Quadruple
from extractor.story import Story


class Job(Struct, array_like=True, gc=False, frozen=True):
    holder: int  # in Cast.names
    noun: str
    employer: int | None


class Cast(Struct, array_like=True, gc=False):
    story: str  # a digest of the whole text
    date: str | None
    names: list[Named]  # as in the analysis
    jobs: list[Job]


def _rank_and_noun(job: str) -> str:
    """A vice president is not the president of the same name."""
    *modifiers, noun = job.partition(" of ")[0].replace("-", " ").split()
    return " ".join([*(word for word in modifiers if word in ("vice", "deputy")), noun])


def cast_of(story: Story, quadruples: Iterable[Quadruple]) -> Cast:
    jobs = [
        Job(
            one.post.subject.named,
            _rank_and_noun(one.job),
            one.employer.named if one.employer else None,
        )
        for one in quadruples
        if one.confidence >= LEAST_CONFIDENCE
    ]
    return Cast(story.analysis.story, story.date, story.analysis.names, jobs)
