"""Settles a doubtful kind by the parse: whoever is a chairman, or founds a firm, is a person."""

from collections.abc import Iterator

from extractor.language.categories import is_company_noun, is_job
from extractor.language.sentence import Referent, Word, texts_of
from extractor.language.wordnet import is_common_word, is_given_name, place_type
from extractor.records import Kind
from extractor.vocabulary import words

_HE = {"he", "his", "she", "her"}


_ROLES = {"nsubj": "does", "nsubjpass": "undergoes", "dobj": "undergoes"}


def _role_in_clause(sentence: list[Word], index: int) -> tuple[str, int]:
    """Whether a word does or undergoes what its verb says, and that verb."""
    word = sentence[index]
    while word.dep == "conj" and word.head < index and sentence[word.head].is_name:
        index, word = word.head, sentence[word.head]
    if word.dep == "pobj" and sentence[word.head].dep == "agent":
        return "does", sentence[word.head].head
    return _ROLES.get(word.dep, ""), word.head


def _complements(sentence: list[Word], verb: int) -> Iterator[str]:
    """The nouns of "is a bank" and "serves as chairman"."""
    for word in sentence:
        head = sentence[word.head]
        follows_as = word.dep == "pobj" and head.text == "as" and head.head == verb
        if follows_as or (word.head == verb and word.dep in ("attr", "oprd")):
            yield word.lemma


def _kind_described(nouns: list[str]) -> Kind | None:
    if any(is_job(noun) and noun not in words("also_companies", "references") for noun in nouns):
        return "person"
    is_company = any(is_company_noun(noun) and not is_job(noun) for noun in nouns)
    return "organization" if is_company else None


def _kind_shown(sentence: list[Word], index: int) -> Kind | None:
    role, verb = _role_in_clause(sentence, index)
    if not role:
        return None
    lemma = sentence[verb].lemma
    described_role = "undergoes" if lemma in words("appoint", "roles") else "does"
    if role == described_role and (kind := _kind_described(list(_complements(sentence, verb)))):
        return kind
    if lemma in words(f"company_{role}", "references"):
        return "organization"
    if lemma in words(f"person_{role}", "references") and sentence[verb].text != "found":
        return "person"
    is_alone = role == "does" and not any(word.is_person for word in sentence)
    return "person" if is_alone and not _HE.isdisjoint(texts_of(sentence[index:])) else None


def _is_spelled_like_a_person(parts: list[str]) -> bool:
    has_acronym = any(part.isupper() and "." not in part for part in parts)
    if has_acronym and not is_given_name(parts[0].title()):
        return False
    return len(parts) <= 4 and all(part[0].isalpha() for part in parts)


def _could_be(referent: Referent, kind: Kind) -> bool:
    parts, is_known_place = referent.name.split(), bool(place_type(referent.name))
    if kind == "organization":
        return (referent.kind == "location" and not is_known_place) or not is_given_name(parts[0])
    if is_known_place or referent.mentions >= 6 or not _is_spelled_like_a_person(parts):
        return False
    return referent.certainty == 0 or is_given_name(parts[0]) or not is_common_word(parts[-1])


def retype_by_parse(sentence: list[Word]) -> None:
    for index, word in enumerate(sentence):
        referent = word.referent
        if referent and referent.certainty < 2:
            kind = _kind_shown(sentence, index)
            if kind and kind != referent.kind and _could_be(referent, kind):
                referent.kind, referent.certainty = kind, 1
    for word in sentence:
        if word.is_name:
            word.tag = "PERSON" if word.is_person else "NAME"
