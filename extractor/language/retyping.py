"""Settles a doubtful kind by the parse: whoever is a chairman, or founds a firm, is a person."""

from extractor.language.categories import is_company_noun, is_job
from extractor.language.sentence import Referent, Word
from extractor.language.wordnet import is_common_word, is_given_name, place_type
from extractor.records import Kind
from extractor.vocabulary import words

_HE = {"he", "his", "she", "her"}


def _role_in_clause(sentence: list[Word], index: int) -> tuple[str, int]:
    """Whether a word does or undergoes what its verb says, and that verb."""
    word = sentence[index]
    while word.dep == "conj" and word.head < index and sentence[word.head].is_name:
        index, word = word.head, sentence[word.head]
    if word.dep == "pobj" and sentence[word.head].dep == "agent":
        return "does", sentence[word.head].head
    return {"nsubj": "does", "nsubjpass": "undergoes", "dobj": "undergoes"}.get(
        word.dep, ""
    ), word.head


def _kind_shown(sentence: list[Word], index: int) -> Kind | None:
    role, verb = _role_in_clause(sentence, index)
    if not role:
        return None
    lemma = sentence[verb].lemma
    nouns = [word.lemma for word in sentence if word.head == verb and word.dep in ("attr", "oprd")]
    nouns += [
        word.lemma
        for word in sentence[1:]
        if word.dep == "pobj"
        and sentence[word.head].text == "as"
        and sentence[word.head].head == verb
    ]
    is_predicated = (role == "does") != (lemma in words("appoint", "roles"))
    if is_predicated and any(
        is_job(noun) and noun not in words("also_companies", "references") for noun in nouns
    ):
        return "person"
    if is_predicated and any(is_company_noun(noun) and not is_job(noun) for noun in nouns):
        return "organization"
    if lemma in words(f"company_{role}", "references"):
        return "organization"
    if lemma in words(f"person_{role}", "references") and sentence[verb].text != "found":
        return "person"
    is_alone = not any(word.is_person for word in sentence)
    return (
        "person"
        if role == "does" and is_alone and any(word.text in _HE for word in sentence[index:])
        else None
    )


def _could_be(referent: Referent, kind: Kind) -> bool:
    parts = referent.name.split()
    if kind == "organization":
        return (referent.kind == "location" and not place_type(referent.name)) or not is_given_name(
            parts[0]
        )
    is_spelled_like_one = len(parts) <= 4 and all(
        part[0].isalpha() and (not part.isupper() or "." in part or is_given_name(parts[0].title()))
        for part in parts
    )
    return (
        is_spelled_like_one
        and not place_type(referent.name)
        and (referent.certainty == 0 or is_given_name(parts[0]) or not is_common_word(parts[-1]))
        and referent.mentions < 6
    )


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
