"""The name tagger, which decides where each name begins and ends, and whose it is."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from extractor.document.encoder import MODELS, Network
from extractor.document.names.passages import passages
from extractor.document.names.spans import drop_possessives, settle_spans, without_aside
from extractor.document.names.stretches import find_further_uses, stretches
from extractor.document.text.sentence import Name, Sentence
from extractor.records import Kind

TAGGER = MODELS / "names.onnx"
OUTSIDE, BEGINS, INSIDE = range(3)
KINDS: tuple[Kind, ...] = ("organization", "person", "location")


def _span_doubt(chances: NDArray[np.float32], first: int, end: int) -> float:
    """The chance that the name begins, ends or parts somewhere else, at its weakest token."""
    goes_on: list[float] = chances[first : end + 1, INSIDE].tolist()
    inner = [1 - chance for chance in goes_on[1 : end - first]]
    return max(goes_on[0], float(chances[first, OUTSIDE]), *inner, *goes_on[end - first :])


def _names(chances: NDArray[np.float32], offset: int) -> Iterator[Name]:
    """`chances` has a row for each token: its three places, and then the three kinds."""
    spans: list[list[int]] = []
    for index in np.flatnonzero(chances[:, OUTSIDE] < 0.5).tolist():
        if spans and spans[-1][1] == index and chances[index, INSIDE] > chances[index, BEGINS]:
            spans[-1][1] += 1
        else:
            spans.append([index, index + 1])
    for first, end in spans:
        mean = chances[first:end].mean(axis=0).tolist()
        kinds = {kind: (1 - mean[OUTSIDE]) * mean[3 + i] for i, kind in enumerate(KINDS)}
        yield Name(offset + first, offset + end, kinds, _span_doubt(chances, first, end))


class Tagger:
    def __init__(self) -> None:
        self._network = Network(TAGGER)

    def find_names(self, sentences: Sequence[Sentence]) -> None:
        read = list(stretches(sentences))
        for passage in passages(sentences, read):
            [scores] = self._network.run(passage.inputs())
            chances, row = np.exp(scores[passage.word_starts]), 0
            for sentence, first, end in passage.parts:
                for name in _names(chances[row : row + end - first], first):
                    sentence.names += without_aside(sentence.tokens, name)
                row += end - first
        drop_possessives(sentences)
        find_further_uses(sentences, read)
        for sentence in sentences:
            settle_spans(sentence)
