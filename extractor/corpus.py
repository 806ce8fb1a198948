"""The work that needs the whole corpus: entities, both loops, and then statements.

It works from each story's findings, and holds little more than the story's names in memory. A story
is read again only where the corpus bears on it: where a pattern that was learned or switched off
fits it, two of its parties are one entity, or other stories rule out an employer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count
from types import MappingProxyType

import msgspec
from msgspec.structs import replace

from extractor.entities.brands import Brand, of_the_makers, with_makers
from extractor.entities.cast import Cast
from extractor.entities.kinds import with_usual_kinds
from extractor.entities.parted import made_whole
from extractor.entities.registry import Registry
from extractor.entities.renaming import with_former_names
from extractor.findings import Findings, Reading
from extractor.keeping import Analyzed, Keeper, Kept, by_itself, decode_analysis
from extractor.patterns import PatternBook, Rule, shipped_patterns
from extractor.records import IS_A, RELATIVE, Entity, Extraction, Feedback, Pattern, Statement
from extractor.records.statement import LEAST_CONFIDENCE, PAIR_MODEL
from extractor.relations.examples import example_paths
from extractor.relations.occurrences import Occurrences, Pair
from extractor.relations.patterns import Link, RelationPatterns, between_entities
from extractor.relations.settings import Settings
from extractor.relations.types import BUILT_IN_TYPES, RelationType, with_built_in
from extractor.roles.bootstrap import RoleSettings
from extractor.roles.patterns import TitleUse, learn_from_titles
from extractor.scratch import Packed, Pile, Scratch, Table
from extractor.statements.employers import Employment, StatedEmployers
from extractor.story import Originals, Story

MOST_CASTS = 40_000  # that are held unpacked, which is quicker
_NO_FEEDBACK = Feedback()


class _Outline(msgspec.Struct, array_like=True, gc=False):
    digest: bytes  # by which its findings are kept
    source: str
    is_reprint: bool
    links: list[str]
    sure_paths: tuple[Link, ...]
    confident_pairs: tuple[Link, ...]
    employments: tuple[Employment, ...]
    parties: tuple[int, ...]


class Corpus:
    """The stories with their entities, and the patterns that they teach."""

    def __init__(
        self,
        documents: Iterable[Analyzed],
        types: Mapping[str, RelationType] = BUILT_IN_TYPES,
        examples: Mapping[str, list[str]] = MappingProxyType({}),
        feedback: Feedback = _NO_FEEDBACK,
        kept: Kept | None = None,
        scratch: Scratch | None = None,
    ) -> None:
        self.types, self.book = types, PatternBook(feedback)
        # Their order depends on their content, not on when they were added.
        self._documents = sorted(documents, key=lambda d: (d.id, d.date or "", d.key))
        self._keeper = Keeper(types, kept)
        built_in = self._keeper.built_in
        if RELATIVE not in types:
            self.book.add_built_in(RELATIVE, ())
        self.book.add_built_in(IS_A, shipped_patterns(IS_A))
        scratch = scratch or Scratch()
        self._outlines: Pile[_Outline] = Pile(scratch, _Outline)
        casts: list[Cast] | Packed[Cast] = [] if len(self._documents) < MOST_CASTS else Packed(Cast)
        learn_from_titles(
            self._take_in(casts, Originals(scratch)), self.book, RoleSettings(), scratch
        )
        self._employments: dict[int, tuple[Employment, ...]] = {}  # where the outline's are stale
        for number, findings in self._read_again([IS_A]):
            casts[number], self._employments[number] = findings.cast, findings.employments
        for mended in (made_whole, with_former_names, with_usual_kinds):
            for number, cast in mended(casts):
                casts[number] = cast
        self._brands: dict[int, list[Brand]] = {}
        for number, cast, brands in with_makers(casts):
            casts[number], self._brands[number] = cast, brands
        self.registry = Registry(casts)

        links = (
            link
            for _, outline, entities in self._numbered()
            if not outline.is_reprint
            for link in between_entities(outline.sure_paths, entities)
        )
        self.relations = RelationPatterns(
            self.book, Occurrences(links, scratch), self.registry, types, examples, feedback
        )
        self._confident = {n: found.confident_pairs for n, found in self._read_again(built_in)}
        self.relations.learn(self.confident_pairs(), Settings())
        for name in (IS_A, RELATIVE, *types):
            if name not in types or name in built_in:
                self.book.add(Rule(name, PAIR_MODEL, "shipped"))

    @cached_property
    def stories(self) -> list[Story]:
        """All in memory at once, for training and experiments."""
        return [self._story(*each) for each in self._numbered()]

    def confident_pairs(self) -> dict[str, set[Pair]]:
        confident = defaultdict(set)
        for number, outline, entities in self._numbered():
            pairs = self._confident.get(number, outline.confident_pairs)
            for name, x, y in between_entities(pairs, entities):
                confident[name].add((x, y))
        return confident

    def statements(self) -> Iterator[Statement]:
        types = [IS_A, RELATIVE, *self.types]
        differs = self.book.differs_from(self._keeper.shipped, types)
        stories = (
            (self._employments.get(number, outline.employments), entities)
            for number, outline, entities in self._numbered()
        )
        employers = StatedEmployers(stories, self.registry.kind)
        for number, outline, entities in self._numbered():
            document, brands = self._documents[number], self._brands.get(number, ())
            employments = self._employments.get(number, outline.employments)
            unlikely = employers.unlikely(employments, entities)
            has_one_twice = len({entities[n] for n in outline.parties}) < len(outline.parties)
            changed = differs(outline.links)
            if unlikely or has_one_twice or changed:
                links = [(link, self.book.says_of(link, types)) for link in changed]
                found = self._read_in_context(document, outline.digest, entities, unlikely, links)
            else:
                found = self._keeper.statements(document, outline.digest)
            for each in (each for each in found if self.book.is_enabled(each.type, each.pattern)):
                placed = replace(
                    each,
                    subject=entities[int(each.subject)],
                    object=each.object and entities[int(each.object)],
                    document=document.key,
                    story=outline.source,
                )
                yield of_the_makers(placed, brands, entities) if brands else placed

    def _numbered(self) -> Iterator[tuple[int, _Outline, list[str]]]:
        """Each story's number and outline, and the entities of its names."""
        return zip(count(), self._outlines, self.registry.ids, strict=False)

    def _take_in(
        self, casts: list[Cast] | Packed[Cast], originals: Originals
    ) -> Iterator[TitleUse]:
        """Notes each story's outline and cast, and gives the titles that may teach patterns."""
        for document in self._documents:
            digest = self._keeper.digest(document.date, document.story)
            findings = self._keeper.findings(document, digest)
            original = originals.reprinted_by(findings.sketch)
            outline = _Outline(
                digest,
                original or findings.sketch.story,
                original is not None,
                findings.links,
                findings.sure_paths,
                findings.confident_pairs,
                findings.employments,
                findings.cast.parties,
            )
            self._outlines.append(outline)
            casts.append(findings.cast)
            if not outline.is_reprint:
                yield from findings.titles

    def _read_again(self, types: Collection[str]) -> Iterator[tuple[int, Findings]]:
        """The stories that the book's patterns of these types now read differently."""
        differs = self.book.differs_from(self._keeper.shipped, types)
        for number, outline in enumerate(self._outlines):
            if differs(outline.links):
                document = self._documents[number]
                story = by_itself(document.date, document.analysis)
                yield number, Reading(story, self.book, self.types).findings()

    def _read_in_context(
        self,
        document: Analyzed,
        digest: bytes,
        entities: list[str],
        unlikely: list[Employment],
        links: object,
    ) -> list[Statement]:
        """`links` is what the book now says of those of its links that it reads differently."""
        firsts: dict[str, int] = {}
        same = [firsts.setdefault(entity, number) for number, entity in enumerate(entities)]
        kinds = self.relations.party_kinds
        own_types = [
            (name, relation.directed, sorted(kinds[name]))
            for name, relation in self.types.items()
            if name not in self._keeper.built_in
        ]

        def read() -> Iterator[Statement]:
            story = by_itself(document.date, document.analysis, same)
            return Reading(story, self.book, self.types).statements(kinds, unlikely)

        return self._keeper.statements_given(digest, (same, unlikely, links, own_types), read)

    def _story(self, number: int, outline: _Outline, entities: list[str]) -> Story:
        document = self._documents[number]
        about = document.key, document.id, document.date, decode_analysis(document.analysis)
        return Story(*about, outline.source, outline.is_reprint, entities)


