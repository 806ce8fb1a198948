"""Seed patterns: regular expressions over links, with {class} for a word list."""

import re
from collections.abc import Iterable

from extractor.vocabulary import words

MOST_SHOWN = 4  # of a pattern's alternatives
ANY_WORDS = "..."  # in a pattern: one or more words


def compile_pattern(pattern: str, vocabulary: str) -> re.Pattern[str]:
    def alternatives(match: re.Match[str]) -> str:
        entries = set().union(*(words(name, vocabulary) for name in match[1].split("|")))
        return f"(?:{'|'.join(map(re.escape, sorted(entries)))})"

    open_ended = pattern.replace(ANY_WORDS, r"[^XY]+")
    return re.compile(re.sub(r"\{([a-z_|]+)\}", alternatives, open_ended))


def readable(pattern: str) -> str:
    """A pattern as users see it: "X {buy} (stake of )?Y" is "X buy [stake of] Y"."""

    def choices(match: re.Match[str]) -> str:
        options = match[1].strip().split("|")
        shown = "/".join(options[:MOST_SHOWN]) + ("/etc." if options[MOST_SHOWN:] else "")
        padded = match[1].replace(match[1].strip(), f"[{shown}]")
        return padded if match[2] else shown

    text = re.sub(r"\{([a-z_|]+)\}", lambda name: name[1].replace("|", "/"), pattern)
    text = re.sub(r"\[[^]]+\]\+", ANY_WORDS, text).replace("_", " ")
    while "(" in text:
        text = re.sub(r"\(([^()]*)\)(\??)", choices, text)
    return text


class Matcher:
    """Finds the first of some patterns that a link fits, and gives it in its readable form."""

    def __init__(self, patterns: Iterable[str], vocabulary: str) -> None:
        patterns = list(patterns)
        self._patterns = [readable(pattern) for pattern in patterns]
        compiled = (compile_pattern(pattern, vocabulary).pattern for pattern in patterns)
        self._any = re.compile("|".join(f"(?P<p{i}>{source})" for i, source in enumerate(compiled)))

    def match(self, link: str) -> str | None:
        found = self._any.fullmatch(link)
        return self._patterns[int(found.lastgroup[1:])] if found and found.lastgroup else None
