"""Finds the holding that a sentence denies in other words than "does not own"."""

import re

from extractor.document.syntax.graph import OBJECT, Graph
from extractor.document.syntax.mood.cues import modifiers_of
from extractor.document.syntax.mood.hearsay import verb_before_to
from extractor.document.syntax.mood.modality import modality_of
from extractor.document.syntax.paths import Route, swapped
from extractor.document.text.legal_forms import form_at_end, form_at_start
from extractor.document.text.sentence import Word, texts_of
from extractor.vocabulary import words

_A_HOLDING = "X have stake of Y"
_OF_A_STAKE = re.compile(r"X (?:have|hold|own|deny) stake (?:of|in) Y")
_OF_ANY_TIE = re.compile(
    r"X (?:have|deny) (?:connection|link|tie|involvement|affiliation) (?:to|with|in) Y"
)
_MISTAKEN = re.compile(r"(?:describe|identify|name|list|label|characteri[sz]e) X as (.+)")


def _disowns_all(graph: Graph, verb: int) -> bool:
    """As in "has no financial stake" and "denied any link", but not "has no controlling stake"."""
    held = next(iter(graph.targets(verb, OBJECT)), None)
    if held is None or held not in graph.phrase_of:
        return False
    before = set(texts_of(graph.words[graph.phrase_of[held].start : held]))
    is_of_any_kind = before - {"no", "any"} <= words("of_any_kind", "cues")
    is_a_wish = graph.text(held) == "interest" and before <= {"no", "any"}  # to buy it, perhaps
    has_a_limit = not words("limiting", "cues").isdisjoint(texts_of(graph.words))
    has_a_limit = has_a_limit or graph.text(held) in words("in_part", "cues") | {"control"}
    says_none = graph.words[verb].lemma == "deny" or "no" in before
    is_denied = modality_of(graph, verb) == ("" if says_none else "denied")
    return is_denied and is_of_any_kind and not (is_a_wish or has_a_limit)


def _is_registered(word: Word) -> bool:
    parts = word.referent.name.lower().replace(".", "").split() if word.referent else []
    return word.is_company and bool(form_at_end(parts) or form_at_start(parts))


def denied_link(graph: Graph, route: Route) -> str | None:
    """The link that the sentence would have, if it stated what it denies."""
    if not graph.is_verb(route.top):
        return None
    if mistaken := _MISTAKEN.fullmatch(route.text):
        said = (*modifiers_of(graph, route.top), verb_before_to(graph, route.top))  # "wrong to"
        is_corrected = not words("refuting", "cues").isdisjoint(said)
        return f"X = {mistaken[1]}" if is_corrected else None
    if _OF_A_STAKE.fullmatch(route.text):
        return _A_HOLDING if _disowns_all(graph, route.top) else None
    if _OF_ANY_TIE.fullmatch(route.text) and _disowns_all(graph, route.top):
        # Only of a person and a company is it clear which would own which.
        x, y = graph.words[route.x], graph.words[route.y]
        if x.is_person and _is_registered(y):
            return _A_HOLDING
        return swapped(_A_HOLDING) if y.is_person and _is_registered(x) else None
    return None
