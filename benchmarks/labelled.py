"""The corpora, their labels and their scorer, for measuring and training the extractor."""

import importlib.util
import json
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from extractor.analysis import Analyzer
from extractor.language.download import ensure_model
from extractor.records import AnalyzedDocument

Row = dict[str, Any]
BATCH = 64


def read_rows(file: Path) -> list[Row]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_corpora(folder: Path) -> list[Row]:
    return [row for file in sorted(folder.glob("*.jsonl")) for row in read_rows(file)]


def load_scorer(folder: Path) -> Any:
    """The evaluation's own score.py, as a module."""
    spec = importlib.util.spec_from_file_location("score", folder / "score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def _analyzer() -> Analyzer:
    return Analyzer(ensure_model(None, print))


def _analyze_batch(rows: Sequence[Row]) -> list[bytes]:
    return _analyzer().analyze([(row.get("title") or "", row["text"]) for row in rows])


def analyze(rows: Sequence[Row]) -> list[AnalyzedDocument]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, of which each has a core
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        analyses = [analysis for batch in pool.map(_analyze_batch, batches) for analysis in batch]
    return [
        AnalyzedDocument(row["id"], row["id"], row.get("date"), analysis)
        for row, analysis in zip(rows, analyses, strict=True)
    ]
