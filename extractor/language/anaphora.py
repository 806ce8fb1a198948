"""Resolves "it", "its", "he", "the company" and "the carmaker" within a document."""

from extractor.language.categories import is_job, kinds_of, last_part
from extractor.language.chunks import Phrase
from extractor.language.sentence import Referent, Sentence, Word
from extractor.vocabulary import words

_IT = {"it", "its", "itself"}
_HE = {"he", "his", "him", "she", "her"}
_SUBJECTS = {"nsubj", "nsubjpass"}
_GENERAL = words("general", "references")
_NEVER = words("never_anaphoric", "references")
_NOT_THE_SAME = {"new", "combined", "merged", "other", "resulting", "same", "parent", "only"}
MEMORY = 8  # sentences; a "company" named longer ago is not looked for


def may_refer(sentence: list[Word]) -> bool:
    """Whether a sentence with one name may also point at a company named before it."""
    named = False
    for index, word in enumerate(sentence):
        named = named or bool(word.referent and word.referent.kind == "organization")
        if word.text in _IT and not named:
            return True
        nearby = [earlier.text for earlier in sentence[max(0, index - 3) : index]]
        if "the" in nearby and word.text not in _NEVER and _is_company_noun(word.text):
            return True
    return False


def _is_company_noun(noun: str) -> bool:
    noun = last_part(noun)
    return noun in words("companies", "references") or noun.endswith("maker")


def _is_company(referent: Referent | None) -> bool:
    return referent is not None and referent.kind == "organization"


