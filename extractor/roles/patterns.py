"""All the role patterns of one corpus: seeded, shipped and learned."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import msgspec

from extractor.candidates import RoleCandidate
from extractor.entities.keys import name_key
from extractor.language.categories import kinds_of
from extractor.matcher import Matcher, readable
from extractor.records import IS_A, Feedback, Origin
from extractor.roles.bootstrap import LearnedMiddle, Occurrence, RoleSettings, bootstrap
from extractor.story import Story
from extractor.vocabulary import DATA

SHIPPED = DATA / "shipped_roles.json"


@dataclass(frozen=True, slots=True)
class RoleRule:
    pattern: str
    origin: Origin
    round: int = 0
    precision: float | None = None
    ends_role: bool = False  # as "resigned as" does
    is_bare: bool = False


def _seed_rules(settings: RoleSettings) -> dict[str, RoleRule]:
    """Each seed as it is written, with its rule."""
    seeds = tomllib.loads((DATA / "role_seeds.toml").read_text(encoding="utf-8"))
    return {
        pattern: RoleRule(
            readable(pattern), "seed", ends_role=group == "former", is_bare=group == "bare"
        )
        for group, patterns in seeds.items()
        for pattern in patterns
        if group == "paper" or not settings.paper_seeds_only
    }


class RolePatterns:
    def __init__(
        self,
        stories: Sequence[Story],
        feedback: Feedback,
        settings: RoleSettings,
        shipped: bool = True,
    ) -> None:
        self.settings = settings
        seeds = _seed_rules(settings)
        self.rules = {rule.pattern: rule for rule in seeds.values()}
        self._disabled = {pattern for name, pattern in feedback.disabled_patterns if name == IS_A}
        self._matcher = Matcher([p for p in seeds if readable(p) not in self._disabled], "roles")
        self._fitting: dict[str, RoleRule | None] = {}
        if shipped:
            middles = msgspec.json.decode(SHIPPED.read_bytes(), type=list[LearnedMiddle])
            self._add(middles, "shipped")
        self.learned = self._learn(story for story in stories if not story.is_reprint)
        self._add(self.learned, "learned")
        for pattern in sorted(self._disabled - self.rules.keys()):
            self.rules[pattern] = RoleRule(pattern, "learned")

    def _learn(self, stories: Iterable[Story]) -> list[LearnedMiddle]:
        matched: list[Occurrence] = []
        unmatched: list[Occurrence] = []
        kept = {"seed": 0, "exact": 1, "sketch": 2}[self.settings.patterns]
        for story in stories:
            for candidate in self.valid_candidates(story):
                name = name_key(story.analysis.names[candidate.subject.named].name)
                middles = [m for m in candidate.middles[:kept] if m not in self._disabled]
                found = matched if self.rule_for(candidate) else unmatched
                found.append(Occurrence(middles, name, candidate.noun))
        return bootstrap(matched, unmatched, self.settings)

    def _add(self, middles: list[LearnedMiddle], origin: Origin) -> None:
        for middle in middles:
            rule = self.rules[middle.link] = RoleRule(
                middle.link, origin, middle.round, middle.precision
            )
            self._fitting[middle.link] = None if middle.link in self._disabled else rule

    def valid_candidates(self, story: Story) -> Iterator[RoleCandidate]:
        for candidate in story.analysis.roles:
            kind = story.analysis.names[candidate.subject.named].kind
            if kind in kinds_of(candidate.noun) or not self.settings.validate:
                yield candidate

    def rule_for(self, candidate: RoleCandidate) -> RoleRule | None:
        for link in (*candidate.verb_links, *candidate.middles):
            if link not in self._fitting:
                self._fitting[link] = self.rules.get(self._matcher.match(link) or "")
            if rule := self._fitting[link]:
                return rule
        return None
