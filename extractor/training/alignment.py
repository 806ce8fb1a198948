"""Finds the labels' parties, titles, stakes and dates among a document's names and details."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from extractor.document.pairs.windows import Node
from extractor.document.text.dates import resolve
from extractor.document.text.sentence import Detail, Name, Sentence
from extractor.document.text.wordnet import singular
from extractor.entities.keys import loose_key, name_key, name_words
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Stake
from extractor.training.labels import FactLabel, Labelled, RelationLabel, RoleLabel

SENTENCE_APART = 40  # counts as so many tokens
_SAME_JOB = {"member": "director", "chair": "chairman", "cofounder": "founder"}


@dataclass(eq=False)
class Fact:
    label: FactLabel
    type: str
    subject: Hashable
    objects: set[Hashable]
    evidence: set[Sentence]


def _keys(name: str) -> tuple[str, ...]:
    """From the strictest to the loosest."""
    return "=" + "".join(name_words(name)), name_key(name), "~" + loose_key(name)


class Parties:
    """Tells which labelled entity a name is."""

    def __init__(self, labelled: Labelled) -> None:
        labels = labelled.labels
        groups = [name.spellings for name in labels.names or ()]
        groups += [role.person for role in labels.roles]
        groups += [
            end for relation in labels.relations for end in (relation.source, relation.target)
        ]
        groups += [[name] for role in labels.roles for name in role.object if name]
        self._numbers: dict[str, int] = {}
        for number, spellings in enumerate(groups):
            known = self._numbers.get(_keys(spellings[0])[0], number)
            for key in (key for spelling in spellings for key in _keys(spelling)):
                self._numbers.setdefault(key, known)

    def find(self, *names: str) -> int | None:
        keys = (key for level in zip(*map(_keys, names), strict=True) for key in level)
        return next((self._numbers[key] for key in keys if key in self._numbers), None)


def _is_titled(sentence: Sentence, detail: Detail, category: str) -> bool:
    """Whether the category's own words stand at the detail, or it is a verb that gives them."""
    wanted = [singular(word) for word in name_words(category)]
    head = next(
        (i - 1 for i, w in enumerate(wanted) if i and w in ("of", "for", "to")), len(wanted) - 1
    )
    said = [
        singular(token.bare) for token in sentence.tokens[: detail.token + 1] if token.text != "-"
    ]
    if said[-1] != detail.value:
        return detail.value == _SAME_JOB.get(wanted[head], wanted[head])
    ends = (said, said[:-1]) if said[-1] == "officer" else (said,)
    return any(words[-head - 1 :] == wanted[: head + 1] for words in ends)


def _is_stake(stake: Stake, label: RelationLabel) -> bool:
    if label.percent is not None:
        is_figure = any(abs(label.percent - bound) < 0.51 for bound in (stake.low, stake.high))
        return is_figure and (stake.percent is not None or label.percent not in (50, 100))
    return stake.percent is None and stake.gives_control == (label.extent in ("whole", "majority"))


