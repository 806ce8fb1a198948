"""Reads from the words above a predicate whether it is done, planned, dropped or denied."""

from collections.abc import Iterator
from itertools import pairwise

from extractor.document.candidates import Modality
from extractor.document.syntax.graph import Graph
from extractor.document.syntax.mood.cues import (
    CUES,
    NEGATIVE,
    apply_modifiers,
    combine,
    cue_lemma,
    modifiers_of,
)
from extractor.document.syntax.mood.hearsay import verb_before_to
from extractor.document.text.sentence import texts_of
from extractor.vocabulary import words

_OF_CLAUSES = words("of_clauses", "cues")

_IMPLICATIVE = words("implicative", "cues")
# Dependencies through which a word takes its truth from its head.
_CLIMBED = {
    *("xcomp", "ccomp", "pcomp", "acomp", "attr", "oprd", "advmod", "prt", "prep", "agent"),
    *("pobj", "dobj", "nsubj", "nsubjpass", "conj", "compound", "appos"),
}
MOST_GOVERNORS = 10
_NEAR = 8  # words


def _is_infinitive(graph: Graph, node: int) -> bool:
    children = (graph.words[i] for i in graph.children.get(node, ()))
    return graph.is_verb(node) and any(w.tag == "TO" and w.dep == "aux" for w in children)


def _is_finite(graph: Graph, node: int) -> bool:
    return graph.is_verb(node) and graph.has_subject(node) and not _is_infinitive(graph, node)


def _depends_on_head(graph: Graph, node: int) -> bool:
    """True of "buy" in "plans to buy" and "denied that it bought", not in "which it bought"."""
    dep = graph.words[node].dep
    if _is_finite(graph, node):
        is_that_clause = dep in ("acl", "relcl") and graph.child(node, "mark") is not None
        return is_that_clause or dep in ("ccomp", "csubj", "pcomp")
    if _is_infinitive(graph, node):
        return True
    if dep == "conj" and graph.is_verb(node):
        return graph.child(node, "aux") is None
    return dep in _CLIMBED


def _governors(graph: Graph, node: int) -> Iterator[tuple[int, bool]]:
    """Each word on which the truth of `node` depends, and whether a that-clause lies between."""
    said, beyond_clause = graph.words, False
    for _ in range(MOST_GOVERNORS):
        word = said[node]
        if word.head == node or not _depends_on_head(graph, node):
            return
        beyond_clause = beyond_clause or _is_finite(graph, node)
        follows_noun = word.dep == "prep" and node - 1 in graph.phrase_of
        # "approval for", wherever the parser hung it
        node = node - 1 if follows_noun and said[node - 1].lemma in CUES else word.head
        yield node, beyond_clause


def _only_disappoints(graph: Graph, verb: int, noun: int) -> bool:
    """Of a takeover that "failed to lift profits", but not one that "failed to win approval"."""
    is_failing_to = graph.text(verb) == "failed" and graph.text(verb + 1) == "to"
    is_of_results = graph.text(verb + 2) in words("paying_off", "cues")
    return is_failing_to and is_of_results and graph.is_a(noun, "purchase")


def _cue_of(
    graph: Graph, governor: int, below: int, is_noun: bool, beyond_clause: bool
) -> Modality:
    """The governor's cue, if it reaches down to the word below it."""
    lemma, dep = cue_lemma(graph, governor), graph.words[below].dep
    cue = CUES.get(lemma, "")
    if dep == "conj":
        return ""
    if beyond_clause and graph.is_verb(governor) and lemma in words("disputing", "cues"):
        return "denied"
    if beyond_clause:
        return cue if cue == "denied" or lemma in _OF_CLAUSES or not graph.is_verb(governor) else ""
    if is_noun and dep == "nsubj":
        # "The venture plans a loan" is no plan, and a purchase that "ended a feud" is not off.
        is_off = cue == "dropped" and graph.child(governor, "dobj") is None
        return cue if is_off or cue == "done" else ""
    return cue


def _takes_for_granted(graph: Graph, governor: int, below: int) -> bool:
    """In "will grow through its purchase of Acme", "will" says nothing of the purchase."""
    word = graph.words[below]
    if word.dep == "nsubj" or cue_lemma(graph, governor) in CUES:
        return False
    if graph.words[governor].dep == "prep" or graph.is_a(governor, "light_verb"):
        return False
    return graph.is_verb(governor) or word.lemma != "of"


