"""All that the work on the whole corpus takes from one story.

Nearly every story reads the same whatever the rest of the corpus holds. So its findings are made
with the shipped patterns alone, name their parties by position, and can be kept between builds.
"""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec

from extractor.entities.cast import Cast, cast_of
from extractor.patterns import PatternBook
from extractor.records import RELATIVE, Kind, Statement
from extractor.relations.patterns import Link, sure_paths
from extractor.relations.types import BuiltInType, RelationType
from extractor.roles.patterns import TitleUse, title_uses
from extractor.statements.citing import with_listed
from extractor.statements.descriptions import descriptions
from extractor.statements.employers import Employment, employments, without_employers
from extractor.statements.indirect import without_inversions
from extractor.statements.joint import with_joint_holders
from extractor.statements.pairs import Pair, find_pairs
from extractor.statements.prices import with_prices
from extractor.statements.relations import disputed_holdings, relation_statements
from extractor.statements.relatives import relatives
from extractor.statements.roles import Quadruple, find_quadruples, role_statement
from extractor.statements.ties import find_ties
from extractor.statements.undated import with_last_years
from extractor.statements.verdicts import Verdicts, unweighed, weighed
from extractor.story import Sketch, Story, sketch_of

SEED_CONFIDENCE = 0.85  # a pair that is this likely seeds further rounds
PartyKinds = Mapping[str, set[tuple[Kind, Kind]]]  # of the seed pairs of the user's types


class Findings(msgspec.Struct, array_like=True, gc=False):
    sketch: Sketch
    titles: list[TitleUse]
    cast: Cast
    employments: tuple[Employment, ...]
    links: list[str]  # of its titles and paths: no pattern of another link bears on the story
    sure_paths: tuple[Link, ...]
    confident_pairs: tuple[Link, ...]


@cache
def findings_version() -> str:
    """Changes with the code and the data that make findings of an analysis."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".toml", ".json", ".tsv", ".txt"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


class Reading:
    """One story, by the patterns of one book."""

    def __init__(self, story: Story, book: PatternBook, types: Mapping[str, RelationType]) -> None:
        self._story, self._book, self._types = story, book, types

    @cached_property
    def _quadruples(self) -> list[Quadruple]:
        return find_quadruples(self._story, self._book)

    @cached_property
    def _pairs(self) -> list[tuple[Pair, Verdicts | None]]:
        """Each with the scorer's verdicts, if it is of a built-in type."""
        analysis, types = self._story.analysis, self._types
        return [
            (pair, weighed(pair, analysis) if isinstance(types[pair.type], BuiltInType) else None)
            for pair in find_pairs(self._story, self._book, types)
        ]

    def findings(self) -> Findings:
        analysis, titles = self._story.analysis, list(title_uses(self._story))
        links = {path.link for path in analysis.paths}.union(*(title.links for title in titles))
        return Findings(
            sketch_of(analysis),
            titles,
            cast_of(self._story, self._quadruples),
            employments(self._quadruples),
            sorted(links),
            sure_paths(analysis),
            tuple(
                (pair.type, pair.x, pair.y)
                for pair, verdicts in self._pairs
                if verdicts and max(verdicts.values()) >= SEED_CONFIDENCE
            ),
        )

    def statements(
        self, party_kinds: PartyKinds, unlikely: Collection[Employment] = ()
    ) -> Iterator[Statement]:
        found = without_inversions(list(self._statements(party_kinds, unlikely)), self._story)
        story = self._story
        priced = with_prices(with_last_years(found, story), story.analysis.priced)
        return with_joint_holders([each for one in priced for each in with_listed(story, one)])

    def _statements(
        self, party_kinds: PartyKinds, unlikely: Collection[Employment]
    ) -> Iterator[Statement]:
        story, ties = self._story, find_ties(self._story.analysis)
        for pair, verdicts in self._pairs:
            if verdicts is None:
                verdicts = unweighed(pair, story.analysis, party_kinds[pair.type])
            yield from relation_statements(story, pair, verdicts, ties)
            yield from disputed_holdings(story, pair)
        if RELATIVE not in self._types:
            yield from relatives(story, self._book)
        for quadruple in without_employers(self._quadruples, unlikely):
            yield role_statement(story, quadruple)
        yield from descriptions(story, self._book)
