"""Hangs each prepositional phrase where the parser did, and where else it plausibly belongs."""

from collections.abc import Iterator

from extractor.language.graph.core import IS, SUBJECT, Graph
from extractor.vocabulary import words

_MOVABLE = words("movable_prepositions", "grammar")
REACH = 22  # words


def _other_heads(graph: Graph, preposition: int) -> Iterator[int]:
    """The parser misplaces one in five of a deal's "to" and "from", so offer the other places."""
    said, lemma = graph.words, graph.words[preposition].lemma
    for index in range(preposition - 1, max(-1, preposition - REACH), -1):
        word = said[index]
        if word.lemma == lemma and word.tag == "IN" and (phrase := graph.phrase_at.get(index + 1)):
            if said[phrase.head].is_name:
                return
        if graph.is_verb(index):
            is_aside = word.dep in ("acl", "relcl") and word.tag != "VB"
            if is_aside and graph.text(preposition - 1) == ",":
                continue
            if lemma != "in" or graph.is_a(index, "invest"):
                yield index
            if word.dep != "acl" or word.tag == "VB":
                return
        elif graph.node(index) != index:
            continue
        elif graph.is_stake(index):
            if lemma == "in":
                yield index
                return
        elif graph.is_a(index, "deal_noun") and (lemma != "in" or word.lemma == "investment"):
            yield index


def _parsed_head(graph: Graph, preposition: int) -> int:
    said = graph.words
    head = graph.node(said[preposition].head)
    follows_noun = preposition - 1 in graph.phrase_of
    if said[preposition].lemma == "of" and follows_noun:
        return preposition - 1
    if said[preposition].lemma == "in" and follows_noun and graph.is_stake(preposition - 1):
        return preposition - 1
    return graph.node(said[head].head) if said[head].dep == "prep" else head  # "out of"


def _link_examples(graph: Graph, preposition: int, node: int) -> None:
    """ "rivals such as Acme", "investors, including Acme"."""
    before = preposition - 1 - (graph.text(preposition - 1) == "such")
    before -= graph.text(before) == ","
    for noun in (before, graph.node(graph.words[preposition].head)):
        if noun in graph.phrase_of and graph.words[noun].tag == "NNS":
            graph.add(noun, IS, node)
            return
        if noun in graph.phrase_of and graph.is_a(noun, "consortium"):
            graph.add(noun, "including", node)
            return


def link_prepositions(graph: Graph) -> None:
    said = graph.words
    for index, word in enumerate(said):
        if (
            word.dep not in ("prep", "agent", "dative") and word.text not in ("of", "by")
        ) or index in graph.phrase_of:
            continue
        phrase, parsed = graph.phrase_at.get(index + 1), graph.child(index, "pobj")
        if word.tag not in ("IN", "TO", "VBG") or (phrase is None and parsed is None):
            continue
        node, label = phrase.head if phrase else graph.node(parsed or 0), word.lemma
        if label in ("include", "like") or (label == "as" and graph.text(index - 1) == "such"):
            _link_examples(graph, index, node)
            continue
        head = _parsed_head(graph, index)
        if label in ("from", "to", "by") and graph.is_stake(head) and said[node].referent:
            heads = [(other, False) for other in _other_heads(graph, index)]
        else:
            others = _other_heads(graph, index) if label in _MOVABLE else ()
            heads = [(head, False), *((other, True) for other in others)]
        for place, guessed in heads:
            is_agent = label == "by" and graph.is_verb(place) and said[place].tag in ("VBN", "VBD")
            if is_agent and guessed and graph.child(place, "nsubj") is not None:
                continue
            graph.add(place, SUBJECT if is_agent else label, node, guessed)
