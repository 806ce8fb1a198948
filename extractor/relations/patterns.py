"""All the relation patterns of one corpus: seeded, shipped and learned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from extractor.candidates import RelationCandidate
from extractor.entities.keys import loose_key
from extractor.entities.registry import Registry
from extractor.language.paths import swapped
from extractor.matcher import Matcher, readable
from extractor.records import Feedback, Kind, Origin
from extractor.relations.bootstrap import Learned, Seeds, bootstrap
from extractor.relations.occurrences import Occurrences, Pair
from extractor.relations.settings import Settings
from extractor.relations.types import BuiltInType, RelationType
from extractor.story import Story
from extractor.vocabulary import DATA

SHIPPED = DATA / "relations" / "shipped.json"
FEW_PATTERNS = 3  # a type with fewer has learned too little to be trusted


@dataclass(frozen=True, slots=True)
class Rule:
    """A pattern as it is applied."""

    type: str
    pattern: str
    origin: Origin
    round: int = 0
    precision: float | None = None
    doubtful: bool = False
    needs_support: bool = False


def candidates_of(story: Story, settings: Settings) -> list[RelationCandidate]:
    found: list[RelationCandidate] = getattr(story.analysis, settings.links)
    return found


def _is_sure(candidate: RelationCandidate) -> bool:
    """Patterns are learned only where nothing was guessed."""
    references = {candidate.x.reference, candidate.y.reference}
    return references <= {"name", "pronoun", "description"} and "guessed" not in candidate.traits


def _occurrences(stories: Sequence[Story], settings: Settings) -> Iterator[tuple[str, str, str]]:
    for story in stories:
        if not story.is_reprint:
            for candidate in filter(_is_sure, candidates_of(story, settings)):
                x, y = story.entities[candidate.x.named], story.entities[candidate.y.named]
                if x != y:
                    yield candidate.link, x, y


class RelationPatterns:
    """`fitting[link]` lists the rules that a link fits, each with whether X and Y swap."""

    def __init__(
        self,
        stories: Sequence[Story],
        registry: Registry,
        types: Mapping[str, RelationType],
        examples: Mapping[str, Sequence[str]],
        feedback: Feedback,
        settings: Settings,
        shipped: bool = True,
    ) -> None:
        self.types = types
        self.rules: list[Rule] = []
        self.fitting: dict[str, list[tuple[Rule, bool]]] = defaultdict(list)
        self.notices: list[str] = []
        self.party_kinds: dict[str, set[tuple[Kind, Kind]]] = {}
        self._disabled = set(feedback.disabled_patterns)
        self.registry = registry
        self._occurrences = Occurrences(_occurrences(stories, settings))
        self._seeds = {
            name: Seeds(relation.directed, set(), is_well_seeded=isinstance(relation, BuiltInType))
            for name, relation in types.items()
        }
        self._add_pairs(feedback)
        self._add_seed_patterns(
            {c.link for story in stories for c in candidates_of(story, settings)}
        )
        for name, links in examples.items():
            for link in links:
                self._add(Rule(name, link, "seed"), link)
        if shipped:
            self._add_shipped()
        learned = bootstrap(
            self._occurrences, self._seeds, settings, (link for _, link in self._disabled)
        )
        self.learned = [pattern for pattern in learned if not self._is_known(pattern)]
        for pattern in self.learned:
            self._add_learned(pattern, "learned")
        self._list_disabled()
        self._report_little_learned()

    def _is_known(self, pattern: Learned) -> bool:
        """The loop may come upon a doubtful seed pattern, which keeps its own weights."""
        return any(rule.type == pattern.type for rule, _ in self.fitting.get(pattern.link, ()))

    def _add_learned(self, pattern: Learned, origin: Origin) -> None:
        rule = Rule(pattern.type, pattern.link, origin, pattern.round, pattern.precision)
        self._add(rule, pattern.link)

    def _add_shipped(self) -> None:
        for pattern in msgspec.json.decode(SHIPPED.read_bytes(), type=list[Learned]):
            is_free = pattern.link not in self.fitting and self._is_upheld(pattern)
            if is_free and isinstance(self.types[pattern.type], BuiltInType):
                self._add_learned(pattern, "shipped")

    def _list_disabled(self) -> None:
        """A disabled pattern is not learned again, but the user must still find it."""
        listed = {(rule.type, rule.pattern) for rule in self.rules}
        for name, link in sorted(self._disabled - listed):
            if name in self.types:
                self.rules.append(Rule(name, link, "learned"))

    def _add(self, rule: Rule, link: str) -> None:
        if link == rule.pattern and rule not in self.rules:
            self.rules.append(rule)
        if (rule.type, rule.pattern) not in self._disabled:
            self.fitting[link].append((rule, False))
            self.fitting[swapped(link)].append((rule, True))
            if not rule.doubtful:
                self._seeds[rule.type].links.add(link)

    def _is_upheld(self, pattern: Learned) -> bool:
        """Whether a shipped pattern outweighs the pairs of it that the user rejected."""
        rejected = self._seeds[pattern.type].rejected & self._occurrences.pairs(pattern.link).keys()
        return pattern.pairs >= 4 * len(rejected)

    def _add_seed_patterns(self, links: set[str]) -> None:
        either_way = sorted(links | set(map(swapped, links)))
        for name, relation in self.types.items():
            if isinstance(relation, BuiltInType):
                patterns = (*relation.patterns, *relation.doubtful, *relation.supporting)
                rules = {
                    readable(p): Rule(
                        name,
                        readable(p),
                        "seed",
                        doubtful=p not in relation.patterns,
                        needs_support=p in relation.supporting,
                    )
                    for p in patterns
                }
                self.rules += rules.values()
                matcher = Matcher(patterns, "relations/words")
                for link in either_way:
                    if pattern := matcher.match(link):
                        self._add(rules[pattern], link)

    def _add_pairs(self, feedback: Feedback) -> None:
        given = [(name, *pair) for name, relation in self.types.items() for pair in relation.pairs]
        entities = self.registry.find(
            name for _, *pair in (*given, *feedback.confirmed, *feedback.rejected) for name in pair
        )

        def pairs(subject: str, other: str) -> set[Pair]:
            return {
                (x, y) for x in entities[loose_key(subject)] for y in entities[loose_key(other)]
            }

        for name, subject, other in (*given, *feedback.confirmed):
            found = {pair for pair in pairs(subject, other) if self._occurrences.links(pair)}
            if name in self._seeds:
                self._seeds[name].pairs |= found
                kinds = self.party_kinds.setdefault(name, set())
                kinds.update((self.registry.kind(x), self.registry.kind(y)) for x, y in found)
                is_users = (name, subject, other) in given and not self._seeds[name].is_well_seeded
                if is_users and not found:
                    self.notices.append(
                        f"{name}: the seed pair {subject} / {other} never occurs in these "
                        "documents, or not in words that link the two."
                    )
        for name, subject, other in feedback.rejected:
            if name in self._seeds:
                self._seeds[name].rejected |= pairs(subject, other)

    def _report_little_learned(self) -> None:
        for name, seed in self._seeds.items():
            count = sum(pattern.type == name for pattern in self.learned)
            if not seed.is_well_seeded and count < FEW_PATTERNS:
                learned = {0: "no pattern", 1: "only 1 pattern"}.get(
                    count, f"only {count} patterns"
                )
                remedy = "Add pairs that the documents state often, or more examples."
                self.notices.append(
                    f"{name}: too little was learned ({learned}), so facts will be missed. {remedy}"
                )
