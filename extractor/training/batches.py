"""Puts windows of like length side by side, and makes tensors of them."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor

from extractor.training.bert import Batch
from extractor.training.lessons import Rows, View

SORTED_TOGETHER = 400  # windows; more would waste less on padding, and mix the genres less
Item = TypeVar("Item")


def _by_size(items: list[Item], size: Callable[[Item], int], pieces: int) -> Iterator[list[Item]]:
    items.sort(key=size, reverse=True)
    while items:
        count = max(1, pieces // size(items[0]))
        yield items[:count]
        items = items[count:]


def batched(
    items: Sequence[Item], size: Callable[[Item], int], pieces: int, random: Random
) -> list[list[Item]]:
    """In a random order, each of so many pieces with its padding."""
    items = random.sample(items, len(items))
    parts = (items[i : i + SORTED_TOGETHER] for i in range(0, len(items), SORTED_TOGETHER))
    found = [batch for part in parts for batch in _by_size(part, size, pieces)]
    return random.sample(found, len(found))


def whole_numbers(rows: Rows) -> Tensor:
    return torch.as_tensor(rows.astype(np.int64))


def side_by_side(views: Sequence[View]) -> Batch:
    lengths = np.array([len(view.rows) for view in views])
    is_present = np.arange(lengths.max()) < lengths[:, None]
    rows = np.zeros((*is_present.shape, views[0].rows.shape[1]), np.uint16)
    rows[is_present] = np.concatenate([view.rows for view in views])
    return Batch(whole_numbers(rows), torch.as_tensor(is_present))
