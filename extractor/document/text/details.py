"""The words of a sentence that may say more of two names: a title, a kinship, a stake, a date."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

from extractor.document.text.categories import kinds_of
from extractor.document.text.dates import find_dates
from extractor.document.text.sentence import Detail, Sentence
from extractor.document.text.stakes import find_stakes
from extractor.document.text.wordnet import singular
from extractor.vocabulary import pairs, words

_KINSHIPS = pairs("kinships", "roles")
_PREFIXES = {"ex": "ex-", "former": "ex-", "half": "half-", "step": "step-"}
_NOT_GOVERNING = ("advisory", "editorial")
_NOT_LAST = words("opens_a_title", "roles")


def role_given_by(word: str, before: str) -> str:
    """As by "founded" or "board". An advisory board has no directors."""
    return "" if before in _NOT_GOVERNING else pairs("giving_a_role", "roles").get(word, "")


def _job(word: str) -> str:
    noun = singular(word)
    return noun if "person" in kinds_of(noun) else ""


@lru_cache(maxsize=100_000)
def _is_of_people(word: str) -> bool:
    return bool({word, singular(word)} & _KINSHIPS.keys() or role_given_by(word, "") or _job(word))


def _of_people(sentence: Sentence) -> Iterator[Detail]:
    said = [token.bare for token in sentence.tokens]
    for index, word in compress(enumerate(said), map(_is_of_people, said)):
        if kinship := _KINSHIPS.get(word) or _KINSHIPS.get(singular(word)):
            is_in_law = [part for part in said[index + 1 : index + 5] if part != "-"][:2]
            suffix = "-in-law" if is_in_law == ["in", "law"] else ""
            prefix = "".join(_PREFIXES.get(part, "") for part in said[max(0, index - 2) : index])
            prefix += "great-" * (said[max(0, index - 2) : index] == ["great", "-"])
            yield Detail("kinship", index, prefix + kinship + suffix)
        elif title := role_given_by(word, said[index - 1] if index else "") or _job(word):
            following = said[index + 1] if index + 1 < len(said) else ""
            # Of "chief executive officer", the last word stands for all.
            if not (word in _NOT_LAST and "person" in kinds_of(singular(following))):
                yield Detail("title", index, title)


def find_details(sentence: Sentence, text: str) -> None:
    """`text` is the title or the body, whichever holds the sentence."""
    tokens = sentence.tokens
    starts = [token.start - tokens[0].start for token in tokens]
    written = text[tokens[0].start : tokens[-1].end]
    found = [
        *_of_people(sentence),
        *(
            Detail("date", bisect_right(starts, at) - 1, when)
            for (at, _), when in find_dates(written)
        ),
        *(Detail("stake", bisect_right(starts, at) - 1, "", s) for at, s in find_stakes(written)),
    ]
    in_names = {index for name in sentence.names for index in range(name.first, name.end)}
    sentence.details = {detail.token: detail for detail in found if detail.token not in in_names}