def _clarity(statement: Statement) -> tuple[bool, float, int]:
    """A pattern's example is best from the body, sure, and of a length that reads well."""
    in_body = statement.span is not None
    return in_body, round(statement.confidence, 1), -abs(len(statement.sentence) - 100)


class _Harvest:
    """What the statements say of their parties and patterns, noted as they go by."""

    def __init__(self) -> None:
        self.parties: set[str | None] = set()
        self._found: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._examples: dict[tuple[str, str], tuple[tuple[bool, float, int], str]] = {}

    def noting(self, statement: Statement) -> Statement:
        self.parties.update((statement.subject, statement.object))
        if statement.confidence >= LEAST_CONFIDENCE and statement.stance == "stated":
            pattern, clarity = (statement.type, statement.pattern), _clarity(statement)
            self._found[pattern].add(
                hash((statement.subject, statement.object, statement.category))
            )
            if pattern not in self._examples or clarity > self._examples[pattern][0]:
                self._examples[pattern] = clarity, statement.sentence
        return statement

    def patterns(self, book: PatternBook, directed: Mapping[str, bool]) -> Iterator[Pattern]:
        for rule in (rule for rule in book.listed() if rule.type in (IS_A, *directed)):
            example = self._examples.get((rule.type, rule.pattern))
            yield Pattern(
                type=rule.type,
                pattern=rule.pattern,
                origin=rule.origin,
                direction="X to Y" if directed.get(rule.type, True) else "either",
                support=len(self._found[rule.type, rule.pattern]),
                round=rule.round,
                precision=rule.precision,
                example=example[1] if example else None,
                enabled=book.is_enabled(rule.type, rule.pattern),
            )


def extract(
    documents: Iterable[Analyzed],
    *,
    model: str,
    relations: Mapping[str, RelationType] = MappingProxyType({}),
    feedback: Feedback = _NO_FEEDBACK,
    kept: Kept | None = None,
    scratch: Scratch | None = None,
) -> Extraction:
    """All that the documents say. The user's `relations` add to our types or replace them."""
    types = with_built_in(relations)
    examples, notices = example_paths(relations, model)
    corpus = Corpus(documents, types, examples, feedback, kept, scratch)
    harvest = _Harvest()
    statements: Pile[Statement] | list[Statement] = Pile(scratch, Statement) if scratch else []
    statements.extend(map(harvest.noting, corpus.statements()))
    parties = set(filter(None, harvest.parties)) | corpus.registry.renamed
    entities = ((party, corpus.registry.entity(party)) for party in sorted(parties))
    directed = {name: relation.directed for name, relation in types.items()}
    directed.setdefault(RELATIVE, True)
    return Extraction(
        statements,
        Table(scratch, Entity, entities) if scratch else dict(entities),
        list(harvest.patterns(corpus.book, directed)),
        directed,
        notices + corpus.relations.notices,
        corpus.registry.lookalikes(parties),
    )
