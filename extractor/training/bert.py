"""The lower layers of a pretrained BERT, as both models fine-tune them."""

from collections.abc import Sequence

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

WIDTH, HEAD_WIDTH = 384, 32
Weights = dict[str, Tensor]


def _linear(weights: Weights, *names: str) -> nn.Linear:
    """Several names give one layer with all their outputs."""
    matrix = torch.cat([weights[f"{name}.weight"] for name in names])
    layer = nn.Linear(matrix.shape[1], matrix.shape[0])
    bias = torch.cat([weights[f"{name}.bias"] for name in names])
    layer.load_state_dict({"weight": matrix, "bias": bias})
    return layer


def _norm(weights: Weights, name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(WIDTH, eps=1e-12)
    layer.load_state_dict(
        {part: weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")}
    )
    return layer


def split(states: Tensor, lengths: Sequence[int]) -> Sequence[Tensor]:
    """Training joins its windows end to end, so nothing is padded. A build reads one at a time."""
    return states.split(list(lengths)) if lengths else [states]


def _attend(projected: Tensor, heads: int) -> Tensor:
    query, key, value = (
        projected.reshape(1, -1, 3 * heads, HEAD_WIDTH).transpose(1, 2).split(heads, 1)
    )
    mixed = functional.scaled_dot_product_attention(query, key, value)
    return mixed.transpose(1, 2).reshape(-1, heads * HEAD_WIDTH)


class _Layer(nn.Module):
    def __init__(self, weights: Weights, name: str) -> None:
        super().__init__()
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.project = _linear(weights, *parts)
        self.merge = _linear(weights, f"{name}.attention.output.dense")
        self.first_norm = _norm(weights, f"{name}.attention.output")
        self.widen = _linear(weights, f"{name}.intermediate.dense")
        self.narrow = _linear(weights, f"{name}.output.dense")
        self.second_norm = _norm(weights, f"{name}.output")
        self.dropout = nn.Dropout(0.05)

    def forward(self, states: Tensor, lengths: Sequence[int]) -> Tensor:
        heads = int(self.merge.weight.shape[1]) // HEAD_WIDTH
        windows = split(self.project(states), lengths)
        mixed = torch.cat([_attend(window, heads) for window in windows])
        states = self.first_norm(states + self.dropout(self.merge(mixed)))
        thought = self.narrow(functional.gelu(self.widen(states)))
        return self.second_norm(states + self.dropout(thought))


class Bert(nn.Module):
    def __init__(self, base: str, layer_count: int) -> None:
        super().__init__()
        stored = load_file(hf_hub_download(base, "model.safetensors"))
        weights = {name.removeprefix("bert."): value for name, value in stored.items()}
        # Frozen, so that words which the labels lack keep their place among those that they have.
        self.words = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"])
        first_segment = weights["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Embedding.from_pretrained(
            weights["embeddings.position_embeddings.weight"] + first_segment
        )
        self.norm = _norm(weights, "embeddings")
        self.layers = nn.ModuleList(
            _Layer(weights, f"encoder.layer.{number}") for number in range(layer_count)
        )

    def forward(self, embedded: Tensor, lengths: Sequence[int]) -> list[Tensor]:
        """The states after each layer."""
        places = torch.cat([torch.arange(part.shape[0]) for part in split(embedded, lengths)])
        states = self.norm(embedded + self.positions(places))
        states, found = functional.dropout(states, 0.1, self.training), []
        for layer in self.layers:
            states = layer(states, lengths)
            found.append(states)
        return found
