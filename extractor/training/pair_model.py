"""Trains the pair model, on the names that the tagger finds."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from extractor.document.encoder import UNKNOWN
from extractor.document.names.tagger import Tagger
from extractor.document.pairs.model import FIRST_READER, SECOND_READER
from extractor.document.pairs.outputs import LINKS, OUTPUT, QUALITIES
from extractor.document.pairs.questions import DISTANCES, NEXT, inputs_of
from extractor.document.pairs.windows import MARKS, SLOTS
from extractor.document.prepare import prepared_pieces
from extractor.document.text.sentence import Sentence
from extractor.training.alignment import Alignment
from extractor.training.bert import WIDTH, Bert
from extractor.training.fitting import Course, export, fit
from extractor.training.invented import invented_documents, with_invented_ending
from extractor.training.labels import Labelled
from extractor.training.narrowing import Width
from extractor.training.pair_targets import Example, examples_of
from extractor.training.sieve import fit_sieve

BASE, LAYERS = "sentence-transformers/all-MiniLM-L12-v2", 8
HIDDEN, NARROW, GLANCES = 256, 64, 2
EVIDENCE_WEIGHT = 0.15
HARD = 3.0  # a window with such a loss is seen in every epoch, and a solved one in a quarter
HIDDEN_WORDS = 0.03  # their share, so that no answer comes to rest on one odd word
HOSTS = 200  # real documents that get an invented ending, in each epoch
# The two readers part after the wide epochs, and learn on in other orders, so they err apart.
READERS = {
    SECOND_READER: (Width(8, 384), range(9)),
    FIRST_READER: (Width(6, 256), [0, 1, 2, *range(9, 16)]),
}
_COMPANY = MARKS.index("organization")
_GATES = torch.tensor([[link in gates for gates in QUALITIES.values()] for link in LINKS]).float()


class _PairScorer(nn.Module):
    """Scores two nodes by their own states, and by a glance at the words that both attend to."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = (nn.Linear(WIDTH, HIDDEN + (2 + GLANCES) * NARROW) for _ in "12")
        self.keys, self.values = (nn.Linear(WIDTH, GLANCES * NARROW) for _ in "kv")
        self.places = nn.Parameter(torch.tensor([[0.5, 1.0, 1.0, 0.0], [2.0, 0.5, 0.5, 0.0]]))
        self.distances = nn.Embedding(2 * DISTANCES, HIDDEN)
        nn.init.normal_(self.distances.weight, std=0.2)
        self.mix = nn.Linear((2 + GLANCES) * NARROW, HIDDEN)
        self.output = nn.Linear(HIDDEN, len(OUTPUT))
        nn.init.constant_(self.output.bias[: len(LINKS)], -4)
        # Without a bias towards near pairs, the sum over mention pairs has nowhere to start from.
        apart = torch.arange(2 * DISTANCES) % DISTANCES >= NEXT
        is_link = torch.arange(len(OUTPUT)) < len(LINKS)
        self.register_buffer("nearness", -1.5 * torch.outer(apart.float(), is_link.float()))

    def _glances(self, states: Tensor, queries: Tensor, lines: Tensor, ends: Tensor) -> Tensor:
        """For each glance, pair and piece, its share of the attention."""
        keys = self.keys(states).reshape(-1, GLANCES, NARROW).permute(1, 2, 0)
        scores = queries.reshape(-1, GLANCES, NARROW).transpose(0, 1) @ keys / NARROW**0.5
        first, second, place = ends[:, :1], ends[:, 1:2], torch.arange(states.shape[0])
        regions = (
            (place > first) != (place > second),
            lines == lines[first],
            lines == lines[second],
            (place > first) & (place > second),
        )
        for number, region in enumerate(regions):
            scores = scores + self.places[:, number, None, None] * region.float()
        return scores.softmax(2)

    def forward(self, states: Tensor, lines: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        states = functional.layer_norm(states - states.mean(0), (WIDTH,))
        sizes = [HIDDEN, 2 * NARROW, GLANCES * NARROW]
        one = self.first(states).index_select(0, pairs[:, 0]).split(sizes, 1)
        other = self.second(states).index_select(0, pairs[:, 1]).split(sizes, 1)
        attention = self._glances(states, one[2] + other[2], lines, pairs)
        values = self.values(states).reshape(-1, GLANCES, NARROW).transpose(0, 1)
        seen = (attention @ values).transpose(0, 1).reshape(-1, GLANCES * NARROW)
        mixed = self.mix(torch.cat([one[1] * other[1], seen], 1))
        hidden = functional.gelu(one[0] + other[0] + mixed + self.distances(pairs[:, 2]))
        in_line = lines[:, None] == torch.arange(lines[-1] + 1)
        return self.output(hidden) + self.nearness[pairs[:, 2]], attention[0] @ in_line.float()


class PairModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = Bert(BASE, LAYERS)
        self.marks = nn.Embedding(len(MARKS), WIDTH, padding_idx=0)
        self.slots = nn.Embedding(SLOTS + 1, WIDTH, padding_idx=0)
        nn.init.normal_(self.marks.weight[1:], std=0.015)
        nn.init.normal_(self.slots.weight[1:], std=0.03)
        self.scorer = _PairScorer()

    def encode(self, rows: Tensor, lengths: Sequence[int] = ()) -> Tensor:
        words = self.bert.words(rows[:, :2])
        ending = 0.5 * words[:, 1] * (rows[:, 1:2] > 0)
        embedded = words[:, 0] + ending + self.marks(rows[:, 2]) + self.slots(rows[:, 3])
        layers = self.bert(embedded, lengths)
        return layers[-1] + layers[-2] + layers[-3]

    def forward(self, rows: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        """For each pair, its scores and the share of each line in the evidence for them."""
        return self.scorer(self.encode(rows), rows[:, 4], pairs)


def _window_loss(example: Example, scores: Tensor, cited: Tensor) -> Tensor:
    groups, targets, weights, evidence, is_shown = map(
        torch.from_numpy,
        (example.groups, example.targets, example.weights, example.evidence, example.is_shown),
    )

    def by_group(values: Tensor) -> Tensor:
        return torch.zeros(len(targets), values.shape[1]).index_add(0, groups, values)

    odds = scores[:, : len(LINKS)].clamp(-25, 25).exp()
    shown = odds * is_shown[:, None]
    # The labels are of whole documents, so a group has the sum of the odds of its pairs.
    links = torch.where(targets[:, : len(LINKS)] > 0, by_group(shown), by_group(odds)).log()
    gates = shown.detach() @ _GATES
    qualities = by_group(gates * scores[:, len(LINKS) :]) / by_group(gates)
    loss = functional.binary_cross_entropy_with_logits(
        torch.cat([links, qualities], 1), targets, weights, reduction="sum"
    )
    likeliest = (shown.detach() * targets[groups, : len(LINKS)]).sum(1, keepdim=True) + 1e-12
    attended = by_group(likeliest * cited) / by_group(likeliest)
    wanted = evidence / evidence.sum(1, keepdim=True).clamp(min=1)
    return loss - EVIDENCE_WEIGHT * (wanted * (attended + 1e-6).log()).sum()


def _varied_rows(example: Example, first_pieces: Sequence[int], random: Random) -> Tensor:
    """Other slots each time, and often other names, lest the model learn who owns whom by heart."""
    rows = np.array(example.window.rows, np.int64)
    rows[:, 3] = np.array([0, *random.sample(range(1, SLOTS + 1), SLOTS)])[rows[:, 3]]
    is_company = rows[:, 2] == _COMPANY
    swaps = {
        piece: random.choice(first_pieces) if random.random() < 0.4 else piece
        for piece in rows[is_company, 0].tolist()
    }
    rows[is_company, 0] = [swaps[piece] for piece in rows[is_company, 0].tolist()]
    plain = np.flatnonzero(rows[1:, 2] == 0) + 1
    rows[[row for row in plain if random.random() < HIDDEN_WORDS], :2] = UNKNOWN, 0
    return torch.from_numpy(rows)


Prepared = list[tuple[Labelled, list[Sentence]]]


def _prepared(labelled: Iterable[Labelled], tagger: Tagger) -> Prepared:
    return [
        (one, piece)
        for one in labelled
        for piece in prepared_pieces(one.document.title, one.document.text, tagger)
    ]


def _examples(prepared: Prepared) -> list[Example]:
    return [example for one, piece in prepared for example in examples_of(one, piece)]


def _evidence(real: Prepared, invented: Prepared) -> Iterator[tuple[Sentence, bool]]:
    """The model must see the invented denials too, though they state no fact."""
    for one, piece in (found for found in real if found[0].labels.names is not None):
        told = {s for fact in Alignment(one, piece, set()).facts for s in fact.evidence}
        yield from ((sentence, sentence in told) for sentence in piece)
    yield from ((sentence, True) for _, piece in invented for sentence in piece)


def train_pair_model(labelled: Sequence[Labelled], work: Path) -> None:
    tagger = Tagger()
    prepared = _prepared(labelled, tagger)
    fit_sieve(_evidence(prepared, _prepared(invented_documents(Random(0), times=8), tagger)))
    for path in READERS:
        _train_reader(prepared, tagger, work, path)


def _train_reader(prepared: Prepared, tagger: Tagger, work: Path, path: Path) -> None:
    (width, epochs), random = READERS[path], Random(path.name)
    real = _examples(prepared)
    first_pieces = sorted({row[0] for e in real for row in e.window.rows if row[2] == _COMPANY})
    hosts = [one for one, _ in prepared if one.labels.names is not None]
    torch.manual_seed(0)
    model = PairModel()

    def examples(random: Random) -> list[Example]:
        # Time goes to the windows in which the model finds false pairs, or misses true ones.
        kept = [one for one in real if random.random() < 0.25 + one.last_loss / HARD]
        endings = (with_invented_ending(host, random) for host in random.choices(hosts, k=HOSTS))
        invented = [*invented_documents(random, times=10), *endings]
        return [*kept, *_examples(_prepared(invented, tagger))]

    def loss(batch: Sequence[Example]) -> Tensor:
        rows = [_varied_rows(example, first_pieces, random) for example in batch]
        lengths = [example.size for example in batch]
        total = torch.zeros(())
        windows = model.encode(torch.cat(rows), lengths).split(lengths)
        for example, own, states in zip(batch, rows, windows, strict=True):
            pairs = torch.from_numpy(inputs_of(example.window, example.pairs)["pairs"])
            missed = _window_loss(example, *model.scorer(states, own[:, 4], pairs))
            total, example.last_loss = total + missed, missed.item()
        return total / 100

    course = Course(
        examples, loss, epochs, wide_epochs=3, width=width, rate=1.8e-4, pieces_a_batch=800
    )
    fit(model, course, work / "pairs.pt")
    export(model, inputs_of(real[0].window, real[0].pairs), ["scores", "cited"], path)
