"""The mood of an event or a state: its modality, tense and date, and whether it is over."""

from msgspec.structs import replace

from extractor.document.candidates import Mood, Tense
from extractor.document.syntax.graph import OBJECT, Graph
from extractor.document.syntax.mood.claims import is_claim
from extractor.document.syntax.mood.cues import CUES, NOT_YET, modifiers_of, parts_of
from extractor.document.syntax.mood.dates import date_near
from extractor.document.syntax.mood.hearsay import (
    doubtful_source,
    has_hearsay_word,
    is_a_charge,
    is_passed_on,
    verb_before_to,
)
from extractor.document.syntax.mood.modality import is_regretted, modality_of
from extractor.document.text.sentence import Word
from extractor.vocabulary import words

_FORMER = words("former", "cues")
_FORMER_OF_EVENTS = _FORMER - {"then", "late"}  # "then bought" only gives the order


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


def _is_past_state(graph: Graph, verb: int, modifiers: list[str]) -> bool:
    """As in "Acme owned Brisco", but not "said it owned", whose tense comes from "said"."""
    word = graph.words[verb]
    if word.lemma not in words("states", "cues") or not graph.has_subject(verb):
        return False
    if word.dep == "ccomp" and "had" not in modifiers:
        return False
    is_simple_past = word.tag == "VBD" and word.dep != "acl"
    return is_simple_past or not {"was", "were", "had"}.isdisjoint(modifiers)


def _has_ended(graph: Graph, node: int, modifiers: list[str]) -> bool:
    if "longer" in modifiers or (graph.text(node - 2), graph.text(node - 1)) == ("used", "to"):
        return True
    if tense_of(graph, node) != "past":
        return False
    has_end = any(graph.words[i].lemma == "until" for i in graph.children.get(node, ()))
    return has_end or _is_past_state(graph, node, modifiers)


def alleged(*, is_former: bool) -> Mood:
    """Of "the alleged owner"."""
    return Mood("possible", former=is_former, is_hearsay=True, is_claim=True)


def _as_hearsay(mood: Mood) -> Mood:
    is_off = mood.modality in ("denied", "dropped")
    return mood if is_off else replace(mood, modality="possible", is_hearsay=True)


def mood_of_event(graph: Graph, node: int) -> Mood:
    """Of a verb, or of a noun such as "bid" or "purchase"."""
    if graph.text(node - 1) == "-":  # "Acme-owned" holds whatever else the sentence says
        return mood_of_state(graph, graph.node(node))
    modifiers = modifiers_of(graph, node)
    ended = _has_ended(graph, node, modifiers)
    is_former = ended or not _FORMER_OF_EVENTS.isdisjoint(modifiers)
    if "announced" in modifiers or (not graph.is_verb(node) and "previously" in modifiers):
        is_former = False
    # "No longer" is no denial, and "used to" no plan.
    only_ended = "longer" in modifiers or (ended and graph.text(node - 2) == "used")
    modality = "" if only_ended else modality_of(graph, node)
    if modality == "planned" and verb_before_to(graph, node) in words("bearing_out", "cues"):
        modality = ""
    mood = Mood(modality, tense_of(graph, node), is_former, date_near(graph, node))
    is_hearsay = has_hearsay_word(modifiers) or is_passed_on(graph, node)
    if is_hearsay and not is_regretted(graph, node):  # critics then dispute only its wisdom
        mood = _as_hearsay(replace(mood, is_charge=is_a_charge(graph, node, modifiers)))
    return replace(mood, is_claim=is_claim(graph, node, mood))


def _parts_with(graph: Graph, head: int, node: int) -> bool:
    """As in "sold it", "the sale of it" and "bought Acme's stake"."""
    if graph.is_a(head, "sale"):
        return True
    phrase = graph.phrase_of.get(node)
    is_anothers = phrase is not None and graph.text(phrase.first - 1) == "'s"
    is_bought = is_anothers and graph.is_a(head, "buy") and graph.is_stake(node)
    return graph.is_verb(head) and (graph.is_a(head, "sell") or is_bought)


