"""The quadruples of one document: candidates that fit a pattern, scored and given a status."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from extractor.candidates import Mention, RoleCandidate
from extractor.language.categories import last_part
from extractor.records import Status
from extractor.roles.features import object_features, role_features
from extractor.roles.patterns import RolePatterns, RoleRule
from extractor.scorer import probability
from extractor.story import Story
from extractor.vocabulary import words

LEAST_OBJECT_CONFIDENCE = 0.65


@dataclass(slots=True)
class Quadruple:
    candidate: RoleCandidate
    rule: RoleRule
    status: Status
    object: Mention | None
    features: list[str]
    object_features: list[str]
    confidence: float


def _status(candidate: RoleCandidate, rule: RoleRule) -> Status | None:
    mood, links = candidate.mood, " ".join(candidate.verb_links)
    has_happened = mood.modality in ("", "done")
    if rule.ends_role:  # a role that is only going to end is still held
        is_succeeded = "succeed" in links or "including" in links
        is_leaving = mood.tense in ("present", "ongoing") and not is_succeeded
        return "former" if has_happened and not is_leaving else "current"
    if has_happened:
        return "former" if mood.former else "current"
    if mood.modality not in ("agreed", "planned"):
        return None
    return "planned" if words("stay", "roles").isdisjoint(links.split()) else "current"


def _is_telling(candidate: RoleCandidate) -> bool:
    """A bare "company" says nothing, and "a unit of Acme" is a relation's to say."""
    if not words("relational", "roles").isdisjoint(candidate.category.split()):
        return False
    if "agreed" not in candidate.traits.split() and candidate.middles[:1] != ["Y X"]:
        return False
    return candidate.noun not in words("vague", "roles") or " " in candidate.category


def _is_job_with_full_name(story: Story, candidate: RoleCandidate) -> bool:
    start, end = candidate.subject.span or (0, 0)
    written = story.analysis.excerpts[candidate.excerpt].text[start:end]
    return " " in written and last_part(candidate.noun) in words("jobs", "roles")


def _possible_object(story: Story, candidate: RoleCandidate) -> Mention | None:
    place = candidate.object
    if place is None or place.named == candidate.subject.named:
        return None
    return None if story.analysis.names[place.named].kind == "person" else place


def _of_thing(story: Story, candidate: RoleCandidate, rule: RoleRule, status: Status) -> Quadruple:
    """What a company or a place is. There are no weights for these."""
    is_stated = candidate.traits.startswith(("object:a", "object:b"))
    place = _possible_object(story, candidate) if is_stated else None
    is_sure = rule.origin == "seed" and story.analysis.names[candidate.subject.named].certainty
    return Quadruple(candidate, rule, status, place, [], [], 0.85 if is_sure else 0.6)


def _of_person(
    story: Story, candidate: RoleCandidate, rule: RoleRule, status: Status, most_mentions: int
) -> Quadruple:
    features, of_object = role_features(candidate, rule, story), []
    if place := _possible_object(story, candidate):
        named = story.analysis.names[place.named]
        of_object = object_features(candidate, rule, named, named.mentions == most_mentions)
        if probability("objects", of_object) < LEAST_OBJECT_CONFIDENCE:
            place = None
    confidence = probability("roles", features)
    return Quadruple(candidate, rule, status, place, features, of_object, confidence)


def find_quadruples(story: Story, patterns: RolePatterns) -> Iterator[Quadruple]:
    names = story.analysis.names
    most = max((named.mentions for named in names if named.kind == "organization"), default=0)
    for candidate in patterns.valid_candidates(story):
        rule = patterns.rule_for(candidate)
        if not rule or not (status := _status(candidate, rule)):
            continue
        if rule.is_bare and not _is_job_with_full_name(story, candidate):
            continue
        if names[candidate.subject.named].kind == "person":
            yield _of_person(story, candidate, rule, status, most)
        elif _is_telling(candidate):
            yield _of_thing(story, candidate, rule, status)


def _job(quadruple: Quadruple) -> str:
    category = quadruple.candidate.category.lower()
    return category.replace("ceo", "chief executive").removesuffix(" officer")


def _stated_objects(quadruples: list[Quadruple]) -> set[int]:
    return {q.object.named for q in quadruples if q.object and q.object.reference != "implied"}


def _drop_contradicted_objects(quadruples: list[Quadruple]) -> None:
    """An employer that is only implied goes if the story gives that person another."""
    by_person: dict[int, list[Quadruple]] = defaultdict(list)
    for quadruple in quadruples:
        by_person[quadruple.candidate.subject.named].append(quadruple)
    for roles in by_person.values():
        stated = _stated_objects(roles)
        for role in roles:
            if stated and role.object and role.object.named not in stated:
                role.object = None


def _best(same: list[Quadruple]) -> Quadruple:
    """A sentence that says a job has ended, or not begun, outweighs a bare title."""
    return max(same, key=lambda q: (q.status != "current", q.confidence))


def _settle_job(group: list[Quadruple]) -> Iterator[Quadruple]:
    places = _stated_objects(group) or {q.object.named for q in group if q.object}
    if not places:
        yield _best(group)
    # "Roe resigned as chairman" names no company, and speaks of the only one.
    loose = [q for q in group if not q.object or q.object.named not in places]
    has_ended = len(places) == 1 and any(q.rule.ends_role and q.status == "former" for q in loose)
    for place in sorted(places):
        best = _best([q for q in group if q.object and q.object.named == place])
        if has_ended and best.status == "current":
            best.status = "former"
        yield best


def settle(quadruples: list[Quadruple]) -> Iterator[Quadruple]:
    """One quadruple for each job that a person has at one place."""
    _drop_contradicted_objects(quadruples)
    by_job: dict[tuple[int, str], list[Quadruple]] = defaultdict(list)
    for quadruple in quadruples:
        by_job[quadruple.candidate.subject.named, _job(quadruple)].append(quadruple)
    for group in by_job.values():
        yield from _settle_job(group)
