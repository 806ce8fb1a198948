"""Gives each verb its subject and object, wherever the sentence has put them."""

from extractor.document.syntax.graph.core import IS, OBJECT, SUBJECT, Graph
from extractor.document.syntax.graph.relatives import RELATIVES, antecedent

_ROLES = {"nsubj": SUBJECT, "nsubjpass": OBJECT, "dobj": OBJECT, "dative": "to", "oprd": "as"}


def _link_parsed_arguments(graph: Graph) -> None:
    for index, word in enumerate(graph.words):
        verb = word.head
        if word.dep not in _ROLES or graph.node(verb) == graph.node(index):
            continue
        is_relative = word.text in RELATIVES and graph.words[verb].dep != "ROOT"
        node = antecedent(graph, verb) if is_relative else graph.whole(index)
        if node is not None:
            graph.add(graph.node(verb), _ROLES[word.dep], node)


def _link_in_which(graph: Graph, which: int) -> None:
    """As in "Acme, in which Brisco holds a stake"."""
    company = graph.before(which - 1, skipping=",")
    verbs = [verb for verb in graph.verbs if verb > which and graph.targets(verb, OBJECT)]
    if verbs and company in graph.phrase_of:
        for stake in graph.targets(min(verbs), OBJECT):
            if graph.is_stake(stake) and graph.text(stake + 1) not in ("of", "in"):
                graph.add(stake, "of", company)


def _link_missed_objects(graph: Graph) -> None:
    """A name right after "buy" is bought, whatever the parser made of it."""
    for verb in graph.verbs:
        phrase = graph.phrase_at.get(verb + 1)
        takes_a_company = any(graph.is_a(verb, kind) for kind in ("buy", "sell", "own"))
        if phrase and takes_a_company and not graph.targets(verb, OBJECT):
            graph.add(verb, OBJECT, phrase.head)


def link_arguments(graph: Graph) -> None:
    _link_parsed_arguments(graph)
    for index, word in enumerate(graph.words):
        if word.text == "which" and graph.text(index - 1) in ("in", "of"):
            _link_in_which(graph, index)
    _link_missed_objects(graph)


def _may_be_several(graph: Graph, noun: int) -> bool:
    return bool(graph.lists.get(noun) or graph.targets(noun, IS)) or graph.words[noun].tag == "NNS"


def link_they(graph: Graph) -> None:
    """In "Acme and Brisco said they bought", both bought."""
    for verb in sorted(graph.verbs):
        word, subject = graph.words[verb], graph.child(verb, "nsubj")
        if subject is not None and graph.text(subject) == "they" and word.dep == "ccomp":
            for speaker in graph.targets(word.head, SUBJECT):
                if _may_be_several(graph, speaker):
                    graph.add(verb, SUBJECT, speaker)
