"""What both models share: words as word pieces, and a network that runs on onnxruntime."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from extractor.vocabulary import DATA

MODELS = DATA / "models"
START, END, UNKNOWN = 101, 102, 100  # BERT's [CLS], [SEP] and [UNK]
Inputs = Mapping[str, NDArray[np.int64]]


@cache
def _tokenizer() -> CompiledTokenizer:
    return Tokenizer.from_file(MODELS / "tokenizer.json").compile()


@lru_cache(maxsize=200_000)
def pieces_of(word: str) -> tuple[int, ...]:
    """At most three pieces, and one for a figure: the rest cost time and say little."""
    pieces = _tokenizer().encode(word[:60], add_special_tokens=False).ids or [UNKNOWN]
    if word[0].isdigit():
        return (pieces[0],)
    return (*pieces[:2], pieces[-1]) if len(pieces) > 3 else tuple(pieces)


class Network:
    """Reads one window a call. Its weights are quantised, and scaled by all that a call holds, so
    in a batch a document's result would depend on its neighbours."""

    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()  # for builds that ignore ORT_DISABLE_TELEMETRY
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # a worker has one core
        options.enable_mem_pattern = False  # it pays only where the inputs keep their size
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def run(self, inputs: Inputs) -> list[NDArray[np.float32]]:
        outputs: list[NDArray[np.float32]] = self._session.run(None, dict(inputs))
        return outputs
