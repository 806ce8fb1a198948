"""Gathers all that a story says of each two names, for each type of relation."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Opinion, Path
from extractor.document.pairs.outputs import LEAST_ODDS
from extractor.document.syntax.paths import swapped
from extractor.patterns import PatternBook, Rule
from extractor.relations.types import BuiltInType, RelationType
from extractor.statements.outcomes import called_off_in
from extractor.story import Story

Ends = tuple[int, int]  # two of the story's names


class Match(NamedTuple):
    rule: Rule
    path: Path  # with X as the subject


@dataclass(slots=True)
class Pair:
    type: str
    x: int
    y: int
    paths: list[Path]  # all that join the two, patterns or not, with X as the subject
    opinions: Mapping[str, Opinion]
    reverse_opinions: Mapping[str, Opinion]
    matches: list[Match] = field(default_factory=list)
    reverse_matches: int = 0
    others_bid: float = 0  # the odds that in the same sentence someone else means to buy Y
    called_off_in: int | None = None  # the excerpt that says so of "the deal", where it is theirs

    def odds(self, link: str) -> float:
        return self.opinions[link].odds if link in self.opinions else LEAST_ODDS

    def reverse_odds(self, link: str) -> float:
        return self.reverse_opinions[link].odds if link in self.reverse_opinions else LEAST_ODDS


def _turned(path: Path) -> Path:
    link, sides = swapped(path.link), (path.y_side, path.x_side)
    return Path(link, path.y, path.x, path.mood, *sides, path.is_guessed, path.speaker)


def _paths_by_ends(analysis: Analysis) -> dict[Ends, list[Path]]:
    paths: dict[Ends, list[Path]] = defaultdict(list)
    for path in analysis.paths:
        paths[path.x.named, path.y.named].append(path)
        paths[path.y.named, path.x.named].append(_turned(path))
    return paths


def _matches(paths: list[Path], book: PatternBook) -> Iterator[tuple[Match, bool]]:
    for path in paths:
        for rule, is_swapped in book.fitting(path.link):
            yield Match(rule, path), is_swapped


def find_pairs(
    story: Story, book: PatternBook, types: Mapping[str, RelationType]
) -> Iterator[Pair]:
    """Each pair that a pattern or the model speaks for. One without a direction comes once."""
    paths = _paths_by_ends(story.analysis)
    opinions: dict[Ends, dict[str, Opinion]] = defaultdict(dict)
    for opinion in story.analysis.opinions:
        opinions[opinion.x.named, opinion.y.named][opinion.link] = opinion
    bids: dict[tuple[int, int], list[Opinion]] = defaultdict(list)
    for bid in (one for one in story.analysis.opinions if one.link == "owns planned"):
        bids[bid.y.named, bid.y.excerpt].append(bid)
    for x, y in sorted({*paths, *opinions, *((y, x) for x, y in opinions)}):
        if story.entities[x] == story.entities[y]:
            continue
        own, reverse = opinions.get((x, y), {}), opinions.get((y, x), {})
        between = paths.get((x, y), [])
        matches = list(_matches(between, book))
        spoken_for = {match.rule.type for match, _ in matches} | own.keys() | reverse.keys()
        for name in sorted(spoken_for & types.keys()):
            is_directed = types[name].directed
            if not is_directed and x > y:
                continue  # it came the other way round
            pair = Pair(name, x, y, between, own, reverse)
            if not is_directed and pair.reverse_odds(name) > pair.odds(name):
                turned = replace(reverse[name], x=reverse[name].y, y=reverse[name].x)
                pair.opinions, pair.reverse_opinions = {**own, name: turned}, own
            if name in own:
                others = (bid.odds for bid in bids[y, own[name].y.excerpt] if bid.x.named != x)
                pair.others_bid = max([0, *others])
            silenced = _silenced_sentences(pair, book, is_directed)
            for match, is_swapped in matches:
                if match.rule.type != name or match.path.x.excerpt in silenced:
                    continue
                if is_swapped and is_directed:
                    pair.reverse_matches += 1
                else:
                    pair.matches.append(match)
            in_body = [m for m in pair.matches if story.analysis.excerpts[m.path.x.excerpt].span]
            pair.matches = in_body or pair.matches  # a headline runs ahead of its story
            pair.called_off_in = called_off_in([path for _, path in pair.matches], story.analysis)
            # The model is silent on a type that the user replaced, too.
            is_models = name in pair.opinions and isinstance(types[name], BuiltInType)
            if pair.matches or (is_models and not silenced):
                yield pair


def _silenced_sentences(pair: Pair, book: PatternBook, is_directed: bool) -> set[int]:
    """Where a pattern that the user switched off links the two, nothing else may say it instead."""
    return {
        path.x.excerpt
        for path in pair.paths
        if book.is_silenced(pair.type, path.link)
        or (not is_directed and book.is_silenced(pair.type, swapped(path.link)))
    }
