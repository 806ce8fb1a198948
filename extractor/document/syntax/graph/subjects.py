"""Finds who does a verb that has no subject of its own, as in "Acme agreed to buy"."""

from extractor.document.syntax.graph.core import OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.document.syntax.graph.relatives import RELATIVES, antecedent, clause_start
from extractor.vocabulary import words

MOST_STEPS = 8  # up the parser's tree


def _intenders(graph: Graph, noun: int) -> list[int]:
    """Whose plan or offer it is."""
    return graph.targets(noun, POSSESSOR, "by", "from") if graph.is_a(noun, "intention") else []


def _controllers_before_to(graph: Graph, verb: int) -> list[int]:
    """As in "Acme's plan to buy", "a plan by Acme to buy" and "for Acme to buy"."""
    said, phrase = graph.words, graph.phrase_of.get(verb - 2)
    if graph.text(verb - 1) != "to" or not phrase:
        return []
    opener = phrase.start - 1
    is_plan_by = (
        graph.text(opener) in ("by", "from") and opener > 0 and graph.is_a(opener - 1, "intention")
    )
    is_for = graph.text(opener) == "for" and said[opener].dep == "mark"
    is_hired = said[phrase.head].is_person and said[verb].lemma in words("hired_to", "grammar")
    return _intenders(graph, phrase.head) or (
        [phrase.head] if is_plan_by or is_for or is_hired else []
    )


def _controllers_above(graph: Graph, verb: int) -> list[int]:
    """As in "Acme agreed to buy", "asked Acme to buy" and "barred Acme from buying"."""
    said, node = graph.words, verb
    for _ in range(MOST_STEPS):
        word, head = said[node], graph.node(said[node].head)
        is_reported = word.dep == "ccomp"
        if word.head == node or word.dep == "csubj" or (is_reported and said[verb].tag == "VBG"):
            break
        is_asked = word.dep in ("xcomp", "advcl") and graph.is_a(head, "object_control")
        is_barred = word.text == "from" and graph.is_a(head, "restraining")
        if graph.opens_a_charge(node):
            return graph.targets(head, OBJECT) if graph.is_verb(head) else [head]
        is_of_the_object = (is_asked or is_barred) and graph.is_verb(head)
        if is_of_the_object and (objects := graph.targets(head, OBJECT)):
            return objects
        is_passive = graph.child(head, "nsubjpass") is not None
        if is_reported and said[head].lemma == "say" and not is_passive:
            break  # the speaker is not who does it
        if head in graph.phrase_of:
            agents = _intenders(graph, head)
        else:
            agents = graph.targets(head, OBJECT if is_passive else SUBJECT)
        if agents:
            return agents
        node = word.head
    return []


def _controllers(graph: Graph, verb: int) -> list[int]:
    if graph.words[verb].tag == "VBG" and verb and graph.words[verb - 1].is_name:
        return [verb - 1]  # "with Acme agreeing to buy"
    return _controllers_before_to(graph, verb) or _controllers_above(graph, verb)


def _is_passive(graph: Graph, verb: int) -> bool:
    said = graph.words
    if graph.child(verb, "auxpass", "agent") is not None or graph.text(verb + 1) == "by":
        return True
    is_bare = graph.child(verb, "aux", "dobj") is None and said[verb].tag == "VBN"
    follows_active = said[verb].dep == "conj" and graph.child(said[verb].head, "nsubj") is not None
    return is_bare and not follows_active


def _describes_a_noun(graph: Graph, verb: int) -> bool:
    """As in "the firm owning Acme" and "Acme, bought in May"."""
    said, word = graph.words, graph.words[verb]
    if any(said[i].tag == "TO" for i in graph.children.get(verb, ()) if i < verb):
        return False
    if word.dep in ("acl", "relcl"):
        return True
    start = clause_start(graph, verb)
    is_aside = graph.text(start - 1) == "," and start - 2 in graph.phrase_of
    return is_aside and word.tag == "VBN" and word.dep != "conj" and _is_passive(graph, verb)


def _shared_subjects(graph: Graph, verb: int) -> list[int]:
    """As in "Acme bought Brisco and sold Corvid"."""
    word = graph.words[verb]
    first = graph.words[word.head]
    if first.lemma == "say" and word.tag == "VBZ" and first.tag != "VBZ":
        return []  # it goes on with what was said
    return graph.targets(word.head, OBJECT if _is_passive(graph, word.head) else SUBJECT)


def _link_missing_subject(graph: Graph, verb: int) -> None:
    word, is_passive = graph.words[verb], _is_passive(graph, verb)
    if _describes_a_noun(graph, verb):
        noun = antecedent(graph, verb)
        found = [] if noun is None else [noun]
    elif word.dep == "conj" and graph.is_verb(word.head):
        found = _shared_subjects(graph, verb)
        if not is_passive and word.head == verb - 2:  # "owns and runs Acme"
            for shared in graph.targets(verb, OBJECT):
                graph.add(word.head, OBJECT, shared)
    else:
        found = _controllers(graph, verb)
    for node in found:
        graph.add(verb, OBJECT if is_passive else SUBJECT, node)


def _lacks_relative_pronoun(graph: Graph, verb: int) -> bool:
    """As in "the firm Acme bought"."""
    children = map(graph.text, graph.children[verb])
    return graph.words[verb].dep == "relcl" and RELATIVES.isdisjoint(children)


def link_missing_subjects(graph: Graph) -> None:
    for verb in sorted(graph.verbs):
        word = graph.words[verb]
        if word.dep in ("aux", "auxpass", "prep") or graph.text(verb - 1) == "-":
            continue
        if not graph.has_subject(verb):
            _link_missing_subject(graph, verb)
        elif _lacks_relative_pronoun(graph, verb) and not graph.targets(verb, OBJECT):
            graph.add(verb, OBJECT, graph.node(word.head))
