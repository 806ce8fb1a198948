"""What stands between a name and a category: the paper's middles, and verbs of appointment."""

from collections.abc import Iterator
from dataclasses import dataclass

from extractor.language.categories import kinds_of
from extractor.language.graph import IS, OBJECT, SUBJECT, Graph
from extractor.language.sentence import Word
from extractor.roles.phrases import Category
from extractor.vocabulary import words

LONGEST_MIDDLE = 6  # words between a person and a category; half that for other names
_VARIABLE_TAGS = ("NN", "JJ", "CD", "DT")  # the words that a sketch leaves open


@dataclass(slots=True)
class Links:
    middles: list[str]
    verb_links: list[str]
    verb: int | None  # whose tense and mood are the role's


def _middle(graph: Graph, first: int, end: int) -> tuple[list[str], list[str]]:
    """The words between a name and a category, exactly and as the paper's sketch."""
    exact, sketch = [], []
    for word in graph.words[first:end]:
        exact.append(f"[{word.tag}]" if word.is_name else word.text.lower())
        sketch.append(f"[{word.tag}]" if word.tag.startswith(_VARIABLE_TAGS) else exact[-1])
    return exact, sketch


def _opens_a_clause(graph: Graph, name: int, noun: int) -> bool:
    """As in "According to Jane Roe, the chairman resigned"."""
    said = graph.words
    if not said[noun].dep.startswith("nsubj") or not said[name].dep.startswith(("pobj", "dobj")):
        return False
    verb = said[noun].head
    set_off = any(word.text == "," for word in said[noun:verb])
    return not set_off and not any(said[i].tag == "POS" for i in range(name, noun)) and verb > noun


def _surface_links(graph: Graph, name: int, titles: list[Category]) -> list[str]:
    said, first, last = graph.words, titles[0], titles[-1]
    longest = LONGEST_MIDDLE if said[name].is_person else LONGEST_MIDDLE // 2
    if name < first.phrase.start:
        if first.phrase.start - name - 1 > longest or _opens_a_clause(graph, name, first.noun):
            return []
        own = graph.phrase_of.get(name)
        is_object_of_title = (
            own and own.start and said[own.start - 1].text in ("of", "at", "for", "with", "in")
        )
        if (
            is_object_of_title
            and not said[name].is_person
            and graph.described.get(first.noun) != name
        ):
            return []
        exact, sketch = _middle(graph, name + 1, first.phrase.start)
        if not exact and graph.text(first.phrase.start) == "the":
            exact = sketch = ["the"]
        return [
            " ".join(["X", *middle, "Y"])
            for middle in (exact, sketch)
            if _says_is_a(said[name : first.phrase.start])
        ]
    end = last.noun + 1 if name == last.noun + 1 else last.end
    if (
        first.phrase.start == 1
        and graph.text(0) == "as"
        and name == end + 1
        and graph.text(end) == ","
    ):
        return ["as Y , X"]
    if not 0 <= name - end <= longest or (
        name + 1 < len(said) and said[name + 1].tag.startswith("NN") and not said[name].is_person
    ):
        return []
    exact, sketch = _middle(graph, end, name)
    if (
        exact == [","]
        and name not in graph.targets(last.noun, IS)
        and not _is_set_off(graph, first, name)
    ):
        return []
    return [
        " ".join(["Y", *middle, "X"]) for middle in (exact, sketch) if _says_is_a(said[end:name])
    ]


def _says_is_a(middle: list[Word]) -> bool:
    """The paper's second condition: a verb between a name and its category is one of being."""
    allowed = words("is_a", "roles") | words("appoint", "roles") | {"have", "include", "lead"}
    return all(
        word.lemma in allowed or not word.tag.startswith("VB") for word in middle
    ) and not any(word.text == ";" or word.ends_quote for word in middle)


def _is_set_off(graph: Graph, title: Category, name: int) -> bool:
    """As in "the head of Acme, Jane Roe, said"."""
    said = graph.words
    closed = name + 1 == len(said) or said[name + 1].text in (",", ".", "said")
    taken = (
        title.noun in graph.described
        and graph.described[title.noun] != name
        and said[graph.described[title.noun]].is_person
    )
    own_title = name + 2 < len(said) and any(
        noun > name == person for noun, person in graph.described.items()
    )
    return said[name].is_person and closed and not taken and not own_title


def _introduction(graph: Graph, start: int) -> tuple[int, str]:
    """Where "as", "to" or "to the post of" begins before a title, and which it amounts to."""
    said, index = graph.words, start - 1
    if index > 1 and said[index].text == "including":
        index -= said[index - 1].text == ","
        if said[index - 1].lemma in words("post", "roles") and index - 1 in graph.phrase_of:
            return graph.phrase_of[index - 1].start, "posts including"
    if (
        index > 0
        and said[index].text in ("of", "as")
        and said[index - 1].lemma in words("post", "roles")
    ):
        index = graph.phrase_of[index - 1].start - 1 if index - 1 in graph.phrase_of else index - 2
        if said[index].text in ("to", "from", "in"):
            return index, said[index].text
        return index + 1, "post of"
    if index >= 0 and said[index].text in ("as", "to", "from"):
        return index, said[index].text
    return start, ""


