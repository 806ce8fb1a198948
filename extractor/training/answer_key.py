"""Tells whether the labels of a story hold what the extractor makes of it."""

from collections import defaultdict

from extractor.document.text.wordnet import singular
from extractor.entities.keys import name_words
from extractor.records import Status
from extractor.relations.types import BUILT_IN_TYPES
from extractor.story import Story
from extractor.training.alignment import Parties
from extractor.training.labels import Labelled, RelationLabel, RoleLabel

_Ends = tuple[str, int | None, int | None]  # a type, and two labelled entities
_RANKS = {"vice", "deputy", "assistant"}
_SPELLED_OUT = {"ceo": "chief executive", "cfo": "chief financial", "vp": "vice president"}


def _job_words(category: str) -> set[str]:
    spelled = " ".join(_SPELLED_OUT.get(word, word) for word in name_words(category)).split()
    return set(map(singular, spelled)) - ({"officer"} if "chief" in spelled else set())


def _is_same_job(given: str, label: str) -> bool:
    """A label has the shortest words for the job, and "vice president" is not "president"."""
    ours, theirs = _job_words(given), _job_words(label)
    head = _job_words(label.partition(" of ")[0])
    return head <= ours and ours & _RANKS == theirs & _RANKS


class AnswerKey:
    def __init__(self, story: Story, labelled: Labelled) -> None:
        self.story, self._labels = story, labelled.labels
        self.is_held_back = labelled.is_held_back
        self._parties = Parties(labelled)
        self._numbers = [self._parties.find(named.name) for named in story.analysis.names]
        self.is_full = labelled.labels.names is not None
        self._relations: dict[_Ends, list[RelationLabel]] = defaultdict(list)
        for label in labelled.labels.relations:
            x, y = self._parties.find(label.source[0]), self._parties.find(label.target[0])
            self._relations[label.type, x, y].append(label)
            if label.type in BUILT_IN_TYPES and not BUILT_IN_TYPES[label.type].directed:
                self._relations[label.type, y, x].append(label)

    def relations(self, type_name: str, x: int, y: int) -> list[RelationLabel]:
        return self._relations.get((type_name, self._numbers[x], self._numbers[y]), [])

    def required_pairs(self, type_name: str) -> int:
        found = (labels for ends, labels in self._relations.items() if ends[0] == type_name)
        return sum(any(not label.optional for label in labels) for labels in found)

    def statuses(self, type_name: str, x: int, y: int) -> set[Status]:
        """Empty where the two names do not stand in that relation."""
        return {label.status for label in self.relations(type_name, x, y)}

    def roles(self, person: int, category: str) -> list[RoleLabel]:
        return [
            role
            for role in self._labels.roles
            if self._parties.find(role.person[0]) == self._numbers[person]
            if _is_same_job(category, role.category)
        ]

    def is_employer(self, role: RoleLabel, named: int) -> bool:
        return self._numbers[named] in {self._parties.find(name) for name in role.object} - {None}
