"""Tells whether a cached analysis was made by this extractor."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# All that an analysis may depend on. The patterns and the scorer are applied later.
_SOURCES = (
    "document/**/*.py",
    "entities/keys.py",
    "records/stake.py",
    "records/terms.py",
    "vocabulary.py",
    "data/chunks.txt",
    "data/cues.toml",
    "data/grammar.toml",
    "data/legal_forms.toml",
    "data/legal_forms/*.tsv",
    "data/models/*",
    "data/names.toml",
    "data/references.toml",
    "data/roles.toml",
    "data/relation_words.toml",
    "data/wordnet/*.tsv",
)


@cache
def analysis_fingerprint() -> str:
    digest = hashlib.sha256()
    for pattern in _SOURCES:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