class Alignment:
    def __init__(self, labelled: Labelled, sentences: list[Sentence], read: set[Sentence]) -> None:
        self.read, self.is_full = read, labelled.labels.names is not None
        self._date, self._parties = labelled.document.date, Parties(labelled)
        self._sentences = sorted(sentences, key=lambda sentence: not sentence.in_title)
        self._places: dict[Hashable, list[tuple[int, int]]] = defaultdict(list)
        self._entities: dict[Name, Hashable] = {}
        for number, sentence in enumerate(self._sentences):
            for name in sentence.names:
                assert name.referent
                found = self._parties.find(name.referent.name, name.text)
                self._entities[name] = name.referent if found is None else found
                self._places[self._entities[name]].append((number, name.first))
        self._lost_words: set[str] = set()  # of parties that no name was found for
        self.facts = list(self._facts(labelled))
        self.facts_of: dict[Detail, list[Fact]] = defaultdict(list)
        self._open: set[tuple[Detail, Hashable]] = set()
        for fact in self.facts:
            self._place_details(fact)

    def entity(self, node: Node) -> Hashable:
        assert node.name
        return self._entities[node.name]

    def is_known(self, node: Node) -> bool:
        """False of a name that may be a party's, cut in another place than the label cuts it."""
        if node.name is None or isinstance(self.entity(node), int):
            return True
        return self._lost_words.isdisjoint(loose_key(node.name.text).split())

    def is_open(self, detail: Detail, entity: Hashable) -> bool:
        """Whether the labels leave it open that the detail is about the entity."""
        if detail.kind == "date" and not resolve(detail.value, self._date):
            return True
        needs_full_labels = detail.kind in ("date", "kinship") or detail.value == "founder"
        is_vague = detail.stake is not None and detail.stake.percent is None
        return (detail, entity) in self._open or (
            not self.is_full and (needs_full_labels or is_vague)
        )

    def is_date(self, detail: Detail, date: str) -> bool:
        said = resolve(detail.value, self._date) or ""
        return bool(said and date) and (said.startswith(date[:7]) or date.startswith(said[:7]))

    def _party(self, spellings: list[str]) -> Hashable:
        found = self._parties.find(spellings[0])
        if found not in self._places:
            self._lost_words.update(loose_key(spellings[0]).split())
        return found

    def _evidence(self, label: FactLabel) -> set[Sentence]:
        def overlaps(sentence: Sentence, span: tuple[int, int] | None) -> bool:
            if span is None or sentence.in_title:
                return span is None and sentence.in_title
            return sentence.tokens[0].start < span[1] and span[0] < sentence.tokens[-1].end

        return {s for s in self._sentences if any(overlaps(s, span) for span in label.evidence)}

    def _facts(self, labelled: Labelled) -> Iterator[Fact]:
        for role in labelled.labels.roles:
            objects: set[Hashable] = {self._parties.find(name) for name in role.object if name}
            yield Fact(role, IS_A, self._party(role.person), objects, self._evidence(role))
        for label in labelled.labels.relations:
            source, target = self._party(label.source), self._party(label.target)
            yield Fact(label, label.type, source, {target}, self._evidence(label))

    def _what_it_gives(self, sentence: Sentence, detail: Detail, fact: Fact) -> str:
        """Which part of the fact the detail may be, or ""."""
        label = fact.label
        if detail.kind == "date":
            sides = {"start": label.start, "end": label.end}
            return next((side for side, date in sides.items() if self.is_date(detail, date)), "")
        if isinstance(label, RoleLabel):
            fits = detail.kind == "title" and _is_titled(sentence, detail, label.category)
        elif detail.stake:
            assert isinstance(label, RelationLabel)
            fits = fact.type == OWNERSHIP and _is_stake(detail.stake, label)
        else:
            fits = detail.kind == "kinship" and fact.type == RELATIVE
        return detail.kind if fits else ""

    def _distance(self, number: int, detail: Detail, fact: Fact) -> int:
        def to(entities: set[Hashable]) -> int:
            places = (place for entity in entities for place in self._places.get(entity, ()))
            return min(
                (SENTENCE_APART * abs(s - number) or abs(t - detail.token) for s, t in places),
                default=0,
            )

        return 2 * to({fact.subject}) + to(fact.objects)

    def _place_details(self, fact: Fact) -> None:
        """Of the details that fit, the one nearest to the parties is taken. The rest stay open."""
        fitting: dict[str, list[tuple[int, Detail]]] = defaultdict(list)
        ends = (fact.subject, *fact.objects)
        for number, sentence in enumerate(self._sentences):
            for detail in sentence.details.values():
                part = self._what_it_gives(sentence, detail, fact)
                if part or (
                    detail.stake and detail.stake.percent is None and sentence in fact.evidence
                ):
                    self._open.update((detail, end) for end in ends)
                if part and (sentence in fact.evidence or not fact.evidence):
                    fitting[part].append((self._distance(number, detail, fact), detail))
        for choices in fitting.values():
            self.facts_of[min(choices, key=lambda choice: choice[0])[1]].append(fact)
        if fact.type == IS_A and "title" not in fitting:  # the label words the job otherwise
            sentences = fact.evidence or self._sentences
            self._open.update((d, fact.subject) for s in sentences for d in s.details.values())
