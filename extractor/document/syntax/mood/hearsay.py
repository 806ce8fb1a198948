"""Whether a sentence only passes on what others say: "the alleged owner", "is said to own"."""

from collections.abc import Iterable

from extractor.document.syntax.graph import Graph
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


def is_passed_on(graph: Graph, verb: int) -> bool:
    """As in "is believed to own it" and "police allege that she owned it"."""
    word = graph.words[verb]
    above = graph.words[word.head].lemma
    forms = above, f"{above} {graph.text(word.head + 1)}"  # a post is "assumed" too
    is_claimed = word.dep == "ccomp" and not words("alleging", "cues").isdisjoint(forms)
    return is_claimed or verb_before_to(graph, verb) in words("passing_on", "cues")
