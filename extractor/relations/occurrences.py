"""Which links stand between which pairs of entities in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from extractor.document.syntax.paths import swapped

Pair = tuple[str, str]  # entity ids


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