def _verb_links(graph: Graph, title: Category) -> Iterator[tuple[int, int, str]]:
    """Each name that the verb before a title ties to it, with that verb and the link."""
    said = graph.words
    index, preposition = _introduction(graph, title.phrase.start)
    if not preposition:
        while index and (said[index - 1].tag == "RB" or said[index - 1].text == "also"):
            index -= 1
    events = words("appointment", "roles") | words("departure", "roles") | {"tenure"}
    for verb in range(index - 1, max(-1, index - 30), -1):
        if not graph.is_verb(verb) and said[verb].lemma not in events:
            if (
                preposition in ("", "post of", "posts including")
                and not said[verb].is_person
                and said[verb].dep != "prt"
            ):
                if said[index - 1].text != ",":
                    return
            continue
        if said[index - 1].text == "," and not graph.targets(verb, OBJECT):
            return
        lemma = graph.phrasal(verb)
        is_appointment = lemma in words("appoint", "roles")
        tail = f"{preposition or ('as' if is_appointment else '')} Y".strip()
        objects = [node for node in graph.targets(verb, OBJECT, "of") if said[node].is_person]
        if not objects and verb + 1 < index and said[verb + 1].is_person:
            objects = [verb + 1]
        for node in objects:
            yield node, verb, f"{lemma} X {tail}"
        subjects = graph.targets(verb, SUBJECT, "possessor")
        for node in subjects:
            if said[node].referent:
                yield node, verb, f"X {lemma} {tail}"
        if lemma in words("succeed", "roles") and said[verb].dep != "ROOT":
            # "named Jane Roe to succeed John Doe as president": the parser often gives this to the company
            earlier = [node for node in range(verb) if said[node].is_person]
            if earlier and not any(said[node].is_person for node in subjects):
                yield earlier[-1], verb, f"X {lemma} {tail}"
        if said[verb].dep not in ("acl", "relcl") or verb + 3 > index:
            return


def _predecessors(graph: Graph, titles: list[Category]) -> Iterator[tuple[int, int]]:
    """In "named Jane Roe president, succeeding John Doe", John Doe was president."""
    verb = titles[-1].end + (graph.text(titles[-1].end) == ",")
    verb += graph.text(verb) == "to"
    if (
        graph.text(verb)
        and graph.words[verb].lemma in ("succeed", "replace")
        and not graph.targets(verb, "as")
    ):
        phrase = graph.phrase_at.get(verb + 1)
        if phrase and phrase.noun is None and graph.words[phrase.head].is_person:
            yield phrase.head, verb


def find_links(graph: Graph, titles: list[Category]) -> dict[int, Links]:
    """Each name or pronoun that may bear these titles, with what links them."""
    said = graph.words
    names = [index for index, word in enumerate(said) if word.is_name]
    kinds = kinds_of(said[titles[0].noun].lemma)
    found: dict[int, Links] = {}
    for name in names:
        between = range(min(name, titles[0].noun), max(name, titles[0].noun))
        if any(
            name in graph.lists.get(other, ()) or other in graph.lists.get(name, ())
            for other in between
            if said[other].is_name
        ):
            continue  # a list has the link of its nearest member
        is_wanted = said[name].is_person or kinds - {"person"}
        if is_wanted and (links := _surface_links(graph, name, titles)):
            by_verb = [
                i
                for i in range(min(name, titles[0].noun), max(name, titles[0].noun))
                if graph.is_verb(i)
            ]
            found[name] = Links(links, [], by_verb[-1] if by_verb else None)
    for name, verb, link in _verb_links(graph, titles[0]) if kinds else ():
        joined = found.setdefault(name, Links([], [], verb))
        if joined.middles[:1] not in (["X , Y"], ["Y X"], ["Y , X"]):
            joined.verb_links.append(link)
            joined.verb = joined.verb if joined.verb_links[1:] else verb
    for name in graph.targets(
        titles[0].noun, IS
    ):  # further off than any middle, but the parse agrees
        is_unbroken = all(word.text != ";" for word in said[name : titles[0].noun])
        if (
            said[name].is_person
            and name not in found
            and said[titles[0].noun].dep == "appos"
            and is_unbroken
        ):
            found[name] = Links([], ["X = Y"], None)
    if any(joined.verb_links for joined in found.values()):
        for name, verb in _predecessors(graph, titles):
            found[name] = Links([], ["succeed X as Y"], verb)
    return found
