"""Tells whether a cached analysis was made by this extractor."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# All that an analysis may depend on. The data of patterns and weights is applied later.
_SOURCES = (
    "analysis.py",
    "candidates.py",
    "records/terms.py",
    "scorer.py",
    "vocabulary.py",
    "entities/keys.py",
    "language/**/*.py",
    "relations/*.py",
    "roles/*.py",
    "data/chunks.txt",
    "data/cues.toml",
    "data/grammar.toml",
    "data/legal_forms.toml",
    "data/names.toml",
    "data/references.toml",
    "data/roles.toml",
    "data/relations/words.toml",
    "data/wordnet/*.tsv",
)


@cache
def analysis_fingerprint() -> str:
    digest = hashlib.sha256()
    for pattern in _SOURCES:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
