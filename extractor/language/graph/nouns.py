"""Edges that nouns give: possessors, the subjects of bids and deals, and whose shares a stake is."""

from collections.abc import Iterator

from extractor.language.graph.core import IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, Edge, Graph
from extractor.language.wordnet import infinitive


def link_within_phrases(graph: Graph) -> None:
    said = graph.words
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
            if not said[index].is_name or named == index:
                continue
            if said[index + 1].text == "-" and graph.is_a(index + 2, "holding_verb"):
                said[index + 2].lemma, said[index + 2].tag = infinitive(said[index + 2].text), "VBN"
                graph.verbs.add(index + 2)
                graph.add(index + 2, SUBJECT, index)
                graph.add(index + 2, OBJECT, phrase.head)
            elif phrase.noun is not None:
                graph.add(centre, MODIFIER, index)
            elif (
                index + 1 < centre
                and graph.described.get(index + 1) is None
                and said[index + 1].tag == "NN"
            ):
                graph.add(index + 1, MODIFIER, index)


def link_deal_nouns(graph: Graph) -> None:
    """ "Acme made a bid", "a bid by Acme" and "Acme's bid" all give the bid its subject."""
    said = graph.words
    for noun in [phrase.head for phrase in graph.phrases if graph.is_a(phrase.head, "deal_noun")]:
        if (
            graph.is_a(noun, "purchase")
            and graph.targets(noun, "by")
            and not graph.targets(noun, "of")
        ):
            # "Acme's purchase by Brisco"
            graph.edges[noun] = [
                edge._replace(label="of") if edge.label == POSSESSOR else edge
                for edge in graph.edges[noun]
            ]
        agents = (POSSESSOR, "by", "between", *["from"] * graph.is_a(noun, "bid"))
        for edge in [edge for edge in graph.edges[noun] if edge.label in agents]:
            graph.edges[noun].remove(edge)
            graph.add(noun, SUBJECT, edge.node, edge.guessed)
        if graph.targets(noun, SUBJECT):
            continue
        governor = said[noun].head
        for _ in range(3):  # "completed the first step in the purchase of"
            if not graph.is_verb(governor):
                governor = said[governor].head
        receives = graph.is_a(noun, "bid") and graph.is_a(governor, "answer")
        if graph.is_verb(governor) and graph.is_a(governor, "light_verb") and not receives:
            for subject in graph.targets(governor, SUBJECT):
                graph.add(noun, SUBJECT, subject)


def _principals(graph: Graph, noun: int) -> list[int]:
    """For whom something nameless acts: "a group led by Acme", "a unit of Acme", "the Roe family"."""
    if graph.words[noun].referent or graph.targets(noun, IS):
        return []
    found = []
    if graph.is_a(noun, "consortium"):
        found += graph.targets(noun, "including", "of")
        for verb in sorted(graph.verbs):
            if graph.words[verb].lemma in ("lead", "head", "control") and noun in graph.targets(
                verb, OBJECT
            ):
                found += graph.targets(verb, SUBJECT)
    if graph.is_a(noun, "acts_for"):
        found += graph.targets(noun, POSSESSOR, MODIFIER, "of")
    return [node for node in found if graph.words[node].referent]


def link_stand_ins(graph: Graph) -> None:
    for verb in sorted(graph.verbs):  # "a round led by Acme" is money from Acme
        for money in graph.targets(verb, OBJECT) if graph.words[verb].lemma == "lead" else ():
            for leader in graph.targets(verb, SUBJECT) if graph.is_a(money, "funding") else ():
                graph.add(money, "from", leader)
    for head, edges in list(graph.edges.items()):
        for edge in list(edges):
            if edge.label in (SUBJECT, "to", "into") or (
                edge.label == POSSESSOR and graph.is_stake(head)
            ):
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
