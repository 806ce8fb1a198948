"""Makes a trained model twice as quick, by taking the least needed heads and neurons out of it.

This is the optimal brain surgeon of Hassibi and Stork (1992), for whole units. What is left is
refitted by least squares to do the work of what went, and further training recovers the rest.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from extractor.training.bert import Bert

DAMPING = 0.01


class Width(NamedTuple):
    """What each layer keeps."""

    heads: int  # of 12
    neurons: int  # of 1,536


def _input_products(layers: list[nn.Linear], read: Callable[[], None]) -> dict[nn.Module, Tensor]:
    """For each layer, how its inputs vary together as the model reads. The last is a constant."""
    products: dict[nn.Module, Tensor] = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = nn.functional.pad(inputs[0].double(), (0, 1), value=1)
        products[layer] = products.get(layer, 0) + rows.T @ rows

    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    read()
    for hook in hooks:
        hook.remove()
    return products


def _drop_inputs(layer: nn.Linear, products: Tensor, size: int, kept_count: int) -> Tensor:
    """Drops inputs, `size` at a time, each time those that are missed least. Gives the rest."""
    damping = DAMPING * products.diagonal().mean() * torch.eye(len(products))
    inverse = torch.linalg.inv(products + damping)
    weights = torch.cat([layer.weight, layer.bias[:, None]], 1).double()
    units = torch.arange(layer.weight.shape[1]).reshape(-1, size)
    while len(units) > kept_count:
        blocks = torch.linalg.inv(inverse[units[:, :, None], units[:, None, :]])
        own = weights.T[units]
        least = int((own * (blocks @ own)).sum((1, 2)).argmin())
        gone = units[least]
        shares = blocks[least] @ inverse[gone]
        weights.addmm_(weights[:, gone], shares, alpha=-1)
        inverse.addmm_(inverse[:, gone], shares, alpha=-1)
        units = torch.cat([units[:least], units[least + 1 :]])
    kept = units.flatten()
    layer.weight = nn.Parameter(weights[:, kept].float())
    layer.bias = nn.Parameter(weights[:, -1].float())
    return kept


def _keep_outputs(layer: nn.Linear, kept: Tensor) -> None:
    layer.weight, layer.bias = nn.Parameter(layer.weight[kept]), nn.Parameter(layer.bias[kept])


def narrow(bert: Bert, kept: Width, read: Callable[[], None]) -> None:
    """`read` has the model read a sample."""
    with torch.no_grad():
        outlets = [part for layer in bert.layers for part in (layer.merge, layer.narrow)]
        products = _input_products(outlets, read)
        for layer in bert.layers:
            width = layer.merge.weight.shape[1]
            heads = _drop_inputs(layer.merge, products[layer.merge], layer.head_width, kept.heads)
            _keep_outputs(layer.project, torch.cat([heads + part * width for part in range(3)]))
            neurons = _drop_inputs(layer.narrow, products[layer.narrow], 1, kept.neurons)
            _keep_outputs(layer.widen, neurons)
