"""The work that is done for each story, the same in a local worker and on a cluster."""

import hashlib
import os
import threading
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from extractor.document.fingerprint import analysis_fingerprint
from extractor.document.syntax.download import ensure_model
from extractor.errors import AskwhoError

if TYPE_CHECKING:
    from extractor.document.analysis import Analyzer

Texts = list[tuple[str, str]]  # each story's title and text
Outcomes = list[bytes | str]  # each story's analysis, or why there is none

# A cluster's worker may have several threads, and a spaCy pipeline is not safe across them.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    """How stories are to be analysed."""

    model: str | None  # None for the default, which each machine keeps in a place of its own
    version: str  # of the extractor and the model together


def analysis_version(model: str) -> str:
    """Changes with the extractor and with the model's content, but not with where they are."""
    digest = hashlib.sha256(analysis_fingerprint().encode())
    for path in sorted(_model_folder(model).rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


def analyze_batch(job: Job, texts: Texts) -> Outcomes:
    with _one_at_a_time:
        return _analyze(_analyzer(job), texts)


def _analyze(analyzer: "Analyzer", texts: Texts) -> Outcomes:
    try:
        return list(analyzer.analyze(texts))
    except Exception as error:  # One odd story must not keep a whole archive from being indexed.
        if len(texts) == 1:
            return [type(error).__name__]
    return [outcome for text in texts for outcome in _analyze(analyzer, [text])]


@lru_cache(maxsize=1)
def _analyzer(job: Job) -> "Analyzer":
    from extractor.document.analysis import Analyzer

    model = ensure_model(job.model, print)
    if analysis_version(model) != job.version:
        raise AskwhoError(
            "The worker's release of Askwho, or its model, differs from this build's. "
            "Install the same everywhere, and run the command again."
        )
    return Analyzer(model)


def _model_folder(model: str) -> Path:
    package = find_spec(model) if model.isidentifier() else None
    folder = Path(package.origin).parent if package and package.origin else Path(model)
    if not os.access(folder / "meta.json", os.R_OK):
        raise AskwhoError(
            f"The spaCy model {model} is neither an installed package nor a model's folder. "
            "Name one with --model, or pass `--model default` for the one that Askwho downloads."
        )
    return folder
