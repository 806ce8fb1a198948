"""Lists of noun phrases, and the edges that their members and their descriptions inherit."""

from extractor.document.syntax.chunks import Phrase
from extractor.document.syntax.graph.core import IS, MODIFIER, POSSESSOR, Edge, Graph
from extractor.document.text.categories import is_job

MOST_EDGES = 60  # of one word; lists within lists would multiply them


def _company_or_person(graph: Graph, head: int) -> int | None:
    name = graph.described.get(head, head)
    return name if graph.words[name].is_name and graph.node(name) == head else None


def _member_before(graph: Graph, phrase: Phrase) -> int | None:
    """The head of the phrase before an "and" or a comma. In "A, a bank, and B" it is A."""
    joint = phrase.start - 1
    has_comma_too = graph.text(joint) == "and" and graph.text(joint - 1) in (",", ";")
    left = joint - 2 if has_comma_too else joint - 1
    if left not in graph.phrase_of or graph.node(left) != left:
        return None
    name = graph.described.get(left, left)
    return name if name < graph.phrase_of[left].start else left


def _links_by_commas(graph: Graph, links: dict[int, int]) -> None:
    """The parser often misreads "A, B and C". This reads from the end, where the "and" is."""
    said = graph.words
    for phrase in reversed(graph.phrase_at.values()):
        joint, left = graph.text(phrase.start - 1), _member_before(graph, phrase)
        continues = joint in (",", ";") and phrase.head in links.values()
        if left is None or not (joint in ("and", "or") or continues):
            continue
        one, other = _company_or_person(graph, left), _company_or_person(graph, phrase.head)
        starts_clause = said[phrase.head].is_subject and said[left].dep in ("dobj", "pobj", "attr")
        if one is None or other is None or starts_clause:
            continue
        if said[one].is_person == said[other].is_person or joint == "and":
            links[phrase.head] = left


def _share_name(graph: Graph, first: int, later: int) -> None:
    """As in "Acme, a maker of pumps and unit of Brisco"."""
    said = graph.words
    if not said[later].referent and not graph.targets(later, IS):
        for name in graph.targets(first, IS):
            if name < first and is_job(said[later].lemma) == said[name].is_person:
                graph.add(later, IS, name)


def _share_possessor(graph: Graph, first: int, later: int, last: int) -> None:
    """As in "its A, B and C units"."""
    phrase = graph.phrase_of[later]
    if phrase.start == phrase.first:
        for owner in graph.targets(first, POSSESSOR):
            if graph.words[owner].tag == "PRP$" or graph.words[last].tag == "NNS":
                graph.add(later, POSSESSOR, owner, guessed=True)


def _share_plural(graph: Graph, members: list[int], plural: int) -> None:
    """In "its A, B and C units", each of the names is a unit."""
    for name in (*members, *graph.targets(plural, MODIFIER)):
        if graph.words[name].is_name:
            graph.add(plural, IS, name)
    graph.edges[plural] = [edge for edge in graph.edges[plural] if edge.label != MODIFIER]


def _share_within_list(graph: Graph, first: int, rest: list[int]) -> None:
    last = rest[-1]
    for later in rest:
        _share_name(graph, first, later)
        _share_possessor(graph, first, later, last)
    ends_in_plural = graph.words[last].tag == "NNS" and graph.is_a(last, "named_by_modifier")
    if ends_in_plural and graph.targets(first, POSSESSOR):
        _share_plural(graph, [first, *rest[:-1]], last)
    if last == first + 2 and not graph.words[first].referent and not graph.targets(first, "of"):
        for whole in graph.targets(last, "of"):  # "the assets and liabilities of"
            graph.add(first, "of", whole)


def _heirs(graph: Graph, head: int, edge: Edge) -> list[int]:
    """The later members of a list to whose first member the edge leads."""
    members = graph.lists.get(edge.node, [])
    if edge.label == IS:
        return members if graph.words[head].tag == "NNS" else []
    is_one_names = edge.label == POSSESSOR or graph.text(head - 1) == "-"  # "Acme-owned A and B"
    if not members or is_one_names:
        return []
    return [] if graph.text(graph.phrase_of[edge.node].end) == ";" else members


def _may_end_aside(graph: Graph, head: int, edge: Edge) -> bool:
    """In "Acme, a unit of Brisco, Corvid and Dunmore", the aside may end after Brisco."""
    phrase = graph.phrase_of.get(head)
    follows_comma = phrase is not None and graph.text(phrase.start - 1) == ","
    return follows_comma and edge.label == "of" and edge.node > head


def _names_its_parts(graph: Graph, head: int, edge: Edge) -> bool:
    """In "Acme, a chain of papers including Brisco", Acme is no chain of Brisco's."""
    is_a_whole = graph.is_a(head, "property") or graph.is_a(head, "firm")
    is_plural = graph.words[edge.node].tag == "NNS"
    return edge.label == "of" and is_a_whole and is_plural and not graph.is_a(head, "partnership")


def spread(graph: Graph) -> None:
    """What is said of a list is said of its members, and of a description, of its name."""
    for first, rest in list(graph.lists.items()):
        _share_within_list(graph, first, rest)
    for head, edges in list(graph.edges.items()):
        for edge in edges:  # grows as it goes
            if edge.label == MODIFIER or len(edges) > MOST_EDGES:
                continue
            heirs = _heirs(graph, head, edge)
            is_doubtful = len(heirs) > 1 and _may_end_aside(graph, head, edge)
            for node in heirs:
                graph.add(head, edge.label, node, edge.guessed or is_doubtful)
            if _names_its_parts(graph, head, edge):
                continue
            for node in graph.targets(edge.node, IS):
                graph.add(head, edge.label, node, edge.guessed)


def find_lists(graph: Graph) -> None:
    links = {
        graph.node(index): graph.node(word.head)
        for index, word in enumerate(graph.words)
        if word.dep == "conj" and index in graph.phrase_of and word.head in graph.phrase_of
        if graph.text(graph.phrase_of[index].start - 1) != "but"
    }
    _links_by_commas(graph, links)
    for later, earlier in sorted(links.items(), reverse=True):
        are_one = earlier == graph.described.get(later) or later == graph.described.get(earlier)
        if later > earlier and not are_one:
            graph.lists[earlier] += [later, *graph.lists.get(later, ())]
