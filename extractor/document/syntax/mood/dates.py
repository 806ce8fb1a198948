"""The date that a sentence gives to an event."""

from extractor.document.syntax.graph import Graph
from extractor.vocabulary import words


def _date_at(graph: Graph, index: int) -> str:
    """A year needs a word such as "in" before it, as "last year" does not."""
    when = graph.words[index].when
    is_introduced = graph.text(index - 1) in words("before_a_date", "grammar")
    return when if is_introduced or not when[:1].isdigit() else ""


def date_near(graph: Graph, node: int) -> str:
    """The first date in the clause of a verb or a deal's noun."""
    said = graph.words
    if node and said[node - 1].when.isdigit():
        return said[node - 1].when  # "its 1986 purchase of"
    for index in range(node + 1, len(said)):
        if graph.is_verb(index) or said[index].tag in ("WDT", "WP") or said[index].text == ",":
            break
        if date := _date_at(graph, index):
            return date
    if said[node].dep == "xcomp" and said[node].head < node:
        return date_near(graph, said[node].head)  # "agreed in 1986 to buy"
    first_verb = next((i for i, word in enumerate(said) if word.dep == "ROOT"), None)
    return _date_at(graph, 0) or _date_at(graph, 1) if first_verb == node else ""
