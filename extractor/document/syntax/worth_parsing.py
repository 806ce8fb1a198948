"""Tells, without a parse, whether a sentence can hold a fact. Most cannot, and are not parsed."""

from extractor.document.syntax.references.anaphora import may_refer
from extractor.document.text.categories import kinds_of
from extractor.document.text.sentence import Word, text_at, texts_of
from extractor.document.text.wordnet import singular
from extractor.records import Kind
from extractor.vocabulary import words

MOST_WORDS = 200  # a longer sentence is a table


def _is_described(said: list[Word], name: int, kind: Kind) -> bool:
    """As in "insurer Acme" and "Acme, an insurer"."""
    nouns = texts_of(said[max(0, name - 1) : name])
    if text_at(said, name + 1) in (",", "is") and text_at(said, name + 2) in ("a", "an", "the"):
        nouns += texts_of(said[name + 2 : name + 9])
    return any(kind in kinds_of(noun) for noun in nouns)


def _may_hold_a_role(nouns: set[str]) -> bool:
    return any("person" in kinds_of(noun) or noun == "board" for noun in nouns)


def can_hold_a_fact(said: list[Word]) -> bool:
    if len(said) > MOST_WORDS:
        return False
    referents = {word.referent for word in said if word.referent}
    parties = [referent for referent in referents if referent.kind != "location"]
    if len(parties) > 1:
        return True
    nouns = {singular(word.text) for word in said if not word.referent}
    has_person = any(party.kind == "person" for party in parties) or "he" in nouns or "she" in nouns
    if (has_person and _may_hold_a_role(nouns)) or (parties and may_refer(said)):
        return True
    has_second_party = has_person or len(referents) > 1
    if parties and has_second_party and not nouns.isdisjoint(words("of_owners", "references")):
        return True
    return any(
        _is_described(said, i, word.referent.kind) for i, word in enumerate(said) if word.referent
    )
