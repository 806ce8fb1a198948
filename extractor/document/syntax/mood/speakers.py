"""Who alleges or denies something."""

from extractor.document.candidates import Mood
from extractor.document.syntax.graph import SUBJECT
from extractor.document.syntax.reading import Reading
from extractor.vocabulary import words


def speaker_of(reading: Reading, mood: Mood, node: int) -> str | None:
    """The subject of the last verb of claiming before a word: "prosecutors", or a name."""
    graph = reading.graph
    if mood.modality not in ("denied", "possible"):
        return None
    claiming = (v for v in sorted(graph.verbs, reverse=True) if v < node)
    for verb in (v for v in claiming if graph.words[v].lemma in words("claiming", "cues")):
        for subject in graph.targets(verb, SUBJECT):
            if referent := graph.words[subject].referent:
                return referent.name
            if (phrase := graph.phrase_of.get(subject)) and phrase.noun is not None:
                text = reading.collector.source_of(reading.sentence)
                written = text[graph.words[phrase.start].start : graph.words[subject].end]
                return " ".join(written.split())
    return None
