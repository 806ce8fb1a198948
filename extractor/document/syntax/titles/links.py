"""What stands between a name and a category: the paper's middles, and verbs of appointment."""

from collections.abc import Iterator
from dataclasses import dataclass

from extractor.document.syntax.graph import IS, Graph
from extractor.document.syntax.titles.appointments import predecessor, verb_links
from extractor.document.syntax.titles.category import Category
from extractor.document.syntax.titles.middles import middles
from extractor.document.text.categories import kinds_of
from extractor.document.text.sentence import texts_of


@dataclass(slots=True)
class Links:
    middles: list[str]
    verb_links: list[str]
    verb: int | None  # whose tense and mood are the role's


def _are_listed_together(graph: Graph, one: int, other: int) -> bool:
    return one in graph.lists.get(other, ()) or other in graph.lists.get(one, ())


def _by_middles(graph: Graph, titles: list[Category]) -> Iterator[tuple[int, Links]]:
    said, noun = graph.words, titles[0].noun
    is_only_for_people = not kinds_of(said[noun].lemma) - {"person"}
    for name, word in enumerate(said):
        if not word.is_name or (is_only_for_people and not word.is_person):
            continue
        between = range(min(name, noun), max(name, noun))
        if any(said[i].is_name and _are_listed_together(graph, name, i) for i in between):
            continue  # a list has the link of its nearest member
        if found := middles(graph, name, titles):
            yield name, Links(found, [], max(filter(graph.is_verb, between), default=None))


def _far_bearers(graph: Graph, noun: int) -> Iterator[int]:
    """People who may be further off than any middle, but whom the parse ties to the title."""
    said = graph.words
    if said[noun].dep == "appos":
        for name in graph.targets(noun, IS):
            if said[name].is_person and ";" not in texts_of(said[name:noun]):
                yield name


def find_links(graph: Graph, titles: list[Category]) -> dict[int, Links]:
    """Each name or pronoun that may bear these titles, with what links them."""
    found = dict(_by_middles(graph, titles))
    if kinds_of(graph.words[titles[0].noun].lemma):
        for name, verb, link in verb_links(graph, titles[0]):
            links = found.setdefault(name, Links([], [], verb))
            if links.middles[:1] not in (["X , Y"], ["Y X"], ["Y , X"]):
                links.verb = links.verb if links.verb_links else verb
                links.verb_links.append(link)
    for name in _far_bearers(graph, titles[0].noun):
        found.setdefault(name, Links([], ["X = Y"], None))
    is_appointment = any(links.verb_links for links in found.values())
    if is_appointment and (succeeded := predecessor(graph, titles[-1])):
        name, verb = succeeded
        found[name] = Links([], ["succeed X as Y"], verb)
    return found
