"""Finds in a sentence every name with a noun phrase that may be its category, and what links them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from extractor.candidates import Mention, Mood, RoleCandidate
from extractor.language.categories import kinds_of, last_part
from extractor.language.discourse import is_company
from extractor.language.graph import IS, OBJECT, SUBJECT, Graph
from extractor.language.mood import mood_of_event
from extractor.language.reading import Reading
from extractor.language.sentence import Word
from extractor.roles.phrases import Category, category_lists, follow_prepositions, party_of
from extractor.vocabulary import pairs, words

LONGEST_MIDDLE = 6  # words between a person and a category; half that for other names
_VARIABLE_TAGS = ("NN", "JJ", "CD", "DT")  # the words that a sketch leaves open


@dataclass(slots=True)
class _Links:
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
        is_object_of_title = own and own.start and said[own.start - 1].text in ("of", "at", "for", "with", "in")
        if is_object_of_title and not said[name].is_person and graph.described.get(first.noun) != name:
            return []
        exact, sketch = _middle(graph, name + 1, first.phrase.start)
        if not exact and graph.text(first.phrase.start) == "the":
            exact = sketch = ["the"]
        return [" ".join(["X", *middle, "Y"]) for middle in (exact, sketch) if _says_is_a(said[name : first.phrase.start])]
    end = last.noun + 1 if name == last.noun + 1 else last.end
    if first.phrase.start == 1 and graph.text(0) == "as" and name == end + 1 and graph.text(end) == ",":
        return ["as Y , X"]
    if not 0 <= name - end <= longest or (name + 1 < len(said) and said[name + 1].tag.startswith("NN") and not said[name].is_person):
        return []
    exact, sketch = _middle(graph, end, name)
    if exact == [","] and name not in graph.targets(last.noun, IS) and not _is_set_off(graph, first, name):
        return []
    return [" ".join(["Y", *middle, "X"]) for middle in (exact, sketch) if _says_is_a(said[end:name])]


def _says_is_a(middle: list[Word]) -> bool:
    """The paper's second condition: a verb between a name and its category is one of being."""
    allowed = words("is_a", "roles") | words("appoint", "roles") | {"have", "include", "lead"}
    return all(word.lemma in allowed or not word.tag.startswith("VB") for word in middle) and all(word.text != ";" for word in middle)


def _is_set_off(graph: Graph, title: Category, name: int) -> bool:
    """As in "the head of Acme, Jane Roe, said"."""
    said = graph.words
    closed = name + 1 == len(said) or said[name + 1].text in (",", ".", "said")
    taken = title.noun in graph.described and said[graph.described[title.noun]].is_person
    own_title = name + 2 < len(said) and any(noun > name == person for noun, person in graph.described.items())
    return said[name].is_person and closed and not taken and not own_title


def _introduction(graph: Graph, start: int) -> tuple[int, str]:
    """Where "as", "to" or "to the post of" begins before a title, and which it amounts to."""
    said, index = graph.words, start - 1
    if index > 0 and said[index].text in ("of", "as") and said[index - 1].lemma in words("post", "roles"):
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
    events = words("appointment", "roles") | words("departure", "roles")
    for verb in range(index - 1, max(-1, index - 30), -1):
        if not graph.is_verb(verb) and said[verb].lemma not in events:
            if preposition in ("", "post of") and not said[verb].is_person and said[verb].dep != "prt":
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


