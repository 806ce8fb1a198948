"""Noun phrases, from NLTK's RegexpParser over spaCy's tags. They stand in for a shallow parser."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from extractor.document.text.categories import kinds_of, last_part
from extractor.document.text.sentence import Word
from extractor.vocabulary import DATA, words

_MODIFYING = {"amod", "compound", "nmod"}
_OPENS_PHRASE = {"DT", "PRP$", "POS", "MOD", "HYPH"}


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase, or the part of one before or after a possessive.

    In "Acme's shipping unit Brisco", the second phrase has the head "Brisco", the noun "unit" and
    the possessor "Acme".
    """

    first: int
    end: int
    noun: int | None  # the common noun that says what it is
    possessor: int | None = None  # the head of the phrase before "'s", or "its"
    start: int = 0  # of the whole chunk, possessors included

    @property
    def head(self) -> int:
        return self.end - 1


def _modifies(word: Word, index: int) -> bool:
    return word.dep in _MODIFYING and word.head > index


def _is_time(sentence: list[Word], index: int, before: str) -> bool:
    """A date beside a noun phrase is no part of it: "said on Monday Acme", "in 1986 Acme"."""
    word, following, times = sentence[index], sentence[index + 1], words("times", "references")
    if word.tag == "CD":
        is_year = before in ("NN", "IN") and following.is_name and word.dep != "nummod"
        return before == "TIME" or is_year
    if word.tag.startswith("NN"):
        is_date = word.lemma.rstrip(".") in words("calendar", "names")
        if _modifies(word, index):
            return is_date and following.tag == "CD"
        return is_date or word.lemma in times
    is_pointer = word.text in ("last", "next", "this")
    return is_pointer and following.lemma in times and following.dep not in _MODIFYING


def _is_attributive_participle(sentence: list[Word], index: int, before: str) -> bool:
    """As in "its wholly owned unit" and "loss-making Acme"."""
    word, following = sentence[index], sentence[index + 1]
    if before in ("NAME", "PERSON") or following.tag in ("DT", "PRP$", "IN", "TO"):
        return False
    modifies = _modifies(word, index)
    if before in _OPENS_PHRASE or "-" in word.text or (word.text == "owned" and modifies):
        return True
    if following.is_name and index:
        return before in ("IN", "JJ") and word.tag == "VBN"
    return modifies and word.tag != "VBD"


def _is_modifier(sentence: list[Word], index: int, before: str) -> bool:
    """Whether a word that is no noun or adjective stands inside a noun phrase."""
    word = sentence[index]
    if word.tag in ("VBN", "VBG", "VBD"):
        return _is_attributive_participle(sentence, index, before)
    if word.tag in ("RB", "RBS"):
        return word.head > index and (before in _OPENS_PHRASE or sentence[word.head].dep == "amod")
    return word.tag in ("CC", ",") and _joins_modifiers(sentence, index)


def _chunk_tag(sentence: list[Word], index: int, before: str) -> str:
    """The tag that the grammar in chunks.txt sees. `before` is that of the word before."""
    word = sentence[index]
    if index + 1 == len(sentence):
        return word.tag
    if _is_time(sentence, index, before):
        return "TIME"
    if _is_modifier(sentence, index, before):
        return "MOD"
    is_hyphen = word.text == "-" and word.tag not in ("VBN", "VBG", "VBD", "RB", "RBS", "CC", ",")
    return "HYPH" if is_hyphen else word.tag


def _joins_modifiers(sentence: list[Word], index: int) -> bool:
    """True in "oil and gas unit", false in "chairman and chief executive"."""
    if not index:
        return False
    left, right = sentence[index - 1], sentence[index + 1]
    if left.is_name or right.is_name or right.tag in ("DT", "PRP$"):
        return False
    if "person" in kinds_of(left.lemma):
        return left.tag == "JJ" and last_part(left.lemma) not in words("jobs", "roles")
    if sentence[index].tag == ",":
        return left.dep == "amod" and left.head > index
    return _modifies(left, index)


@cache
def _parser() -> Any:
    from nltk.chunk.regexp import RegexpParser

    return RegexpParser((DATA / "chunks.txt").read_text(encoding="utf-8"))


def _phrases_of(sentence: list[Word], first: int, end: int) -> list[Phrase]:
    phrases: list[Phrase] = []
    start = first
    possessor = first if sentence[first].tag == "PRP$" else None
    for index in range(first, end + 1):
        if index < end and sentence[index].tag != "POS":
            continue
        if index > first:
            noun = index - 2 if sentence[index - 1].is_name else index - 1
            is_noun = noun >= first and sentence[noun].tag.startswith("NN")
            phrases.append(Phrase(first, index, noun if is_noun else None, possessor, start))
        first, possessor = index + 1, index - 1
    return phrases


def chunk(sentence: list[Word]) -> list[Phrase]:
    """The phrases of a sentence, in order."""
    tagged: list[tuple[int, str]] = []
    for index in range(len(sentence)):
        tagged.append((index, _chunk_tag(sentence, index, tagged[-1][1] if tagged else "")))
    phrases = []
    for tree in _parser().parse(tagged):
        if not isinstance(tree, tuple):
            phrases += _phrases_of(sentence, tree[0][0], tree[-1][0] + 1)
    return phrases
