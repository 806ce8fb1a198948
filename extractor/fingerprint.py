"""Tells whether a cached analysis was made by this extractor."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# What an analysis depends on. Patterns and weights are applied later, so they are not here.
_SOURCES = (
    "analysis.py",
    "candidates.py",
    "entities/keys.py",
    "language/**/*.py",
    "relations/candidates.py",
    "relations/implied.py",
    "relations/stakes.py",
    "roles/candidates.py",
    "roles/phrases.py",
    "roles/links.py",
    "roles/tenure.py",
    "roles/verbs.py",
    "data/chunks.txt",
    "data/cues.toml",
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
