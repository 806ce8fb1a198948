"""The patterns of relations: those that ship, a user's examples, and what a corpus teaches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from extractor.document.candidates import Analysis, Path
from extractor.entities.keys import loose_key
from extractor.entities.registry import Registry
from extractor.patterns import PatternBook, Rule, Shipped, shipped_patterns
from extractor.records import Feedback, Kind
from extractor.relations.bootstrap import Learned, Seeds, bootstrap
from extractor.relations.occurrences import Occurrences, Pair
from extractor.relations.settings import Settings
from extractor.relations.types import BuiltInType, RelationType
from extractor.story import Story

FEW_PATTERNS = 3  # a type with fewer has learned too little to be trusted
Link = tuple[str, int, int]  # a path or a type, and two of a story's names


def _is_sure(path: Path) -> bool:
    """Patterns are learned only where nothing was guessed."""
    references = {path.x.reference, path.y.reference}
    return references <= {"name", "pronoun", "description"} and not path.is_guessed


def sure_paths(analysis: Analysis) -> tuple[Link, ...]:
    return tuple((p.link, p.x.named, p.y.named) for p in filter(_is_sure, analysis.paths))


def between_entities(links: Iterable[Link], entities: list[str]) -> Iterator[tuple[str, str, str]]:
    for link, x, y in links:
        if entities[x] != entities[y]:
            yield link, entities[x], entities[y]


def sure_links(stories: Iterable[Story]) -> Iterator[tuple[str, str, str]]:
    for story in (story for story in stories if not story.is_reprint):
        yield from between_entities(sure_paths(story.analysis), story.entities)


class RelationPatterns:
    """Puts the patterns that are given into the book, and later those that are learned."""

    def __init__(
        self,
        book: PatternBook,
        occurrences: Occurrences,
        registry: Registry,
        types: Mapping[str, RelationType],
        examples: Mapping[str, Sequence[str]],
        feedback: Feedback,
    ) -> None:
        self.notices: list[str] = []
        self.party_kinds: dict[str, set[tuple[Kind, Kind]]] = defaultdict(set)  # of the seed pairs
        self._book, self._occurrences, self._registry = book, occurrences, registry
        self._seeds = {
            name: Seeds(relation.directed, set(), is_well_seeded=isinstance(relation, BuiltInType))
            for name, relation in types.items()
        }
        self._add_pairs(types, feedback)
        for name, seed in self._seeds.items():
            for link in examples.get(name, ()):
                book.add(Rule(name, link, "seed"), [link])
                seed.links |= set() if book.is_silenced(name, link) else {link}
            if seed.is_well_seeded:
                upheld = (one for one in shipped_patterns(name) if self._is_upheld(one, seed))
                book.add_built_in(name, upheld)

    def _is_upheld(self, shipped: Shipped, seed: Seeds) -> bool:
        """Whether a shipped pattern outweighs the pairs of it that the user rejected."""
        if not seed.rejected:
            return True
        rejected = seed.rejected & self._occurrences.pairs(shipped.pattern).keys()
        return shipped.right >= 4 * len(rejected) or len(rejected) < 2

    def _add_pairs(self, types: Mapping[str, RelationType], feedback: Feedback) -> None:
        given = [(name, *pair) for name, relation in types.items() for pair in relation.pairs]
        entities = self._registry.find(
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
                kind_of = self._registry.kind
                self.party_kinds[name].update((kind_of(x), kind_of(y)) for x, y in found)
            if not found and (name, subject, other) in given:
                self.notices.append(
                    f"{name}: the seed pair {subject} / {other} never occurs in these "
                    "documents, or not in words that link the two."
                )
        for name, subject, other in feedback.rejected:
            if name in self._seeds:
                self._seeds[name].rejected |= pairs(subject, other)

    def learn(self, confident: Mapping[str, set[Pair]], settings: Settings) -> list[Learned]:
        """Runs the loop, with the pairs that the first reading was sure of as further seeds."""
        for name, pairs in confident.items():
            self._seeds[name].pairs |= pairs

        def is_refused(name: str, link: str) -> bool:
            is_known = any(rule.type == name for rule, _ in self._book.fitting(link))
            return is_known or self._book.is_silenced(name, link)

        learned = bootstrap(self._occurrences, self._seeds, settings, is_refused)
        for one in learned:
            rule = Rule(one.type, one.link, "learned", one.round, round(one.precision, 2))
            self._book.add(rule, [one.link])
        for name in (name for name, seed in self._seeds.items() if not seed.is_well_seeded):
            self._report_little_learned(name, sum(one.type == name for one in learned))
        return learned

    def _report_little_learned(self, name: str, count: int) -> None:
        if count < FEW_PATTERNS:
            learned = {0: "no pattern", 1: "only 1 pattern"}.get(count, f"only {count} patterns")
            remedy = "Add pairs that the documents state often, or more examples."
            self.notices.append(
                f"{name}: too little was learned ({learned}), so facts will be missed. {remedy}"
            )