def _employer(reading: Reading, category: Category, verb: int | None) -> tuple[Mention, str] | None:
    """The company that a bare "chairman" is taken to chair, and where it was found."""
    graph, said = reading.graph, reading.graph.words
    if verb is not None and said[verb].lemma in ("join", "rejoin", "leave"):
        for node in graph.targets(verb, OBJECT):
            if node in graph.phrase_of and (party := party_of(reading, graph.phrase_of[node])) is not None:
                return reading.mention(party), "verb"
    noun = last_part(said[category.noun].lemma)
    if noun not in words("corporate", "roles") or not words("public", "roles").isdisjoint(category.text.split()):
        return None
    if category.text[0].isupper() and not category.text.split()[0].isupper():
        return None  # "French president"
    discourse = reading.discourse
    earlier = [i for i in range(category.noun) if is_company(said[i].referent)]
    subjects = [i for i in earlier if said[i].dep.startswith("nsubj") and discourse.can_be_subject(said[i].referent)]
    titled = [i for i in earlier if said[i + 1].tag in ("NN", "POS") and "and" in [word.text for word in said[i : category.noun]]]
    salient = [i for i in earlier if discourse.is_salient(said[i].referent)]
    for found, how in ((titled, "shared"), (subjects, "sentence"), (salient, "nearby")):
        if found:
            return reading.mention(found[-1]), how
    if discourse.focus:
        return reading.implied(discourse.focus), "topic" if discourse.focus is discourse.topic else "focus"
    return None


def _has_left(graph: Graph, name: int) -> bool:
    """As in "succeeding chairman Jane Roe", "Chairman Jane Roe resigned" and "the death of"."""
    for head in list(graph.edges):
        lemma = graph.phrasal(head)
        replaced = lemma in words("oust", "roles") and name in graph.targets(head, OBJECT)
        left = lemma in words("leave", "roles") - {"leave"} and name in graph.targets(head, SUBJECT) and not graph.targets(head, "as", "from")
        if lemma in words("departure", "roles") and name in graph.targets(head, "of"):
            return True
        if replaced or left:
            mood = mood_of_event(graph, head)
            return not mood.modality and mood.tense == "past"
    return False


def _mood(graph: Graph, name: int, titles: list[Category], category: Category, verb: int | None) -> Mood:
    said = graph.words
    first = titles[0]
    shares_status = category.phrase.first == category.noun or said[category.phrase.first].tag != "DT"
    carriers = [category, *([first] if shares_status and first.object == category.object else [])]
    starts = [title.phrase.start - 1 - said[title.phrase.start - 1].is_person for title in carriers]
    before = [word.text for start, title in zip(starts, carriers, strict=True) for word in said[max(0, start) : title.noun + 1]]
    parts = {part for text in before for part in text.split("-")}
    is_former = not parts.isdisjoint(words("former", "cues")) and not parts & {"now", "current"}
    if parts & {"elect", "designate", "incoming", "future", "nominee"}:
        return Mood("planned")
    if verb is None:
        is_doubted = not parts.isdisjoint(("potential", "possible", "would", "prospective", "likely"))
        return Mood("possible" if is_doubted else "", "", is_former or _has_left(graph, name))
    mood = mood_of_event(graph, verb)
    later = [word.text for word in said[verb:]]
    is_ahead = "effective" in later[:-1] and later[later.index("effective") + 1] not in ("immediately", "today")
    return Mood(mood.modality or ("planned" if is_ahead else ""), mood.tense, mood.former or is_former, mood.when)


