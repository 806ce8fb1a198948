"""An entity's facts, sorted into the sections of its page and into a timeline."""

from collections.abc import Iterable
from typing import NamedTuple

from extractor.entities.keys import name_words
from extractor.facts import Fact, Phase, as_told, rank
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Entity
from searchapp.export import labels
from searchapp.web.site import archive


class Section(NamedTuple):
    name: str  # in URLs
    heading: str
    facts: list[Fact]


class Event(NamedTuple):
    phase: Phase
    fact: Fact  # as it stood then
    standing: str  # and what has become of it

    @property
    def date(self) -> str | None:
        return self.phase.date


def other_names(entity: Entity) -> list[str]:
    """Its aliases, but for those that differ from another only in case or punctuation."""
    names: dict[tuple[str, ...], str] = {}
    former = {name for name, _ in entity.former_names}
    for name in (entity.name, *(alias for alias in entity.aliases if alias not in former)):
        names.setdefault(tuple(name_words(name)), name)
    return list(names.values())[1:]


def sections(entity: Entity, facts: Iterable[Fact]) -> list[Section]:
    """Every section, also an empty one. Each fact is in exactly one."""
    headings = {
        "roles": "Roles" if entity.kind == "person" else "What it is",
        "owners": "Owners",
        "holdings": "Holdings",
        "people": "People",
        "family": "Family",
        "relations": "Other relations",
    }
    found = {name: Section(name, heading, []) for name, heading in headings.items()}
    for fact in sorted(facts, key=rank):
        found[_section_name(entity, fact)].facts.append(fact)
    return list(found.values())


def _section_name(entity: Entity, fact: Fact) -> str:
    is_subject = fact.subject == entity.id
    if fact.type == OWNERSHIP:
        return "holdings" if is_subject else "owners"
    if fact.type == RELATIVE:
        return "family"
    if fact.type == IS_A and is_subject:
        return "roles"
    return "people" if fact.type == IS_A and fact.subject_kind == "person" else "relations"


def history(fact: Fact) -> list[Event]:
    """Newest first."""
    return [
        Event(phase, as_told(fact, phase), _standing(fact, phase))
        for phase in reversed(fact.timeline)
    ]


def _standing(fact: Fact, phase: Phase) -> str:
    if phase.status != fact.status:
        return f"{phase.status} then, later {fact.status}"
    if phase.status == "current" and phase.stake != fact.stake:
        return f"current then, later {labels.stake(fact.stake, fact)}"
    return ", ".join(labels.badges(fact, archive().newest_date))


def timeline(facts: Iterable[Fact]) -> list[Event]:
    """The dated events of all the facts, newest first."""
    events = [event for fact in facts for event in history(fact) if event.date]
    return sorted(events, key=lambda event: event.date or "", reverse=True)
