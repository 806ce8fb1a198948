"""Finds in a sentence every name with a noun phrase that may be its category."""

from collections.abc import Iterator
from dataclasses import replace

from extractor.candidates import Mention, RoleCandidate
from extractor.language.categories import kinds_of
from extractor.language.graph import IS, Graph
from extractor.language.reading import Reading
from extractor.language.sentence import Word, texts_of
from extractor.roles.category import Category
from extractor.roles.employers import implied_employer
from extractor.roles.links import Links, find_links
from extractor.roles.objects import follow_prepositions
from extractor.roles.phrases import category_lists
from extractor.roles.tenure import mood_of_role
from extractor.roles.verbs import roles_by_verb
from extractor.scorer import present

LONGEST_WITH_FIELD = 4  # words; a longer category goes without its field


def _traits(reading: Reading, name: int, titles: list[Category], category: Category) -> list[str]:
    graph, noun = reading.graph, reading.graph.words[category.noun]
    is_alone = len(titles) == 1 and " " not in category.text and name == category.end
    return present(
        {
            f"dep:{noun.dep}": True,
            "plural": noun.tag == "NNS",
            "listed": category is not titles[0],
            f"alone:{noun.lemma}": is_alone,
            f"opens:{graph.words[category.phrase.start].tag}": True,
            "agreed": name in graph.targets(category.noun, IS),
            "capital": reading.written(category.noun).istitle(),
        }
    )


def _object(
    reading: Reading, name: int, category: Category, verb: int | None
) -> tuple[Mention | None, str | None, str]:
    """The object, its preposition, and how it was found."""
    said = reading.graph.words
    if category.object is not None:
        return reading.mention(category.object), category.related_to, category.case
    is_title = said[name].is_person and "person" in kinds_of(said[category.noun].lemma)
    if is_title and (employer := implied_employer(reading, category, verb)):
        mention, how = employer
        return mention, "at" if category.field else "of", how
    return (None, category.related_to, "field") if category.field else (None, None, "none")


def _candidate(
    reading: Reading, name: int, titles: list[Category], category: Category, links: Links
) -> RoleCandidate:
    graph = reading.graph
    if name == titles[-1].end and graph.words[name].is_person and category.object is None:
        category = replace(category)  # what follows this name is no other bearer's
        follow_prepositions(reading, category, name + 1, "c")
    mention, related_to, how = _object(reading, name, category, links.verb)
    text, field = category.text, category.field
    if mention and field:  # "head of research at Acme" has Acme as its object
        if len(field.split()) + len(text.split()) <= LONGEST_WITH_FIELD:
            text = f"{text} {graph.text(category.noun + 1).replace(',', 'of')} {field}"
        field = None
    return RoleCandidate(
        middles=list(dict.fromkeys(links.middles)),
        verb_links=links.verb_links,
        excerpt=reading.excerpt,
        subject=reading.mention(name),
        category=text,
        noun=graph.words[category.noun].lemma,
        mood=mood_of_role(graph, name, titles, category, links.verb),
        related_to=related_to,
        object=mention,
        field=field,
        traits=" ".join([f"object:{how}", *_traits(reading, name, titles, category)]),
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


def role_candidates(reading: Reading) -> Iterator[RoleCandidate]:
    graph = reading.graph
    if "respectively" in texts_of(graph.words):
        return  # which title is whose is more than these patterns can tell
    for titles in category_lists(reading):
        for name, links in find_links(graph, titles).items():
            if _is_anothers(graph.words, titles, name):
                continue
            for category in titles:
                for member in _names_of(graph, name, category):
                    yield _candidate(reading, member, titles, category, links)
    yield from roles_by_verb(reading)
