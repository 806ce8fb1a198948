"""The loop of Zuo et al.: seed pairs give patterns, and patterns give more seed pairs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from extractor.document.syntax.paths import swapped
from extractor.relations.occurrences import Occurrences, Pair
from extractor.relations.settings import Settings

FEW_PAIRS = 20  # a handful of seeds cannot cover a common link
# These join a firm to its products as often as to its units, and the loop drifts through them.
WORDLESS = {"X's Y", "Y's X", "X Y", "Y X", "X = Y", "Y = X"}


@dataclass
class Seeds:
    directed: bool
    pairs: set[Pair]
    links: set[str] = field(default_factory=set)  # those of the user's examples
    rejected: set[Pair] = field(default_factory=set)
    is_well_seeded: bool = False  # its shipped patterns leave little to learn, so the bar is high


@dataclass(frozen=True)
class Learned:
    type: str
    link: str  # with X as the subject
    round: int
    hits: int
    pairs: int
    precision: float  # the share of its pairs that other patterns confirm


class _Loop:
    def __init__(
        self,
        occurrences: Occurrences,
        seeds: Mapping[str, Seeds],
        settings: Settings,
        is_refused: Callable[[str, str], bool],
    ) -> None:
        self.occurrences, self.seeds, self.settings = occurrences, seeds, settings
        self.known: dict[str, set[Pair]] = {name: set() for name in seeds}
        self.links = {name: set(seed.links) for name, seed in seeds.items()}
        self.support: dict[str, Counter[str]] = {name: Counter() for name in seeds}
        self.found: dict[str, Counter[Pair]] = {name: Counter() for name in seeds}
        self.covering: dict[str, Counter[Pair]] = {name: Counter() for name in seeds}
        self.is_refused = is_refused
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
        support = self.support[name][link] + self._against(name, link)
        return support / max(1, len(self.known[name]))

    def _against(self, name: str, link: str) -> int:
        """The known pairs that the link joins the other way round."""
        return self.support[name][swapped(link)] if self.seeds[name].directed else 0

    def _is_young(self, name: str) -> bool:
        return len(self.known[name]) < FEW_PAIRS

    def _is_a_kind_of(self, name: str, other: str) -> bool:
        """Whether all its seed pairs, or most that it has found, are the other type's too."""
        own, theirs = self.known[name], self.known[other]
        return self.seeds[name].pairs <= theirs or 2 * len(own & theirs) > len(own)

    def _is_best_type(self, name: str, link: str) -> bool:
        """The paper's holistic rule: a pattern goes to the type with the highest Cov."""
        least = min(self.settings.supporting_pairs, self.support[name][link])
        rivals = self._rivals(name)
        for other, seed in self.seeds.items():
            if other not in rivals and self._is_a_kind_of(name, other):
                continue
            support = self.support[other][link] + self.support[other][swapped(link)]
            needed = least if seed.directed else 2 * least  # such a pair is known both ways
            if support >= needed and self._cov(other, link) > self._cov(name, link):
                return False
        return True

    def _is_eligible(self, name: str, link: str) -> bool:
        seed, support = self.seeds[name], self.support[name][link]
        is_mirror_image = not seed.directed and link > swapped(link)
        if link in WORDLESS or is_mirror_image or support < self._against(name, link):
            return False
        # Companies that are related are also listed together, in any words.
        is_list = self.settings.skips_lists and ("X and Y" in link or "Y and X" in link)
        return not is_list or (support >= 2 and not seed.directed and not seed.is_well_seeded)

    def _agrees_on_type(self, name: str, link: str, pairs: Counter[Pair]) -> bool:
        if not self.settings.holistic:
            return True
        others = [known for other, known in self.known.items() if other != name]
        unknown = pairs.keys() - self.known[name]
        elsewhere = sum(any(p in known or p[::-1] in known for known in others) for p in unknown)
        if not self._is_young(name) and not self._prevails(self.support[name][link], elsewhere):
            return False
        return self.seeds[name].is_well_seeded or self._is_best_type(name, link)

    def _prevails(self, support: int, dissent: int) -> bool:
        return support >= self.settings.agreement * (support + dissent)

    def _is_widely_used(self, pairs: set[Pair]) -> bool:
        """One firm's list of six is one use of a wording, and not six."""
        return all(
            len({pair[end] for pair in pairs}) >= self.settings.supporting_pairs for end in (0, 1)
        )

    def _assess(self, name: str, link: str, number: int) -> Learned | None:
        """The link as a pattern, if it passes the guards against drift."""
        if not self._is_eligible(name, link):
            return None
        settings, seed, support = self.settings, self.seeds[name], self.support[name][link]
        pairs = self.occurrences.pairs(link)
        if seed.is_well_seeded and len(pairs) < 2 * settings.supporting_pairs:
            return None
        if seed.is_well_seeded and not self._is_widely_used(pairs.keys() & self.known[name]):
            return None
        known, rejected = pairs.keys() & self.known[name], len(pairs.keys() & seed.rejected)
        if not self._prevails(support, self._against(name, link) + rejected):
            return None
        if not self._agrees_on_type(name, link, pairs):
            return None
        if seed.is_well_seeded:
            checkable, bar = len(pairs), settings.known_share_if_well_seeded
        else:
            checkable = sum(len(self.occurrences.links(pair)) > 1 for pair in pairs)
            bar = 0 if self._is_young(name) and not rejected else settings.known_share
        share = (len(known) - 2 * rejected) / (max(len(known), checkable) + 1)
        hits = sum(pairs[pair] for pair in known)
        return Learned(name, link, number, hits, support, share) if share >= bar else None

    def _rivals(self, name: str) -> list[str]:
        """A user's type is often a kind of a built-in one, as auditing is of supplying."""
        is_built_in = self.seeds[name].is_well_seeded
        return [
            other for other, seed in self.seeds.items() if is_built_in or not seed.is_well_seeded
        ]

    def _select_patterns(self, name: str, number: int) -> list[Learned]:
        settings = self.settings
        rivals = self._rivals(name) if settings.holistic else [name]
        taken = set().union(*(self.links[other] for other in rivals))
        least = min(settings.supporting_pairs, max(1, len(self.known[name]) // 5))
        assessed = [
            learned
            for link, support in self.support[name].items()
            if support >= least and link not in taken and swapped(link) not in taken
            if not self.is_refused(name, link) and (learned := self._assess(name, link, number))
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
        """The first round may take a pattern from one seed pair. Another must confirm it."""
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
    is_refused: Callable[[str, str], bool] = lambda name, link: False,
) -> list[Learned]:
    """The patterns that the corpus teaches, in the order learned."""
    return _Loop(occurrences, seeds, settings, is_refused).run()
