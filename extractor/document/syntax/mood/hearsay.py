"""Whether a sentence only passes on what others say: "the alleged owner", "is said to own"."""

from collections.abc import Iterable

from extractor.document.syntax.asides import is_accuser
from extractor.document.syntax.graph import SUBJECT, Graph
from extractor.document.syntax.mood.cues import CUES
from extractor.document.text.sentence import texts_of
from extractor.records import Span
from extractor.vocabulary import words


def has_hearsay_word(modifiers: Iterable[str]) -> bool:
    return not words("alleged", "cues").isdisjoint(modifiers)


def verb_before_to(graph: Graph, verb: int) -> str:
    """The "say" of "is said to have been owned". The parser often misreads such a chain."""
    said = graph.words
    for index in range(verb - 1, 0, -1):
        word = said[index]
        if word.text == "to":
            return said[index - 1].lemma
        if word.is_subject or not (word.head == verb or word.lemma in ("be", "have")):
            break
    return ""


def first_verb(graph: Graph, verb: int) -> int:
    """Of those that share a subject."""
    said = graph.words
    while said[verb].dep == "conj" and said[verb].head < verb and not graph.has_subject(verb):
        verb = said[verb].head
    return verb


def accuser_aside(graph: Graph, verb: int) -> Span | None:
    """The "prosecutors" of "who prosecutors say owns it", whom the parser was not shown."""
    for index in range(first_verb(graph, verb) - 1, -1, -1):
        word = graph.words[index]
        if word.accuser or (graph.is_verb(index) and not word.dep.startswith("aux")):
            return word.accuser
    return None


def _sources(graph: Graph, verb: int) -> list[int]:
    """The nouns on whose word a clause rests, as in "the suit says" and "according to the suit"."""
    said, verb = graph.words, first_verb(graph, verb)
    word = said[verb]
    if word.lemma in words("naming", "cues") and graph.targets(verb, "as"):
        papers = (phrase.head for phrase in graph.phrases if graph.text(phrase.start - 1) == "in")
        return [*graph.targets(verb, SUBJECT), *papers]
    saying = word.head if word.dep == "ccomp" else graph.child(verb, "parataxis")
    if saying is not None and said[saying].lemma in words("asserting", "cues"):
        return graph.targets(saying, SUBJECT, "in")
    cited = (phrase for phrase in graph.phrases if graph.text(phrase.start - 2) == "according")
    return [phrase.head for phrase in cited] if word.dep == "ROOT" else []


def doubtful_source(graph: Graph, verb: int) -> int | None:
    """One side of a dispute, as "the lawsuit" is, or a paper such as "a forged letter"."""
    for noun in _sources(graph, verb):
        first = graph.phrase_of[noun].first if noun in graph.phrase_of else noun
        is_untrusted = not words("untrusted", "cues").isdisjoint(texts_of(graph.words[first:noun]))
        if is_untrusted or is_accuser(graph.text(noun)):
            return noun
    return None


def is_accused_of(graph: Graph, verb: int) -> bool:
    """As in "is accused of owning it" and "accused her of failing to say that she owns it"."""
    said = graph.words
    if said[verb].dep == "ccomp":
        while said[verb].dep in ("ccomp", "xcomp"):
            verb = said[verb].head
    return said[verb].dep == "pcomp" and graph.opens_a_charge(said[verb].head)


def is_passed_on(graph: Graph, verb: int) -> bool:
    """As in "is believed to own it" and "police allege that she owned it"."""
    word = graph.words[verb]
    above = graph.words[word.head].lemma
    forms = above, f"{above} {graph.text(word.head + 1)}"  # a post is "assumed" too
    is_claimed = word.dep == "ccomp" and not words("alleging", "cues").isdisjoint(forms)
    return (
        is_claimed
        or verb_before_to(graph, verb) in words("passing_on", "cues")
        or is_accused_of(graph, verb)
        or doubtful_source(graph, verb) is not None
        or accuser_aside(graph, verb) is not None
    )


def is_a_charge(graph: Graph, verb: int, modifiers: list[str]) -> bool:
    """Whether an accuser says that it was done. "Reportedly bought" is only a rumour of a deal."""
    is_alleged = "allegedly" in modifiers or verb_before_to(graph, verb) == "allege"
    is_outright = CUES.keys().isdisjoint(set(modifiers) - {"allegedly"})
    is_done = is_outright and graph.words[verb].tag in ("VBD", "VBN")
    has_accuser = any(is_accuser(graph.text(noun)) for noun in _sources(graph, verb))
    is_asserted = is_alleged or has_accuser or accuser_aside(graph, verb) is not None
    return (is_done and is_asserted) or is_accused_of(graph, verb)
