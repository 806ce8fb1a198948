"""Reads from the words above a predicate whether it is done, planned, dropped or denied."""

from collections.abc import Iterator
from itertools import pairwise

from extractor.candidates import Modality, Mood, Tense
from extractor.language.dates import date_near
from extractor.language.graph import OBJECT, Graph
from extractor.vocabulary import words

_BY_WEAKNESS: tuple[Modality, ...] = ("possible", "planned", "offered", "agreed")
_CUES: dict[str, Modality] = {
    word: modality
    for modality in (*_BY_WEAKNESS, "done", "dropped", "denied")
    for word in words(modality, "cues")
}  # type: ignore[misc]
_NEGATIVE = words("negative", "cues")
_MODIFIERS = {"aux", "auxpass", "neg", "advmod", "amod", "mark", "det", "compound", "preconj"}
_CLIMBED = {
    "xcomp",
    "pcomp",
    "pobj",
    "prep",
    "dobj",
    "nsubj",
    "nsubjpass",
    "attr",
    "acomp",
    "agent",
    "oprd",
    "advmod",
    "prt",
}
_OF_CLAUSES = {
    "think",
    "believe",
    "suggest",
    "allege",
    "claim",
    "speculate",
    "suspect",
    "expect",
    "hope",
}
_NOT_AS_MODIFIERS = {
    "deal",
    "contract",
    "end",
    "interest",
    "option",
    "right",
    "close",
    "talk",
    "near",
}


def _lemma(graph: Graph, node: int) -> str:
    word, phrasal = graph.words[node], graph.phrasal(node)
    if word.text in ("tried", "attempted") and word.tag == "VBD":
        return "fail"
    return phrasal if phrasal in _CUES else word.lemma


def _modifiers(graph: Graph, node: int) -> list[str]:
    said = graph.words
    found = [i for i in graph.children.get(node, ()) if said[i].dep in _MODIFIERS]
    if phrase := graph.phrase_of.get(node):
        found = [*range(phrase.first, node), *(i for i in found if i > node)]
    elif (subject := graph.child(node, "nsubj", "nsubjpass")) is not None:
        found += [i for i in graph.children.get(subject, ()) if said[i].text in ("no", "neither")]
    texts = [
        said[i].text.lower().replace("previously-", "")
        for i in sorted(found)
        if said[i].text not in ("May", "March")
    ]
    if "only" in texts or (node + 1 < len(said) and said[node - 1].text == "only"):
        texts = [text for text in texts if text != "not"]
    if any(said[i].dep == "mark" and said[i].text in ("once", "until") for i in found) or (
        "once" in texts[:1] and said[node].dep == "advcl"
    ):
        texts = ["if", *(text for text in texts if text != "once")]
    return [text for text in texts if text not in _NOT_AS_MODIFIERS]


def _is_infinitive(graph: Graph, node: int) -> bool:
    children = graph.children.get(node, ())
    return graph.is_verb(node) and any(
        graph.words[i].tag == "TO" and graph.words[i].dep == "aux" for i in children
    )


def _is_finite(graph: Graph, node: int) -> bool:
    return (
        graph.is_verb(node)
        and graph.child(node, "nsubj", "nsubjpass") is not None
        and not _is_infinitive(graph, node)
    )


def _governors(graph: Graph, node: int) -> Iterator[tuple[int, bool]]:
    """Each word on which the truth of `node` depends, and whether a that-clause lies between."""
    beyond_clause = False
    for _ in range(10):
        word = graph.words[node]
        if word.head == node:
            return
        if _is_finite(graph, node):
            marked = graph.child(node, "mark") is not None
            if word.dep not in ("ccomp", "csubj", "pcomp") and not (
                word.dep in ("acl", "relcl") and marked
            ):
                return
            beyond_clause = True
        elif word.dep == "conj" and graph.is_verb(node) and graph.child(node, "aux") is not None:
            if not _is_infinitive(graph, node):
                return
        elif word.dep not in _CLIMBED | {"conj", "compound"} and not _is_infinitive(graph, node):
            if word.dep not in ("ccomp", "appos"):
                return
        follows_cue = (
            word.dep == "prep"
            and node - 1 in graph.phrase_of
            and graph.words[node - 1].lemma in _CUES
        )
        node = node - 1 if follows_cue else word.head  # "approval for", wherever the parser hung it
        yield node, beyond_clause


