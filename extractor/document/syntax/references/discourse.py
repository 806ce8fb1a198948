"""Follows which company and which person a story is about, sentence by sentence."""

from extractor.document.text.sentence import Referent, Word
from extractor.vocabulary import words

MEMORY = 8  # sentences; a company named longer ago is not looked for


def is_company(referent: Referent | None) -> bool:
    return referent is not None and referent.kind == "organization"


def subject_party(sentence: list[Word], subject: int) -> Word | None:
    """The company that a subject is or stands for: "Acme's board", "a group led by Acme"."""
    word = sentence[subject]
    if word.is_company:
        return word
    if word.lemma in words("consortium", "relation_words"):
        for index in range(subject + 1, min(subject + 6, len(sentence))):
            if sentence[index].lemma in ("lead", "head", "include", "control"):
                following = sentence[index : index + 10]
                return next((w for w in following if w.is_name and not w.is_place), None)
    for other in sentence[max(0, subject - 5) : subject + 4]:
        is_under = subject in (other.head, sentence[other.head].head)
        is_beside = word.head == other.head and other.dep == "appos"
        if other.is_company and (is_under or is_beside) and other.dep != "conj":
            return other
    return None


class Discourse:
    def __init__(self) -> None:
        self.topic: Referent | None = None  # the company with which the story began
        self.focus: Referent | None = None  # the last much-named company to be a subject
        self.last_subject: Referent | None = None  # of one of the last two sentences
        self.people: list[Referent] = []  # of the last sentence with any, its subject first
        self._most_mentions = 0
        self._last_seen: dict[Referent, int] = {}
        self._count = self._subject_at = 0

    def recent(self) -> list[Referent]:
        found = []
        for referent, seen in reversed(self._last_seen.items()):
            if self._count - seen > MEMORY:
                break
            found.append(referent)
        if self.topic and self.topic not in found:
            found.append(self.topic)
        return found

    @staticmethod
    def can_be_subject(referent: Referent | None) -> bool:
        """Regulators and courts are often a subject, and never "the company"."""
        if referent is None:
            return False
        return words("public_bodies", "references").isdisjoint(referent.name.lower().split())

    def is_salient(self, referent: Referent | None) -> bool:
        if referent is None or not self.can_be_subject(referent):
            return False
        return referent is self.topic or referent.mentions * 3 >= max(self._most_mentions, 4)

    def _subject(self, said: list[Word]) -> Word | None:
        if not said[0].tag:  # not parsed
            return next((word for word in said[:4] if is_company(word.referent)), None)
        subjects = [index for index, word in enumerate(said) if word.dep.startswith("nsubj")]
        parties = (subject_party(said, subject) for subject in subjects[:2])
        return next(
            (party for party in parties if party and self.can_be_subject(party.referent)), None
        )

    def advance(self, said: list[Word]) -> None:
        """Takes note of a sentence, parsed or not."""
        self._count += 1
        companies = [
            word
            for word in said
            if is_company(word.referent) and self.can_be_subject(word.referent)
        ]
        for referent in (word.referent for word in companies if word.referent):
            self._last_seen.pop(referent, None)
            self._last_seen[referent] = self._count
            self._most_mentions = max(self._most_mentions, referent.mentions)
        subject = self._subject(said) if said else None
        if subject is None and self.topic is None and companies:
            subject = max(
                companies, key=lambda word: word.referent.mentions if word.referent else 0
            )
        if subject and self.can_be_subject(subject.referent):
            self.last_subject, self._subject_at = subject.referent, self._count
            if is_company(subject.referent):
                self.topic = self.topic or subject.referent
                self.focus = subject.referent if self.is_salient(subject.referent) else self.focus
        elif self._count - self._subject_at > 1:
            self.last_subject = self.focus
        if people := [word for word in said if word.is_person]:
            by_rank = sorted(people, key=lambda person: not person.is_subject)
            self.people = [person.referent for person in by_rank if person.referent]
