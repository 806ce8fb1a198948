"""Resolves "it", "its", "he", "the company" and "the carmaker" within a document."""

from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.references.discourse import Discourse, subject_party
from extractor.document.syntax.references.pronouns import (
    IT,
    UNRESOLVED,
    Resolution,
    governing_subjects,
    resolve_he,
    resolve_it,
)
from extractor.document.text.categories import is_company_noun, last_part
from extractor.document.text.sentence import Referent, Word, text_at, texts_of
from extractor.vocabulary import words

_GENERAL = words("general", "references")
_NEVER = words("never_anaphoric", "references")
_NOT_THE_SAME = words("not_the_same", "references")


def may_refer(sentence: list[Word]) -> bool:
    """Whether a sentence with one name may also point at a company named before it."""
    named = False
    for index, word in enumerate(sentence):
        named = named or word.is_company
        if word.text in IT and (not named or sentence[0].tag == "IN"):
            return True
        is_noun = word.text not in _NEVER and is_company_noun(word.text)
        if is_noun and "the" in texts_of(sentence[max(0, index - 4) : index]):
            return True
    return False


def _speaker(sentence: list[Word], phrase: Phrase) -> Referent | None:
    """In "Acme said Brisco bid for the company", the company is Acme."""
    for index, word in enumerate(sentence[: phrase.first]):
        if word.is_subject and sentence[word.head].lemma in words("saying", "references"):
            party = subject_party(sentence, index)
            company = party.referent if party and party.is_company else None
            if party and company and (party.is_name or company.mentions > 1):
                return company
    return None


def _means_another(modifier: Word) -> bool:
    """As in "the merged company", "the largest company" and "the Acme company"."""
    is_named = modifier.is_company or modifier.is_person
    return is_named or modifier.tag == "JJS" or modifier.text in _NOT_THE_SAME


def _likeliest_company(
    sentence: list[Word], phrase: Phrase, discourse: Discourse
) -> Referent | None:
    head = sentence[phrase.head]
    if speaker := _speaker(sentence, phrase):
        return speaker
    if head.lemma == "group" and discourse.last_subject:
        return discourse.last_subject
    choices = [discourse.focus, discourse.topic]
    for word in [] if head.is_subject else sentence[: phrase.first]:
        if word.is_name and word.is_company and word.dep != "poss":
            are_both_objects = word.dep in ("pobj", "dobj") and head.dep == "pobj"
            if are_both_objects or discourse.is_salient(word.referent):
                choices.insert(0, word.referent)
    # What is named as the subject here is not also "the company" as its object.
    subjects = governing_subjects(sentence, phrase.head)
    own = sentence[subjects[0]].referent if subjects else None
    return next((choice for choice in choices if choice and choice is not own), None)


def _resolve_description(sentence: list[Word], phrase: Phrase, discourse: Discourse) -> Resolution:
    inside, head = sentence[phrase.first + 1 : phrase.head], sentence[phrase.head]
    if any(map(_means_another, inside)):
        return UNRESOLVED
    cues = {last_part(word.lemma) for word in [*inside, head]} - _GENERAL
    fitting = [referent for referent in discourse.recent() if cues & referent.descriptions]
    if len(fitting) == 1:
        return fitting[0], "description"
    if last_part(head.lemma) in _NEVER or (len(fitting) > 1 and discourse.focus not in fitting):
        return UNRESOLVED
    return _likeliest_company(sentence, phrase, discourse), "guess" if cues else "the company"


def _points_back(sentence: list[Word], phrase: Phrase) -> bool:
    """True of "the carmaker", but not of "a carmaker" or "the maker of"."""
    head = sentence[phrase.head]
    if head.tag != "NN" or sentence[phrase.first].text != "the" or not is_company_noun(head.lemma):
        return False
    return text_at(sentence, phrase.end) not in ("of", "that", "led")


def _client(sentence: list[Word], noun: int) -> Resolution:
    """Who is meant in "a lawyer for Jane Roe said the tycoon"."""
    people = [word for word in sentence[:noun] if word.is_name and word.is_person]
    is_spoken_for = len(people) == 1 and people[0].dep in ("pobj", "poss")
    is_plain = sentence[noun].is_subject and text_at(sentence, noun - 1) == "the"
    return (people[0].referent, "description") if is_spoken_for and is_plain else UNRESOLVED


def _quoted(sentence: list[Word]) -> Resolution:
    """Who says "I": the one person named, who is the subject of "said"."""
    people = [word for word in sentence if word.is_name and word.is_person]
    if len(people) != 1 or not people[0].is_subject:
        return UNRESOLVED
    is_speaking = sentence[people[0].head].lemma in words("saying", "references")
    return (people[0].referent, "pronoun") if is_speaking else UNRESOLVED


def resolve(
    sentence: list[Word], phrases: list[Phrase], described: dict[int, int], discourse: Discourse
) -> None:
    """`described` holds the nouns that stand beside a name, and so refer to nothing else."""
    by_head = {phrase.head: phrase for phrase in phrases if phrase.head not in described}
    for index, word in enumerate(sentence):
        if word.text in IT:
            referent, how = resolve_it(sentence, index, described, discourse)
        elif word.text in words("he_or_she", "references"):
            referent, how = resolve_he(sentence, index, discourse)
        elif word.text.lower() == "i" and word.is_subject:
            referent, how = _quoted(sentence)
        elif index in by_head and word.text in words("the_wealthy", "references"):
            referent, how = _client(sentence, index)
        elif index in by_head and _points_back(sentence, by_head[index]):
            referent, how = _resolve_description(sentence, by_head[index], discourse)
        else:
            continue
        word.referent, word.reference = referent, how if referent else ""
