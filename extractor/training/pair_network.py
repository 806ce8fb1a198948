"""The pair model's network, for its two readers and for their teachers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from extractor.document.pairs.outputs import LINKS, OUTPUT
from extractor.document.pairs.questions import DISTANCES, NEXT
from extractor.document.pairs.windows import MARKS, SLOTS
from extractor.training.bases import Base
from extractor.training.bert import Batch, Bert

HIDDEN, NARROW, GLANCES = 256, 64, 2


def _centred(states: Tensor, is_present: Tensor | None) -> Tensor:
    shares = torch.ones_like(states[..., :1]) if is_present is None else is_present[..., None]
    mean = (states * shares).sum(1, keepdim=True) / shares.sum(1, keepdim=True)
    return states - mean


def _by_glance(states: Tensor) -> Tensor:
    return torch.stack(states.split(NARROW, 2), 1)


class _PairScorer(nn.Module):
    """Scores two nodes by their own states, and by a glance at the words that both attend to.

    The pairs come in blocks of one size, each from one window, which `owners` names.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.first, self.second = (nn.Linear(width, HIDDEN + (2 + GLANCES) * NARROW) for _ in "12")
        self.keys, self.values = (nn.Linear(width, GLANCES * NARROW) for _ in "kv")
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

    def _leanings(self, lines: Tensor, pairs: Tensor) -> Tensor:
        """For each block, glance, pair and piece, the attention that its place alone gets."""
        first, second, place = pairs[..., :1], pairs[..., 1:2], torch.arange(lines.shape[1])
        regions = (
            (place > first) != (place > second),
            *(lines[:, None] == lines.gather(1, pairs[..., end])[..., None] for end in (0, 1)),
            (place > first) & (place > second),
        )
        first_part, *rest = (
            self.places[:, number, None, None] * region[:, None].float()
            for number, region in enumerate(regions)
        )
        return sum(rest, first_part)

    def forward(
        self, states: Tensor, batch: Batch, pairs: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = functional.layer_norm(_centred(states, batch.is_present), (self.width,))
        lines, ends = batch.rows[owners, :, 4], pairs + states.shape[1] * owners[:, None, None]
        sizes = [HIDDEN, 2 * NARROW, GLANCES * NARROW]
        one, other = (
            functional.embedding(ends[..., end], side(states).flatten(0, 1)).split(sizes, 2)
            for end, side in enumerate((self.first, self.second))
        )
        keys, values = (_by_glance(part(states))[owners] for part in (self.keys, self.values))
        scores = _by_glance(one[2] + other[2]) @ keys.transpose(2, 3) / NARROW**0.5
        scores = scores + self._leanings(lines, pairs)
        if batch.is_present is not None:
            scores = scores.masked_fill(~batch.is_present[owners, None, None], -torch.inf)
        attention = scores.softmax(3)
        mixed = self.mix(torch.cat([one[1] * other[1], *(attention @ values).unbind(1)], 2))
        hidden = functional.gelu(one[0] + other[0] + mixed + self.distances(pairs[..., 2]))
        in_line = lines[..., None] == torch.arange(lines.max() + 1)
        return self.output(hidden) + self.nearness[pairs[..., 2]], attention[:, 0] @ in_line.float()


class PairNetwork(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.bert = Bert(base)
        self.marks = self.bert.new_embedding(len(MARKS), 0.27)
        self.slots = self.bert.new_embedding(SLOTS + 1, 0.55)
        self.scorer = _PairScorer(base.width)

    def score(self, batch: Batch, pairs: Tensor, owners: Tensor) -> tuple[Tensor, Tensor]:
        """For each pair, its scores and the share of each line in the evidence for them."""
        rows, is_given = batch.rows, (batch.rows > 0).float()
        words = self.bert.words(rows[..., :2])
        embedded = (
            words[:, :, 0]
            + 0.5 * words[:, :, 1] * is_given[..., 1:2]
            + self.marks(rows[..., 2]) * is_given[..., 2:3]
            + self.slots(rows[..., 3]) * is_given[..., 3:4]
        )
        layers = self.bert(embedded, batch.is_present)
        return self.scorer(layers[-1] + layers[-2] + layers[-3], batch, pairs, owners)

    def forward(self, rows: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        """Of one window, as a build asks."""
        scores, cited = self.score(Batch(rows[None]), pairs[None], torch.tensor([0]))
        return scores[0], cited[0]
