"""The graph itself: words as nodes, and labelled edges from a head to what depends on it."""

from collections import defaultdict
from typing import NamedTuple

from extractor.document.syntax.chunks import Phrase
from extractor.document.text.sentence import Word, text_at
from extractor.vocabulary import words

# Any other label is a preposition.
SUBJECT, OBJECT, POSSESSOR, MODIFIER, IS = "subject", "object", "possessor", "modifier", "="
_PARTICLES = words("verb_particles", "grammar")


class Edge(NamedTuple):
    label: str
    node: int
    guessed: bool = False  # the parser attached it elsewhere


class Graph:
    def __init__(
        self, sentence: list[Word], phrases: list[Phrase], described: dict[int, int]
    ) -> None:
        self.words = sentence
        self.phrases = phrases
        self.described = described  # a noun, and the name that it describes
        self.phrase_of = {i: phrase for phrase in phrases for i in range(phrase.first, phrase.end)}
        self.phrase_at = {phrase.start: phrase for phrase in phrases}  # a whole chunk, by its start
        self.edges: dict[int, list[Edge]] = defaultdict(list)
        self.lists: dict[int, list[int]] = defaultdict(list)  # a list's member, and those after it
        self.children: dict[int, list[int]] = defaultdict(list)  # in the parser's tree
        self.verbs: set[int] = set()
        for index, word in enumerate(sentence):
            if word.head != index:
                self.children[word.head].append(index)
            if word.tag.startswith("VB") and index not in self.phrase_of:
                self.verbs.add(index)

    def add(self, head: int, label: str, node: int, guessed: bool = False) -> None:
        if head != node and not any(edge[:2] == (label, node) for edge in self.edges[head]):
            self.edges[head].append(Edge(label, node, guessed))

    def targets(self, head: int, *labels: str) -> list[int]:
        return [edge.node for edge in self.edges.get(head, ()) if edge.label in labels]

    def node(self, index: int) -> int:
        """A word's phrase stands in the graph by its head."""
        return self.phrase_of[index].head if index in self.phrase_of else index

    def whole(self, index: int) -> int:
        """As node(), but past any possessive: of "Acme's parent", the parent."""
        return (
            self.phrase_at[self.phrase_of[index].start].head if index in self.phrase_of else index
        )

    def child(self, head: int, *deps: str) -> int | None:
        return next((i for i in self.children.get(head, ()) if self.words[i].dep in deps), None)

    def has_subject(self, verb: int) -> bool:
        return self.child(verb, "nsubj", "nsubjpass") is not None

    def before(self, index: int, skipping: str) -> int:
        """The place before a word, or the one before that if `skipping` stands there."""
        return index - 2 if self.text(index - 1) == skipping else index - 1

    def text(self, index: int) -> str:
        return text_at(self.words, index)

    def is_verb(self, index: int) -> bool:
        return index in self.verbs

    def is_a(self, index: int, word_class: str) -> bool:
        return self.words[index].lemma in words(word_class, "relation_words")

    def is_stake(self, index: int) -> bool:
        return index not in self.verbs and self.is_a(index, "stake")

    def is_savings_of_staff(self, index: int) -> bool:
        """As a pension fund is, which does not act for the firm."""
        return index > 0 and self.is_a(index - 1, "for_the_staff") and self.is_a(index, "savings")

    def opens_a_charge(self, index: int) -> bool:
        """True of the last word of "accused her of" and "charged with"."""
        head = self.words[index].head
        verb = self.words[head].head if self.words[head].dep == "dobj" else head
        return self.text(index) in ("of", "with") and self.is_a(verb, "accusing")

    def _particle(self, verb: int) -> int | None:
        parsed, following = self.child(verb, "prt"), verb + 1
        if parsed is not None or self.text(following) not in _PARTICLES:
            return parsed
        has_object = self.child(following, "pobj") is not None and self.text(following) != "over"
        is_hedge = self.words[following].dep == "quantmod"  # "bought up to 9 percent"
        return None if has_object or is_hedge else following

    def phrasal(self, verb: int) -> str:
        """A verb with its particle: "take over", "step down"."""
        lemma = self.words[verb].lemma
        particle = self._particle(verb) if verb in self.verbs else None
        return lemma if particle is None else f"{lemma} {self.text(particle)}"
