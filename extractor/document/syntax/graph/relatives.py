"""What a relative clause or a participle describes."""

from extractor.document.syntax.graph.core import Graph
from extractor.document.text.categories import is_job
from extractor.document.text.sentence import Word

RELATIVES = {"which", "who", "that", "whom"}


def clause_start(graph: Graph, verb: int) -> int:
    children, start = graph.children.get(verb, ()), verb
    while start and graph.text(start - 1) != ",":
        before = graph.words[start - 1]
        if not (start - 1 in children or before.text in ("percent", "-") or before.tag == "CD"):
            break
        start -= 1
    return min([start, *(i for i in children if graph.text(i) in RELATIVES)])


def _is_someone(word: Word) -> bool:
    return word.is_person or is_job(word.lemma)


def _is_name_outside_aside(graph: Graph, noun: int) -> bool:
    """After "Acme, a unit of Brisco", "which" can be either company, so the parser decides."""
    opener = graph.phrase_of[noun].start - 2
    is_in_aside = graph.described.get(opener, opener) < opener
    return graph.words[graph.described.get(noun, noun)].is_name and not is_in_aside


def antecedent(graph: Graph, verb: int) -> int | None:
    """After a comma it is mostly the name before the comma, whatever the parser says."""
    said, start = graph.words, clause_start(graph, verb)
    parsed, nearest = graph.node(said[verb].head), graph.before(start, skipping=",")
    if nearest not in graph.phrase_of:
        return None if graph.is_verb(parsed) else parsed
    if graph.is_verb(parsed) or parsed > verb:
        return nearest
    pronoun = graph.text(start)
    if pronoun == "who" and not _is_someone(said[nearest]):
        return parsed
    if pronoun == "which" and _is_someone(said[parsed]):
        return nearest
    is_nameless = not said[parsed].referent and parsed not in graph.described
    prefers_name = graph.text(start - 1) == "," or (pronoun == "who" and is_nameless)
    return nearest if prefers_name and _is_name_outside_aside(graph, nearest) else parsed
