"""What the scorer is told of a role, and of its object. The names are the keys of weights.json."""

from extractor.candidates import Named, RoleCandidate
from extractor.language.categories import last_part
from extractor.roles.patterns import RoleRule
from extractor.scorer import present
from extractor.story import Story
from extractor.vocabulary import words

_STATED = ("object:a", "object:b", "object:c", "object:d")


def role_features(candidate: RoleCandidate, rule: RoleRule, story: Story) -> list[str]:
    named, noun = story.analysis.names[candidate.subject.named], last_part(candidate.noun)
    pattern = rule.pattern if rule.origin == "seed" else "learned"
    listed = "job" if noun in words("jobs", "roles") else "wordnet"
    in_title = story.analysis.excerpts[candidate.excerpt].span is None
    return [
        "bias",
        pattern,
        f"noun:{noun}",
        listed,
        f"{pattern} & {listed}",
        f"certainty:{named.certainty}",
        candidate.subject.reference,
        f"status:{candidate.mood.modality}",
        *candidate.traits.split(),
        *present({"title": in_title, "one word": " " not in named.name}),
    ]


def object_features(
    candidate: RoleCandidate, rule: RoleRule, place: Named, is_main: bool
) -> list[str]:
    assert candidate.object
    case, *others = candidate.traits.split()
    is_capital = "capital" in candidate.traits
    traits = [
        place.kind,
        candidate.object.reference,
        f"noun:{last_part(candidate.noun)}",
        rule.pattern,
    ]
    traits += present({"capital": is_capital, "main": is_main})
    if alone := next((trait for trait in others if trait.startswith("alone")), None):
        traits.append(alone)
        if case not in _STATED:
            traits.append(f"implied {alone} {is_capital}")
    return [
        "bias",
        case,
        *traits,
        *(f"{case} & {trait}" for trait in traits),
        f"certainty:{place.certainty}",
        f"related:{candidate.related_to}",
        *present({"once": place.mentions == 1}),
    ]
