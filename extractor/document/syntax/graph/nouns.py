"""Edges that nouns give: possessors, the subjects of deals, and whose shares a stake is."""

from collections.abc import Iterator

from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph.core import (
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    Edge,
    Graph,
)
from extractor.document.text.wordnet import infinitive


def _link_holding_verb(graph: Graph, owner: int, verb: int, owned: int) -> None:
    """Reads "Acme-owned Brisco" as a clause."""
    word = graph.words[verb]
    word.lemma, word.tag = infinitive(word.text), "VBN"
    graph.verbs.add(verb)
    graph.add(verb, SUBJECT, owner)
    graph.add(verb, OBJECT, owned)


def _link_modifying_name(graph: Graph, phrase: Phrase, name: int) -> None:
    after = name + 1
    if graph.text(after) == "-" and graph.text(after + 1) and graph.is_a(after + 1, "holding_verb"):
        _link_holding_verb(graph, name, after + 1, phrase.head)
    elif phrase.noun is not None:
        graph.add(phrase.noun, MODIFIER, name)
    elif after < phrase.head and after not in graph.described and graph.words[after].tag == "NN":
        graph.add(after, MODIFIER, name)


def link_within_phrases(graph: Graph) -> None:
    for noun, name in graph.described.items():
        graph.add(noun, IS, name)
    for phrase in graph.phrases:
        centre = phrase.head if phrase.noun is None else phrase.noun
        named = graph.described.get(centre, -1)
        if phrase.possessor is not None:
            graph.add(centre, POSSESSOR, phrase.possessor)
            if phrase.first <= named < centre:
                graph.add(named, POSSESSOR, phrase.possessor)  # "its Acme chain"
        for index in range(phrase.first, centre):
            if graph.words[index].is_name and index != named:
                _link_modifying_name(graph, phrase, index)


def _link_own_agents(graph: Graph, noun: int) -> None:
    """As in "Acme's bid" and "a bid by Acme". In "Acme's purchase by Brisco", Acme is bought."""
    if graph.is_a(noun, "purchase") and graph.targets(noun, "by") and not graph.targets(noun, "of"):
        graph.edges[noun] = [
            edge._replace(label="of") if edge.label == POSSESSOR else edge
            for edge in graph.edges[noun]
        ]
    for edge in list(graph.edges[noun]):
        is_bidder = edge.label == "from" and graph.is_a(noun, "bid")
        if is_bidder or edge.label in (POSSESSOR, "by", "between"):
            graph.edges[noun].remove(edge)
            graph.add(noun, SUBJECT, edge.node, edge.guessed)


def _link_agents_of_verb(graph: Graph, noun: int) -> None:
    """As in "Acme made a bid" and "Acme completed the first step in the purchase of"."""
    governor = graph.words[noun].head
    for _ in range(3):
        if not graph.is_verb(governor):
            governor = graph.words[governor].head
    receives = graph.is_a(noun, "bid") and graph.is_a(governor, "answer")
    describes = graph.words[noun].dep in ("attr", "appos")  # "Acme is a venture of"
    is_light = graph.is_verb(governor) and graph.is_a(governor, "light_verb")
    if is_light and not receives and not describes:
        for subject in graph.targets(governor, SUBJECT):
            graph.add(noun, SUBJECT, subject)


def link_deal_nouns(graph: Graph) -> None:
    """Gives each bid, purchase or suit its subject."""
    for phrase in graph.phrases:
        if graph.is_a(phrase.head, "deal_noun"):
            _link_own_agents(graph, phrase.head)
            if not graph.targets(phrase.head, SUBJECT):
                _link_agents_of_verb(graph, phrase.head)


def _leaders(graph: Graph, group: int) -> Iterator[int]:
    for verb in sorted(graph.verbs):
        leads = graph.words[verb].lemma in ("lead", "head", "control")
        if leads and group in graph.targets(verb, OBJECT):
            yield from graph.targets(verb, SUBJECT)


def _principals(graph: Graph, noun: int) -> list[int]:
    """For whom something nameless acts: "a group led by Acme", "a unit of Acme"."""
    if graph.words[noun].referent or graph.targets(noun, IS):
        return []
    found = []
    if graph.is_a(noun, "consortium"):
        found += [*graph.targets(noun, "including", "of"), *_leaders(graph, noun)]
    if graph.is_savings_of_staff(noun):
        found += graph.targets(noun, MODIFIER)  # "the Acme pension fund" may be a fund's own name
    elif graph.is_a(noun, "acts_for") and graph.text(noun - 1) != "former":
        found += graph.targets(noun, POSSESSOR, MODIFIER, "of")
    return [node for node in found if graph.words[node].referent]


def _link_funding(graph: Graph, lead: int) -> None:
    """Reads "a round led by Acme" as money from Acme."""
    for money in graph.targets(lead, OBJECT):
        if graph.is_a(money, "funding"):
            for leader in graph.targets(lead, SUBJECT):
                graph.add(money, "from", leader)


def link_stand_ins(graph: Graph) -> None:
    for verb in sorted(graph.verbs):
        if graph.words[verb].lemma == "lead":
            _link_funding(graph, verb)
    for head, edges in list(graph.edges.items()):
        for edge in list(edges):
            is_holder = edge.label == POSSESSOR and graph.is_stake(head)
            if is_holder or edge.label in (SUBJECT, "to", "into"):
                for principal in _principals(graph, edge.node):
                    graph.add(head, edge.label, principal, edge.guessed)


def _issuers(graph: Graph, stake: int, depth: int = 0) -> Iterator[Edge]:
    """Whose shares they are, through chains such as "9 percent of the stock of Acme"."""
    found = False
    for edge in graph.edges.get(stake, ()):
        referent = graph.words[edge.node].referent
        if edge.label not in ("of", "in", MODIFIER):
            continue
        if referent:
            found = found or referent.kind != "location"
            yield edge
        elif graph.is_stake(edge.node) and depth < 3:
            for inner in _issuers(graph, edge.node, depth + 1):
                found = True
                yield inner
    if not found and graph.is_a(stake, "issued") and graph.text(stake) != "share":
        yield from (edge for edge in graph.edges.get(stake, ()) if edge.label == POSSESSOR)


def link_stakes(graph: Graph) -> None:
    issuers = {node: list(_issuers(graph, node)) for node in graph.edges if graph.is_stake(node)}
    for stake, found in issuers.items():
        kept = [edge for edge in graph.edges[stake] if edge not in found]
        for inner in [edge for edge in kept if found and graph.is_stake(edge.node)]:
            kept.remove(inner)
        graph.edges[stake] = kept
        for edge in found:
            graph.add(stake, "of", edge.node, edge.guessed)
