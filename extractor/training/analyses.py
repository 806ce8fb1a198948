"""Analyses many texts on all cores, and keeps the result while the extractor is the same."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import msgspec

from extractor.document.analysis import Analyzer
from extractor.document.fingerprint import analysis_fingerprint
from extractor.document.syntax.download import ensure_model
from extractor.records import AnalyzedDocument
from extractor.training.labels import Text

BATCH = 64


@cache
def _analyzer() -> Analyzer:
    return Analyzer(ensure_model(None, print))


def _analyze_batch(texts: list[tuple[str, str]], folder: Path) -> list[bytes]:
    file = folder / hashlib.sha256(msgspec.json.encode(texts)).hexdigest()
    if not file.exists():
        file.with_suffix(".new").write_bytes(msgspec.msgpack.encode(_analyzer().analyze(texts)))
        file.with_suffix(".new").replace(file)
    return msgspec.msgpack.decode(file.read_bytes(), type=list[bytes])


def analyze(texts: Sequence[Text], work: Path) -> list[AnalyzedDocument]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, of which each has a core
    folder = work / f"analyses-{analysis_fingerprint()}"
    folder.mkdir(parents=True, exist_ok=True)
    batches = [
        [(text.title, text.text) for text in texts[start : start + BATCH]]
        for start in range(0, len(texts), BATCH)
    ]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        done = pool.map(_analyze_batch, batches, [folder] * len(batches))
        analyses = [analysis for batch in done for analysis in batch]
    return [
        AnalyzedDocument(text.id, text.id, text.date, analysis)
        for text, analysis in zip(texts, analyses, strict=True)
    ]
