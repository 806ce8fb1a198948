"""The quadruples of one document: candidates that fit a pattern, scored and given a status."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from extractor.candidates import Mention, Named, RoleCandidate
from extractor.language.categories import last_part
from extractor.records import Status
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
    mood = candidate.mood
    if mood.modality in ("denied", "dropped", "possible") or (
        mood.modality == "offered" and not rule.ends_role
    ):
        return "current" if rule.ends_role else None
    if mood.modality not in ("", "done"):
        stays = any(
            verb in link.split() for link in candidate.verb_links for verb in words("stay", "roles")
        )
        return "current" if rule.ends_role or stays else "planned"
    if rule.ends_role:
        is_succeeded = any(
            "succeed" in link or "including" in link for link in candidate.verb_links
        )
        return "current" if mood.tense in ("present", "ongoing") and not is_succeeded else "former"
    return "former" if mood.former else "current"


def _is_telling(candidate: RoleCandidate) -> bool:
    """ "A company" says nothing, and "a unit of Acme" is a relation's to say."""
    if not words("relational", "roles").isdisjoint(candidate.category.split()):
        return False
    if "agreed" not in candidate.traits.split() and candidate.middles[:1] != ["Y X"]:
        return False
    return candidate.noun not in words("vague", "roles") or " " in candidate.category


def _features(candidate: RoleCandidate, rule: RoleRule, named: Named, in_title: bool) -> list[str]:
    noun = last_part(candidate.noun)
    pattern = rule.pattern if rule.origin == "seed" else "learned"
    listed = "job" if noun in words("jobs", "roles") else "wordnet"
    features = [
        "bias",
        pattern,
        f"noun:{noun}",
        listed,
        f"{pattern} & {listed}",
        f"certainty:{named.certainty}",
    ]
    features += [
        candidate.subject.reference,
        f"status:{candidate.mood.modality}",
        *candidate.traits.split(),
    ]
    return features + ["title"] * in_title + ["one word"] * (" " not in named.name)


def _object_features(
    candidate: RoleCandidate, rule: RoleRule, place: Named, is_main: bool
) -> list[str]:
    assert candidate.object
    case = candidate.traits.split()[0]
    traits = [
        place.kind,
        candidate.object.reference,
        f"noun:{last_part(candidate.noun)}",
        rule.pattern,
    ]
    traits += ["capital"] * ("capital" in candidate.traits) + ["main"] * is_main
    traits += [trait for trait in candidate.traits.split() if trait.startswith("alone")]
    if traits[-1].startswith("alone") and not case.endswith((":a", ":b", ":c", ":d")):
        traits.append(f"implied {traits[-1]} {'capital' in traits}")
    others = [
        f"certainty:{place.certainty}",
        f"related:{candidate.related_to}",
        *["once"] * (place.mentions == 1),
    ]
    return ["bias", case, *traits, *(f"{case} & {trait}" for trait in traits), *others]


def _is_one_word(story: Story, candidate: RoleCandidate) -> bool:
    start, end = candidate.subject.span or (0, 0)
    return " " not in story.analysis.excerpts[candidate.excerpt].text[start:end]


def find_quadruples(story: Story, patterns: RolePatterns) -> Iterator[Quadruple]:
    names = story.analysis.names
    most = max((named.mentions for named in names if named.kind == "organization"), default=0)
    for candidate in patterns.valid_candidates(story):
        rule = patterns.rule_for(candidate)
        if not rule or not (status := _status(candidate, rule)):
            continue
        named, place = names[candidate.subject.named], candidate.object
        if rule.is_bare and (
            last_part(candidate.noun) not in words("jobs", "roles")
            or _is_one_word(story, candidate)
        ):
            continue
        if place and (
            names[place.named].kind == "person" or place.named == candidate.subject.named
        ):
            place = None
        if named.kind != "person":
            if _is_telling(candidate):
                is_stated = place and candidate.traits.startswith(("object:a", "object:b"))
                confidence = (0.85 if rule.origin == "seed" else 0.6) if named.certainty else 0.6
                yield Quadruple(
                    candidate, rule, status, place if is_stated else None, [], [], confidence
                )
            continue
        features = _features(
            candidate, rule, named, story.analysis.excerpts[candidate.excerpt].span is None
        )
        object_features = (
            _object_features(
                candidate, rule, names[place.named], names[place.named].mentions == most
            )
            if place
            else []
        )
        if place and probability("objects", object_features) < LEAST_OBJECT_CONFIDENCE:
            place = None
        yield Quadruple(
            candidate,
            rule,
            status,
            place,
            features,
            object_features,
            probability("roles", features),
        )


def _job(quadruple: Quadruple) -> str:
    category = quadruple.candidate.category.lower()
    return category.replace("ceo", "chief executive").removesuffix(" officer")


def settle(quadruples: list[Quadruple]) -> Iterator[Quadruple]:
    """One quadruple for each job. A sentence that says it has ended, or not begun, outweighs a bare title."""
    by_job: dict[tuple[int, str], list[Quadruple]] = defaultdict(list)
    employers: dict[int, set[int]] = defaultdict(set)
    for quadruple in quadruples:
        if quadruple.object and quadruple.object.reference != "implied":
            employers[quadruple.candidate.subject.named].add(quadruple.object.named)
    for quadruple in quadruples:
        known, place = employers[quadruple.candidate.subject.named], quadruple.object
        if known and place and place.named not in known:
            quadruple.object = None  # implied, but the story gives this person another employer
        by_job[quadruple.candidate.subject.named, _job(quadruple)].append(quadruple)
    for group in by_job.values():
        stated = {q.object.named for q in group if q.object and q.object.reference != "implied"}
        places = sorted(stated or {q.object.named for q in group if q.object})
        for place in places or [None]:
            same = [q for q in group if q.object and q.object.named == place] or group
            loose = (
                [q for q in group if not q.object or q.object.named not in places]
                if len(places) == 1
                else []
            )
            best = max(same, key=lambda q: (q.status != "current", q.confidence))
            if best.status == "current" and (
                ended := [q for q in loose if q.rule.ends_role and q.status == "former"]
            ):
                best.status = ended[0].status
            yield best