def _combine(inner: Modality, outer: Modality) -> Modality:
    if inner in _BY_WEAKNESS and outer in _BY_WEAKNESS:
        if "agreed" in (inner, outer) and {inner, outer} != {"agreed", "possible"}:
            return "offered" if "offered" in (inner, outer) else "agreed"
        return min(inner, outer, key=_BY_WEAKNESS.index)
    if inner == "denied" or (inner == "dropped" and outer in ("agreed", "done")):
        return inner
    return outer


def _negated(modality: Modality) -> Modality:
    """A deal that is not completed, not approved or not dropped is still open."""
    return "possible" if modality in ("done", "dropped", "denied") else "denied"


def _apply_modifiers(graph: Graph, node: int, modality: Modality) -> Modality:
    modifiers = _modifiers(graph, node)
    for text in reversed(modifiers):
        if text in _CUES:
            modality = _combine(modality, _CUES[text])
    if not _NEGATIVE.isdisjoint(modifiers):
        return "possible" if "yet" in modifiers else _negated(modality)
    return modality


def tense_of(graph: Graph, node: int) -> Tense:
    word = graph.words[node]
    if not graph.is_verb(node):
        return ""
    auxiliaries = [
        graph.words[i] for i in graph.children.get(node, ()) if graph.words[i].dep.startswith("aux")
    ]
    if any(aux.text == "being" for aux in auxiliaries):
        return "ongoing"
    if word.tag == "VBG":
        return "ongoing" if any(aux.lemma == "be" for aux in auxiliaries) else "past"
    return "past" if word.tag in ("VBD", "VBN") else "present"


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


def _modality(graph: Graph, node: int) -> Modality:
    said = graph.words
    modality = _apply_modifiers(graph, node, "")
    is_noun, below = not graph.is_verb(node), node
    if (
        said[node].tag == "VBG"
        and said[node].dep == "pcomp"
        and said[said[node].head].lemma in ("to", "of", "about", "toward")
    ):
        modality = modality or "possible"  # "close to buying", "the idea of buying"
    for governor, beyond_clause in _governors(graph, node):
        lemma = _lemma(graph, governor)
        cue = _CUES.get(lemma, "")
        if said[below].dep == "conj":
            cue = ""
        elif beyond_clause:
            noun = not graph.is_verb(governor)
            cue = cue if cue == "denied" or lemma in _OF_CLAUSES or (noun and cue) else ""
        elif lemma in words("afterwards", "cues") and not modality:
            return "done"
        elif lemma in words("continuing", "cues") and not modality:
            return ""
        elif is_noun and said[below].dep == "nsubj":
            cue = cue if cue in ("done", "dropped") else ""  # "the venture plans a loan" is no plan
        elif (
            is_noun
            and not cue
            and said[governor].dep != "prep"
            and not graph.is_a(governor, "light_verb")
        ):
            if graph.is_verb(governor) or said[below].lemma != "of":
                return modality  # "will grow through its purchase of Acme" says nothing of the purchase
        if (
            not cue
            and not modality
            and _is_infinitive(graph, below)
            and lemma not in words("implicative", "cues")
        ):
            cue = "planned"
        modality = _combine(modality, cue) if cue else modality
        if beyond_clause and not cue:
            if not _NEGATIVE.isdisjoint(_modifiers(graph, governor)):
                is_evidence = lemma in words("evidence", "cues")
                modality = (
                    "denied" if is_evidence else modality or "possible"
                )  # "did not confirm that"
        elif lemma in _NEGATIVE:
            modality = "denied"
        elif is_noun and not cue and graph.is_verb(governor) and said[below].dep != "conj":
            if graph.is_a(governor, "light_verb") and said[below].dep != "nsubj":
                modality = _apply_modifiers(graph, governor, modality)
            elif {"will", "would", "could"} & {*_modifiers(graph, governor)}:
                modality = modality or "planned"
        else:
            modality = _apply_modifiers(graph, governor, modality)
        below = governor
        if (
            lemma in words("implicative", "cues")
            and graph.words[governor].tag == "VBG"
            and not modality
        ):
            return ""
    if (
        not modality
        and _is_infinitive(graph, below)
        and said[below].lemma not in words("implicative", "cues")
    ):
        modality = "planned"
    if _is_refuted(graph, node):
        return "denied"
    if said[0].text in ("had", "were", "should") and said[0].head == node:
        return "possible"  # "Had Acme bought Brisco, ..."
    if {"would", "have"} <= {*_modifiers(graph, node)}:
        return "dropped"
    is_hearsay = said[node].dep == "ROOT" and any(
        word.text in words("hearsay", "cues") for word in said[:node]
    )
    if not modality and (is_hearsay or any(word.text == "?" for word in said[-3:])):
        return "possible"
    return modality


