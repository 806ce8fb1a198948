"""Verbs that tie a name to a title: "named Jane Roe president", "resigned as chairman"."""

from collections.abc import Iterator

from extractor.document.syntax.graph import Graph
from extractor.document.syntax.graph.core import OBJECT, POSSESSOR, SUBJECT
from extractor.document.syntax.titles.category import Category
from extractor.vocabulary import words

REACH = 30  # words from a title back to its verb
_EVENTS = words("appointment", "roles") | words("departure", "roles") | {"tenure"}


def _post_start(graph: Graph, noun: int) -> int | None:
    """Where a phrase such as "the new post" starts, if `noun` is its last word."""
    if noun < 0 or graph.words[noun].lemma not in words("post", "roles"):
        return None
    return graph.phrase_of[noun].start if noun in graph.phrase_of else noun


def _introduction(graph: Graph, start: int) -> tuple[int, str]:
    """Where "as", "to" or "to the post of" begins before a title, and which it amounts to."""
    joint = graph.text(start - 1)
    if joint == "including":
        noun = graph.before(start - 1, skipping=",")
        if noun in graph.phrase_of and (post := _post_start(graph, noun)) is not None:
            return post, "posts including"
    if joint in ("of", "as") and (post := _post_start(graph, start - 2)) is not None:
        before = graph.text(post - 1)
        return (post - 1, before) if before in ("to", "from", "in") else (post, "post of")
    if joint in ("as", "to", "from"):
        return start - 1, joint
    while start and (graph.words[start - 1].tag == "RB" or graph.text(start - 1) == "also"):
        start -= 1
    return start, ""


def _verbs_before(graph: Graph, start: int, preposition: str) -> Iterator[int]:
    """The nearest verb, and those beyond it if it is only in a relative clause."""
    follows_comma = graph.text(start - 1) == ","
    must_be_near = preposition in ("", "post of", "posts including") and not follows_comma
    for index in range(start - 1, max(-1, start - REACH), -1):
        word = graph.words[index]
        if graph.is_verb(index) or word.lemma in _EVENTS:
            if follows_comma and not graph.targets(index, OBJECT):
                return
            yield index
            if word.dep not in ("acl", "relcl") or index + 3 > start:
                return
        elif must_be_near and not word.is_person and word.dep != "prt":
            return


def _objects(graph: Graph, verb: int, start: int) -> list[int]:
    people = [node for node in graph.targets(verb, OBJECT, "of") if graph.words[node].is_person]
    if not people and verb + 1 < start and graph.words[verb + 1].is_person:
        return [verb + 1]
    return people


def _subjects(graph: Graph, verb: int) -> list[int]:
    said = graph.words
    found = [node for node in graph.targets(verb, SUBJECT, POSSESSOR) if said[node].referent]
    succeeds = graph.phrasal(verb) in words("succeed", "roles") and said[verb].dep != "ROOT"
    if succeeds and not any(said[node].is_person for node in found):
        # The parser often gives "named Jane Roe to succeed John Doe" to the company.
        found += [node for node in range(verb) if said[node].is_person][-1:]
    return found


def verb_links(graph: Graph, title: Category) -> Iterator[tuple[int, int, str]]:
    """Each name that the verb before a title ties to it, with that verb and the link."""
    start, preposition = _introduction(graph, title.phrase.start)
    for verb in _verbs_before(graph, start, preposition):
        lemma = graph.phrasal(verb)
        joint = preposition or ("as" if lemma in words("appoint", "roles") else "")
        tail = f"{joint} Y".strip()
        for node in _objects(graph, verb, start):
            yield node, verb, f"{lemma} X {tail}"
        for node in _subjects(graph, verb):
            yield node, verb, f"X {lemma} {tail}"


def predecessor(graph: Graph, title: Category) -> tuple[int, int] | None:
    """John Doe and his verb in "named Jane Roe president, succeeding John Doe"."""
    verb = title.end
    for skipped in (",", "to"):
        if graph.text(verb) == skipped:
            verb += 1
    phrase = graph.phrase_at.get(verb + 1)
    if phrase is None or phrase.noun is not None or not graph.words[phrase.head].is_person:
        return None
    succeeds = graph.words[verb].lemma in ("succeed", "replace")
    return (phrase.head, verb) if succeeds and not graph.targets(verb, "as") else None
