"""A sentence as a graph of who does what to whom, the same for every way of wording it.

The parser's tree is rewritten so that passives, relative clauses, "agreed to buy", lists and
descriptions ("the unit, Acme") all give direct edges. Inside a noun phrase the chunks overrule it.
"""

from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph import clauses, copulas, lists, nouns, prepositions, subjects
from extractor.document.syntax.graph.core import (
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    Edge,
    Graph,
)
from extractor.document.text.sentence import Word

__all__ = ["IS", "MODIFIER", "OBJECT", "POSSESSOR", "SUBJECT", "Edge", "Graph", "build_graph"]


def build_graph(sentence: list[Word], phrases: list[Phrase], described: dict[int, int]) -> Graph:
    graph = Graph(sentence, phrases, described)
    nouns.link_within_phrases(graph)
    lists.find_lists(graph)
    clauses.link_arguments(graph)
    prepositions.link_prepositions(graph)
    clauses.link_they(graph)
    subjects.link_missing_subjects(graph)
    copulas.link_copulas(graph)
    nouns.link_deal_nouns(graph)
    lists.spread(graph)
    nouns.link_stand_ins(graph)
    nouns.link_stakes(graph)
    return graph
