"""Tells whether a generation's facts are as this user's Askwho, of this release, wrote them.

Whoosh unpickles its files, so those of anyone else could run any code. They are never opened.
"""

import hashlib
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from extractor.errors import AskwhoError
from extractor.facts.fact import Fact, Phase, digest
from extractor.records import Entity
from searchapp import __version__
from searchapp.index.folder import FORMAT, IndexFolder
from searchapp.index.schema import Citation
from searchapp.index.signing import key_path, sign
from searchapp.index.writing import replace_file

Fault = Literal["release", "foreign", "damaged"]
REASONS: dict[Fault, str] = {
    "release": "were made by another release of Askwho",
    "foreign": "were made by another user or on another machine",
    "damaged": "are damaged or missing",
}

_SEAL = "seal.json"
# Records are stored by position, so code that is updated between two releases could misread them.
_LAYOUT = digest(*(record.__struct_fields__ for record in (Fact, Phase, Citation, Entity)))


def write_seal(generation: Path) -> Path:
    """Seal a generation whose files will not be touched again, and give the seal's path."""
    state = _state(generation)
    seal = {
        "release": __version__,
        "layout": _LAYOUT,
        "maker": _signature("maker"),
        "state": state,
        "contents": _contents(generation, state),
    }
    path = generation / _SEAL
    path.touch(mode=0o600)
    path.write_text(json.dumps(seal), encoding="utf-8")
    return path


def live_fault(folder: IndexFolder, *, thorough: bool = False) -> Fault | None:
    """None if the live facts are sound, or if there is no index."""
    while generation := folder.generation():
        fault = _fault(generation, thorough)
        # A build may have replaced the generation while it was being checked.
        if fault is None or folder.generation() == generation:
            return fault
    return None


def is_intact(generation: Path) -> bool:
    """Reads it through, so that no flipped bit is copied into the next generation and sealed."""
    return _fault(generation, thorough=True) is None


def require_sealed(generation: Path) -> None:
    if fault := _fault(generation, thorough=False):
        raise AskwhoError(
            f"The facts in {generation} {REASONS[fault]}. Run `askwho index` with the same "
            "--index and no path to rebuild them from the stored text."
        )


def _fault(generation: Path, thorough: bool) -> Fault | None:
    """Unless thorough, files that nothing has touched since they were sealed are not read."""
    if IndexFolder(generation.parent.parent).check_format() < FORMAT:
        return "release"
    try:
        seal = json.loads((generation / _SEAL).read_bytes())
        if seal["release"] != __version__ or seal.get("layout") != _LAYOUT:
            return "release"
        if seal["maker"] != _signature("maker"):
            return "foreign"
        state = _state(generation)
        # Whoever has had a removable drive can change its files and leave their times alone.
        is_on_own_disk = generation.stat().st_dev == key_path().stat().st_dev
        if not thorough and is_on_own_disk and state == seal["state"]:
            return None
        if _contents(generation, state) != seal["contents"]:
            return "damaged"
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return "damaged"
    if is_on_own_disk and state != seal["state"]:
        # A folder that was copied or restored is read through once, and not for every question.
        with suppress(OSError):
            renewed = json.dumps(seal | {"state": state}).encode()
            replace_file(generation / _SEAL, [renewed], is_private=True)
    return None


def _signature(*facts: object) -> str:
    return sign(json.dumps([__version__, *facts]).encode()).hex()


def _entries(generation: Path) -> dict[str, Path]:
    """All but the seal, and the hidden files that a file manager leaves."""
    paths = {path.relative_to(generation).as_posix(): path for path in generation.rglob("[!.]*")}
    return {name: paths[name] for name in sorted(paths) if name != _SEAL}


def _state(generation: Path) -> str:
    """Changes when a file is written to or copied: no program can set its inode or ctime."""
    stats = {name: path.stat() for name, path in _entries(generation).items()}
    return _signature(
        *((name, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items())
    )


@lru_cache(maxsize=1)  # a command checks once as it starts, and again as it opens the files
def _contents(generation: Path, _state: str) -> str:
    digests = {
        name: path.is_file() and _digest(path) for name, path in _entries(generation).items()
    }
    return _signature(generation.name, digests)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
