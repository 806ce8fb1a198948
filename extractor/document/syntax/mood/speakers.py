"""Who alleges or denies something."""

from collections.abc import Iterator

from extractor.document.candidates import Mood
from extractor.document.syntax.graph import SUBJECT, Graph
from extractor.document.syntax.mood.hearsay import accuser_aside, doubtful_source
from extractor.document.syntax.reading import Reading
from extractor.records import Span
from extractor.vocabulary import words


def _possible_speakers(graph: Graph, verb: int) -> Iterator[int]:
    """A doubtful source, and then the subjects of the verbs that claim it, the last first."""
    if (source := doubtful_source(graph, verb)) is not None:
        yield source
    for other in sorted(graph.verbs, reverse=True):
        is_silent = graph.text(other - 1) in ("or", "nor")  # "would not confirm or deny"
        is_quoting = other == graph.words[verb].head and graph.words[verb].dep == "ccomp"
        if (
            (other <= verb or is_quoting)
            and graph.words[other].lemma in words("claiming", "cues")
            and not is_silent
        ):
            yield from graph.targets(other, SUBJECT)


def _verb_of(graph: Graph, node: int) -> int:
    """The verb of "is the owner" and "named her as the owner". Any other word stands for itself."""
    word = graph.words[node]
    if graph.text(word.head) == "as":
        return graph.words[word.head].head
    return word.head if word.dep in ("attr", "oprd") else node


def _as_written(reading: Reading, span: Span) -> str:
    return " ".join(reading.collector.source_of(reading.sentence)[slice(*span)].split())


def speaker_of(reading: Reading, mood: Mood, node: int) -> str | None:
    """As "prosecutors", or a name."""
    graph = reading.graph
    if mood.modality not in ("denied", "possible"):
        return None
    verb = _verb_of(graph, node)
    if (aside := accuser_aside(graph, verb)) and _as_written(reading, aside) != "they":
        return _as_written(reading, aside)
    for subject in _possible_speakers(graph, verb):
        if referent := graph.words[subject].referent:
            return referent.name
        if (phrase := graph.phrase_of.get(subject)) and phrase.noun is not None:
            first = graph.words[phrase.start]
            written = _as_written(reading, (first.start, graph.words[subject].end))
            opens_the_sentence = phrase.start == 0 and first.tag != "NNP" and not first.is_name
            return written[0].lower() + written[1:] if opens_the_sentence else written
    return None
