"""The company that a bare "chairman" is taken to chair."""

from extractor.candidates import Mention
from extractor.language.categories import kinds_of, last_part
from extractor.language.graph import Graph
from extractor.language.graph.core import OBJECT, SUBJECT
from extractor.language.reading import Reading
from extractor.language.sentence import texts_of
from extractor.roles.category import Category
from extractor.roles.objects import party_of
from extractor.vocabulary import words

Employer = tuple[Mention, str]  # and where it was found, for the scorer
_PUBLIC = words("public", "roles")


def _by_verb(reading: Reading, verb: int) -> Employer | None:
    """As in "joined Acme as", "Acme named" and "served at Acme as"."""
    graph, lemma = reading.graph, reading.graph.words[verb].lemma
    if lemma in ("join", "rejoin", "leave"):
        for node in graph.targets(verb, OBJECT):
            phrase = graph.phrase_of.get(node)
            if phrase and (party := party_of(graph, phrase)) is not None:
                return reading.mention(party), "verb"
    nodes = []
    if lemma in words("appoint", "roles"):
        nodes += graph.targets(verb, SUBJECT)
    if lemma in words("serve", "roles"):
        nodes += graph.targets(verb, "at", "with", "for")
    companies = [node for node in nodes if graph.words[node].is_company]
    return (reading.mention(companies[0]), "sentence") if companies else None


def _is_corporate(category: Category, noun: str) -> bool:
    """True of "head of sales", but not of "trade secretary" or "head of the union"."""
    field = (category.field or "").lower().split()
    if noun not in words("corporate", "roles") or not _PUBLIC.isdisjoint(
        [*category.text.split(), *field]
    ):
        return False
    if category.text[0].isupper() and not category.text.split()[0].isupper():
        return False  # "French president"
    return not field or (
        noun in words("with_a_field", "roles") and "organization" not in kinds_of(field[-1])
    )


def _belongs_elsewhere(graph: Graph, category: Category) -> bool:
    """As in "Jane Roe's spokesman", and in "chairman of" something that was not understood."""
    said, phrase, end = graph.words, category.phrase, category.end
    if phrase.possessor is not None and said[phrase.possessor].is_person:
        return True
    if phrase.start and said[phrase.start - 1].is_person:
        return True
    is_figure = end + 1 < len(said) and said[end + 1].tag == "CD"  # "chairman for 20 years"
    return graph.text(end) in ("of", "for", "at") and not is_figure


def _is_head_of_state(reading: Reading, title: Category) -> bool:
    """As "President Roe" mostly is, unless a company is speaking."""
    said, before = reading.graph.words, reading.graph.text(title.noun - 1)
    if title.end == len(said) or not said[title.end].is_person or before in ("and", "its"):
        return False
    if any(word.is_company and said[word.head].lemma == "say" for word in said[: title.noun]):
        return False
    return (
        reading.written(title.noun).istitle() or before == "vice" or said[title.end].dep != "nsubj"
    )


def _in_view(reading: Reading, noun: int) -> Employer | None:
    """A company named earlier in the sentence, or else the one that the story is about."""
    said, discourse = reading.graph.words, reading.discourse
    earlier = [i for i in range(noun) if said[i].is_company]
    titled = [
        i for i in earlier if said[i + 1].tag in ("NN", "POS") and "and" in texts_of(said[i:noun])
    ]
    subjects = [
        i for i in earlier if said[i].is_subject and discourse.can_be_subject(said[i].referent)
    ]
    salient = [i for i in earlier if discourse.is_salient(said[i].referent)]
    for found, how in ((titled, "shared"), (subjects, "sentence"), (salient, "nearby")):
        if found:
            return reading.mention(found[-1]), how
    if discourse.focus is None:
        return None
    how = "topic" if discourse.focus is discourse.topic else "focus"
    return reading.implied(discourse.focus), how


def implied_employer(reading: Reading, category: Category, verb: int | None) -> Employer | None:
    if verb is not None and (employer := _by_verb(reading, verb)):
        return employer
    noun = last_part(reading.graph.words[category.noun].lemma)
    if not _is_corporate(category, noun) or _belongs_elsewhere(reading.graph, category):
        return None
    if noun == "president" and _is_head_of_state(reading, category):
        return None
    return _in_view(reading, category.noun)