def _candidate(reading: Reading, name: int, titles: list[Category], category: Category, links: _Links) -> RoleCandidate:
    graph, said = reading.graph, reading.graph.words
    is_person, verb = said[name].is_person, links.verb
    if name == titles[-1].end and is_person and category.object is None:
        category = replace(category)
        follow_prepositions(reading, category, name + 1, "c")
    related_to, text, field = category.related_to, category.text, category.field
    place, case = (None, "") if category.object is None else (reading.mention(category.object), category.case)
    if place is None and is_person and "person" in kinds_of(said[category.noun].lemma):
        place, case = _employer(reading, category, verb) or (None, "")
        related_to = ("at" if field else "of") if place else related_to
    if place and field:
        short = len(field.split()) + len(text.split()) <= 4
        text, field = f"{text} {said[category.noun + 1].text} {field}" if short else text, None
    traits = [f"object:{case or ('field' if field else 'none')}", f"dep:{said[category.noun].dep}"]
    traits += ["plural"] * (said[category.noun].tag == "NNS") + ["listed"] * (category is not titles[0])
    is_alone = len(titles) == 1 and " " not in category.text and name == category.end
    traits += [f"alone:{said[category.noun].lemma}"] * is_alone + [f"opens:{said[category.phrase.start].tag}"]
    traits += ["agreed"] * (name in graph.targets(category.noun, IS)) + ["capital"] * reading.written(category.noun).istitle()
    return RoleCandidate(
        list(dict.fromkeys(links.middles)),
        links.verb_links,
        reading.excerpt,
        reading.mention(name),
        text,
        said[category.noun].lemma,
        _mood(graph, name, titles, category, verb),
        related_to if place or field else None,
        place,
        field,
        " ".join(traits),
    )


def _roles_by_verb(reading: Reading) -> Iterator[RoleCandidate]:
    """NECOE's case e: "who heads Acme", "founded by Jane Roe"."""
    graph, said = reading.graph, reading.graph.words
    for verb in list(graph.edges):
        lemma = "found" if said[verb].text == "founded" else said[verb].lemma.replace("founded", "found")
        role = pairs("role_verbs", "roles").get(lemma)
        people = [node for node in graph.targets(verb, SUBJECT) if said[node].is_person] if role else []
        for target in graph.targets(verb, OBJECT) if role and people else ():
            referent = said[target].referent
            if role and referent and referent.kind == "organization":
                mood = mood_of_event(graph, verb)
                has_ended = "found" not in lemma and said[verb].tag == "VBD" and said[verb].dep != "acl"
                for person in people:
                    yield RoleCandidate(
                        [],
                        [f"X {lemma} someone"],
                        reading.excerpt,
                        reading.mention(person),
                        role,
                        role,
                        Mood(mood.modality, mood.tense, has_ended or ("found" not in lemma and mood.former)),
                        "of",
                        reading.mention(target),
                        None,
                        "object:verb",
                    )


def _names_of(graph: Graph, name: int, category: Category) -> list[int]:
    """ "Analysts Jane Roe and John Doe" are both analysts."""
    if graph.words[category.noun].tag != "NNS":
        return [name]
    members = next(([head, *rest] for head, rest in sorted(graph.lists.items()) if name in (head, *rest)), [])
    return [node for node in members or [name] if graph.words[node].is_name]


def role_candidates(reading: Reading) -> Iterator[RoleCandidate]:
    graph, said = reading.graph, reading.graph.words
    names = [index for index, word in enumerate(said) if word.is_name]
    for titles in category_lists(reading):
        kinds = kinds_of(said[titles[0].noun].lemma)
        found: dict[int, _Links] = {}
        for name in names:
            is_wanted = said[name].is_person or kinds - {"person"}
            if is_wanted and (links := _surface_links(graph, name, titles)):
                by_verb = [i for i in range(min(name, titles[0].noun), max(name, titles[0].noun)) if graph.is_verb(i)]
                found[name] = _Links(links, [], by_verb[-1] if by_verb else None)
        for name, verb, link in _verb_links(graph, titles[0]) if kinds else ():
            joined = found.setdefault(name, _Links([], [], verb))
            if joined.middles[:1] not in (["X , Y"], ["Y X"], ["Y , X"]):
                joined.verb_links.append(link)
                joined.verb = joined.verb if joined.verb_links[1:] else verb
        for name, joined in found.items():
            for category in titles:
                bearer = titles[-1].end
                if bearer < len(said) and said[bearer].is_name and bearer != name and said[bearer].tag == said[name].tag:
                    continue  # the title of whoever is named right after it
                for member in _names_of(graph, name, category):
                    yield _candidate(reading, member, titles, category, joined)
    yield from _roles_by_verb(reading)
