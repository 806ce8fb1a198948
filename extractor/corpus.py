"""The work that needs the whole corpus: entities, bootstrapping, and then statements."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from extractor.entities.registry import Registry
from extractor.entities.retyping import retype
from extractor.records import IS_A, AnalyzedDocument, Extraction, Feedback, Pattern, Statement
from extractor.relations import status
from extractor.relations.claims import find_claims
from extractor.relations.examples import example_paths
from extractor.relations.patterns import RelationPatterns, Rule
from extractor.relations.settings import Settings
from extractor.relations.types import RelationType, built_in_types
from extractor.roles import quadruples
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.doubts import drop_unlikely_employers
from extractor.roles.patterns import RolePatterns, RoleRule
from extractor.scorer import measured_precision
from extractor.statements import relation_statement, role_statement
from extractor.story import Story, open_stories

LEAST_CONFIDENCE = 0.65  # a false fact is worse than a missed one, so this is above one half
_NO_FEEDBACK, _SETTINGS, _ROLE_SETTINGS = Feedback(), Settings(), RoleSettings()


def _clarity(statement: Statement) -> tuple[bool, float, int]:
    """A pattern's example is best from the body, sure, and of a length that reads well."""
    in_body = statement.span is not None
    return in_body, round(statement.confidence, 1), -abs(len(statement.sentence) - 100)


class Corpus:
    """The stories with their entities, and the patterns that they teach."""

    def __init__(
        self,
        documents: Iterable[AnalyzedDocument],
        types: Mapping[str, RelationType],
        examples: Mapping[str, list[str]] = MappingProxyType({}),
        feedback: Feedback = _NO_FEEDBACK,
        settings: Settings = _SETTINGS,
        role_settings: RoleSettings = _ROLE_SETTINGS,
        shipped: bool = True,
    ) -> None:
        self.stories, self.settings, self.feedback = open_stories(documents), settings, feedback
        analyses = [story.analysis for story in self.stories]
        retype(analyses)
        self.roles = RolePatterns(self.stories, feedback, role_settings, shipped)
        self._quadruples = [self._likely_quadruples(story) for story in self.stories]
        self.registry = Registry(analyses, [story.date for story in self.stories])
        self.registry.link_people(
            (
                number,
                q.candidate.subject.named,
                q.candidate.noun,
                q.object.named if q.object else None,
            )
            for number, found in enumerate(self._quadruples)
            for q in found
        )
        for story, ids in zip(self.stories, self.registry.ids, strict=True):
            story.entities = ids
        drop_unlikely_employers(self.stories, self._quadruples, self.registry)
        self.relations = RelationPatterns(
            self.stories, self.registry, types, examples, feedback, settings, shipped
        )

    def _likely_quadruples(self, story: Story) -> list[quadruples.Quadruple]:
        found = quadruples.find_quadruples(story, self.roles)
        return list(quadruples.settle([q for q in found if q.confidence >= LEAST_CONFIDENCE]))

    def statements(self) -> Iterator[Statement]:
        undirected = {
            name for name, relation in self.relations.types.items() if not relation.directed
        }
        for story, roles in zip(self.stories, self._quadruples, strict=True):
            claims = find_claims(story, self.relations, self.settings)
            for verdict in status.settle(claims, story.analysis.outcomes, undirected):
                if verdict.claim.confidence >= LEAST_CONFIDENCE:
                    yield relation_statement(story, verdict)
            yield from (role_statement(story, quadruple) for quadruple in roles)

    def _pattern(self, name: str, rule: Rule | RoleRule, taken: list[Statement]) -> Pattern:
        is_directed = name == IS_A or self.relations.types[name].directed
        is_built_in = name == IS_A or self.relations.types[name] is built_in_types().get(name)
        measured = measured_precision(name, rule.pattern) if is_built_in else None
        return Pattern(
            type=name,
            pattern=rule.pattern,
            origin=rule.origin,
            direction="X to Y" if is_directed else "either",
            support=len({(s.subject, s.object, s.category) for s in taken}),
            round=rule.round,
            precision=rule.precision or measured,
            example=max(taken, key=_clarity).sentence if taken else None,
            enabled=(name, rule.pattern) not in self.feedback.disabled_patterns,
        )

    def patterns(self, statements: list[Statement]) -> Iterator[Pattern]:
        found: dict[tuple[str, str], list[Statement]] = defaultdict(list)
        for statement in statements:
            found[statement.type, statement.pattern].append(statement)
        for rule in self.relations.rules:
            yield self._pattern(rule.type, rule, found[rule.type, rule.pattern])
        for role_rule in self.roles.rules.values():
            yield self._pattern(IS_A, role_rule, found[IS_A, role_rule.pattern])


def extract(
    documents: Iterable[AnalyzedDocument],
    *,
    model: str,
    relations: Mapping[str, RelationType] = MappingProxyType({}),
    feedback: Feedback = _NO_FEEDBACK,
) -> Extraction:
    """All that the documents say. The user's `relations` add to our types or replace them."""
    types = {**built_in_types(), **relations}
    examples, notices = example_paths(relations, model)
    corpus = Corpus(documents, types, examples, feedback)
    statements = list(corpus.statements())
    parties = {party for s in statements for party in (s.subject, s.object) if party}
    return Extraction(
        statements,
        {party: corpus.registry.entity(party) for party in sorted(parties)},
        list(corpus.patterns(statements)),
        {name: relation.directed for name, relation in types.items()},
        notices + corpus.relations.notices,
    )
