"""The pair model's lessons: real and invented documents, with the names that the tagger finds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from extractor.document.names.tagger import Tagger
from extractor.document.pairs.questions import inputs_of
from extractor.document.pairs.windows import Window
from extractor.document.prepare import prepared_pieces
from extractor.document.text.sentence import Sentence
from extractor.training.alignment import Alignment
from extractor.training.bases import TEACHER_END, TEACHER_START, teacher_pieces
from extractor.training.invented import invented_documents, with_invented_ending
from extractor.training.labels import Labelled, Labels, Text
from extractor.training.lessons import Lesson, Rows, View
from extractor.training.pair_targets import Example, examples_of
from extractor.training.sieve import fit_sieve
from extractor.training.snippets import snippets

VARIANTS = 8  # sets of invented documents
HOSTS = 200  # real documents that get an invented ending, in each set
MOST_SNIPPETS = 130_000
TRAILING = 60  # tokens that a teacher reads after a sentence's last name or detail


@dataclass(slots=True)
class PairKey:
    """As in an Example, but a target may be any chance."""

    targets: NDArray[np.float16]
    weights: NDArray[np.float16]
    is_shown: NDArray[np.bool_]
    evidence: NDArray[np.float16]


def _full_rows(window: Window) -> tuple[Rows, Rows]:
    """Every word and name spelled out, and where each of the window's nodes is then."""
    rows, places = [(TEACHER_START, 0, 0, 0, 0)], np.zeros(len(window.rows), np.uint16)
    for number, line in enumerate(window.lines):
        row_of: dict[int, int] = {}  # by token
        for node in (node for node in window.nodes if node.line == number):
            if node.name:
                row_of |= dict.fromkeys(range(node.name.first, node.name.end), node.piece)
            elif node.detail:
                row_of[node.detail.token] = node.piece
        tokens = line.sentence.tokens
        for index in range(min(len(tokens), max(row_of, default=0) + TRAILING)):
            row = row_of.get(index, 0)
            if row and not places[row]:
                places[row] = len(rows)
            mark, slot = window.rows[row][2:4]
            rows += [(piece, 0, mark, slot, number) for piece in teacher_pieces(tokens, index)]
        if line.sentence.in_title or line is window.lines[-1]:
            rows.append((TEACHER_END, 0, 0, 0, number))
    return np.array(rows, np.uint16), places


def _lesson(example: Example, is_labelled: bool, share: float) -> Lesson[PairKey]:
    """What is asked is two pieces, their distance and their group."""
    inputs = inputs_of(example.window, example.pairs)
    asked = np.column_stack([inputs["pairs"], example.groups]).astype(np.uint16)
    rows, places = _full_rows(example.window)
    key = PairKey(
        example.targets.astype(np.float16),
        example.weights.astype(np.float16),
        example.is_shown > 0,
        example.evidence.astype(np.float16),
    )
    return Lesson(
        View(inputs["rows"].astype(np.uint16), asked),
        View(rows, np.column_stack([places[asked[:, :2]], asked[:, 2:]])),
        key if is_labelled else None,
        share,
    )


Prepared = Iterable[tuple[Labelled, list[Sentence]]]


def _prepared(labelled: Iterable[Labelled], tagger: Tagger) -> Prepared:
    for one in labelled:
        for piece in prepared_pieces(one.document.title, one.document.text, tagger):
            yield one, piece


def _lessons(prepared: Prepared, is_labelled: bool, share: float = 1) -> Iterator[Lesson[PairKey]]:
    for one, piece in prepared:
        yield from (_lesson(example, is_labelled, share) for example in examples_of(one, piece))


def _evidence(real: Prepared, invented: Prepared) -> Iterator[tuple[Sentence, bool]]:
    """The model must see the invented denials too, though they state no fact."""
    for one, piece in (found for found in real if found[0].labels.names is not None):
        told = {s for fact in Alignment(one, piece, set()).facts for s in fact.evidence}
        yield from ((sentence, sentence in told) for sentence in piece)
    yield from ((sentence, True) for _, piece in invented for sentence in piece)


def _blank(text: Text) -> Labelled:
    return Labelled(text, Labels(text.id))


def pair_lessons(
    labelled: Sequence[Labelled], unlabelled: Sequence[Text]
) -> Iterator[Lesson[PairKey]]:
    """Fits the sieve first, as it decides what a window has."""
    tagger, random = Tagger(), Random(0)
    real = list(_prepared(labelled, tagger))
    fit_sieve(_evidence(real, _prepared(invented_documents(random, times=8), tagger)))
    yield from _lessons(real, is_labelled=True)
    hosts = [one for one in labelled if one.labels.names is not None]
    for _ in range(VARIANTS):
        endings = (with_invented_ending(host, random) for host in random.choices(hosts, k=HOSTS))
        invented = [*invented_documents(random, times=25), *endings]
        yield from _lessons(_prepared(invented, tagger), is_labelled=True, share=1 / VARIANTS)
    blank = list(_prepared((_blank(text) for text in unlabelled), tagger))
    yield from _lessons(blank, is_labelled=False)
    pieces = (piece for _, piece in (*real, *blank)) if unlabelled else ()
    found = list(dict.fromkeys(text for piece in pieces for text in snippets(piece, random)))
    chosen = random.sample(found, min(len(found), MOST_SNIPPETS))
    short = (_blank(Text("snippet", text)) for text in chosen)
    yield from _lessons(_prepared(short, tagger), is_labelled=False)
