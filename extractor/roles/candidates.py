"""Finds in a sentence every name with a noun phrase that may be its category, and what links them."""

from collections.abc import Iterator
from dataclasses import replace

from extractor.candidates import Mention, RoleCandidate
from extractor.language.categories import kinds_of, last_part
from extractor.language.discourse import is_company
from extractor.language.graph import IS, OBJECT, SUBJECT, Graph
from extractor.language.reading import Reading
from extractor.roles.links import Links, find_links
from extractor.roles.phrases import Category, category_lists, follow_prepositions, party_of
from extractor.roles.tenure import mood_of_role
from extractor.roles.verbs import roles_by_verb
from extractor.vocabulary import words


def _employer(reading: Reading, category: Category, verb: int | None) -> tuple[Mention, str] | None:
    """The company that a bare "chairman" is taken to chair, and where it was found."""
    graph, said = reading.graph, reading.graph.words
    if verb is not None and said[verb].lemma in ("join", "rejoin", "leave"):
        for node in graph.targets(verb, OBJECT):
            if (
                node in graph.phrase_of
                and (party := party_of(reading, graph.phrase_of[node])) is not None
            ):
                return reading.mention(party), "verb"
    if verb is not None and said[verb].lemma in words("appoint", "roles"):
        for node in graph.targets(verb, SUBJECT):
            if is_company(said[node].referent):
                return reading.mention(node), "sentence"
    if verb is not None and said[verb].lemma in words("serve", "roles"):
        for node in graph.targets(verb, "at", "with", "for"):
            if is_company(said[node].referent):
                return reading.mention(node), "sentence"
    noun = last_part(said[category.noun].lemma)
    if noun not in words("corporate", "roles") or not words("public", "roles").isdisjoint(
        category.text.split()
    ):
        return None
    phrase, field = category.phrase, (category.field or "").lower().split()
    is_someones = (phrase.possessor is not None and said[phrase.possessor].is_person) or (
        said[phrase.start - 1].is_person and phrase.start > 0
    )
    is_placed = (
        graph.text(category.end) in ("of", "for", "at")
        and said[category.end + 1 - len(said)].tag != "CD"
    )
    if (
        is_someones
        or is_placed
        or (
            field
            and (
                "organization" in kinds_of(field[-1])
                or noun not in words("with_a_field", "roles")
                or not words("public", "roles").isdisjoint(field)
            )
        )
    ):
        return None
    before = said[category.noun - 1].text if category.noun else ""
    speakers = [
        word
        for word in said[: category.noun]
        if is_company(word.referent) and said[word.head].lemma == "say"
    ]
    if (
        noun == "president"
        and said[category.end - len(said)].is_person
        and before not in ("and", "its")
        and not speakers
    ):
        if (
            reading.written(category.noun).istitle()
            or before == "vice"
            or said[category.end - len(said)].dep != "nsubj"
        ):
            return None  # "President Roe" is mostly a country's
    if category.text[0].isupper() and not category.text.split()[0].isupper():
        return None  # "French president"
    discourse = reading.discourse
    earlier = [i for i in range(category.noun) if is_company(said[i].referent)]
    subjects = [
        i
        for i in earlier
        if said[i].dep.startswith("nsubj") and discourse.can_be_subject(said[i].referent)
    ]
    titled = [
        i
        for i in earlier
        if said[i + 1].tag in ("NN", "POS")
        and "and" in [word.text for word in said[i : category.noun]]
    ]
    salient = [i for i in earlier if discourse.is_salient(said[i].referent)]
    for found, how in ((titled, "shared"), (subjects, "sentence"), (salient, "nearby")):
        if found:
            return reading.mention(found[-1]), how
    if discourse.focus:
        return reading.implied(
            discourse.focus
        ), "topic" if discourse.focus is discourse.topic else "focus"
    return None


def _candidate(
    reading: Reading, name: int, titles: list[Category], category: Category, links: Links
) -> RoleCandidate:
    graph, said = reading.graph, reading.graph.words
    is_person, verb = said[name].is_person, links.verb
    if name == titles[-1].end and is_person and category.object is None:
        category = replace(category)
        follow_prepositions(reading, category, name + 1, "c")
    related_to, text, field = category.related_to, category.text, category.field
    place, case = (
        (None, "") if category.object is None else (reading.mention(category.object), category.case)
    )
    if place is None and is_person and "person" in kinds_of(said[category.noun].lemma):
        place, case = _employer(reading, category, verb) or (None, "")
        related_to = ("at" if field else "of") if place else related_to
    if place and field:
        short = len(field.split()) + len(text.split()) <= 4
        text, field = f"{text} {said[category.noun + 1].text} {field}" if short else text, None
    traits = [f"object:{case or ('field' if field else 'none')}", f"dep:{said[category.noun].dep}"]
    traits += ["plural"] * (said[category.noun].tag == "NNS") + ["listed"] * (
        category is not titles[0]
    )
    is_alone = len(titles) == 1 and " " not in category.text and name == category.end
    traits += [f"alone:{said[category.noun].lemma}"] * is_alone + [
        f"opens:{said[category.phrase.start].tag}"
    ]
    traits += ["agreed"] * (name in graph.targets(category.noun, IS)) + [
        "capital"
    ] * reading.written(category.noun).istitle()
    return RoleCandidate(
        list(dict.fromkeys(links.middles)),
        links.verb_links,
        reading.excerpt,
        reading.mention(name),
        text,
        said[category.noun].lemma,
        mood_of_role(graph, name, titles, category, verb),
        related_to if place or field else None,
        place,
        field,
        " ".join(traits),
    )


def _names_of(graph: Graph, name: int, category: Category) -> list[int]:
    """ "Analysts Jane Roe and John Doe" are both analysts."""
    if graph.words[category.noun].tag != "NNS":
        return [name]
    members = next(
        ([head, *rest] for head, rest in sorted(graph.lists.items()) if name in (head, *rest)), []
    )
    if not members and name == category.end:
        return []  # "told reporters Roe had left"
    return [node for node in members or [name] if graph.words[node].is_name]


def role_candidates(reading: Reading) -> Iterator[RoleCandidate]:
    graph, said = reading.graph, reading.graph.words
    if any(word.text == "respectively" for word in said):
        return  # which title is whose is more than these patterns can tell
    for titles in category_lists(reading):
        for name, joined in find_links(graph, titles).items():
            for category in titles:
                bearer = titles[-1].end
                if (
                    bearer < len(said)
                    and said[bearer].is_name
                    and bearer != name
                    and said[bearer].tag == said[name].tag
                ):
                    continue  # the title of whoever is named right after it
                for member in _names_of(graph, name, category):
                    yield _candidate(reading, member, titles, category, joined)
    yield from roles_by_verb(reading)
