"""NECOE's case e, a role that a verb gives: "who heads Acme", "founded by Jane Roe"."""

from collections.abc import Iterator

from extractor.candidates import Mood, RoleCandidate
from extractor.language.discourse import is_company
from extractor.language.graph import MODIFIER, OBJECT, POSSESSOR, SUBJECT, Graph
from extractor.language.mood import mood_of_event
from extractor.language.reading import Reading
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


def _roles(graph: Graph, verb: int) -> Iterator[tuple[str, str, int]]:
    """The link, the role and the employer that a verb gives."""
    lemma = graph.phrasal(verb).replace("founded", "found")
    if graph.text(verb) == "found":
        return  # the past of "find"
    for edge in graph.edges[verb]:
        phrase = lemma if edge.label == OBJECT else f"{lemma} {edge.label}"
        if role := pairs("role_verbs", "roles").get(phrase):
            yield f"X {phrase} someone", role, edge.node
        elif phrase in words("board_verbs", "roles") and graph.words[edge.node].lemma == "board":
            yield from (
                (f"X {phrase} board", "board member", node) for node in _boards(graph, edge.node)
            )


def roles_by_verb(reading: Reading) -> Iterator[RoleCandidate]:
    graph, said = reading.graph, reading.graph.words
    for verb in sorted(graph.verbs & graph.edges.keys()):
        for link, role, employer in _roles(graph, verb):
            if not is_company(said[employer].referent):
                continue
            mood = mood_of_event(graph, verb)
            lasts = (
                "founder" in role
                or link.startswith(("X join", "X sign"))
                or link.endswith(" to board")
            )
            has_ended = mood.former or (said[verb].tag == "VBD" and said[verb].dep != "acl")
            for person in graph.targets(verb, OBJECT if link.endswith(" to board") else SUBJECT):
                if said[person].is_person:
                    yield RoleCandidate(
                        middles=[],
                        verb_links=[link],
                        excerpt=reading.excerpt,
                        subject=reading.mention(person),
                        category=role,
                        noun=role.split()[-1],
                        mood=Mood(mood.modality, mood.tense, has_ended and not lasts, mood.when),
                        related_to="of",
                        object=reading.mention(employer),
                        traits="object:verb",
                    )
