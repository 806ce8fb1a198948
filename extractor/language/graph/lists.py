"""Lists of noun phrases, and the edges that their members and their descriptions inherit."""

from extractor.language.categories import is_job
from extractor.language.graph.core import IS, MODIFIER, POSSESSOR, Graph

MOST_EDGES = 60  # of one word; lists within lists would multiply them


def _company_or_person(graph: Graph, head: int) -> int | None:
    name = graph.described.get(head, head)
    return name if graph.words[name].is_name and graph.node(name) == head else None


def _links_by_commas(graph: Graph, links: dict[int, int]) -> None:
    """ "A, B and C", which the parser often misreads. Read from the end, where the "and" is."""
    said = graph.words
    heads = {phrase.end: phrase.head for phrase in graph.phrases}
    for phrase in reversed(graph.phrase_at.values()):
        joint = graph.text(phrase.start - 1)
        gap = phrase.start - 1 - (joint == "and" and graph.text(phrase.start - 2) in (",", ";"))
        left = heads.get(gap)
        if left is None:
            continue
        if graph.described.get(left, left) < graph.phrase_of[left].start:
            left = graph.described[left]  # "A, a bank, and B"
        one, other = _company_or_person(graph, left), _company_or_person(graph, phrase.head)
        continues = joint in (",", ";") and phrase.head in links.values()
        if one is None or other is None or not (joint in ("and", "or") or continues):
            continue
        starts_clause = said[phrase.head].dep.startswith("nsubj") and said[left].dep in (
            "dobj",
            "pobj",
            "attr",
        )
        if not starts_clause and (said[one].is_person == said[other].is_person or joint == "and"):
            links[phrase.head] = left


def find_lists(graph: Graph) -> None:
    links = {
        graph.node(index): graph.node(word.head)
        for index, word in enumerate(graph.words)
        if word.dep == "conj" and index in graph.phrase_of and word.head in graph.phrase_of
        if graph.text(graph.phrase_of[index].start - 1) != "but"
    }
    _links_by_commas(graph, links)
    for later, earlier in sorted(links.items(), reverse=True):
        if (
            later > earlier
            and earlier != graph.described.get(later)
            and later != graph.described.get(earlier)
        ):
            graph.lists[earlier] += [later, *graph.lists.get(later, ())]


def _share_within_lists(graph: Graph) -> None:
    said = graph.words
    for first, rest in list(graph.lists.items()):
        last, named = rest[-1], graph.targets(first, IS)
        for later in rest:
            is_bare = graph.phrase_of[later].start == graph.phrase_of[later].first
            if not said[later].referent and not graph.targets(later, IS):
                for name in named:  # "Acme, a maker of pumps and unit of Brisco"
                    if name < first and is_job(said[later].lemma) == said[name].is_person:
                        graph.add(later, IS, name)
            for owner in graph.targets(first, POSSESSOR) if is_bare else ():
                if said[owner].tag == "PRP$" or said[last].tag == "NNS":  # "its A, B and C units"
                    graph.add(later, POSSESSOR, owner, guessed=True)
        if (
            said[last].tag == "NNS"
            and graph.is_a(last, "named_by_modifier")
            and graph.targets(first, POSSESSOR)
        ):
            for name in (first, *rest[:-1], *graph.targets(last, MODIFIER)):
                if said[name].is_name:
                    graph.add(last, IS, name)
            graph.edges[last] = [edge for edge in graph.edges[last] if edge.label != MODIFIER]
        if last == first + 2 and not said[first].referent and not graph.targets(first, "of"):
            for whole in graph.targets(last, "of"):  # "the assets and liabilities of"
                graph.add(first, "of", whole)


def spread(graph: Graph) -> None:
    """What is said of a list is said of its members, and of a description, of its name."""
    _share_within_lists(graph)
    for head, edges in list(graph.edges.items()):
        is_plural = graph.words[head].tag == "NNS"
        for edge in edges:  # grows as it goes
            if edge.label == MODIFIER or len(edges) > MOST_EDGES:
                continue
            is_shared = edge.label not in (IS, POSSESSOR) or (is_plural and edge.label == IS)
            members = graph.lists.get(edge.node, ()) if is_shared else ()
            is_cut_off = (
                edge.label == "of"
                and edge.node > head
                and graph.text(graph.phrase_of[head].start - 1 if head in graph.phrase_of else -1)
                == ","
            )
            if edge.label != IS and members and graph.text(graph.phrase_of[edge.node].end) == ";":
                members = ()
            for node in members:
                graph.add(head, edge.label, node, edge.guessed or (is_cut_off and len(members) > 1))
            for node in graph.targets(edge.node, IS):
                graph.add(head, edge.label, node, edge.guessed)
