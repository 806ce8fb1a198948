"""An analysed document, opened for the work that needs the whole corpus."""

import zlib
from dataclasses import dataclass, field
from itertools import chain

from msgspec import Struct

from extractor.document.candidates import Analysis
from extractor.scratch import Scratch, Table

SHARED_SENTENCES = 0.8  # of the shorter story's, for it to be a reprint
MOST_RIVALS = 8  # originals that one sentence leads to; a standard notice leads to thousands


@dataclass(slots=True)
class Story:
    key: str
    id: str
    date: str | None
    analysis: Analysis
    source: str  # the digest of the story that it reprints, or else its own
    is_reprint: bool = False  # so it teaches nothing
    entities: list[str] = field(default_factory=list)  # the id of each of the analysis's names


class Sketch(Struct, array_like=True, gc=False):
    """The digests by which a reprint is known."""

    story: str
    opening: tuple[int, ...]  # of its first sentences
    telling: tuple[int, ...]  # of those that could hold a fact


def sketch_of(analysis: Analysis) -> Sketch:
    telling = (zlib.crc32(excerpt.text.encode()) for excerpt in analysis.excerpts if excerpt.span)
    return Sketch(analysis.story, tuple(analysis.sketch), tuple(telling))


def _is_reprint(one: Sketch, other: Sketch) -> bool:
    """A reprint may be cut and retitled, but adds no sentence that could hold a fact."""
    short, long = sorted((one, other), key=lambda sketch: len(sketch.opening))
    if len(set(short.opening) & set(long.opening)) < SHARED_SENTENCES * len(short.opening):
        return False
    return set(short.telling) <= set(long.telling)


class Originals:
    """The stories so far that reprint no other."""

    def __init__(self, scratch: Scratch) -> None:
        self._by_digest: Table[list[Sketch]] = Table(scratch, list[Sketch])

    def reprinted_by(self, sketch: Sketch) -> str | None:
        """The story that this one reprints. If there is none, it is an original from now on."""
        keys = sketch.story, *map(str, sketch.opening[:2])
        rivals = {key: self._by_digest.get(key, []) for key in keys}
        for rival in chain(*rivals.values()):
            if _is_reprint(sketch, rival):
                return rival.story
        for key, earlier in rivals.items():
            if len(earlier) < MOST_RIVALS:
                self._by_digest[key] = [*earlier, sketch]
        return None
