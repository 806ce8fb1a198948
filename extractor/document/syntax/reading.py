"""A parsed sentence, made into a graph, with all that the finders of links need to know of it."""

from dataclasses import dataclass

from extractor.document.candidates import Mention
from extractor.document.collector import Collector
from extractor.document.syntax.apposition import find_descriptions
from extractor.document.syntax.chunks import chunk
from extractor.document.syntax.graph import Graph, build_graph
from extractor.document.syntax.lemmas import lemmatize
from extractor.document.syntax.references.anaphora import resolve
from extractor.document.syntax.references.discourse import Discourse
from extractor.document.syntax.repairs import (
    find_lost_naming,
    find_lost_title,
    find_lost_verb,
    repair_parse,
)
from extractor.document.text.categories import last_part
from extractor.document.text.sentence import Sentence
from extractor.records import Span


@dataclass(slots=True)
class Reading:
    graph: Graph
    sentence: Sentence
    collector: Collector

    def written(self, index: int) -> str:
        word = self.graph.words[index]
        return self.collector.source_of(self.sentence)[word.start : word.end]

    def span(self, index: int) -> Span:
        word = self.graph.words[index]
        return self.collector.span(self.sentence, (word.start, word.end))

    def mention(self, index: int) -> Mention:
        said, phrase = self.graph.words, self.graph.phrase_of.get(index)
        word = said[index]
        assert word.referent
        start = said[phrase.first].start if phrase and word.tag == "NN" else word.start
        return self.collector.mention(
            self.sentence, word.referent, (start, word.end), word.reference
        )


def _remember_descriptions(graph: Graph) -> None:
    """After "carmaker Acme", a later "the carmaker" can be told from other companies."""
    for noun, name in graph.described.items():
        if referent := graph.words[name].referent:
            phrase = graph.words[graph.phrase_of[noun].first : noun + 1]
            referent.descriptions.update(
                last_part(word.lemma) for word in phrase if word.tag.startswith(("NN", "JJ"))
            )


def read(sentence: Sentence, collector: Collector, discourse: Discourse) -> Reading:
    said = sentence.words
    find_lost_naming(said)
    find_lost_verb(said)
    find_lost_title(said)
    lemmatize(said)
    repair_parse(said)
    phrases = chunk(said)
    described = find_descriptions(said, phrases)
    resolve(said, phrases, described, discourse)
    graph = build_graph(said, phrases, described)
    _remember_descriptions(graph)
    return Reading(graph, sentence, collector)
