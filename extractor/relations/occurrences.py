"""Which links stand between which pairs of entities in a corpus."""

from collections import Counter
from collections.abc import Iterable

from extractor.document.syntax.paths import swapped
from extractor.scratch import Scratch, Sorter, Table

Pair = tuple[str, str]  # entity ids


class Occurrences:
    """How often each link stands between each pair, from either end."""

    def __init__(
        self, found: Iterable[tuple[str, str, str]], scratch: Scratch | None = None
    ) -> None:
        scratch = scratch or Scratch()
        pairs: Sorter[Pair] = Sorter(scratch, Pair)
        links: Sorter[str] = Sorter(scratch, str)
        for link, x, y in found:
            pairs.add(link, (x, y))
            links.add(f"{x} {y}", link)
        self._by_link: Table[list[Pair]] = Table(scratch, list[Pair], pairs.groups())
        self._by_pair: Table[list[str]] = Table(scratch, list[str], links.groups())

    def pairs(self, link: str) -> Counter[Pair]:
        found = Counter(self._by_link.get(link, ()))
        found.update((y, x) for x, y in self._by_link.get(swapped(link), ()))
        return found

    def links(self, pair: Pair) -> set[str]:
        x, y = pair
        turned = set(self._by_pair.get(f"{y} {x}", ()))
        return {*self._by_pair.get(f"{x} {y}", ()), *map(swapped, turned)}