def _under_report(graph: Graph, governor: int, modality: Modality) -> Modality:
    """As in "did not confirm that" and "no evidence that"."""
    if NEGATIVE.isdisjoint(modifiers_of(graph, governor)):
        return modality
    is_evidence = cue_lemma(graph, governor) in words("evidence", "cues")
    return "denied" if is_evidence else modality or "possible"


def _is_kept_quiet(graph: Graph, verb: int) -> bool:
    """As what follows "did not tell investors that" and "failed to disclose that" is.

    Only in the writer's own words: an alleged silence shows nothing.
    """
    if graph.words[verb].lemma not in words("disclosing", "cues"):
        return False
    is_omitted = verb_before_to(graph, verb) in words("omitting", "cues")
    main = graph.words[verb].head if is_omitted else verb
    modifiers = modifiers_of(graph, main)
    is_outright = graph.words[main].dep == "ROOT" and CUES.keys().isdisjoint(modifiers)
    return is_outright and (is_omitted or not NEGATIVE.isdisjoint(modifiers))


def _under_plain_verb(graph: Graph, verb: int, below: int, modality: Modality) -> Modality:
    """Of a noun, as in "may make a bid" and "the merger will save money"."""
    if graph.is_a(verb, "light_verb") and graph.words[below].dep != "nsubj":
        return apply_modifiers(graph, verb, modality)
    if {"will", "would", "could"}.isdisjoint(modifiers_of(graph, verb)):
        return modality
    return modality or "planned"


def _is_done_to_a_bid(graph: Graph, verb: int) -> bool:
    noun = graph.child(verb, "dobj")
    return noun is not None and graph.is_a(noun, "bid")


def _leaves_it_standing(graph: Graph, node: int) -> bool:
    """As "comment on" and "raise its bid" do, denied or not, and as "will not block" does."""
    lemma = cue_lemma(graph, node)
    is_not_undone = CUES.get(lemma) == "dropped" and "not" in modifiers_of(graph, node)
    is_altered = lemma in words("altering", "cues") and _is_done_to_a_bid(graph, node)
    return is_not_undone or is_altered or lemma in words("aside", "cues")


def _own_modality(graph: Graph, node: int) -> Modality:
    word, modality = graph.words[node], apply_modifiers(graph, node, "")
    is_adjective = word.text == "controlling" and graph.text(node + 1) in ("stakes", "interests")
    is_gerund = word.tag == "VBG" and word.dep == "pcomp" and not is_adjective
    if is_gerund and graph.words[word.head].lemma in ("to", "of", "about", "toward"):
        return modality or "possible"  # "close to buying", "the idea of buying"
    return modality


def _governed_modality(graph: Graph, node: int) -> tuple[Modality, bool]:
    """What the governors make of a word, innermost first, and whether one of them settles it."""
    said, modality = graph.words, _own_modality(graph, node)
    is_noun, below = not graph.is_verb(node), node
    for governor, beyond_clause in _governors(graph, node):
        lemma, is_conjunct = cue_lemma(graph, governor), said[below].dep == "conj"
        if lemma == "deny" and graph.text(governor - 1) in ("or", "nor"):
            return "possible", True  # "would not confirm or deny that"
        if not (is_conjunct or beyond_clause):
            if not modality and lemma in words("afterwards", "cues"):
                return "done", True
            is_rued = lemma in words("regretting", "cues") and said[below].tag == "VBG"
            if not modality and (is_rued or _only_disappoints(graph, governor, below)):
                return "done", True
            if not modality and lemma in words("continuing", "cues"):
                return "", True
            if _leaves_it_standing(graph, governor) and (is_noun or modality):
                return modality, True
            if not modality and lemma in words("deeming", "cues"):
                return "" if NEGATIVE.isdisjoint(modifiers_of(graph, governor)) else "denied", True
            if is_noun and _takes_for_granted(graph, governor, below):
                return modality, True
        elif beyond_clause and _is_kept_quiet(graph, governor):
            is_past = said[node].tag in ("VBD", "VBN") and graph.is_a(node, "buy")
            return modality or ("done" if is_past else ""), False
        cue = _cue_of(graph, governor, below, is_noun, beyond_clause)
        if not (cue or modality or lemma in _IMPLICATIVE) and _is_infinitive(graph, below):
            cue = "planned"
        if cue:
            modality = combine(modality, cue)
        if beyond_clause and not cue:
            modality = _under_report(graph, governor, modality)
        elif lemma in NEGATIVE:
            modality = "denied"
        elif is_noun and graph.is_verb(governor) and not (cue or is_conjunct):
            modality = _under_plain_verb(graph, governor, below, modality)
        else:
            modality = apply_modifiers(graph, governor, modality)
        if not modality and lemma in _IMPLICATIVE and said[governor].tag == "VBG":
            return "", True
        below = governor
    if not modality and _is_infinitive(graph, below) and said[below].lemma not in _IMPLICATIVE:
        return "planned", False
    return modality, False


