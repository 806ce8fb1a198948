"""What stories are about, so that a footballer's can be told from a banker's."""

import re
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import hypot, log, sqrt
from operator import mul
from typing import NamedTuple

from extractor.document.candidates import Named
from extractor.document.text.wordnet import infinitive, marks, singular
from extractor.entities.keys import name_words
from extractor.entities.merging import Place
from extractor.vocabulary import words

MOST_WORDS = 40  # that are kept of a story
MOST_STORIES = 8  # that speak for an entity
# Every subject counts as having eight more words, so that one shared word of few says little.
_PADDING = sqrt(8)
_WORD = re.compile(r"[^\W\d_]{3,}")


@lru_cache(maxsize=50_000)
def _digest(word: str) -> int:
    """0 for a word that tells nothing of the subject."""
    plain = "".join(name_words(word))
    if plain in words("function_words", "names") or plain in words("legal", "legal_forms"):
        return 0
    known = marks(singular(plain)) or marks(infinitive(plain))
    if word.islower() and known and "n" not in known:
        return 0
    return zlib.crc32(singular(plain).encode("utf-8", "replace"))


def _digests(text: str) -> Iterable[int]:
    return filter(None, map(_digest, _WORD.findall(text)))


@lru_cache(maxsize=1000)
def _of_name(name: str) -> list[int]:
    return list(_digests(name))


def topic_of(names: Iterable[Named], text: str) -> bytes:
    """Digests of the words that a story uses most, in its names and its telling sentences."""
    counts = Counter(_digests(" ".join([*(named.name for named in names), text])))
    kept = [digest for digest, _ in counts.most_common(MOST_WORDS)]
    return struct.pack(f"<{len(kept)}I", *kept)


def _unpacked(topic: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(topic) // 4}I", topic)


class Subject(NamedTuple):
    counts: dict[int, int]  # of each word, the stories that use it
    length: float

    @property
    def is_slight(self) -> bool:
        """Too few words to show that two subjects differ."""
        return self.length < 1.15 * _PADDING


class Topics:
    def __init__(self, topics: Sequence[bytes]) -> None:
        self._topics = topics
        counts: Counter[int] = Counter()
        for topic in topics:
            counts.update(_unpacked(topic))
        # A word weighs 1 if one story has it, and nothing if all of many stories do.
        whole = len(topics) + 2
        by_count = {count: log(whole / count) / log(whole) for count in set(counts.values())}
        self._weights = {digest: by_count[count] for digest, count in counts.items()}

    def subject(self, places: Sequence[Place]) -> Subject:
        sample = places[:: -(-len(places) // MOST_STORIES)]
        counts = Counter(_unpacked(b"".join(self._topics[story] for story, _ in sample)))
        weights = map(mul, map(self._weights.__getitem__, counts), counts.values())
        return Subject(counts, hypot(_PADDING, *weights))

    def likeness(self, one: Subject, other: Subject, names: Iterable[str]) -> float:
        """From 0 to 1. The words of the names are bound to be shared, and are left out."""
        shared = (one.counts.keys() & other.counts.keys()).difference(*map(_of_name, names))
        product = sum(self._weights[w] ** 2 * one.counts[w] * other.counts[w] for w in shared)
        return sqrt(product / one.length / other.length)
