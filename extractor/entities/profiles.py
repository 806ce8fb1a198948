"""What the stories say of a person, and what two such accounts have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

from extractor.entities.cast import Cast
from extractor.entities.company_names import is_ordinary, stem_of
from extractor.entities.merging import Place, Signs
from extractor.vocabulary import words

MOST_COMPANY = 200  # a document that has more names says nothing of who belongs with whom
_CALLINGS = ("sport", "arts", "state", "business", "press", "law", "care", "trades")


@cache
def _callings() -> dict[str, str]:
    return {job: calling for calling in _CALLINGS for job in words(calling, "entities")}


@dataclass(slots=True)
class Profile:
    stories: set[int]
    jobs: set[str] = field(default_factory=set)
    employers: set[str] = field(default_factory=set)  # entity ids
    holdings: set[str] = field(default_factory=set)
    houses: set[str] = field(default_factory=set)  # a parent's name and its units' begin alike
    company: set[str] = field(default_factory=set)  # the organisations in the same stories

    @property
    def callings(self) -> set[str]:
        return {_callings()[job] for job in self.jobs if job in _callings()}


def profile_of(
    casts: Sequence[Cast], ids: Sequence[Sequence[str]], places: tuple[Place, ...]
) -> Profile:
    profile = Profile({story for story, _ in places})
    for story, number in places:
        cast = casts[story]
        if len(cast.names) <= MOST_COMPANY:
            profile.company.update(filter(None, ids[story]))
            held = (ids[story][owned] for owner, owned in cast.holdings if owner == number)
            profile.holdings.update(filter(None, held))
        for job in cast.jobs_of(number):
            profile.jobs.add(job.noun)
            if job.employer is not None and cast.names[job.employer].kind == "organization":
                profile.employers.add(ids[story][job.employer])
                house = stem_of(cast.names[job.employer].name)
                profile.houses.add(" ".join(house[: 1 + is_ordinary("".join(house[:1]))]))
    return profile


def profile_signs(one: Profile, other: Profile) -> Signs:
    same_employer = not (one.employers | one.holdings).isdisjoint(other.employers | other.holdings)
    same_job = not one.jobs.isdisjoint(other.jobs)
    is_near = same_employer or not (
        one.houses.isdisjoint(other.houses)
        and one.employers.isdisjoint(other.company)
        and other.employers.isdisjoint(one.company)
    )
    own, theirs = one.callings, other.callings
    return {
        "same employer": same_employer,
        "near employer": is_near,
        "other employers": bool(one.employers and other.employers) and not is_near,
        "same job": same_job,
        "same post": same_job and same_employer,
        "other jobs": bool(one.jobs and other.jobs) and not same_job,
        "same calling": not own.isdisjoint(theirs),
        "other callings": bool(own and theirs) and own.isdisjoint(theirs),
        "same company": log(1 + len(one.company & other.company)),
        "named together": not one.stories.isdisjoint(other.stories),
    }