class Discourse:
    """Follows which company and which person a story is about, sentence by sentence."""

    def __init__(self) -> None:
        self.focus: Referent | None = None  # the last company that was a sentence's subject
        self.topic: Referent | None = None  # the first one
        self.person: Referent | None = None
        self._last_seen: dict[Referent, int] = {}
        self._count = 0

    def _subject_company(self, sentence: list[Word], subject: int) -> Word | None:
        """The company that a subject is, or speaks or stands for: "Acme's board"."""
        if _is_company(sentence[subject].referent):
            return sentence[subject]
        for index in range(max(0, subject - 5), min(subject + 4, len(sentence))):
            word = sentence[index]
            under = word.head == subject or sentence[word.head].head == subject
            if _is_company(word.referent) and under and word.dep != "conj":
                return word
        return None

    def _antecedent_of_it(self, sentence: list[Word], index: int) -> Referent | None:
        node = index
        for _ in range(12):
            head = sentence[node].head
            if head == node:
                break
            for subject, word in enumerate(sentence[:index]):
                if word.head == head and word.dep in _SUBJECTS:
                    if word.tag in ("WDT", "WP") and sentence[head].dep == "relcl":
                        subject = _named_antecedent(sentence, sentence[head].head)
                    if company := self._subject_company(sentence, subject):
                        return company.referent
            node = head
        earlier = [word for word in sentence[:index] if _is_company(word.referent)]
        if earlier:
            return earlier[0].referent
        main = [w for w in sentence[index:] if w.dep in _SUBJECTS and sentence[w.head].dep == "ROOT"]
        if main and main[0].is_name and _is_company(main[0].referent) and index < 6:
            if sentence[index].text == "its" and sentence[0].tag in ("IN", "VBG"):
                return main[0].referent  # "In its report, Acme said"
        return self.focus

    def _described(self, sentence: list[Word], phrase: Phrase) -> Referent | None:
        noun = last_part(sentence[phrase.head].lemma)
        inside = sentence[phrase.first + 1 : phrase.head]
        if any(word.text in _NOT_THE_SAME or word.tag == "JJS" for word in inside):
            return None
        if any(_is_company(word.referent) or word.is_person for word in inside):
            return None
        # What is named as the subject here is not also "the company" as its object.
        here = {word.referent for word in sentence[: phrase.first] if word.is_name}
        recent = [
            referent
            for referent, seen in reversed(self._last_seen.items())
            if self._count - seen <= MEMORY or referent is self.topic
        ]
        cues = {last_part(word.lemma) for word in [*inside, sentence[phrase.head]]} - _GENERAL
        fitting = [referent for referent in recent if cues & referent.descriptions]
        if len(fitting) == 1:
            return fitting[0]
        if noun in _NEVER:
            return None
        speaker = self._speaker(sentence, phrase)
        if speaker and not fitting:
            return speaker
        is_subject = sentence[phrase.head].dep in _SUBJECTS or sentence[phrase.head].dep == "poss"
        choices = [self.focus, self.topic] if not fitting else [r for r in (self.focus,) if r in fitting]
        if inside and not is_subject and not fitting:
            choices = [*choices, *recent[:2]]
        return next((r for r in choices if r and (is_subject or r not in here)), None)

    def _speaker(self, sentence: list[Word], phrase: Phrase) -> Referent | None:
        """In "Acme said Brisco bid for the company", the company is Acme."""
        for word in sentence[: phrase.first]:
            says = sentence[word.head].lemma in words("saying", "references")
            if word.dep in _SUBJECTS and says and _is_company(word.referent):
                return word.referent
        return None

    def _resolve_pronoun(self, sentence: list[Word], index: int) -> None:
        word = sentence[index]
        if word.text in _HE:
            people = [earlier for earlier in sentence[:index] if earlier.is_person]
            subjects = [person for person in people if person.dep in _SUBJECTS]
            word.referent = (subjects or people)[-1].referent if people else self.person
        elif not any(w.text in words("empty_it", "references") for w in sentence[index : index + 4]):
            word.referent = self._antecedent_of_it(sentence, index)
        word.reference = "pronoun" if word.referent else ""

    def resolve(self, sentence: list[Word], phrases: list[Phrase], described: set[int]) -> None:
        """`described` holds the nouns that stand beside a name, and so refer to nothing else."""
        by_head = {phrase.head: phrase for phrase in phrases}
        for index, word in enumerate(sentence):
            if word.text in _IT or word.text in _HE:
                self._resolve_pronoun(sentence, index)
            elif (phrase := by_head.get(index)) and index not in described and word.tag == "NN":
                after = sentence[index + 1].text if index + 1 < len(sentence) else ""
                definite = sentence[phrase.first].text == "the" and after not in ("of", "that")
                if definite and "organization" in kinds_of(word.lemma) and _is_company_noun(word.lemma):
                    word.referent = self._described(sentence, phrase)
                    word.reference = "description" if word.referent else ""

    def advance(self, sentence: Sentence) -> None:
        """Takes note of a sentence, parsed or not."""
        self._count += 1
        said = sentence.words
        for word in said:
            if _is_company(word.referent) and word.referent:
                self._last_seen.pop(word.referent, None)
                self._last_seen[word.referent] = self._count
        if said and said[0].tag:
            subjects = [i for i, word in enumerate(said) if word.dep in _SUBJECTS]
            found = (self._subject_company(said, subject) for subject in subjects[:2])
            company = next((word for word in found if word), None)
            people = [word for word in said if word.is_person]
            speakers = [person for person in people if person.dep in _SUBJECTS]
        else:
            company = next((word for word in said[:4] if _is_company(word.referent)), None)
            speakers = people = [word for word in said if word.is_person]
        if company is None and self.topic is None:
            company = next((word for word in said if _is_company(word.referent)), None)
        if company and company.referent and not _is_bystander(company.referent):
            self.focus = company.referent
            self.topic = self.topic or self.focus
        if people:
            self.person = (speakers or people)[0].referent


def _is_bystander(referent: Referent) -> bool:
    """Regulators and courts are often a sentence's subject, and never "the company"."""
    return not words("public_bodies", "references").isdisjoint(referent.name.lower().split())


def _named_antecedent(sentence: list[Word], noun: int) -> int:
    word = sentence[noun]
    return word.head if word.dep == "appos" and not word.referent and not is_job(word.lemma) else noun
