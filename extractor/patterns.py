"""The patterns of one corpus, for roles and relations alike: which link says what."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import msgspec

from extractor.document.syntax.paths import swapped
from extractor.records import IS_A, Feedback, Origin
from extractor.vocabulary import DATA, words

FOLDER = DATA / "patterns"
_AS_SHOWN = str.maketrans("{}_", "[] ")


@dataclass(frozen=True, slots=True)
class Rule:
    type: str
    pattern: str  # its id too: the link with X as the subject, or a seed with a word class
    origin: Origin
    round: int = 0
    precision: float | None = None


class Shipped(msgspec.Struct):
    """A pattern with how often it was right in the labelled documents."""

    pattern: str
    round: int  # 0 for a seed
    right: int
    found: int

    @property
    def precision(self) -> float:
        """One more miss is assumed, or two of two would rank above 95 of 100."""
        return round(self.right / (self.found + 1), 2)


@cache
def shipped_patterns(type_name: str) -> list[Shipped]:
    return msgspec.json.decode((FOLDER / f"{type_name}.json").read_bytes(), type=list[Shipped])


@cache
def seed_patterns(type_name: str) -> dict[str, list[str]]:
    """Each seed as users see it, with the links that it stands for."""
    seeds = tomllib.loads((FOLDER / "seeds.toml").read_text(encoding="utf-8"))[type_name]
    classes = "roles" if type_name == IS_A else "relation_words"
    found = {}
    for seed in seeds:
        parts = enumerate(re.split("[{}]", seed))  # every other one is a class
        choices = [sorted(words(part, classes)) if i % 2 else [part] for i, part in parts]
        found[seed.translate(_AS_SHOWN)] = list(map("".join, product(*choices)))
    return found


def _of_first_release(patterns: Iterable[tuple[str, str]]) -> dict[str, list[re.Pattern[str]]]:
    """A seed pattern of that release stood for many links, and a user may have switched it off."""
    table = msgspec.json.decode((FOLDER / "first_release.json").read_bytes())
    found = defaultdict(list)
    for type_name, pattern in patterns:
        if links := table.get(type_name, {}).get(pattern):
            found[type_name].append(re.compile(links))
    return found


class PatternBook:
    def __init__(self, feedback: Feedback) -> None:
        self.rules: dict[tuple[str, str], Rule] = {}
        self._disabled = set(feedback.disabled_patterns)
        self._disabled_links = set(self._disabled)
        self._disabled_earlier = _of_first_release(feedback.released_patterns)
        self._fitting: dict[str, list[tuple[Rule, bool]]] = defaultdict(list)

    def add(self, rule: Rule, links: Iterable[str] = ()) -> None:
        self.rules.setdefault((rule.type, rule.pattern), rule)
        for link in links:
            if not self.is_enabled(rule.type, rule.pattern):
                self._disabled_links.add((rule.type, link))
            elif not self.is_silenced(rule.type, link):
                self._fitting[link].append((rule, False))
                if rule.type != IS_A:
                    self._fitting[swapped(link)].append((rule, True))

    def add_built_in(self, type_name: str, shipped: Iterable[Shipped]) -> None:
        """A seed comes after the shipped patterns, which are measured link by link."""
        seeds, of_seeds = seed_patterns(type_name), {}
        for one in shipped:
            if one.pattern in seeds:
                of_seeds[one.pattern] = one.precision
            else:
                rule = Rule(type_name, one.pattern, "shipped", one.round, one.precision)
                self.add(rule, [one.pattern])
        for pattern, links in seeds.items():
            free = [link for link in links if (type_name, link) not in self.rules]
            self.add(Rule(type_name, pattern, "seed", 0, of_seeds.get(pattern)), free)

    def fitting(self, link: str) -> list[tuple[Rule, bool]]:
        """The rules in force that a link fits, each with whether X and Y swap."""
        return self._fitting.get(link, [])

    def is_enabled(self, type_name: str, pattern: str) -> bool:
        return (type_name, pattern) not in self._disabled

    def is_silenced(self, type_name: str, link: str) -> bool:
        """Whether the user said that this link, with X as the subject, does not give that type."""
        if (type_name, link) in self._disabled_links:
            return True
        return any(links.fullmatch(link) for links in self._disabled_earlier.get(type_name, ()))

    def says_of(self, link: str, types: Collection[str]) -> object:
        """All that a reading of this link can depend on."""
        ways = link, swapped(link)
        return [(self.fitting(w), [self.is_silenced(name, w) for name in types]) for w in ways]

    def differs_from(
        self, other: "PatternBook", types: Collection[str]
    ) -> Callable[[Sequence[str]], list[str]]:
        """Picks out the links that say otherwise of these types than in that book."""
        own, others = (
            {(rule, link) for link, fits in book._fitting.items() for rule, _ in fits}
            for book in (self, other)
        )
        changed = {link for rule, link in own ^ others if rule.type in types}
        changed |= {link for type_name, link in self._disabled_links if type_name in types}
        changed |= set(map(swapped, changed))
        earlier = [each for name in types for each in self._disabled_earlier.get(name, ())]

        def differs(links: Sequence[str]) -> list[str]:
            if not earlier and changed.isdisjoint(links):
                return []
            return [
                link
                for link in links
                if link in changed
                or any(each.fullmatch(link) or each.fullmatch(swapped(link)) for each in earlier)
            ]

        return differs

    def listed(self) -> list[Rule]:
        """A pattern that is switched off is not learned again, but the user must still find it."""
        gone = sorted(self._disabled - self.rules.keys())
        return [*self.rules.values(), *(Rule(*pattern, "learned") for pattern in gone)]
