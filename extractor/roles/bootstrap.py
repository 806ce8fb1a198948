"""NECOE's loop: patterns give tuples, the tuples' other occurrences give patterns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from extractor.scratch import Scratch, Sorter


@dataclass(frozen=True)
class RoleSettings:
    """The defaults are Askwho's own. benchmarks/papers.py also runs the paper's."""

    sketches: bool = True  # or only exact middles
    validate: bool = True  # the WordNet check of a category
    threshold: int = 3  # for both repetition and diversity
    known_share: float = 0.75  # of a middle's tuples that other patterns confirm; not in the paper


class Occurrence(NamedTuple):
    middles: Sequence[str]
    name: str
    noun: str


@dataclass(frozen=True)
class LearnedMiddle:
    link: str
    round: int
    repetition: int
    diversity: int
    precision: float


def bootstrap(
    seeds: Iterable[tuple[str, str]],
    unmatched: Iterable[Occurrence],
    settings: RoleSettings,
    scratch: Scratch,
) -> list[LearnedMiddle]:
    """`seeds` are the names and nouns that are known, and `unmatched` what no pattern fits."""
    known = set(seeds)
    by_middle: Sorter[tuple[str, str]] = Sorter(scratch, tuple[str, str])
    for links, name, noun in unmatched:
        for link in links:
            by_middle.add(link, (name, noun))
    waiting = {link: found for link, found in by_middle.groups() if len(found) > settings.threshold}
    learned: list[LearnedMiddle] = []
    for number in range(1, len(waiting) + 1):
        described = {name for name, _ in known}
        new = []
        for link, tuples in waiting.items():
            confirmed = [found for found in tuples if found in known]
            diversity = len({name for name, _ in confirmed})
            share = len(confirmed) / (1 + sum(name in described for name, _ in tuples))
            if (
                min(len(confirmed), diversity) > settings.threshold
                and share >= settings.known_share
            ):
                new.append(LearnedMiddle(link, number, len(confirmed), diversity, round(share, 3)))
        if not new:
            break
        for middle in new:
            known.update(waiting.pop(middle.link))
        learned += new
    return learned
