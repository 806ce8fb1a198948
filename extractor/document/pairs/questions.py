"""Which pairs of a window's nodes the pair model is asked about."""

from collections.abc import Iterator

import numpy as np

from extractor.document.encoder import Inputs
from extractor.document.pairs.windows import Node, Window
from extractor.document.text.sentence import Referent

_IN_ONE_SENTENCE = 8  # distances, each twice the one before
NEXT, NEAR, FAR, OPENING = range(_IN_ONE_SENTENCE, _IN_ONE_SENTENCE + 4)
DISTANCES = OPENING + 1  # in each direction
MOST_PAIRS = 4000  # of a window, the nearest first
Pair = tuple[Node, Node, int]


def _distance(earlier: Node, later: Node, window: Window) -> int:
    gap = later.line - earlier.line
    if not gap:
        return min((later.piece - earlier.piece).bit_length() - 1, _IN_ONE_SENTENCE - 1)
    if gap == 1:
        return NEXT
    return OPENING if earlier.line < window.opening else NEAR if gap < 4 else FAR


def _can_link(node: Node, mention: Node, has_person: bool) -> bool:
    other = mention.referent
    if other is None or other is node.referent:
        return False
    is_place = "location" in (other.kind, node.referent and node.referent.kind)
    if is_place and node.line != mention.line:
        return False
    if node.referent:
        return other.kind != "location"
    assert node.detail
    if node.detail.kind == "kinship":
        return other.kind == "person"
    return has_person or node.detail.kind != "title"


def pairs_of(window: Window) -> list[Pair]:
    """Each node with those of its own sentence and the one before, and with the opening's and the
    last mention of every other name, which "it" or "the company" may stand for."""
    return sorted(_pairs(window), key=lambda pair: pair[2] % DISTANCES)[:MOST_PAIRS]


def _pairs(window: Window) -> Iterator[Pair]:
    has_person = any(node.referent and node.referent.kind == "person" for node in window.nodes)
    last: dict[Referent, Node] = {}
    for count, later in enumerate(window.nodes):
        for earlier in window.nodes[:count]:
            is_near = later.line - earlier.line <= 1
            is_recalled = earlier.referent and (
                earlier.line < window.opening or last[earlier.referent] is earlier
            )
            if is_near or is_recalled:
                distance = _distance(earlier, later, window)
                if _can_link(earlier, later, has_person):
                    yield earlier, later, distance
                if _can_link(later, earlier, has_person):
                    yield later, earlier, DISTANCES + distance
        if later.referent:
            last[later.referent] = later


def inputs_of(window: Window, pairs: list[Pair]) -> Inputs:
    return {
        "rows": np.array(window.rows, np.int64),
        "pairs": np.array([(one.piece, other.piece, gap) for one, other, gap in pairs], np.int64),
    }
