"""Whether a role is held, is over or lies ahead."""

from extractor.candidates import Mood
from extractor.language.graph import OBJECT, SUBJECT, Graph
from extractor.language.mood import mood_of_event
from extractor.roles.phrases import Category
from extractor.vocabulary import words


def _has_left(graph: Graph, name: int) -> bool:
    """As in "succeeding chairman Jane Roe", "Chairman Jane Roe resigned" and "the death of"."""
    for head in list(graph.edges):
        lemma = graph.phrasal(head)
        replaced = lemma in words("oust", "roles") and name in graph.targets(head, OBJECT)
        left = (
            lemma in words("leave", "roles") - {"leave"}
            and name in graph.targets(head, SUBJECT)
            and not graph.targets(head, "as", "from")
        )
        if lemma in words("departure", "roles") and name in graph.targets(head, "of"):
            return True
        if replaced or left:
            mood = mood_of_event(graph, head)
            return not mood.modality and mood.tense == "past"
    return False


def mood_of_role(
    graph: Graph, name: int, titles: list[Category], category: Category, verb: int | None
) -> Mood:
    said = graph.words
    first = titles[0]
    shares_status = (
        category.phrase.first == category.noun or said[category.phrase.first].tag != "DT"
    )
    carriers = [category, *([first] if shares_status and first.object == category.object else [])]
    starts = [title.phrase.start - 1 - said[title.phrase.start - 1].is_person for title in carriers]
    before = [
        word.text
        for start, title in zip(starts, carriers, strict=True)
        for word in said[max(0, start) : title.noun + 1]
    ]
    parts = {part for text in before for part in text.split("-")}
    is_former = not parts.isdisjoint(words("former", "cues")) and not parts & {"now", "current"}
    if parts & {"elect", "designate", "incoming", "future", "nominee"}:
        return Mood("planned")
    if verb is None:
        is_doubted = not parts.isdisjoint(
            ("potential", "possible", "would", "prospective", "likely")
        )
        return Mood("possible" if is_doubted else "", "", is_former or _has_left(graph, name))
    mood = mood_of_event(graph, verb)
    is_former = is_former or (graph.text(verb - 1) == "after" and said[verb].tag == "VBG")
    later = [word.text for word in said[verb:]]
    is_ahead = said[verb].lemma == "nominate" or (
        "effective" in later[:-1]
        and later[later.index("effective") + 1] not in ("immediately", "today")
    )
    return Mood(
        mood.modality or ("planned" if is_ahead else ""),
        mood.tense,
        mood.former or is_former,
        mood.when,
    )
