"""Runs the pair model over a document, and keeps each opinion that is not a plain no."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extractor.document.candidates import Mention, Opinion, Reference, Tie, TiedDetail
from extractor.document.collector import Collector
from extractor.document.encoder import MODELS, Network
from extractor.document.pairs.outputs import LEAST_ODDS, LINKS, OUTPUT, QUALITIES
from extractor.document.pairs.questions import inputs_of, pairs_of
from extractor.document.pairs.windows import Node, Window, windows
from extractor.document.text.sentence import Detail, Sentence
from extractor.document.text.titles import title_ending_at

PAIR_WEIGHTS = MODELS / "pairs.onnx"
LEAST_SHARE = 0.12  # of the model's attention, for a further sentence to be cited
_OF_DETAILS = ("subject", "object")


@dataclass(slots=True)
class _Answer:
    """One link between two entities, at the pair of nodes that shows it best."""

    link: str
    odds: float
    one: Node
    other: Node
    qualities: dict[str, float]
    cited: list[Sentence]


def _answers(
    window: Window, network: Network
) -> Iterator[tuple[tuple[Hashable, Hashable, str], _Answer]]:
    pairs = pairs_of(window)
    if not pairs:
        return
    scores, shares = network.run(inputs_of(window, pairs))
    found: dict[tuple[Hashable, Hashable, str], list[int]] = defaultdict(list)
    for row, column in np.argwhere(scores[:, : len(LINKS)] > LEAST_ODDS - 2).tolist():
        one, other, _ = pairs[row]
        if (LINKS[column] in _OF_DETAILS) == (one.detail is not None):
            found[one.detail or one.referent, other.referent, LINKS[column]].append(row)
    for key, rows in found.items():
        link = key[2]
        own: NDArray[np.float32] = scores[rows, OUTPUT[link]]
        odds, best = float(np.logaddexp.reduce(own)), rows[int(own.argmax())]
        if odds > LEAST_ODDS:
            asked = (name for name, links in QUALITIES.items() if link in links)
            qualities = {name: round(float(scores[best, OUTPUT[name]]), 1) for name in asked}
            cited = [window.lines[i].sentence for i in np.flatnonzero(shares[best] > LEAST_SHARE)]
            yield key, _Answer(link, round(odds, 2), *pairs[best][:2], qualities, cited)


def _mention(node: Node, collector: Collector) -> Mention:
    name, tokens = node.name, node.sentence.tokens
    assert name and name.referent
    span = tokens[name.first].start, tokens[name.end - 1].end
    reference: Reference = "ambiguous" if name.ambiguous else "name"
    return collector.mention(node.sentence, name.referent, span, reference)


def _tied_detail(detail: Detail, answers: list[_Answer], collector: Collector) -> TiedDetail:
    sentence = answers[0].one.sentence
    token = sentence.tokens[detail.token]
    subjects, objects = (
        [Tie(_mention(a.other, collector), a.odds, a.qualities) for a in answers if a.link == link]
        for link in _OF_DETAILS
    )
    return TiedDetail(
        detail.kind,
        collector.excerpt(sentence),
        collector.span(sentence, (token.start, token.end)),
        title_ending_at(sentence, detail) if detail.kind == "title" else detail.value,
        detail.stake,
        subjects,
        objects,
    )


class PairModel:
    def __init__(self) -> None:
        self._network = Network(PAIR_WEIGHTS)

    def add_opinions(self, sentences: Sequence[Sentence], collector: Collector) -> None:
        surest: dict[Hashable, _Answer] = {}
        for window in windows(sentences):
            for key, answer in _answers(window, self._network):
                if key not in surest or answer.odds > surest[key].odds:
                    surest[key] = answer
        of_details: dict[Detail, list[_Answer]] = defaultdict(list)
        for answer in surest.values():
            if answer.one.detail:
                of_details[answer.one.detail].append(answer)
                continue
            x, y = _mention(answer.one, collector), _mention(answer.other, collector)
            cited = [collector.excerpt(sentence) for sentence in answer.cited]
            opinion = Opinion(answer.link, answer.odds, x, y, answer.qualities, cited)
            collector.analysis.opinions.append(opinion)
        collector.analysis.details += [
            _tied_detail(detail, answers, collector)
            for detail, answers in of_details.items()
            if any(answer.link == "subject" for answer in answers)
        ]