def _is_refuted(graph: Graph, node: int) -> bool:
    """Whether it stands in a reported clause of a sentence that calls something false."""
    said = graph.words
    clauses = [node, *(governor for governor, _ in _governors(graph, node))]
    if not any(
        said[clause].dep in ("ccomp", "csubj") or graph.child(clause, "mark") is not None
        for clause in clauses
    ):
        return False
    texts = [word.text for word in said]
    return not words("refuting", "cues").isdisjoint([*texts, *map(" ".join, pairwise(texts))])


def _is_hearsay_or_question(graph: Graph, node: int) -> bool:
    said, hearsay = graph.words, words("hearsay", "cues")
    if said[node].dep == "ROOT" and not hearsay.isdisjoint(texts_of(said[:node])):
        return True
    mark = graph.child(node, "mark")
    is_reported = mark is not None and said[mark].text == "that"
    if is_reported and not hearsay.isdisjoint(texts_of(said[node:])):
        return True  # "called a report that it bought Acme a rumour"
    return any(word.text == "?" for word in said[-3:])


def is_regretted(graph: Graph, node: int) -> bool:
    """What "should never have" been done, or been allowed, was done."""
    for word in (node, *(governor for governor, _ in _governors(graph, node))):
        modifiers = modifiers_of(graph, word)
        if {"should", "have"}.issubset(modifiers) and not NEGATIVE.isdisjoint(modifiers):
            return True
    return False


def _has_failed(graph: Graph, noun: int) -> bool:
    """As in "a bid by Acme that was blocked", wherever the parser hung the clause."""
    said, end = graph.words, noun + 1
    while graph.text(end) in ("by", "for", "from", "of") and graph.text(end + 1):
        if not said[end + 1].is_name:
            break
        end += 2
    start = end + (graph.text(end) == ",")
    if graph.text(start) not in ("that", "which"):
        return False
    verb = said[start].head
    is_dropped = CUES.get(cue_lemma(graph, verb)) == "dropped" and said[verb].tag in ("VBD", "VBN")
    # In "its purchase of Acme, which failed", it may be Acme that did.
    is_of_it = said[start].dep == "nsubjpass" or (
        said[start].is_subject and graph.is_a(noun, "bid")
    )
    is_of_it = is_of_it and graph.child(verb, "dobj") is None
    return is_dropped and is_of_it and not apply_modifiers(graph, verb, "")


def _is_on_hold(graph: Graph, noun: int) -> bool:
    """As in "put its takeover of Acme on ice"."""
    following = pairwise(texts_of(graph.words[noun : noun + _NEAR]))
    return not {("on", "hold"), ("on", "ice")}.isdisjoint(following)


def modality_of(graph: Graph, node: int) -> Modality:
    said = graph.words
    if is_regretted(graph, node):
        return "done"
    if graph.is_a(node, "deal_noun") and not graph.is_verb(node) and _has_failed(graph, node):
        return "dropped"
    if graph.is_a(node, "purchase") and _is_on_hold(graph, node):
        return "possible"
    if _is_done_to_a_bid(graph, node) and _leaves_it_standing(graph, node):
        return "offered"
    modality, is_settled = _governed_modality(graph, node)
    if is_settled:
        return modality
    if _is_refuted(graph, node):
        return "denied"
    if said[0].text in ("had", "were", "should") and said[0].head == node:
        return "possible"  # "Had Acme bought Brisco, ..."
    if {"would", "have"}.issubset(modifiers_of(graph, node)):
        return "dropped"
    return "possible" if not modality and _is_hearsay_or_question(graph, node) else modality
