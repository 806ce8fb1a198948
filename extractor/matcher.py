"""Seed patterns: regular expressions over links, with {class} for a word list."""

import re
from collections.abc import Iterable

from extractor.vocabulary import words

ANY_WORDS = "..."  # in a pattern: one or more words


def compile_pattern(pattern: str, vocabulary: str) -> re.Pattern[str]:
    def alternatives(match: re.Match[str]) -> str:
        entries = set().union(*(words(name, vocabulary) for name in match[1].split("|")))
        return f"(?:{'|'.join(map(re.escape, sorted(entries)))})"

    open_ended = pattern.replace(ANY_WORDS, r"[^XY]+")
    return re.compile(re.sub(r"\{([a-z_|]+)\}", alternatives, open_ended))


class Matcher:
    """Finds the first of some patterns that a link fits."""

    def __init__(self, patterns: Iterable[str], vocabulary: str) -> None:
        self._patterns = list(patterns)
        compiled = (compile_pattern(pattern, vocabulary).pattern for pattern in self._patterns)
        self._any = re.compile("|".join(f"(?P<p{i}>{source})" for i, source in enumerate(compiled)))

    def match(self, link: str) -> str | None:
        found = self._any.fullmatch(link)
        return self._patterns[int(found.lastgroup[1:])] if found and found.lastgroup else None
