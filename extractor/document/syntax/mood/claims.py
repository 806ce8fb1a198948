"""Tells a claim about what is so from a forecast, a wish, a question or a denial of only a part.

None of them is a fact, but only the first is an allegation or a denial.
"""

from extractor.document.candidates import Mood
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.mood.cues import CUES, NEGATIVE, modifiers_of
from extractor.document.syntax.mood.hearsay import first_verb, is_accused_of, verb_before_to
from extractor.document.text.sentence import texts_of
from extractor.vocabulary import words

_NEAR = 3  # words
# "May own" guesses at what is so, and "may become" at what will be.
_MAY = frozenset({"may", "might"})


def _is_asserted(graph: Graph, verb: int) -> bool:
    """Of "is", "is said to be" and "denies being", but not of "will be" or "wants to be"."""
    said = graph.words
    is_question = "?" in texts_of(said[-3:])
    modifiers = modifiers_of(graph, verb)
    lies_ahead = said[verb].lemma not in words("states", "cues") and not _MAY.isdisjoint(modifiers)
    if is_question or lies_ahead or not words("supposing", "cues").isdisjoint(modifiers):
        return False
    if before := verb_before_to(graph, verb):
        return before in words("passing_on", "cues") | {"claim"}
    if said[verb].tag == "VB":
        return graph.has_subject(verb) and "to" not in modifiers
    if said[verb].tag == "VBG" and graph.child(verb, "aux") is None:
        return is_accused_of(graph, verb) or CUES.get(said[said[verb].head].lemma) == "denied"
    return True


def _is_of_another_time(graph: Graph, verb: int) -> bool:
    """As "was not part of Acme last year" is. But "said it was not" speaks of the present."""
    said, modifiers = graph.words, modifiers_of(graph, verb)
    is_past = said[verb].tag == "VBD" or not {"did", "was", "were"}.isdisjoint(modifiers)
    if not is_past or "never" in modifiers or NEGATIVE.isdisjoint(modifiers):
        return False
    has_a_time = any(word.when or word.text in words("at_a_time", "cues") for word in said[verb:])
    return said[verb].dep != "ccomp" or has_a_time


def _stops_short(graph: Graph, verb: int) -> bool:
    """As in "is not the only owner of Acme", "does not own all of it" and "may not own it"."""
    said = graph.words
    end = next((i for i in range(verb + 1, len(said)) if said[i].referent), len(said))
    near = said[max(0, verb - _NEAR) : end + _NEAR]
    is_limited = not (words("in_part", "cues") | _MAY).isdisjoint(texts_of(near))
    return is_limited or _is_of_another_time(graph, verb)


def is_claim(graph: Graph, node: int, mood: Mood) -> bool:
    is_of_a_state = graph.words[node].lemma in words("claimable", "cues")
    is_a_deal = graph.is_a(node, "buy") or graph.is_a(node, "sell")
    is_charged = is_a_deal and mood.is_charge and mood.modality != "denied"
    if not graph.is_verb(node) or not (is_of_a_state or is_charged):
        return False
    if mood.modality == "denied" and _stops_short(graph, node):
        return False
    return _is_asserted(graph, node) and _is_asserted(graph, first_verb(graph, node))
