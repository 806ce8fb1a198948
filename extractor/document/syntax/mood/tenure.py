"""Whether a role is held, is over or lies ahead."""

from msgspec.structs import replace

from extractor.document.candidates import Mood
from extractor.document.syntax.graph import OBJECT, SUBJECT, Graph
from extractor.document.syntax.mood.cues import parts_of
from extractor.document.syntax.mood.hearsay import has_hearsay_word
from extractor.document.syntax.mood.tense import alleged, mood_of_event
from extractor.document.syntax.titles.category import Category
from extractor.document.text.sentence import Word, texts_of
from extractor.records import Status
from extractor.vocabulary import words


def _has_left(graph: Graph, name: int) -> bool:
    """As in "succeeding chairman Jane Roe", "Chairman Jane Roe resigned" and "the death of"."""
    for head in list(graph.edges):
        lemma = graph.phrasal(head)
        if lemma in words("departure", "roles") and name in graph.targets(head, "of"):
            return True
        is_ousted = lemma in words("oust", "roles") and name in graph.targets(head, OBJECT)
        resigns = lemma in words("leave", "roles") and lemma != "leave"
        resigns_all = resigns and not graph.targets(head, "as", "from")
        if is_ousted or (resigns_all and name in graph.targets(head, SUBJECT)):
            mood = mood_of_event(graph, head)
            return not mood.modality and mood.tense == "past"
    return False


def _qualifiers(said: list[Word], title: Category) -> set[str]:
    """The words of a title and the one before it, with "president-elect" as two."""
    start = max(0, title.phrase.start - 1)
    if start and said[start].is_person:
        start -= 1
    return {part for word in said[start : title.noun + 1] for part in parts_of(word.text)}


def _starts_later(said: list[Word], verb: int) -> bool:
    """As in "was named president, effective May 1"."""
    later = texts_of(said[verb:])
    if "effective" in later[:-1] and later[later.index("effective") + 1] not in (
        "immediately",
        "today",
    ):
        return True
    return said[verb].lemma == "nominate"


def mood_of_role(
    graph: Graph, name: int, titles: list[Category], category: Category, verb: int | None
) -> Mood:
    said = graph.words
    qualifiers = _qualifiers(said, category)
    has_own_article = (
        category.phrase.first < category.noun and said[category.phrase.first].tag == "DT"
    )
    if not has_own_article and titles[0].object == category.object:
        qualifiers |= _qualifiers(said, titles[0])  # "former chairman and president"
    if qualifiers & words("not_yet_held", "roles"):
        return Mood("planned")
    is_former = bool(qualifiers & words("former", "cues")) and not qualifiers & {"now", "current"}
    is_doubted = qualifiers & words("maybe_held", "roles")  # "the likely chairman"
    if has_hearsay_word(qualifiers):
        return replace(alleged(is_former=is_former), is_claim=not is_doubted)
    if verb is None:
        return Mood("possible" if is_doubted else "", "", is_former or _has_left(graph, name))
    mood = mood_of_event(graph, verb)
    is_behind = graph.text(verb - 1) == "after" and said[verb].tag == "VBG"  # "after serving as"
    modality = mood.modality or ("planned" if _starts_later(said, verb) else "")
    return replace(mood, modality=modality, former=mood.former or is_former or is_behind)


def _ends_role(graph: Graph, name: int, verb: int) -> bool:
    """As in "resigned as" and "ousted Jane Roe as"."""
    lemma = graph.phrasal(verb)
    if lemma in words("oust", "roles"):
        return name not in graph.targets(verb, SUBJECT)
    return any(lemma in words(kind, "roles") for kind in ("leave", "give_up", "departure"))


def status_of_role(graph: Graph, name: int, verb: int | None, mood: Mood) -> Status | None:
    """`verb` is the one that ties the name to its title. None if the role may never be held."""
    has_happened = mood.modality in ("", "done")
    if verb is not None and _ends_role(graph, name, verb):  # what is only going to end still holds
        is_leaving = mood.tense in ("present", "ongoing")
        return "former" if has_happened and not is_leaving else "current"
    if has_happened:
        return "former" if mood.former else "current"
    if mood.modality not in ("agreed", "planned"):
        return None
    stays = verb is not None and graph.words[verb].lemma in words("stay", "roles")
    return "current" if stays else "planned"
