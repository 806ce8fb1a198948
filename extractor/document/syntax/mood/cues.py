"""Words that tell whether something has happened, and how several of them add up."""

from itertools import pairwise

from extractor.document.candidates import Modality
from extractor.document.syntax.graph import Graph
from extractor.document.text.sentence import Word, texts_of
from extractor.vocabulary import words

_NOT_AS_MODIFIERS = words("not_as_modifiers", "cues")

NOT_YET: tuple[Modality, ...] = ("possible", "planned", "offered", "agreed")  # the weakest first
_MODALITIES: tuple[Modality, ...] = (*NOT_YET, "done", "dropped", "denied")
CUES = {word: modality for modality in _MODALITIES for word in words(modality, "cues")}
NEGATIVE = words("negative", "cues")
_NEAR = 4  # words
_NEARLY = ("almost", "nearly")
_MODIFYING = {"aux", "auxpass", "neg", "advmod", "amod", "mark", "det", "compound", "preconj"}


def cue_lemma(graph: Graph, node: int) -> str:
    """The form under which CUES may hold a word. Who "tried" did not succeed."""
    word = graph.words[node]
    if word.text in ("tried", "attempted") and word.tag == "VBD":
        return "fail"
    if word.text == "close" and graph.text(node + 1) == "to":
        return "fail" if graph.text(node - 1) == "came" else "near"
    # The parser may take the particle of "waved through" for a preposition.
    two_words = f"{word.lemma} {graph.text(node + 1)}"
    forms = graph.phrasal(node), two_words, f"{two_words} {graph.text(node + 2)}"
    return next((form for form in forms if form in CUES), word.lemma)


def parts_of(text: str) -> list[str]:
    """The "ex" of "ex-chairman" is a word of its own, but the "late" of "late-night" is not."""
    return [text] if text.startswith("late-") else [text, *text.split("-")]


def _modifying_words(graph: Graph, node: int) -> list[Word]:
    said = graph.words
    found = [i for i in graph.children.get(node, ()) if said[i].dep in _MODIFYING]
    if phrase := graph.phrase_of.get(node):
        found = [*range(phrase.first, node), *(i for i in found if i > node)]
    elif (subject := graph.child(node, "nsubj", "nsubjpass")) is not None:
        found += [i for i in graph.children.get(subject, ()) if said[i].text in ("no", "neither")]
        found += [subject] if said[subject].text.lower() == "none" else []
    # In "almost fully owned", it is the degree that is not reached.
    found = [
        i for i in found if said[i].text not in _NEARLY or not graph.text(i + 1).endswith("ly")
    ]
    return [said[i] for i in sorted(found) if said[i].text not in ("May", "March")]


def _is_once_a_condition(graph: Graph, node: int) -> bool:
    """As in "once Acme owns it", but not "Acme once owned it" or "Acme, once a mill, owns it"."""
    subject, said = graph.child(node, "nsubj", "nsubjpass"), texts_of(graph.words[:node])
    if subject is None or "once" not in said[:subject]:
        return False
    once = said.index("once")
    return not (graph.text(once - 1) == "," and "," in said[once:])


def modifiers_of(graph: Graph, node: int) -> list[str]:
    """The auxiliaries, adverbs and adjectives that may bear on a word's truth."""
    found = _modifying_words(graph, node)
    texts = [word.text.lower().replace("previously-", "") for word in found]
    if ("not", "only") in pairwise(texts_of(graph.words[max(0, node - _NEAR) : node])):
        texts = [text for text in texts if text != "not"]  # "not only" denies nothing
    is_until = any(word.dep == "mark" and word.text == "until" for word in found)
    if is_until or ("once" in texts and _is_once_a_condition(graph, node)):
        texts = ["if", *(text for text in texts if text != "once")]
    return [text for text in texts if text not in _NOT_AS_MODIFIERS]


def combine(inner: Modality, outer: Modality) -> Modality:
    """What two cues say together, as in "withdrew (outer) its offer (inner)"."""
    if inner in NOT_YET and outer in NOT_YET:
        if "agreed" in (inner, outer) and "possible" not in (inner, outer):
            return "offered" if "offered" in (inner, outer) else "agreed"
        return min(inner, outer, key=NOT_YET.index)
    if inner == "denied" or (inner == "dropped" and outer in ("agreed", "done")):
        return inner
    return outer


def _negated(modality: Modality) -> Modality:
    """A deal that is not completed, not approved or not dropped is still open."""
    return "possible" if modality in ("done", "dropped", "denied") else "denied"


def apply_modifiers(graph: Graph, node: int, modality: Modality) -> Modality:
    modifiers = modifiers_of(graph, node)
    for text in reversed(modifiers):
        if text in CUES:
            modality = combine(modality, CUES[text])
    if not NEGATIVE.isdisjoint(modifiers):
        return "possible" if "yet" in modifiers else _negated(modality)
    return modality
