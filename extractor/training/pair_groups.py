"""Sums a network's scores over the pairs of each group, to meet a key or to write one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from extractor.document.pairs.outputs import LINKS, OUTPUT, QUALITIES, STATUSES
from extractor.document.pairs.windows import MARKS
from extractor.training.batches import whole_numbers
from extractor.training.bert import Batch
from extractor.training.lessons import View
from extractor.training.pair_lessons import PairKey
from extractor.training.pair_network import PairNetwork

BLOCK = 64  # pairs
EVIDENCE_WEIGHT = 0.15
SOFTENING = 1.5  # a teacher's log odds are divided by it, since it is surer than it is right
LOWEST = -9.0  # log odds; lower ones are a plain no
SHOWS_IT = 0.3  # the odds of a pair that shows a link, as a share of the best pair's
_GATES = np.array([[link in gates for gates in QUALITIES.values()] for link in LINKS], np.float32)
_OF_DETAILS = ("subject", "object", "starts", "ends")
_MORE_OF = {"title": STATUSES, "stake": STATUSES, "date": ("starts", "ends"), "kinship": ()}
# Which outputs mean anything, by the mark of a pair's first node.
_ASKED = np.array(
    [
        [
            name in ("subject", "object", *_MORE_OF[mark])
            if mark in _MORE_OF
            else name not in _OF_DETAILS
            for name in OUTPUT
        ]
        for mark in MARKS
    ]
)


class Groups:
    """What a network says of some windows, with their pairs and their groups each end to end."""

    def __init__(self, network: PairNetwork, views: Sequence[View], batch: Batch) -> None:
        counts = np.array([len(view.asked) for view in views])
        blocks = -(-counts // BLOCK)
        self._first_pairs = np.cumsum([0, *counts])
        self._first_groups = np.cumsum([0, *(int(view.asked[:, 3].max()) + 1 for view in views)])
        shifts = BLOCK * (blocks.cumsum() - blocks) - self._first_pairs[:-1]
        places = np.arange(counts.sum()) + shifts.repeat(counts)
        asked = np.concatenate([view.asked for view in views])
        padded = np.zeros((BLOCK * blocks.sum(), 3), np.uint16)
        padded[places] = asked[:, :3]
        windows, taken = np.arange(len(views)), torch.as_tensor(places)
        self._groups = torch.as_tensor(asked[:, 3] + self._first_groups[:-1].repeat(counts))
        self._marks = np.zeros(self._first_groups[-1], np.int64)
        for view, first in zip(views, self._first_groups, strict=False):
            self._marks[first + view.asked[:, 3]] = view.rows[view.asked[:, 0], 2]
        self._gates = torch.as_tensor(_GATES)
        pairs, owners = whole_numbers(padded), torch.as_tensor(windows.repeat(blocks))
        found = network.score(batch, pairs.reshape(-1, BLOCK, 3), owners)
        self._scores, self._cited = (part.flatten(0, 1).index_select(0, taken) for part in found)
        self._odds = self._scores[:, : len(LINKS)].clamp(-25, 25).exp()

    def _sum(self, values: Tensor) -> Tensor:
        return torch.zeros(len(self._marks), values.shape[1]).index_add(0, self._groups, values)

    def _mean(self, values: Tensor, shares: Tensor) -> Tensor:
        return self._sum(shares * values) / self._sum(shares)

    def _qualities(self, odds: Tensor) -> Tensor:
        return self._mean(self._scores[:, len(LINKS) :], odds.detach() @ self._gates)

    def loss(self, keys: Sequence[PairKey]) -> Tensor:
        lines = self._cited.shape[1]
        evidence = np.zeros((len(self._marks), lines), np.float32)
        for key, first in zip(keys, self._first_groups, strict=False):
            evidence[first : first + len(key.evidence), : key.evidence.shape[1]] = key.evidence
        wanted, is_shown, targets, weights = (
            torch.as_tensor(part).float()
            for part in (
                evidence / evidence.sum(1, keepdims=True).clip(1),
                np.concatenate([key.is_shown for key in keys]),
                np.concatenate([key.targets for key in keys]),
                np.concatenate([key.weights for key in keys]),
            )
        )
        shown, holds = self._odds * is_shown[:, None], targets[:, : len(LINKS)]
        # The labels are of whole documents, so a group has the sum of the odds of its pairs.
        links = torch.where(holds > 0.5, self._sum(shown), self._sum(self._odds)).log()
        loss = functional.binary_cross_entropy_with_logits(
            torch.cat([links, self._qualities(shown)], 1), targets, weights, reduction="sum"
        )
        likeliest = (shown.detach() * holds[self._groups]).sum(1, keepdim=True) + 1e-12
        attended = self._mean(self._cited, likeliest)
        return loss - EVIDENCE_WEIGHT * (wanted * (attended + 1e-6).log()).sum()

    def keys(self, views: Sequence[View]) -> Iterator[PairKey]:
        asked = torch.as_tensor(_ASKED[self._marks]).float()
        odds = torch.cat([self._sum(self._odds).log(), self._qualities(self._odds)], 1)
        chances = (odds / SOFTENING).sigmoid() * asked
        holds = chances[:, : len(LINKS)]
        # A quality counts as far as one of its links holds.
        opened = (holds[:, :, None] * self._gates).amax(1).round(decimals=1)
        weights = asked * torch.cat([torch.ones_like(holds), opened / 2], 1)
        likeliest = (self._odds * holds[self._groups]).sum(1)
        best = torch.zeros(len(holds)).scatter_reduce(0, self._groups, likeliest, "amax")
        is_shown = (likeliest >= SHOWS_IT * best[self._groups]) | (holds.amax(1) < 0.5)[
            self._groups
        ]
        # Only relations are cited, and their columns come first.
        is_cited = holds[:, : OUTPUT["owns current"]].amax(1, keepdim=True)
        evidence = is_cited * self._mean(self._cited, likeliest[:, None] + 1e-12)
        *of_groups, of_lines = (
            part.half().cpu().numpy()
            for part in (chances * (odds > LOWEST) * (weights > 0), weights, evidence)
        )
        of_pairs = is_shown.cpu().numpy()
        ranges = zip(views, pairwise(self._first_groups), pairwise(self._first_pairs), strict=True)
        for view, groups, pairs in ranges:
            targets, counted = (part[slice(*groups)] for part in of_groups)
            cited = of_lines[slice(*groups), : view.rows[-1, 4] + 1].round(1)
            yield PairKey(targets, counted, of_pairs[slice(*pairs)], cited)
