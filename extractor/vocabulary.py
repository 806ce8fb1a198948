"""The word lists in data/."""

import tomllib
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def _lists(file: str) -> dict[str, str]:
    return tomllib.loads((DATA / f"{file}.toml").read_text(encoding="utf-8"))


@cache
def words(name: str, file: str) -> frozenset[str]:
    """One list. Entries stand between white space, and "_" joins the words of a phrase."""
    return frozenset(entry.replace("_", " ") for entry in _lists(file)[name].split())


@cache
def pairs(name: str, file: str) -> dict[str, str]:
    """A list whose entries are written word=meaning."""
    return dict(entry.split("=") for entry in words(name, file))
