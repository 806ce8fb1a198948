"""Who alleges or denies something."""

from collections.abc import Iterator

from extractor.document.candidates import Mood
from extractor.document.syntax.graph import SUBJECT, Graph
from extractor.document.syntax.mood.hearsay import doubtful_source
from extractor.document.syntax.reading import Reading
from extractor.vocabulary import words


def _possible_speakers(graph: Graph, node: int) -> Iterator[int]:
    """A doubtful source, and then the subjects of the verbs of claiming before, the last first."""
    verb = graph.words[node].head if graph.words[node].dep in ("attr", "oprd") else node
    if (source := doubtful_source(graph, verb)) is not None:
        yield source
    for verb in sorted(graph.verbs, reverse=True):
        if verb < node and graph.words[verb].lemma in words("claiming", "cues"):
            yield from graph.targets(verb, SUBJECT)


def speaker_of(reading: Reading, mood: Mood, node: int) -> str | None:
    """As "prosecutors", or a name."""
    graph = reading.graph
    if mood.modality not in ("denied", "possible"):
        return None
    for subject in _possible_speakers(graph, node):
        if referent := graph.words[subject].referent:
            return referent.name
        if (phrase := graph.phrase_of.get(subject)) and phrase.noun is not None:
            text = reading.collector.source_of(reading.sentence)
            written = text[graph.words[phrase.start].start : graph.words[subject].end]
            return " ".join(written.split())
    return None
