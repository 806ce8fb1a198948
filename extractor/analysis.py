"""The work done once for each document: sentences, names, references and candidates."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from extractor.candidates import Analysis, Excerpt, Named
from extractor.language import headlines, names
from extractor.language.anaphora import resolve
from extractor.language.apposition import find_descriptions
from extractor.language.categories import last_part
from extractor.language.chunks import chunk
from extractor.language.discourse import Discourse
from extractor.language.graph import Graph, build_graph
from extractor.language.lemmas import lemmatize
from extractor.language.model import Model
from extractor.language.outcomes import outcome_of_the_deal
from extractor.language.reading import Reading
from extractor.language.repairs import find_lost_title, find_lost_verb, repair_parse
from extractor.language.retyping import retype_by_parse
from extractor.language.sentence import Referent, Sentence, Word
from extractor.language.simplify import simplify
from extractor.language.tokens import is_prose, split_sentences, tokenize
from extractor.language.worth_parsing import can_hold_a_fact
from extractor.relations.candidates import path_candidates
from extractor.relations.surface import surface_candidates
from extractor.roles.candidates import role_candidates

SENTENCES_A_PIECE = 1500  # what is held in memory at once, however long a document is
LONGEST_TITLE = 60  # tokens
_STORY_WORDS = 30  # reprints are cut and retitled, but begin alike


def _story(title: str, text: str) -> str:
    opening = re.findall(r"[^\W_]+", (text[:1000] or title).casefold())[:_STORY_WORDS]
    return hashlib.sha256(" ".join(opening).encode("utf-8", "replace")).hexdigest()[:12]


def _remember_descriptions(graph: Graph) -> None:
    """After "carmaker Acme", a later "the carmaker" can be told from other companies."""
    for noun, name in graph.described.items():
        if referent := graph.words[name].referent:
            phrase = graph.words[graph.phrase_of[noun].first : noun + 1]
            referent.descriptions.update(
                last_part(word.lemma) for word in phrase if word.tag.startswith(("NN", "JJ"))
            )


def _graph_of(said: list[Word], discourse: Discourse) -> Graph:
    find_lost_verb(said)
    find_lost_title(said)
    lemmatize(said)
    repair_parse(said)
    retype_by_parse(said)
    phrases = chunk(said)
    described = find_descriptions(said, phrases)
    resolve(said, phrases, described, discourse)
    graph = build_graph(said, phrases, described)
    _remember_descriptions(graph)
    return graph


class _Document:
    """One document, read a piece at a time."""

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text
        self.analysis = Analysis(_story(title, text), [], [], [], [], [], [], [])
        self._numbers: dict[Referent, int] = {}
        self._discourse = Discourse()

    def pieces(self) -> Iterator[list[Sentence]]:
        sentences = (Sentence(tokens) for tokens in split_sentences(self.text) if is_prose(tokens))
        piece = list(islice(sentences, SENTENCES_A_PIECE))
        title = tokenize(self.title, 0, len(self.title))
        if 2 < len(title) <= LONGEST_TITLE:
            # Last, so that the body names things first.
            piece.append(Sentence(title, in_title=True))
        while piece:
            yield piece
            piece = list(islice(sentences, SENTENCES_A_PIECE))

    def _excerpt(self, sentence: Sentence) -> Excerpt:
        span = sentence.tokens[0].start, sentence.tokens[-1].end
        written = (self.title if sentence.in_title else self.text)[span[0] : span[1]]
        return Excerpt(" ".join(written.split()), None if sentence.in_title else span)

    def _find_candidates(self, sentence: Sentence) -> bool:
        """Adds the sentence's candidates to the analysis, and tells whether it had any."""
        found = self.analysis
        reading = Reading(
            graph=_graph_of(sentence.words, self._discourse),
            text=self.title if sentence.in_title else self.text,
            start=sentence.tokens[0].start,
            excerpt=len(found.excerpts),
            numbers=self._numbers,
            discourse=self._discourse,
        )
        roles = list(role_candidates(reading))
        surface = list(surface_candidates(reading))
        paths = list(path_candidates(reading))
        found.roles += roles
        found.contexts += [context for context, _ in surface]
        found.key_phrases += [phrase for _, phrase in surface if phrase]
        found.paths += paths
        return bool(roles or surface or paths)

    def read(self, piece: list[Sentence]) -> None:
        is_kept = False
        for sentence in piece:
            said, follows_excerpt = sentence.words, is_kept
            is_kept = bool(said and said[0].tag) and self._find_candidates(sentence)
            outcome = "" if sentence.in_title else outcome_of_the_deal(said)
            if outcome == "denied" and not follows_excerpt:
                outcome = ""
            if outcome:
                self.analysis.outcomes.append((len(self.analysis.excerpts), outcome))
            if is_kept or outcome:
                self.analysis.excerpts.append(self._excerpt(sentence))
            self._discourse.advance(said)
            for name in sentence.names:
                if name.referent and name.referent.kind != "location":
                    self._numbers.setdefault(name.referent, len(self._numbers))

    def encode(self) -> bytes:
        self.analysis.names = [
            Named(r.name, r.kind, r.certainty, r.aliases, r.mentions, r.acts) for r in self._numbers
        ]
        return msgspec.msgpack.encode(self.analysis)


class Analyzer:
    def __init__(self, model: str) -> None:
        self._model = Model(model)

    def _read(self, pieces: list[tuple[_Document, list[Sentence]]]) -> None:
        """spaCy is quickest on many sentences at once, so the pieces take each step together."""
        prose = [[s for s in piece if not headlines.is_shouted(s)] for _, piece in pieces]
        self._model.label(
            [passage for sentences in prose for passage in names.mark_runs(sentences)]
        )
        for (_, piece), sentences in zip(pieces, prose, strict=True):
            names.settle_names(sentences)
            if len(sentences) < len(piece):
                known = headlines.known_names(sentences)
                for headline in set(piece) - set(sentences):
                    headlines.find_known_names(headline, known)
            for sentence in piece:
                sentence.words = simplify(sentence)
        self._model.parse(
            [s.words for _, piece in pieces for s in piece if can_hold_a_fact(s.words)]
        )
        for document, piece in pieces:
            document.read(piece)

    def analyze(self, texts: Sequence[tuple[str, str]]) -> list[bytes]:
        """The encoded Analysis of each (title, text). It depends on nothing else: cache it."""
        documents = [_Document(title, text) for title, text in texts]
        waiting: list[tuple[_Document, list[Sentence]]] = []
        sentence_count = 0
        for document in documents:
            for piece in document.pieces():
                waiting.append((document, piece))
                sentence_count += len(piece)
                if sentence_count >= SENTENCES_A_PIECE:
                    with self._model.forgetting():
                        self._read(waiting)
                    waiting, sentence_count = [], 0
        with self._model.forgetting():
            self._read(waiting)
        return [document.encode() for document in documents]
