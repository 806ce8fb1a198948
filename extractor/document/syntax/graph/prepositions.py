"""Hangs each prepositional phrase where the parser did, and where else it plausibly belongs."""

from collections.abc import Iterator

from extractor.document.syntax.graph.core import IS, SUBJECT, Graph
from extractor.vocabulary import words

_MOVABLE = words("movable_prepositions", "grammar")
REACH = 22  # words


def _other_heads(graph: Graph, preposition: int) -> Iterator[int]:
    """The parser misplaces one in five of a deal's "to" and "from", so offer the other places."""
    said, lemma = graph.words, graph.words[preposition].lemma
    for index in range(preposition - 1, max(-1, preposition - REACH), -1):
        word = said[index]
        phrase = graph.phrase_at.get(index + 1)
        if word.lemma == lemma and word.tag == "IN" and phrase and said[phrase.head].is_name:
            return  # what stands before has its "to" already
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
    """As in "rivals such as Acme" and "investors, including Acme"."""
    start = preposition - 1 if graph.text(preposition - 1) == "such" else preposition
    before = graph.before(start, skipping=",")
    for noun in (before, graph.node(graph.words[preposition].head)):
        if noun in graph.phrase_of and graph.words[noun].tag == "NNS":
            graph.add(noun, IS, node)
            return
        if noun in graph.phrase_of and graph.is_a(noun, "consortium"):
            graph.add(noun, "including", node)
            return


def _object_of(graph: Graph, index: int) -> int | None:
    """None unless the word is a preposition with an object."""
    word = graph.words[index]
    is_preposition = word.dep in ("prep", "agent", "dative") or word.text in ("of", "by")
    if not is_preposition or word.tag not in ("IN", "TO", "VBG") or index in graph.phrase_of:
        return None
    if phrase := graph.phrase_at.get(index + 1):
        return phrase.head
    parsed = graph.child(index, "pobj")
    return None if parsed is None else graph.node(parsed)


def _heads(graph: Graph, preposition: int, node: int) -> list[tuple[int, bool]]:
    """Each word from which the phrase may hang, and whether that is a guess."""
    lemma, parsed = graph.words[preposition].lemma, _parsed_head(graph, preposition)
    others = list(_other_heads(graph, preposition)) if lemma in _MOVABLE else []
    if lemma in ("from", "to", "by") and graph.is_stake(parsed) and graph.words[node].referent:
        return [(other, False) for other in others]  # "bought a stake from Acme" is the verb's
    return [(parsed, False), *((other, True) for other in others)]


def link_prepositions(graph: Graph) -> None:
    said = graph.words
    for index, word in enumerate(said):
        node, label = _object_of(graph, index), word.lemma
        if node is None:
            continue
        if label in ("include", "like") or (label == "as" and graph.text(index - 1) == "such"):
            _link_examples(graph, index, node)
            continue
        for head, guessed in _heads(graph, index, node):
            is_agent = label == "by" and graph.is_verb(head) and said[head].tag in ("VBN", "VBD")
            if not (is_agent and guessed and graph.child(head, "nsubj") is not None):
                graph.add(head, SUBJECT if is_agent else label, node, guessed)
