"""The work done once for each document: its names, the pair model's opinions, and the parse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extractor.document.collector import Collector
from extractor.document.names.tagger import Tagger
from extractor.document.pairs.model import PairModel
from extractor.document.prepare import SENTENCES_A_PIECE, prepared_pieces
from extractor.document.syntax.pair_paths import find_paths
from extractor.document.syntax.parser import Parser
from extractor.document.syntax.reading import read
from extractor.document.syntax.references.discourse import Discourse
from extractor.document.syntax.simplify import simplify
from extractor.document.syntax.titles.bearers import find_titles
from extractor.document.syntax.worth_parsing import can_hold_a_fact
from extractor.document.text.sentence import Sentence


@dataclass(slots=True)
class _Piece:
    sentences: list[Sentence]
    collector: Collector
    discourse: Discourse


class Analyzer:
    def __init__(self, model: str) -> None:
        self._parser, self._tagger, self._pair_model = Parser(model), Tagger(), PairModel()

    def _pieces(self, collector: Collector) -> Iterator[_Piece]:
        discourse = Discourse()
        for sentences in prepared_pieces(collector.title, collector.text, self._tagger):
            for sentence in sentences:
                collector.note(sentence)
                sentence.words = simplify(sentence)
            self._pair_model.add_opinions(sentences, collector)
            yield _Piece(sentences, collector, discourse)

    def _add_links(self, pieces: list[_Piece]) -> None:
        """spaCy is quickest on many sentences at once, so the pieces are parsed together."""
        said = (sentence.words for piece in pieces for sentence in piece.sentences)
        self._parser.parse(list(filter(can_hold_a_fact, said)))
        for piece in pieces:
            for sentence in piece.sentences:
                if sentence.words and sentence.words[0].tag:
                    reading = read(sentence, piece.collector, piece.discourse)
                    piece.collector.analysis.titles += find_titles(reading)
                    piece.collector.analysis.paths += find_paths(reading)
                piece.discourse.advance(sentence.words)

    def analyze(self, texts: Sequence[tuple[str, str]]) -> list[bytes]:
        """The encoded Analysis of each (title, text). It depends on nothing else: cache it."""
        collectors = [Collector(title, text) for title, text in texts]
        waiting: list[_Piece] = []
        for piece in (piece for collector in collectors for piece in self._pieces(collector)):
            waiting.append(piece)
            if sum(len(piece.sentences) for piece in waiting) >= SENTENCES_A_PIECE:
                self._add_links(waiting)
                waiting = []
        self._add_links(waiting)
        return [collector.encode() for collector in collectors]
