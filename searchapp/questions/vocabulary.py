"""The word lists in words.toml, and how the words of a question are compared with them."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_ENDING = re.compile(r"(?<=\w\w\w)(?:ings?|e[sd]?|(?<!s)s)$|(?<=sue)d$")
_DOUBLED = re.compile(r"([^aeiou])\1$")


@cache
def table(file: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{file}.toml").read_text(encoding="utf-8"))


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(entry.replace("_", " ") for entry in table("words")[name].split())


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    """What the regular inflections of a word share: "bid" for "bids" and "bidding"."""
    if word in words("uninflected"):
        return word
    root = _DOUBLED.sub(r"\1", _ENDING.sub("", word))
    return f"{root[:-1]}i" if root.endswith("y") else root
