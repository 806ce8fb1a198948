"""Edges that say what something is: "Acme is a bank", "a firm called Acme"."""

from extractor.document.syntax.graph.core import IS, OBJECT, SUBJECT, Graph
from extractor.vocabulary import words


def _link_copula(graph: Graph, verb: int) -> None:
    said, attribute = graph.words, graph.child(verb, "attr")
    complements = [graph.node(attribute)] if attribute else graph.targets(verb, OBJECT, "among")
    for subject in graph.targets(verb, SUBJECT):
        for complement in complements:
            is_inverted = said[complement].referent and not said[subject].referent
            if said[verb].lemma == "include" or is_inverted:
                if not said[subject].referent:
                    graph.add(subject, IS, complement)
            elif not said[complement].is_name:
                for member in (subject, *graph.lists.get(subject, ())):
                    graph.add(complement, IS, member)


def _link_called(graph: Graph, verb: int) -> None:
    """As in "a firm called Acme" and "the unit, known as Brisco"."""
    said = graph.words
    phrase = graph.phrase_at.get(verb + 2 if graph.text(verb + 1) == "as" else verb + 1)
    noun = graph.node(said[verb].head)
    if phrase and said[verb].dep == "acl" and said[phrase.head].is_name and not said[noun].is_name:
        graph.add(noun, IS, phrase.head)


def _link_named_holder(graph: Graph, verb: int) -> None:
    """As in "names Jane Roe as the owner of". A correction of that is left to denials.py."""
    if any(word.text in words("refuting", "cues") for word in graph.words):
        return
    for noun in graph.targets(verb, "as"):
        for holder in graph.targets(verb, OBJECT) if graph.is_a(noun, "holder") else ():
            graph.add(noun, IS, holder)


def _link_further_complements(graph: Graph) -> None:
    """As in "is a bank, and one of the units of"."""
    for noun in sorted(graph.phrase_of):
        word = graph.words[noun]
        is_under_be = graph.is_verb(word.head) and graph.words[word.head].lemma == "be"
        if word.dep == "conj" and is_under_be and not word.referent:
            if graph.child(noun, "nsubj"):
                continue  # "Acme is a bank, and Brisco a unit of" has a subject of its own
            for subject in graph.targets(word.head, SUBJECT):
                graph.add(noun, IS, subject)


def _link_members(graph: Graph) -> None:
    """As in "Acme, one of its rivals" and "the likes of Acme"."""
    for noun in list(graph.edges):
        word = graph.words[noun]
        if word.text in words("partitives", "grammar") or word.tag == "CD":
            for group in graph.targets(noun, "of"):
                for name in graph.targets(noun, IS):
                    graph.add(group, IS, name)
        elif word.text == "likes":
            for name in graph.targets(noun, "of"):
                graph.add(noun, IS, name)


def link_copulas(graph: Graph) -> None:
    for verb in sorted(graph.verbs):
        word = graph.words[verb]
        follows_noun = graph.before(verb, skipping=",") in graph.phrase_of
        if follows_noun and word.lemma in words("naming", "grammar"):
            _link_called(graph, verb)
        elif graph.is_a(verb, "copula") and word.dep != "prep":
            _link_copula(graph, verb)
        if word.lemma in words("naming", "cues"):
            _link_named_holder(graph, verb)
    _link_further_complements(graph)
    _link_members(graph)