def _was_sold(graph: Graph, noun: int) -> bool:
    """As in "sold its stake in Acme" and "the sale of the assets of its Acme unit"."""
    node = graph.node(noun)
    for _ in range(3):
        heads = [head for head in graph.edges if node in graph.targets(head, OBJECT, "of")]
        for head in heads:
            if _parts_with(graph, head, node):
                modality = modality_of(graph, head)
                return modality == "done" or (not modality and tense_of(graph, head) == "past")
        node = next((head for head in heads if graph.text(head) in ("all", "assets")), -1)
    return False


def _is_future_stake(graph: Graph, noun: int) -> bool:
    """As in "its stake will be 9 percent"."""
    verb = graph.words[noun].head
    return (
        graph.is_stake(noun)
        and graph.words[noun].dep == "nsubj"
        and graph.words[verb].lemma in words("comes_to", "cues")
        and graph.child(verb, "attr", "dobj") is not None
        and not {"will", "would"}.isdisjoint(modifiers_of(graph, verb))
    )


def _state_modifiers(graph: Graph, noun: int) -> list[str]:
    """With the adverb before the phrase, as in "once a unit of Acme"."""
    modifiers, phrase = modifiers_of(graph, noun), graph.phrase_of.get(noun)
    if phrase and phrase.start:
        before = graph.words[phrase.start - 1]
        if before.tag == "RB" or before.text == "once":
            modifiers.append(before.text)
    return modifiers


def _first_conjunct(said: list[Word], index: int) -> int:
    while said[index].dep == "conj" and said[index].head < index:
        index = said[index].head
    return index


def _as_its_verb(graph: Graph, verb: int, *, is_former: bool) -> Mood:
    mood = mood_of_event(graph, verb)
    return replace(mood, former=mood.former or is_former, when="")


def mood_of_state(graph: Graph, noun: int) -> Mood:
    """Of "unit", "rival" or "stake", which hold whatever the sentence goes on to say of them."""
    if _is_future_stake(graph, noun):
        return Mood("planned")
    if _was_sold(graph, noun):
        return Mood(former=True)
    modifiers = _state_modifiers(graph, noun)
    is_former = any(not _FORMER.isdisjoint(parts_of(text)[:2]) for text in modifiers)
    first = _first_conjunct(graph.words, noun)
    if has_hearsay_word((*modifiers, *modifiers_of(graph, first))):  # "alleged founder and owner"
        return alleged(is_former=is_former)
    if (graph.text(graph.words[first].head - 1), graph.text(graph.words[first].head)) == (
        "one",
        "of",
    ):
        first = graph.words[first].head - 1  # "is not one of its owners"
    word = graph.words[first]
    head = graph.words[word.head]
    if word.dep in ("attr", "oprd") or head.lemma == "become":
        return _as_its_verb(graph, word.head, is_former=is_former)
    if (
        word.dep == "dobj"
        and head.lemma in words("concealing", "cues")
        and is_passed_on(graph, word.head)
    ):
        return alleged(is_former=is_former)  # "is accused of hiding her stake"
    follows_as = word.dep == "pobj" and head.lemma == "as"
    if follows_as and doubtful_source(graph, head.head) is not None:
        return alleged(is_former=is_former)  # "the suit names her as the owner"
    if follows_as and (modality := modality_of(graph, head.head)) in NOT_YET:
        return Mood(modality)  # "will be run as a unit of"
    if follows_as and graph.words[head.head].lemma in words("naming", "cues"):
        return _as_its_verb(graph, head.head, is_former=is_former)
    is_doubted = any(CUES.get(text) in ("possible", "planned", "offered") for text in modifiers)
    return Mood("possible" if is_doubted else "", "", is_former)
