"""What "it", "its", "he" and "she" stand for."""

from extractor.document.candidates import Reference
from extractor.document.syntax.references.discourse import Discourse, subject_party
from extractor.document.text.categories import is_company_noun
from extractor.document.text.sentence import Referent, Word, text_at, texts_of
from extractor.vocabulary import words

IT = {"it", "its", "itself"}
Resolution = tuple[Referent | None, Reference]

UNRESOLVED: Resolution = None, ""
MOST_STEPS = 12  # up the parser's tree


def _before(sentence: list[Word], index: int) -> int:
    """The word before, past a comma."""
    return index - 2 if text_at(sentence, index - 1) == "," else index - 1


def governing_subjects(sentence: list[Word], index: int) -> list[int]:
    """The subjects before a word, of its own clause first and then of those around it."""
    subjects, node = [], index
    for _ in range(MOST_STEPS):
        head = sentence[node].head
        if head == node:
            break
        for subject, word in enumerate(sentence[:index]):
            if word.head == head and word.is_subject:
                is_relative = word.tag in ("WDT", "WP") and subject > 1
                subjects.append(_before(sentence, subject) if is_relative else subject)
        node = head
    return subjects


def _subjects_of(sentence: list[Word], verb: int) -> list[int]:
    return [index for index, word in enumerate(sentence) if word.is_subject and word.head == verb]


def _described_subjects(sentence: list[Word], index: int) -> list[int]:
    """In "Acme is its unit", "is one of his firms" and "is owned by it", it is not Acme."""
    node = sentence[index].head
    while sentence[node].dep in ("pobj", "prep") and sentence[node].head < node:
        if sentence[node].dep == "prep" and sentence[node].text != "of":
            return []
        node = sentence[node].head
    is_the_agent = sentence[node].dep == "agent" and node == index - 1 == sentence[index].head
    if not (is_the_agent or sentence[node].dep == "attr") or text_at(sentence, index + 1) == "own":
        return []
    return _subjects_of(sentence, sentence[node].head)


def _owner_just_before(sentence: list[Word], its: int) -> Word | None:
    """As in "Acme and its parent" and "advised Acme on its purchase"."""
    joint = text_at(sentence, its - 1)
    if joint == "and" and its > 1:
        return sentence[_before(sentence, its - 1)]
    if joint in words("after_a_client", "references") and its > 2:
        client = sentence[its - 2]
        return client if sentence[client.head].lemma in words("helping", "references") else None
    return None


def _resolve_object(sentence: list[Word], index: int) -> Resolution:
    """In "Acme bought Brisco and sold it", Acme did not sell itself."""
    subjects = governing_subjects(sentence, index)
    own = sentence[subjects[0]].referent if subjects else None
    others = [
        word.referent
        for word in sentence[:index]
        if word.is_company and word.referent is not own and word.dep != "compound"
    ]
    return (others[-1], "guess") if own and others else UNRESOLVED


def _resolve_to_subject(
    sentence: list[Word], index: int, described: dict[int, int]
) -> Resolution | None:
    """As in "Acme said it". None if no subject is a company, named or not."""
    subjects, others = governing_subjects(sentence, index), _described_subjects(sentence, index)
    for subject in [each for each in subjects if each not in others] or subjects:
        party = subject_party(sentence, described.get(subject, subject))
        is_group = sentence[subject].lemma in words("consortium", "relation_words")
        if party and (party.is_company or is_group):
            return party.referent, "pronoun" if party.is_name else party.reference
        if is_group or is_company_noun(sentence[subject].lemma):
            return UNRESOLVED
    return None


def _subject_ahead(sentence: list[Word], index: int) -> Word | None:
    """As in "In its report, Acme said"."""
    if index >= 8 or sentence[0].tag not in ("IN", "VBG"):
        return None
    return next(
        (w for w in sentence[index:] if w.is_subject and sentence[w.head].dep == "ROOT"), None
    )


def resolve_it(
    sentence: list[Word], index: int, described: dict[int, int], discourse: Discourse
) -> Resolution:
    word = sentence[index]
    if word.text == "it":
        if not words("empty_it", "references").isdisjoint(texts_of(sentence[index : index + 4])):
            return UNRESOLVED
        if word.dep == "dobj":
            return _resolve_object(sentence, index)
    if word.text == "its" and (owner := _owner_just_before(sentence, index)) and owner.is_company:
        return owner.referent, "pronoun"
    if resolution := _resolve_to_subject(sentence, index, described):
        return resolution
    for earlier in sentence[:index]:
        if earlier.is_company and discourse.can_be_subject(earlier.referent):
            return earlier.referent, "nearby"
    if (subject := _subject_ahead(sentence, index)) and subject.is_company:
        return subject.referent, "pronoun"
    if discourse.last_subject:
        return discourse.last_subject, "last subject"
    return discourse.focus, "guess"


def _can_be(person: Referent | None, pronoun: str) -> bool:
    """ "He" is no Margaret. A given name that the lists lack may be either."""
    other_sex = "men" if pronoun in ("she", "her") else "women"
    return person is not None and person.name.split()[0].lower() not in words(other_sex, "names")


def _others(sentence: list[Word], index: int) -> list[int]:
    """Whom it cannot mean: Roe, in "Roe accused him" and in "Roe, his son"."""
    word = sentence[index]
    if word.dep == "dobj":
        return _subjects_of(sentence, word.head)
    noun = sentence[word.head]
    if noun.text not in words("kin", "relation_words"):
        return []
    if noun.dep == "appos" and index > 1 and text_at(sentence, index - 1) == ",":
        return [index - 2]
    return _described_subjects(sentence, index)


def resolve_he(sentence: list[Word], index: int, discourse: Discourse) -> Resolution:
    word, others = sentence[index], [sentence[each] for each in _others(sentence, index)]

    def fits(person: Referent | None) -> bool:
        return _can_be(person, word.text) and all(person is not each.referent for each in others)

    if word.tag == "PRP$" and index > 1 and text_at(sentence, index - 1) == "and":
        named = sentence[index - 2]  # "met Roe and his wife"
        if named.is_person and fits(named.referent):
            return named.referent, "pronoun"
    people = [w for w in sentence[:index] if w.is_person and fits(w.referent)]
    subjects = [person for person in people if person.is_subject]
    if people:
        return (subjects or people)[-1].referent, "pronoun"
    return next(filter(fits, discourse.people), None), "last subject"
