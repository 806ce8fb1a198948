"""A sentence as a graph of who does what to whom, the same for every way of wording it.

The parser's tree is rewritten so that passives, relative clauses, "agreed to buy", lists and
descriptions ("the unit, Acme") all give direct edges. Inside a noun phrase the chunks overrule it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from extractor.language.categories import is_job
from extractor.language.chunks import Phrase
from extractor.language.sentence import Word
from extractor.vocabulary import words

SUBJECT, OBJECT, POSSESSOR, MODIFIER, IS = "subject", "object", "possessor", "modifier", "="
_WORDS = "relations/words"
_ROLES = {"nsubj": SUBJECT, "nsubjpass": OBJECT, "dobj": OBJECT, "dative": "to", "oprd": "as"}
_RELATIVES = {"which", "who", "that", "whom"}
_MOVABLE = {"to", "from", "with", "for", "by", "in", "against", "into", "as"}


class Edge(NamedTuple):
    label: str
    node: int
    guessed: bool = False  # the parser attached it elsewhere


class Graph:
    def __init__(self, sentence: list[Word], phrases: list[Phrase], described: dict[int, int]) -> None:
        self.words = sentence
        self.phrases = phrases
        self.phrase_of = {i: phrase for phrase in phrases for i in range(phrase.first, phrase.end)}
        self.edges: dict[int, list[Edge]] = defaultdict(list)
        self.children: dict[int, list[int]] = defaultdict(list)
        self.described = described
        self.lists: dict[int, list[int]] = defaultdict(list)  # a phrase's head, and those after it
        for index, word in enumerate(sentence):
            if word.head != index:
                self.children[word.head].append(index)
        self._link_within_phrases()
        self._link_lists()
        self._link_arguments()
        self._link_prepositions()
        self._link_clauses()
        self._link_copulas()
        self._link_deal_nouns()
        self._spread()
        self._link_stakes()

    def add(self, head: int, label: str, node: int, guessed: bool = False) -> None:
        if head != node and not any(e[:2] == (label, node) for e in self.edges[head]):
            self.edges[head].append(Edge(label, node, guessed))

    def targets(self, head: int, *labels: str) -> list[int]:
        return [edge.node for edge in self.edges.get(head, ()) if edge.label in labels]

    def node(self, index: int) -> int:
        """A word's phrase stands in the graph by its head."""
        return self.phrase_of[index].head if index in self.phrase_of else index

    def is_verb(self, index: int) -> bool:
        return self.words[index].tag.startswith("VB") and index not in self.phrase_of

    def child(self, head: int, *deps: str) -> int | None:
        return next((i for i in self.children.get(head, ()) if self.words[i].dep in deps), None)

    def _link_within_phrases(self) -> None:
        said = self.words
        for noun, name in self.described.items():
            self.add(noun, IS, name)
        for phrase in self.phrases:
            centre = phrase.head if phrase.noun is None else phrase.noun
            if phrase.possessor is not None:
                self.add(centre, POSSESSOR, phrase.possessor)
                if self.described.get(centre) in range(phrase.first, phrase.end):
                    self.add(self.described[centre], POSSESSOR, phrase.possessor)
            for index in range(phrase.first, centre):
                if not said[index].is_name or self.described.get(centre) == index:
                    continue
                if said[index + 1].text == "-" and said[index + 2].lemma in words("holding_verb", _WORDS):
                    self.add(index + 2, SUBJECT, index)
                    self.add(index + 2, OBJECT, phrase.head)
                elif phrase.noun is not None:
                    self.add(centre, MODIFIER, index)

    def _link_lists(self) -> None:
        said, links = self.words, {}
        for index, word in enumerate(said):
            if word.dep == "conj" and index in self.phrase_of and word.head in self.phrase_of:
                links[self.node(index)] = self.node(word.head)
        heads = {phrase.end: phrase.head for phrase in self.phrases}
        for phrase in reversed(self.phrases):  # "A, B and C", which the parser often misreads
            gap = phrase.start - 1 - (said[phrase.start - 2].text == "," and said[phrase.start - 1].text == "and")
            if gap < 1 or gap not in heads or said[phrase.end - len(said)].tag == "POS":
                continue
            left = heads[gap]
            continued = phrase.head in links.values() and said[gap].text == ","
            if said[left].is_name and said[phrase.head].is_name and (said[phrase.start - 1].text == "and" or continued):
                starts_clause = said[phrase.head].dep.startswith("nsubj") and not said[left].dep.startswith("nsubj")
                if not starts_clause and said[left].is_person == said[phrase.head].is_person:
                    links[phrase.head] = left
        for later, earlier in sorted(links.items(), reverse=True):
            if later > earlier and self.described.get(later) != earlier:
                self.lists[earlier] += [later, *self.lists.get(later, ())]

    def _antecedent(self, verb: int) -> int:
        """What a relative clause or a participle describes: by the commas, the name before it."""
        start = min([verb, *self.children.get(verb, ())])
        noun = self.node(self.words[verb].head)
        before = start - 1 - (self.words[start - 1].text == ",")
        if before in self.phrase_of and self.words[before].is_name and self.words[start].text == "who":
            return before if self.words[before].is_person else noun
        return noun

    def _link_arguments(self) -> None:
        for index, word in enumerate(self.words):
            verb = word.head
            if word.dep not in _ROLES or self.node(verb) == self.node(index):
                continue
            node = self.node(index)
            if word.text in _RELATIVES and self.words[verb].dep in ("relcl", "advcl", "acl"):
                node = self._antecedent(verb)
                if self.is_verb(node):
                    node = next((p.head for p in reversed(self.phrases) if p.end <= index), node)
            self.add(self.node(verb), _ROLES[word.dep], node)

    def _link_prepositions(self) -> None:
        said = self.words
        starts = {phrase.start: phrase.head for phrase in self.phrases}
        for index, word in enumerate(said):
            if word.tag not in ("IN", "TO") and word.lemma != "include" or index in self.phrase_of:
                continue
            parsed = self.child(index, "pobj")
            if word.dep not in ("prep", "agent", "dative") or (parsed is None and index + 1 not in starts):
                continue
            node = starts.get(index + 1) or self.node(parsed or 0)
            label, head = word.lemma, self.node(word.head)
            if label == "of" and index - 1 in self.phrase_of:
                head = self.node(index - 1)
            elif said[head].dep == "prep":  # "out of", "along with"
                head = self.node(said[head].head)
            such_as = label == "as" and said[index - 1].text == "such"
            if label in ("include", "like") or such_as:
                if head in self.phrase_of and not said[head].is_name:
                    self.add(head, IS, node)
                continue
            for place, guessed in ((head, False), *((other, True) for other in self._other_heads(index, head))):
                by_agent = label == "by" and self.is_verb(place) and said[place].tag in ("VBN", "VBD")
                self.add(place, SUBJECT if by_agent else label, node, guessed)

    def _other_heads(self, preposition: int, head: int) -> Iterator[int]:
        """The parser misplaces one in five of a deal's "to" and "from", so offer the other places."""
        if self.words[preposition].lemma not in _MOVABLE:
            return
        for index in range(preposition - 1, max(-1, preposition - 22), -1):
            word = self.words[index]
            if word.lemma == self.words[preposition].lemma and word.tag == "IN" and self.words[index + 1].is_name:
                return
            if self.is_verb(index):
                if word.dep in ("acl", "relcl") and word.tag != "VB" and self.words[preposition - 1].text == ",":
                    continue
                if index != head and self.words[preposition].lemma != "in":
                    yield index
                if word.dep != "acl" or word.tag == "VB":
                    return
            elif index != head and self.node(index) == index:
                if word.lemma in words("deal_noun", _WORDS) or word.lemma in words("stake", _WORDS):
                    yield index

    def _controller(self, verb: int) -> list[int]:
        """Who does what a verb without a subject says: in "Acme's plan to buy", Acme."""
        node = verb
        for _ in range(8):
            word = self.words[node]
            if word.head == node:
                break
            head = self.node(word.head)
            if self.is_verb(head) and word.dep in ("xcomp", "advcl") and node == verb:
                if self.words[head].lemma in words("object_control", _WORDS):
                    return self.targets(head, OBJECT)
            agents = self.targets(head, SUBJECT)
            if head in self.phrase_of and not self.words[head].is_name:
                agents = self.targets(head, POSSESSOR, "by", "from")
            elif not agents and self.child(head, "nsubjpass") is not None:
                agents = self.targets(head, OBJECT)
            if agents:
                return agents
            node = word.head
        return []

    def _link_clauses(self) -> None:
        for index, word in enumerate(self.words):
            if not self.is_verb(index) or word.dep in ("aux", "auxpass"):
                continue
            has_subject = self.child(index, "nsubj", "nsubjpass") is not None
            auxiliaries = [self.words[i].lemma for i in self.children.get(index, ()) if self.words[i].dep == "aux"]
            passive = self.child(index, "auxpass", "agent") is not None or (
                word.tag == "VBN" and not auxiliaries and self.child(index, "dobj") is None
            )
            if has_subject:
                bare = word.dep == "relcl" and not any(
                    self.words[i].text in _RELATIVES for i in self.children[index]
                )
                if bare and not self.targets(index, OBJECT):
                    self.add(index, OBJECT, self._antecedent(index))
                continue
            if word.dep in ("acl", "relcl") and "to" not in auxiliaries:
                found = [self._antecedent(index)]
            elif word.dep == "conj" and self.is_verb(word.head):
                first_is_passive = self.child(word.head, "nsubjpass") is not None or self.words[word.head].dep == "acl"
                found = self.targets(word.head, OBJECT if first_is_passive else SUBJECT)
                if not passive and (shared := self.targets(index, OBJECT)) and word.head == index - 2:
                    self.add(word.head, OBJECT, shared[0])  # "owns and runs Acme"
            else:
                found = self._controller(index)
            for node in found:
                self.add(index, OBJECT if passive else SUBJECT, node)

    def _link_copulas(self) -> None:
        said = self.words
        for index, word in enumerate(said):
            if not self.is_verb(index):
                continue
            if word.lemma in ("call", "name", "dub") and word.dep == "acl":
                for name in self.targets(index, "as", OBJECT):
                    if name > index and said[name].is_name:
                        self.add(self.node(word.head), IS, name)
            if word.lemma not in words("copula", _WORDS) or word.dep == "prep":
                continue
            attribute = self.child(index, "attr")
            complements = [self.node(attribute)] if attribute else self.targets(index, OBJECT, "among")
            for subject in self.targets(index, SUBJECT):
                for complement in complements:
                    for noun in (complement, *self.lists.get(complement, ())):
                        inverted = said[noun].referent and not said[subject].referent
                        if inverted or word.lemma == "include":
                            self.add(subject, IS, noun)
                        elif not said[noun].is_name:
                            self.add(noun, IS, subject)
        for noun, edges in list(self.edges.items()):  # "one of its rivals"
            if said[noun].text in ("one", "some") or said[noun].tag == "CD":
                for group in self.targets(noun, "of"):
                    for name in [edge.node for edge in edges if edge.label == IS]:
                        self.add(group, IS, name)

    def _link_deal_nouns(self) -> None:
        """ "Acme made a bid", "a bid by Acme" and "Acme's bid" all give the bid its subject."""
        said = self.words
        for head in list(self.edges):
            for edge in list(self.edges[head]):
                if said[head].lemma in words("deal_noun", _WORDS) and not self.is_verb(head):
                    if edge.label in (POSSESSOR, "by", "between"):
                        self.edges[head].remove(edge)
                        self.add(head, SUBJECT, edge.node, edge.guessed)
        for phrase in self.phrases:
            noun = phrase.head
            if said[noun].lemma not in words("deal_noun", _WORDS) or self.targets(noun, SUBJECT):
                continue
            governor = said[noun].head
            for _ in range(3):  # "completed the first step in the purchase of"
                if not self.is_verb(governor):
                    governor = said[governor].head
            if said[governor].lemma in words("light_verb", _WORDS) and self.is_verb(governor):
                for subject in self.targets(governor, SUBJECT):
                    self.add(noun, SUBJECT, subject)

    def _spread(self) -> None:
        """What is said of a list is said of its members, and of a description, of its name."""
        for head, edges in list(self.edges.items()):
            for edge in edges:  # grows as it goes
                if edge.label in (POSSESSOR, MODIFIER) and edge.node not in self.described:
                    continue
                plural = edge.label != IS or self.words[head].tag == "NNS"
                members = self.lists.get(edge.node, ()) if plural else ()
                named = self.targets(edge.node, IS) if edge.label != IS else []
                for node in (*members, *named):
                    if len(edges) < 60 and not (edge.label == SUBJECT and self._is_spokesman(edge.node, node)):
                        self.add(head, edge.label, node, edge.guessed)
        for noun, edges in list(self.edges.items()):  # "Acme, a maker of pumps and unit of Brisco"
            for later in self.lists.get(noun, ()):
                if not self.words[later].is_name and not self.targets(later, IS):
                    for edge in edges:
                        if edge.label == IS and edge.node < noun:
                            self.add(later, IS, edge.node)
        for phrase in self.phrases:  # "an investor group led by Acme" acts as Acme
            if self.words[phrase.head].lemma in words("consortium", _WORDS):
                self._stand_in_for(phrase.head)

    def _is_spokesman(self, noun: int, name: int) -> bool:
        return is_job(self.words[noun].lemma) and not self.words[name].is_person

    def _stand_in_for(self, group: int) -> None:
        leaders = [
            leader
            for verb in list(self.edges)
            if self.words[verb].lemma in ("lead", "head") and group in self.targets(verb, OBJECT)
            for leader in self.targets(verb, SUBJECT)
        ]
        for head in list(self.edges):
            if group in self.targets(head, SUBJECT, "to"):
                label = SUBJECT if group in self.targets(head, SUBJECT) else "to"
                for leader in leaders:
                    self.add(head, label, leader)

    def is_stake(self, index: int) -> bool:
        return self.words[index].lemma in words("stake", _WORDS) and not self.is_verb(index)

    def _issuers(self, stake: int, depth: int = 0) -> Iterator[Edge]:
        """Whose shares they are, through chains such as "9 percent of the stock of Acme"."""
        found = False
        for edge in self.edges.get(stake, ()):
            if edge.label in ("of", "in", MODIFIER):
                if self.words[edge.node].referent:
                    is_place = self.words[edge.node].referent.kind == "location"  # type: ignore[union-attr]
                    found = found or not is_place
                    yield edge
                elif self.is_stake(edge.node) and depth < 3:
                    for inner in self._issuers(edge.node, depth + 1):
                        found = True
                        yield inner
        if not found and self.words[stake].lemma in words("issued", _WORDS):
            yield from (edge for edge in self.edges.get(stake, ()) if edge.label == POSSESSOR)

    def _link_stakes(self) -> None:
        stakes = [index for index in list(self.edges) if self.is_stake(index)]
        issuers = {stake: list(self._issuers(stake)) for stake in stakes}
        for stake, found in issuers.items():
            self.edges[stake] = [
                edge
                for edge in self.edges[stake]
                if edge not in found and not (found and self.is_stake(edge.node))
            ]
            for edge in found:
                self.add(stake, "of", edge.node, edge.guessed)
