"""The loop of Zuo et al.: seed pairs give patterns, and patterns give more seed pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from extractor.language.paths import swapped

Pair = tuple[str, str]  # entity ids
# These stand between a firm and its products as often as its units, and the loop drifts through them.
_WORDLESS = {"X's Y", "Y's X", "X Y", "Y X", "X = Y", "Y = X"}


@dataclass(frozen=True)
class Settings:
    """The defaults are Askwho's own. benchmarks/papers.py also runs the paper's."""

    links: Literal["paths", "key_phrases", "contexts"] = "paths"
    selection: Literal["hit", "cov"] = "hit"
    top_patterns: int = 10  # Hit: new patterns a round
    top_pairs: int = 400  # Hit: new seed pairs a round
    threshold: float = 0.7  # Cov
    holistic: bool = True
    rounds: int = 10

    # The guards against drift.
    agreement: float = 0.8  # on direction, and on type
    supporting_pairs: int = 3
    known_share: float = 0.2  # of a link's pairs that anything else is said of
    known_share_over_seed_patterns: float = 0.7


@dataclass
class Seeds:
    directed: bool
    pairs: set[Pair]
    links: set[str] = field(default_factory=set)  # those that the seed patterns fit
    rejected: set[Pair] = field(default_factory=set)
    is_well_seeded: bool = False  # its seed patterns leave little to learn, so the bar is high


@dataclass(frozen=True)
class Learned:
    type: str
    link: str  # with X as the subject
    round: int
    hits: int
    pairs: int
    precision: float  # the share of its pairs that other patterns confirm


class Occurrences:
    """How often each link stands between each pair, from either end."""

    def __init__(self, found: Iterable[tuple[str, str, str]]) -> None:
        self.by_link: dict[str, Counter[Pair]] = defaultdict(Counter)
        self.by_pair: dict[Pair, list[str]] = defaultdict(list)
        for (link, x, y), count in Counter(found).items():
            self.by_link[link][x, y] = count
            self.by_pair[x, y].append(link)

    def pairs(self, link: str) -> Counter[Pair]:
        found = Counter(self.by_link.get(link, {}))
        found.update({(y, x): n for (x, y), n in self.by_link.get(swapped(link), {}).items()})
        return found

    def links(self, pair: Pair) -> set[str]:
        return {*self.by_pair.get(pair, ()), *map(swapped, self.by_pair.get(pair[::-1], ()))}


class _Loop:
    def __init__(
        self, occurrences: Occurrences, seeds: Mapping[str, Seeds], settings: Settings
    ) -> None:
        self.occurrences, self.seeds, self.settings = occurrences, seeds, settings
        self.known: dict[str, set[Pair]] = {name: set() for name in seeds}
        self.links = {name: set(seed.links) for name, seed in seeds.items()}
        self.support: dict[str, Counter[str]] = {name: Counter() for name in seeds}
        self.found: dict[str, Counter[Pair]] = {name: Counter() for name in seeds}
        self.covering: dict[str, Counter[Pair]] = {name: Counter() for name in seeds}
        self.refused: set[str] = set()
        for name, seed in seeds.items():
            for link in sorted(seed.links):
                self._apply(name, link)
            self._add_seeds(name, seed.pairs | self.found[name].keys())

    def _apply(self, name: str, link: str) -> None:
        self.links[name].add(link)
        pairs = self.occurrences.pairs(link)
        self.found[name].update(pairs)
        self.covering[name].update(pairs.keys())

    def _add_seeds(self, name: str, pairs: Iterable[Pair]) -> None:
        seed = self.seeds[name]
        for pair in sorted(set(pairs) - seed.rejected):
            for ends in (pair,) if seed.directed else (pair, pair[::-1]):
                if ends not in self.known[name]:
                    self.known[name].add(ends)
                    self.support[name].update(self.occurrences.links(ends))

    def _cov(self, name: str, link: str) -> float:
        either_way = (
            self.support[name][link] + self.support[name][swapped(link)] * self.seeds[name].directed
        )
        return either_way / max(1, len(self.known[name]))

    def _is_best_type(self, name: str, link: str) -> bool:
        """The paper's holistic rule: a pattern goes to the type with the highest Cov."""
        least = min(self.settings.supporting_pairs, self.support[name][link])
        rivals = [
            other
            for other in self.seeds
            if self.support[other][link] + self.support[other][swapped(link)]
            >= least * (2 - self.seeds[other].directed)
        ]
        return all(self._cov(name, link) >= self._cov(other, link) for other in rivals)

    def _assess(self, name: str, link: str, number: int) -> Learned | None:
        settings, seed, support = self.settings, self.seeds[name], self.support[name][link]
        against = self.support[name][swapped(link)] if seed.directed else 0
        if support < against or (not seed.directed and link > swapped(link)):
            return None  # the vote on direction
        if link in _WORDLESS:
            return None
        pairs = self.occurrences.pairs(link)
        # Companies that are related are also listed together, in any words.
        is_list = settings.links == "paths" and ("X and Y" in link or "Y and X" in link)
        if seed.is_well_seeded and (len(pairs) < 2 * settings.supporting_pairs or is_list):
            return None
        if is_list and (seed.directed or support < 2):
            return None
        known = [pair for pair in pairs if pair in self.known[name]]
        others = [self.known[other] for other in self.seeds if other != name and settings.holistic]
        elsewhere = sum(
            pair not in self.known[name] and any(pair in o or pair[::-1] in o for o in others)
            for pair in pairs
        )
        rejected = sum(pair in seed.rejected for pair in pairs)
        is_young = len(self.known[name]) < 20  # a handful of seeds cannot cover a common link
        if not is_young and support < settings.agreement * (support + elsewhere):
            return None
        if support < settings.agreement * (support + against + rejected):
            return None
        if settings.holistic and not seed.is_well_seeded and not self._is_best_type(name, link):
            return None
        checkable = (
            pairs
            if seed.is_well_seeded
            else [p for p in pairs if len(self.occurrences.links(p)) > 1]
        )
        share = (len(known) - 2 * rejected) / (max(len(known), len(checkable)) + 1)
        bar = (
            settings.known_share_over_seed_patterns if seed.is_well_seeded else settings.known_share
        )
        if share < bar and not (is_young and not rejected and not seed.is_well_seeded):
            return None
        return Learned(name, link, number, sum(pairs[pair] for pair in known), support, share)

    def _select_patterns(self, name: str, number: int) -> list[Learned]:
        settings = self.settings
        taken = set().union(*self.links.values()) if settings.holistic else self.links[name]
        least = min(settings.supporting_pairs, max(1, len(self.known[name]) // 5))
        assessed = [
            learned
            for link, support in self.support[name].items()
            if support >= least and link not in taken and swapped(link) not in taken
            if link not in self.refused and (learned := self._assess(name, link, number))
        ]
        if settings.selection == "cov":
            return [p for p in assessed if self._cov(name, p.link) > settings.threshold]
        return sorted(assessed, key=lambda p: (-p.hits, p.link))[: settings.top_patterns]

    def _select_pairs(self, name: str) -> list[Pair]:
        found = self.found[name]
        new = [
            pair
            for pair in found
            if pair not in self.known[name] and found[pair] >= found[pair[::-1]]
        ]
        if self.settings.selection == "cov":
            least = self.settings.threshold * len(self.links[name])
            return [pair for pair in new if self.covering[name][pair] > least]
        return sorted(new, key=lambda pair: (-found[pair], pair))[: self.settings.top_pairs]

    def run(self) -> list[Learned]:
        learned: list[Learned] = []
        for number in range(1, self.settings.rounds + 1):
            before = len(learned), sum(map(len, self.known.values()))
            for name in self.seeds:
                for pattern in self._select_patterns(name, number):
                    self._apply(name, pattern.link)
                    learned.append(pattern)
            for name, seed in self.seeds.items():
                if not seed.is_well_seeded:
                    self._add_seeds(name, self._select_pairs(name))
            if before == (len(learned), sum(map(len, self.known.values()))):
                break
        return [pattern for pattern in learned if self._is_borne_out(pattern)]

    def _is_borne_out(self, pattern: Learned) -> bool:
        """The first round may take a pattern from one seed pair. By the end, another must confirm it."""
        seeds, covering = self.seeds[pattern.type].pairs, self.covering[pattern.type]
        confirmed = sum(
            pair in seeds or pair[::-1] in seeds or covering[pair] > 1
            for pair in self.occurrences.pairs(pattern.link)
        )
        return confirmed >= min(2, self.settings.supporting_pairs)


def bootstrap(
    occurrences: Occurrences,
    seeds: Mapping[str, Seeds],
    settings: Settings,
    refused: Iterable[str] = (),
) -> list[Learned]:
    """The patterns that the corpus teaches, in the order learned. `refused` links are never taken."""
    loop = _Loop(occurrences, seeds, settings)
    loop.refused.update(refused)
    return loop.run()
