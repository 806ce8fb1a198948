"""NECOE's case e, a role that a verb gives: "who heads Acme", "founded by Jane Roe"."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.document.candidates import Title
from extractor.document.syntax.graph import MODIFIER, OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.document.syntax.mood.speakers import speaker_of
from extractor.document.syntax.mood.tense import mood_of_event
from extractor.document.syntax.mood.tenure import status_of_role
from extractor.document.syntax.reading import Reading
from extractor.document.syntax.references.discourse import is_company
from extractor.document.text.details import role_given_by
from extractor.vocabulary import pairs, words


def _boards(graph: Graph, board: int) -> list[int]:
    """The companies whose board this is, through "of directors" too."""
    owners = graph.targets(board, "of", "at", POSSESSOR, MODIFIER)
    return owners + [
        company
        for owner in owners
        if graph.text(owner) == "directors"
        for company in graph.targets(owner, "of", "at")
    ]


def _roles(graph: Graph, verb: int) -> Iterator[tuple[str, str, int, int]]:
    """What a verb gives: its words, the role, the word that stands for it, and the employer."""
    lemma = graph.phrasal(verb).replace("founded", "found")
    if graph.text(verb) == "found":
        return  # the past of "find"
    for edge in graph.edges[verb]:
        phrase = lemma if edge.label == OBJECT else f"{lemma} {edge.label}"
        if role := pairs("role_verbs", "roles").get(phrase):
            yield phrase, role, verb, edge.node
        elif phrase in words("board_verbs", "roles") and graph.words[edge.node].lemma == "board":
            role = role_given_by("board", graph.text(edge.node - 1))
            for employer in _boards(graph, edge.node) if role else ():
                yield phrase, role, edge.node, employer


def roles_by_verb(reading: Reading) -> Iterator[Title]:
    graph, said = reading.graph, reading.graph.words
    for verb in sorted(graph.verbs & graph.edges.keys()):
        for phrase, role, word, employer in _roles(graph, verb):
            if not is_company(said[employer].referent):
                continue
            event = mood_of_event(graph, verb)
            is_passive = phrase.endswith(" to")  # "elected Jane Roe to the board"
            lasts = "founder" in role or is_passive or said[verb].lemma in ("join", "sign")
            has_ended = event.former or (said[verb].tag == "VBD" and said[verb].dep != "acl")
            mood = replace(event, former=has_ended and not lasts)
            for person in graph.targets(verb, OBJECT if is_passive else SUBJECT):
                if said[person].is_person:
                    yield Title(
                        middles=[],
                        verb_links=[f"X {phrase} {'someone' if word == verb else 'board'}"],
                        subject=reading.mention(person),
                        span=reading.span(word),
                        category=role,
                        noun=role.split()[-1],
                        mood=mood,
                        status=status_of_role(graph, person, None, mood),
                        related_to="of",
                        object=reading.mention(employer),
                        case="verb",
                        speaker=speaker_of(reading, mood, verb),
                    )
