"""Runs the pair model over a document, and keeps each opinion that is not a plain no.

The model is two readers. The first reads every window, and the second the sentences in which the
first is unsure of a relation. They err in different places, so their mean is surer than either.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from extractor.document.candidates import Mention, Opinion, Reference, Tie, TiedDetail
from extractor.document.collector import Collector
from extractor.document.encoder import MODELS, Network
from extractor.document.pairs.outputs import LEAST_ODDS, LINKS, OUTPUT, QUALITIES, TYPES
from extractor.document.pairs.questions import inputs_of, pairs_of
from extractor.document.pairs.windows import Node, Window, cut_to, windows
from extractor.document.text.sentence import Detail, Sentence
from extractor.document.text.titles import title_ending_at

FIRST_READER, SECOND_READER = MODELS / "pairs_first.onnx", MODELS / "pairs_second.onnx"
LEAST_SHARE = 0.12  # of the model's attention, for a further sentence to be cited
LOWEST = -6.0  # log odds; any that are lower count as these
IN_DOUBT = (-2.0, 6.0)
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

    @property
    def sentences(self) -> tuple[Sentence, Sentence]:
        return self.one.sentence, self.other.sentence


Answers = dict[tuple[Hashable, Hashable, str], _Answer]  # by their two ends and their link


def _answers(window: Window, network: Network) -> Answers:
    if not (pairs := pairs_of(window)):
        return {}
    scores, shares = network.run(inputs_of(window, pairs))
    found: dict[tuple[Hashable, Hashable, str], list[int]] = defaultdict(list)
    for row, column in np.argwhere(scores[:, : len(LINKS)] > LOWEST).tolist():
        one, other, _ = pairs[row]
        if (LINKS[column] in _OF_DETAILS) == (one.detail is not None):
            found[one.detail or one.referent, other.referent, LINKS[column]].append(row)
    answers = {}
    for key, rows in found.items():
        link = key[2]
        own: NDArray[np.float32] = scores[rows, OUTPUT[link]]
        odds, best = float(np.logaddexp.reduce(own)), rows[int(own.argmax())]
        asked = (name for name, links in QUALITIES.items() if link in links)
        qualities = {name: float(scores[best, OUTPUT[name]]) for name in asked}
        cited = [window.lines[i].sentence for i in np.flatnonzero(shares[best] > LEAST_SHARE)]
        answers[key] = _Answer(link, odds, *pairs[best][:2], qualities, cited)
    return answers


def _needs_a_second(answer: _Answer) -> bool:
    return answer.link in TYPES and IN_DOUBT[0] < answer.odds < IN_DOUBT[1]


def _mean(answers: list[_Answer]) -> _Answer:
    """Of the two readers, of which one may have none. The surer shows where the link stands."""
    surer = max(answers, key=lambda answer: answer.odds)
    odds = fmean([*(answer.odds for answer in answers), LOWEST][:2])
    qualities = {name: fmean(one.qualities[name] for one in answers) for name in surer.qualities}
    return replace(surer, odds=odds, qualities=qualities)


def _rounded(answer: _Answer) -> _Answer:
    qualities = {name: round(odds, 1) for name, odds in answer.qualities.items()}
    return replace(answer, odds=round(answer.odds, 2), qualities=qualities)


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
        self._first, self._second = Network(FIRST_READER), Network(SECOND_READER)

    def _read(self, window: Window) -> Answers:
        first = _answers(window, self._first)
        in_doubt = [answer for answer in first.values() if _needs_a_second(answer)]
        if not in_doubt:
            return first
        part = cut_to(window, {each for one in in_doubt for each in (*one.sentences, *one.cited)})
        second, read = _answers(part, self._second), {line.sentence for line in part.lines}
        return first | {
            key: _mean([each[key] for each in (first, second) if key in each])
            for key, answer in (second | first).items()
            if read.issuperset(answer.sentences)
        }

    def add_opinions(self, sentences: Sequence[Sentence], collector: Collector) -> None:
        surest: Answers = {}
        for window in windows(sentences):
            for key, answer in self._read(window).items():
                if answer.odds > (surest[key].odds if key in surest else LEAST_ODDS):
                    surest[key] = answer
        of_details: dict[Detail, list[_Answer]] = defaultdict(list)
        for answer in map(_rounded, surest.values()):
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
