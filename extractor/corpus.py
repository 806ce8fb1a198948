"""The work that needs the whole corpus: entities, both loops, and then statements."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from extractor.entities.cast import cast_of
from extractor.entities.registry import Registry
from extractor.patterns import PatternBook, Rule, shipped_patterns
from extractor.records import (
    IS_A,
    RELATIVE,
    AnalyzedDocument,
    Extraction,
    Feedback,
    Pattern,
    Statement,
)
from extractor.records.statement import LEAST_CONFIDENCE, PAIR_MODEL
from extractor.relations.examples import example_paths
from extractor.relations.occurrences import Occurrences, Pair
from extractor.relations.patterns import RelationPatterns, sure_links
from extractor.relations.settings import Settings
from extractor.relations.types import BUILT_IN_TYPES, BuiltInType, RelationType
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.patterns import learn_role_patterns
from extractor.statements.citing import with_listed
from extractor.statements.descriptions import descriptions
from extractor.statements.employers import drop_unlikely_employers
from extractor.statements.pairs import find_pairs
from extractor.statements.prices import with_prices
from extractor.statements.relations import disputed_holdings, relation_statements
from extractor.statements.relatives import relatives
from extractor.statements.roles import Quadruple, find_quadruples, role_statement
from extractor.statements.ties import find_ties
from extractor.statements.verdicts import unweighed, weighed
from extractor.story import Story, open_stories

SEED_CONFIDENCE = 0.85  # a pair that is this likely seeds further rounds
_NO_FEEDBACK = Feedback()


class Corpus:
    """The stories with their entities, and the patterns that they teach."""

    def __init__(
        self,
        documents: Iterable[AnalyzedDocument],
        types: Mapping[str, RelationType] = BUILT_IN_TYPES,
        examples: Mapping[str, list[str]] = MappingProxyType({}),
        feedback: Feedback = _NO_FEEDBACK,
    ) -> None:
        self.stories, self.types, self.book = open_stories(documents), types, PatternBook(feedback)
        self.book.add_built_in(IS_A, shipped_patterns(IS_A))
        learn_role_patterns(self.stories, self.book, RoleSettings())
        self._quadruples = [find_quadruples(story, self.book) for story in self.stories]

        self.registry = Registry(list(map(cast_of, self.stories, self._quadruples)))
        for story, ids in zip(self.stories, self.registry.ids, strict=True):
            story.entities = ids
        drop_unlikely_employers(self.stories, self._quadruples)

        occurrences = Occurrences(sure_links(self.stories))
        self.relations = RelationPatterns(
            self.book, occurrences, self.registry, types, examples, feedback
        )
        self.relations.learn(self.confident_pairs(), Settings())
        for name in (IS_A, RELATIVE, *types):
            if name not in types or isinstance(types[name], BuiltInType):
                self.book.add(Rule(name, PAIR_MODEL, "shipped"))

    def confident_pairs(self) -> dict[str, set[Pair]]:
        confident = defaultdict(set)
        for story in self.stories:
            for pair in find_pairs(story, self.book, self.types):
                if isinstance(self.types[pair.type], BuiltInType):
                    verdicts = weighed(pair, story.analysis)
                    if max(verdicts.values(), default=0) >= SEED_CONFIDENCE:
                        confident[pair.type].add((story.entities[pair.x], story.entities[pair.y]))
        return confident

    def _statements_of(self, story: Story, quadruples: list[Quadruple]) -> Iterator[Statement]:
        analysis, ties = story.analysis, find_ties(story.analysis)
        for pair in find_pairs(story, self.book, self.types):
            if isinstance(self.types[pair.type], BuiltInType):
                verdicts = weighed(pair, analysis)
            else:
                verdicts = unweighed(pair, analysis, self.relations.party_kinds[pair.type])
            yield from relation_statements(story, pair, verdicts, ties)
            yield from disputed_holdings(story, pair)
        if RELATIVE not in self.types:
            yield from relatives(story)
        yield from (role_statement(story, quadruple, ties) for quadruple in quadruples)
        yield from descriptions(story, self.book)

    def statements(self) -> Iterator[Statement]:
        for story, quadruples in zip(self.stories, self._quadruples, strict=True):
            found = list(self._statements_of(story, quadruples))
            for statement in with_prices(found, story.analysis.priced):
                if self.book.is_enabled(statement.type, statement.pattern):
                    yield from with_listed(story, statement)


def _clarity(statement: Statement) -> tuple[bool, float, int]:
    """A pattern's example is best from the body, sure, and of a length that reads well."""
    in_body = statement.span is not None
    return in_body, round(statement.confidence, 1), -abs(len(statement.sentence) - 100)


def _patterns(
    book: PatternBook, statements: list[Statement], directed: Mapping[str, bool]
) -> Iterator[Pattern]:
    found: dict[tuple[str, str], list[Statement]] = defaultdict(list)
    for statement in statements:
        if statement.confidence >= LEAST_CONFIDENCE and statement.stance == "stated":
            found[statement.type, statement.pattern].append(statement)
    for rule in (rule for rule in book.listed() if rule.type in (IS_A, *directed)):
        taken = found[rule.type, rule.pattern]
        yield Pattern(
            type=rule.type,
            pattern=rule.pattern,
            origin=rule.origin,
            direction="X to Y" if directed.get(rule.type, True) else "either",
            support=len({(s.subject, s.object, s.category) for s in taken}),
            round=rule.round,
            precision=rule.precision,
            example=max(taken, key=_clarity).sentence if taken else None,
            enabled=book.is_enabled(rule.type, rule.pattern),
        )


def extract(
    documents: Iterable[AnalyzedDocument],
    *,
    model: str,
    relations: Mapping[str, RelationType] = MappingProxyType({}),
    feedback: Feedback = _NO_FEEDBACK,
) -> Extraction:
    """All that the documents say. The user's `relations` add to our types or replace them."""
    types = {**BUILT_IN_TYPES, **relations}
    examples, notices = example_paths(relations, model)
    corpus = Corpus(documents, types, examples, feedback)
    statements = list(corpus.statements())
    parties = {party for s in statements for party in (s.subject, s.object) if party}
    directed = {name: relation.directed for name, relation in types.items()}
    directed.setdefault(RELATIVE, True)
    return Extraction(
        statements,
        {party: corpus.registry.entity(party) for party in sorted(parties)},
        list(_patterns(corpus.book, statements, directed)),
        directed,
        notices + corpus.relations.notices,
        corpus.registry.lookalikes(parties),
    )
