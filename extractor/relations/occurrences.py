"""Which links stand between which pairs of entities in a corpus."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable

from extractor.document.syntax.paths import swapped

Pair = tuple[str, str]  # entity ids


class Occurrences:
    """How often each link stands between each pair, from either end."""

    def __init__(self, found: Iterable[tuple[str, str, str]]) -> None:
        # Lists with repeats take less memory than counters, as most occur once.
        self._by_link: dict[str, list[Pair]] = defaultdict(list)
        self._by_pair: dict[Pair, list[str]] = defaultdict(list)
        for link, x, y in found:
            pair = x, y
            self._by_link[link].append(pair)
            self._by_pair[pair].append(sys.intern(link))

    def pairs(self, link: str) -> Counter[Pair]:
        found = Counter(self._by_link.get(link, ()))
        found.update((y, x) for x, y in self._by_link.get(swapped(link), ()))
        return found

    def links(self, pair: Pair) -> set[str]:
        turned = set(self._by_pair.get(pair[::-1], ()))
        return {*self._by_pair.get(pair, ()), *map(swapped, turned)}
