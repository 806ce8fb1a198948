"""Resolves "it", "its", "he", "the company" and "the carmaker" within a document."""

from extractor.language.categories import is_company_noun, last_part
from extractor.language.chunks import Phrase
from extractor.language.discourse import Discourse, is_company, subject_party
from extractor.language.sentence import Referent, Word
from extractor.vocabulary import words

_IT = {"it", "its", "itself"}
_HE = {"he", "his", "him", "she", "her"}
_GENERAL = words("general", "references")
_NEVER = words("never_anaphoric", "references")
_NOT_THE_SAME = {
    "new",
    "combined",
    "merged",
    "other",
    "resulting",
    "same",
    "parent",
    "only",
    "holding",
}
Resolution = tuple[Referent | None, str]  # and how it was found, as Word.reference


def may_refer(sentence: list[Word]) -> bool:
    """Whether a sentence with one name may also point at a company named before it."""
    named = False
    for index, word in enumerate(sentence):
        named = named or is_company(word.referent)
        if word.text in _IT and (not named or sentence[0].tag == "IN"):
            return True
        if word.text not in _NEVER and is_company_noun(word.text):
            if any(earlier.text == "the" for earlier in sentence[max(0, index - 4) : index]):
                return True
    return False


def _governing_subjects(sentence: list[Word], index: int) -> list[int]:
    """The subjects before a word, of its own clause first and then of those around it."""
    subjects, node = [], index
    for _ in range(12):
        head = sentence[node].head
        if head == node:
            break
        for subject, word in enumerate(sentence[:index]):
            if word.head == head and word.dep.startswith("nsubj"):
                is_relative = word.tag in ("WDT", "WP") and subject > 1
                subjects.append(
                    subject - 1 - (sentence[subject - 1].text == ",") if is_relative else subject
                )
        node = head
    return subjects


def _resolve_it(
    sentence: list[Word], index: int, described: dict[int, int], discourse: Discourse
) -> Resolution:
    word = sentence[index]
    if word.text == "it" and any(
        w.text in words("empty_it", "references") for w in sentence[index : index + 4]
    ):
        return None, ""
    if word.text == "its" and index > 1 and sentence[index - 1].text == "and":
        before = sentence[index - 2 - (sentence[index - 2].text == ",")]
        if is_company(before.referent):
            return before.referent, "pronoun"  # "Acme and its parent"
    if (
        word.text == "its"
        and index > 2
        and sentence[index - 1].text in ("on", "in", "with", "about", "over", "for")
    ):
        client = sentence[index - 2]
        if is_company(client.referent) and sentence[client.head].lemma in words(
            "helping", "references"
        ):
            return client.referent, "pronoun"  # "advised Acme on its purchase"
    subjects = _governing_subjects(sentence, index)
    if (
        word.text == "it" and word.dep == "dobj"
    ):  # "Acme bought Brisco and sold it" did not sell Acme
        own = [sentence[subject].referent for subject in subjects[:1]]
        others = [
            w.referent
            for w in sentence[:index]
            if is_company(w.referent) and w.referent not in own and w.dep != "compound"
        ]
        return (others[-1], "guess") if others and any(own) else (None, "")
    for subject in subjects:
        party = subject_party(sentence, described.get(subject, subject))
        is_group = sentence[subject].lemma in words("consortium", "relations/words")
        if party and (is_company(party.referent) or is_group):
            return party.referent, "pronoun" if party.is_name else party.reference
        if is_group or is_company_noun(sentence[subject].lemma):
            return None, ""
    earlier = [
        w
        for w in sentence[:index]
        if is_company(w.referent) and discourse.can_be_subject(w.referent)
    ]
    if earlier:
        return earlier[0].referent, "nearby"
    main = [
        w for w in sentence[index:] if w.dep.startswith("nsubj") and sentence[w.head].dep == "ROOT"
    ]
    if main and is_company(main[0].referent) and index < 8 and sentence[0].tag in ("IN", "VBG"):
        return main[0].referent, "pronoun"  # "In its report, Acme said"
    if discourse.last_subject:
        return discourse.last_subject, "last subject"
    return discourse.focus, "guess"


def _resolve_he(sentence: list[Word], index: int, discourse: Discourse) -> Resolution:
    people = [word for word in sentence[:index] if word.is_person]
    subjects = [person for person in people if person.dep.startswith("nsubj")]
    if people:
        return (subjects or people)[-1].referent, "pronoun"
    return discourse.person, "last subject"


def _speaker(sentence: list[Word], phrase: Phrase) -> Referent | None:
    """In "Acme said Brisco bid for the company", the company is Acme."""
    for index, word in enumerate(sentence[: phrase.first]):
        if word.dep.startswith("nsubj") and sentence[word.head].lemma in words(
            "saying", "references"
        ):
            party = subject_party(sentence, index)
            if (
                party
                and is_company(party.referent)
                and party.referent
                and party.referent.mentions > 1 - party.is_name
            ):
                return party.referent
    return None


def _resolve_description(sentence: list[Word], phrase: Phrase, discourse: Discourse) -> Resolution:
    inside, head = sentence[phrase.first + 1 : phrase.head], sentence[phrase.head]
    if any(
        w.text in _NOT_THE_SAME or w.tag == "JJS" or is_company(w.referent) or w.is_person
        for w in inside
    ):
        return None, ""
    cues = {last_part(word.lemma) for word in [*inside, head]} - _GENERAL
    fitting = [referent for referent in discourse.recent() if cues & referent.descriptions]
    if len(fitting) == 1:
        return fitting[0], "description"
    if last_part(head.lemma) in _NEVER or (len(fitting) > 1 and discourse.focus not in fitting):
        return None, ""
    how = "guess" if cues else "the company"
    if speaker := _speaker(sentence, phrase):
        return speaker, how
    if head.lemma == "group" and discourse.last_subject:
        return discourse.last_subject, how
    # What is named as the subject here is not also "the company" as its object.
    subjects = {
        sentence[subject].referent for subject in _governing_subjects(sentence, phrase.head)[:1]
    }
    named = [
        word
        for word in sentence[: phrase.first]
        if word.is_name and is_company(word.referent) and word.dep != "poss"
    ]
    nearby = [
        word.referent
        for word in named
        if not head.dep.startswith("nsubj")
        and (
            discourse.is_salient(word.referent)
            or (word.dep in ("pobj", "dobj") and head.dep == "pobj")
        )
    ]
    choices = [*nearby[::-1], discourse.focus, discourse.topic]
    return next((choice for choice in choices if choice and choice not in subjects), None), how


def resolve(
    sentence: list[Word], phrases: list[Phrase], described: dict[int, int], discourse: Discourse
) -> None:
    """`described` holds the nouns that stand beside a name, and so refer to nothing else."""
    by_head = {phrase.head: phrase for phrase in phrases}
    for index, word in enumerate(sentence):
        phrase = by_head.get(index)
        if word.text in _IT:
            referent, how = _resolve_it(sentence, index, described, discourse)
        elif word.text in _HE:
            referent, how = _resolve_he(sentence, index, discourse)
        elif phrase and word.tag == "NN" and index not in described and is_company_noun(word.lemma):
            following = sentence[index + 1].text if index + 1 < len(sentence) else ""
            if sentence[phrase.first].text != "the" or following in ("of", "that", "led"):
                continue
            referent, how = _resolve_description(sentence, phrase, discourse)
        else:
            continue
        word.referent, word.reference = referent, how if referent else ""
