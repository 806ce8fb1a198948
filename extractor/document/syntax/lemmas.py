"""Gives each word its lemma, after mending the tags that spaCy often gets wrong."""

from extractor.document.text.categories import last_part
from extractor.document.text.sentence import Word
from extractor.document.text.wordnet import infinitive, marks, singular
from extractor.vocabulary import words

_NOUNS = (words("companies", "references") | words("jobs", "roles")) - {"lead", "forward"}


def _is_noun_in_disguise(sentence: list[Word], index: int) -> bool:
    """Before a name, "rival", "giant" and "chief" are nouns, whatever the tagger says."""
    word = sentence[index]
    if word.tag.startswith("NN") or word.tag in ("VBZ", "VBD") or index + 1 == len(sentence):
        return False
    noun, after = last_part(word.text), sentence[index + 1]
    if noun == "holding" and word.tag == "VBG":
        return after.text in ("company", "firm", "group")
    if noun not in _NOUNS:
        return False
    if word.tag.startswith("VB") and index and sentence[index - 1].tag in ("TO", "MD", "RB", "PRP"):
        return False
    is_last = after.text in ("of", ",", ".", "at", "for") or (
        after.text == "and" and noun != word.text
    )
    return after.is_name or (word.tag == "JJ" and is_last)


def _is_verb_in_disguise(sentence: list[Word], index: int) -> bool:
    """After a name, "says" and "sues" are verbs, and so is "holding" before a figure."""
    word = sentence[index]
    if not word.tag.startswith("NN") or not 0 < index < len(sentence) - 1:
        return False
    before = sentence[index - 1]
    if word.text == "holding":
        return before.text == "," and sentence[index + 1].tag in ("CD", "DT")
    if word.tag == "NNS" and before.text in ("that", "which"):
        return "v" in marks(infinitive(word.text))  # "the building that houses Acme"
    return before.is_name and word.text in words("verbs_after_names", "references")


def _mended_tag(sentence: list[Word], index: int) -> str:
    word = sentence[index]
    text = word.text.lower()
    if word.is_name:
        return "PERSON" if word.is_person else "NAME"
    if text == "'s" and index and sentence[index - 1].is_name and word.dep != "aux":
        return "POS"
    if _is_noun_in_disguise(sentence, index):
        return "NN" if singular(text) == text else "NNS"
    if _is_verb_in_disguise(sentence, index):
        if text.endswith("ing"):
            return "VBG"
        return "VBZ" if text.endswith("s") else "VBD"
    return word.tag


def lemmatize(sentence: list[Word]) -> None:
    for index, word in enumerate(sentence):
        word.tag, text = _mended_tag(sentence, index), word.text.lower()
        if word.tag.startswith("VB"):
            word.lemma = "be" if text == "'s" else infinitive(text)
        elif not word.is_name:
            word.lemma = singular(text) if word.tag in ("NNS", "NNPS") else text
