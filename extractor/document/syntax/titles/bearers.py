"""Finds in a sentence every name with a noun phrase that may be its category."""

from collections.abc import Iterator
from dataclasses import replace

from extractor.document.candidates import Title
from extractor.document.syntax.graph import IS, Graph
from extractor.document.syntax.mood.speakers import speaker_of
from extractor.document.syntax.mood.tenure import mood_of_role, status_of_role
from extractor.document.syntax.reading import Reading
from extractor.document.syntax.titles.category import Category
from extractor.document.syntax.titles.links import Links, find_links
from extractor.document.syntax.titles.objects import follow_prepositions
from extractor.document.syntax.titles.phrases import category_lists
from extractor.document.syntax.titles.verbs import roles_by_verb
from extractor.document.text.sentence import Word, texts_of

LONGEST_WITH_FIELD = 4  # words; a longer category goes without its field


def _title(
    reading: Reading, name: int, titles: list[Category], category: Category, links: Links
) -> Title:
    graph = reading.graph
    if name == titles[-1].end and graph.words[name].is_person and category.object is None:
        category = replace(category)  # what follows this name is no other bearer's
        follow_prepositions(reading, category, name + 1, "c")
    text, field = category.text, category.field
    if category.object is not None and field:  # "head of research at Acme" has Acme as its object
        if len(field.split()) + len(text.split()) <= LONGEST_WITH_FIELD:
            text = f"{text} {graph.text(category.noun + 1).replace(',', 'of')} {field}"
        field = None
    mood = mood_of_role(graph, name, titles, category, links.verb)
    return Title(
        middles=list(dict.fromkeys(links.middles)),
        verb_links=links.verb_links,
        subject=reading.mention(name),
        span=reading.span(category.noun),
        category=text,
        noun=graph.words[category.noun].lemma,
        mood=mood,
        status=status_of_role(graph, name, links.verb if links.verb_links else None, mood),
        related_to=category.related_to,
        object=None if category.object is None else reading.mention(category.object),
        case=category.case,
        field=field,
        is_apposed=name in graph.targets(category.noun, IS) or links.middles[:1] == ["Y X"],
        speaker=speaker_of(reading, mood, category.noun),
    )


def _names_of(graph: Graph, name: int, category: Category) -> list[int]:
    """In "analysts Jane Roe and John Doe", both are analysts."""
    if graph.words[category.noun].tag != "NNS":
        return [name]
    lists = ([head, *rest] for head, rest in sorted(graph.lists.items()))
    members = next((members for members in lists if name in members), [])
    if not members and name == category.end:
        return []  # "told reporters Roe had left"
    return [node for node in members or [name] if graph.words[node].is_name]


def _is_anothers(said: list[Word], titles: list[Category], name: int) -> bool:
    """A title belongs to whoever is named right after it."""
    bearer = titles[-1].end
    if bearer in (name, len(said)):
        return False
    return said[bearer].is_name and said[bearer].tag == said[name].tag


def find_titles(reading: Reading) -> Iterator[Title]:
    graph = reading.graph
    if "respectively" in texts_of(graph.words):
        return  # which title is whose is more than these patterns can tell
    for titles in category_lists(reading):
        for name, links in find_links(graph, titles).items():
            if _is_anothers(graph.words, titles, name):
                continue
            for category in titles:
                for member in _names_of(graph, name, category):
                    yield _title(reading, member, titles, category, links)
    yield from roles_by_verb(reading)