def _has_ended(graph: Graph, node: int, modifiers: list[str]) -> bool:
    said = graph.words
    if (
        "longer" in modifiers
        or (said[max(0, node - 2)].text == "used"
        and said[node - 1].text == "to")
    ):
        return True
    if tense_of(graph, node) != "past":
        return False
    if any(said[i].lemma == "until" for i in graph.children.get(node, ())):
        return True
    auxiliaries = {
        text for text in modifiers if text in ("was", "were", "had", "is", "are", "has", "have")
    }
    is_past = (
        (said[node].tag == "VBD" and said[node].dep != "acl") or auxiliaries & {"was", "were", "had"}
    )
    reported = said[node].dep == "ccomp" and "had" not in auxiliaries
    has_subject = graph.child(node, "nsubj", "nsubjpass") is not None
    return (
        bool(is_past)
        and has_subject
        and not reported
        and said[node].lemma in words("states", "cues")
    )


def mood_of_event(graph: Graph, node: int) -> Mood:
    """Of a verb, or of a noun such as "bid" or "purchase"."""
    if graph.text(node - 1) == "-":  # "Acme-owned" holds whatever else the sentence says
        return mood_of_state(graph, graph.node(node))
    modifiers = _modifiers(graph, node)
    ended = _has_ended(graph, node, modifiers)
    is_former = ended or not words("former", "cues").isdisjoint(set(modifiers) - {"then", "late"})
    if "announced" in modifiers or (not graph.is_verb(node) and "previously" in modifiers):
        is_former = False
    modality = _modality(graph, node)
    if "longer" in modifiers or (ended and graph.words[max(0, node - 2)].text == "used"):
        modality = ""
    return Mood(modality, tense_of(graph, node), is_former, date_near(graph, node))


def _was_sold(graph: Graph, noun: int) -> bool:
    """As in "sold its stake in Acme" and "the sale of the assets of its Acme unit"."""
    node = graph.node(noun)
    for _ in range(3):
        heads = [head for head in graph.edges if node in graph.targets(head, OBJECT, "of")]
        for head in heads:
            is_bought = (
                graph.is_a(head, "buy")
                and graph.is_stake(node)
                and graph.text(graph.phrase_of[node].first - 1) == "'s"
            )
            if (graph.is_verb(head) and (graph.is_a(head, "sell") or is_bought)) or graph.is_a(
                head, "sale"
            ):
                modality = _modality(graph, head)
                return modality == "done" or (not modality and tense_of(graph, head) == "past")
        node = next((head for head in heads if graph.text(head) in ("all", "assets")), -1)
    return False


def mood_of_state(graph: Graph, noun: int) -> Mood:
    """Of "unit", "rival" or "stake", which hold whatever the sentence goes on to say of them."""
    said = graph.words
    modifiers = _modifiers(graph, noun)
    if phrase := graph.phrase_of.get(noun):
        modifiers += [
            word.text
            for word in said[max(0, phrase.start - 1) : phrase.start]
            if word.tag == "RB" or word.text == "once"
        ]
    is_former = any(
        text.split("-")[0] in words("former", "cues") or text == "one-time" for text in modifiers
    )
    if (
        graph.is_stake(noun)
        and said[noun].dep == "nsubj"
        and {"will", "would"} & {*_modifiers(graph, said[noun].head)}
    ):
        if (
            said[said[noun].head].lemma in ("represent", "amount", "equal", "be")
            and graph.child(said[noun].head, "attr", "dobj") is not None
        ):
            return Mood("planned")  # "its stake will be 9 percent"
    if _was_sold(graph, noun):
        return Mood(former=True)
    first = noun
    while said[first].dep == "conj" and said[first].head < first:
        first = said[first].head
    if said[first].dep in ("attr", "oprd") or said[said[first].head].lemma == "become":
        mood = mood_of_event(graph, said[first].head)
        return Mood(mood.modality, mood.tense, mood.former or is_former)
    if said[first].dep == "pobj" and said[said[first].head].lemma == "as":
        verb = said[said[first].head].head
        if (modality := _modality(graph, verb)) in _BY_WEAKNESS:
            return Mood(modality)  # "will be run as a unit of"
    doubts = [
        _CUES[text] for text in modifiers if _CUES.get(text) in ("possible", "planned", "offered")
    ]
    return Mood("possible" if doubts else "", "", is_former)
