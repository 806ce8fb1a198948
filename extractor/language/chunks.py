"""Noun phrases, from NLTK's RegexpParser over spaCy's tags. They stand in for a shallow parser."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from extractor.language.categories import kinds_of, last_part
from extractor.language.sentence import Word
from extractor.language.wordnet import infinitive, marks, singular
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


def lemmatize(sentence: list[Word]) -> None:
    for index, word in enumerate(sentence):
        text = word.text.lower()
        if word.is_name:
            word.tag = "PERSON" if word.is_person else "NAME"
        elif text == "'s" and index and sentence[index - 1].is_name and word.dep != "aux":
            word.tag = "POS"
        elif _is_noun_in_disguise(sentence, index):
            word.tag = "NNS" if singular(text) != text else "NN"
        elif _is_verb_in_disguise(sentence, index):
            word.tag = "VBZ" if text.endswith("s") else "VBG" if text.endswith("ing") else "VBD"
        if word.is_name:
            continue
        if word.tag.startswith("VB"):
            word.lemma = "be" if text == "'s" else infinitive(text)
        else:
            word.lemma = singular(text) if word.tag in ("NNS", "NNPS") else text


def _is_noun_in_disguise(sentence: list[Word], index: int) -> bool:
    """ "rival", "giant" and "chief" before a name are nouns, whatever the tagger says."""
    word, last = sentence[index], index + 1 == len(sentence)
    if word.tag.startswith("NN") or word.tag in ("VBZ", "VBD") or last:
        return False
    noun = last_part(word.text)
    if noun == "holding" and word.tag == "VBG":
        return sentence[index + 1].text in ("company", "firm", "group")
    if noun not in words("companies", "references") | words("jobs", "roles") or noun in (
        "lead",
        "forward",
    ):
        return False
    if word.tag.startswith("VB") and index and sentence[index - 1].tag in ("TO", "MD", "RB", "PRP"):
        return False
    after = sentence[index + 1]
    is_last = after.text in ("of", ",", ".", "at", "for") or (
        after.text == "and" and noun != word.text
    )
    return after.is_name or (word.tag == "JJ" and is_last)


def _is_verb_in_disguise(sentence: list[Word], index: int) -> bool:
    """After a name, "says" and "sues" are verbs, and so is "holding" before a figure."""
    word = sentence[index]
    if not word.tag.startswith("NN") or not 0 < index < len(sentence) - 1:
        return False
    if word.text == "holding":
        return sentence[index - 1].text == "," and sentence[index + 1].tag in ("CD", "DT")
    if (
        word.tag == "NNS"
        and sentence[index - 1].text in ("that", "which")
        and "v" in marks(infinitive(word.text))
    ):
        return True  # "the building that houses Acme"
    return sentence[index - 1].is_name and word.text in words("verbs_after_names", "references")


def _chunk_tag(sentence: list[Word], index: int, before: str) -> str:
    word = sentence[index]
    tag, following = word.tag, sentence[index + 1 : index + 2]
    if not following:
        return tag
    modifies = word.dep in _MODIFYING and word.head > index
    is_date = word.lemma.rstrip(".") in words("calendar", "names") and (
        following[0].tag == "CD" or not modifies
    )
    if tag.startswith("NN") and (
        is_date or (word.lemma in words("times", "references") and not modifies)
    ):
        return "TIME"
    if tag == "CD" and (
        before == "TIME"
        or (before in ("NN", "IN") and following[0].is_name and word.dep != "nummod")
    ):
        return "TIME"
    if word.text in ("last", "next", "this") and following[0].lemma in words("times", "references"):
        return "TIME" if following[0].dep not in _MODIFYING else tag
    if tag in ("VBN", "VBG", "VBD", "RB", "RBS"):
        compound = ("-" in word.text and tag != "RB") or (word.text == "owned" and modifies)
        attributive = (modifies and tag != "VBD") or before in _OPENS_PHRASE or compound
        if tag.startswith("RB"):
            governor = sentence[word.head]
            attributive = (before in _OPENS_PHRASE or governor.dep == "amod") and word.head > index
        elif before in ("NAME", "PERSON") or following[0].tag in ("DT", "PRP$", "IN", "TO"):
            return tag
        elif following[0].is_name and before not in _OPENS_PHRASE and index:
            attributive = compound or (before in ("IN", "JJ") and tag == "VBN")
        return "MOD" if attributive else tag
    if tag in ("CC", ","):
        return "MOD" if _joins_modifiers(sentence, index) else tag
    return "HYPH" if word.text == "-" else tag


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
    return left.dep in _MODIFYING and left.head > index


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
            noun = index - 1 - sentence[index - 1].is_name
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
