"""Names that differ from a better known one only by a slip in a word that no other name has."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import OSA

from extractor.entities.company_groups import Company
from extractor.entities.company_names import is_ordinary

_MOST_SLIPS = 4  # uses of a word
_CLEAR_LEAD = 4  # times as many uses
_SHORTEST_WORD, _SHORTEST_NAME = 4, 7  # letters; shorter names are all one letter from each other


def _with_one_less(word: str) -> set[str]:
    """Two words that are one slip apart have one of these in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))}


def slips(by_stem: Mapping[str, Sequence[Company]]) -> Iterator[frozenset[str]]:
    """Pairs of keys of `by_stem`, which are the stems' joined words."""
    uses: Counter[str] = Counter()
    for groups in by_stem.values():
        count = sum(len(group.places) for group in groups)
        uses.update({word: count for word in groups[0].stem if len(word) >= _SHORTEST_WORD})
    known = (word for word, count in reversed(uses.most_common()) if count > _MOST_SLIPS)
    meant = {cut: word for word in known for cut in _with_one_less(word)}
    for name, [group, *_] in by_stem.items():
        for word in group.stem if group.is_party and len(name) >= _SHORTEST_NAME else ():
            if not 0 < uses[word] <= _MOST_SLIPS or not word.isalpha() or is_ordinary(word):
                continue
            for right in sorted({meant[cut] for cut in _with_one_less(word) if cut in meant}):
                mended = "".join(right if each == word else each for each in group.stem)
                is_clear = uses[right] >= _CLEAR_LEAD * uses[word] and mended in by_stem
                if is_clear and OSA.distance(word, right) == 1:
                    yield frozenset((name, mended))
