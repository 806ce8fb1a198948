"""The lower layers of a pretrained BERT or RoBERTa, as the models and their teachers tune them."""

from typing import NamedTuple

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from extractor.training.bases import Base

Weights = dict[str, Tensor]


class Batch(NamedTuple):
    """Windows side by side. A build reads one at a time, which has no padding to mark."""

    rows: Tensor  # window, piece, and what is known of the piece
    is_present: Tensor | None = None  # false of padding


def _linear(weights: Weights, *names: str) -> nn.Linear:
    """Several names give one layer with all their outputs."""
    matrix = torch.cat([weights[f"{name}.weight"] for name in names])
    layer = nn.Linear(matrix.shape[1], matrix.shape[0])
    bias = torch.cat([weights[f"{name}.bias"] for name in names])
    layer.load_state_dict({"weight": matrix, "bias": bias})
    return layer


def _norm(weights: Weights, name: str, base: Base) -> nn.LayerNorm:
    layer = nn.LayerNorm(base.width, eps=base.epsilon)
    layer.load_state_dict(
        {part: weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")}
    )
    return layer


class _Layer(nn.Module):
    def __init__(self, weights: Weights, name: str, base: Base) -> None:
        super().__init__()
        parts = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.project = _linear(weights, *parts)
        self.merge = _linear(weights, f"{name}.attention.output.dense")
        self.first_norm = _norm(weights, f"{name}.attention.output", base)
        self.widen = _linear(weights, f"{name}.intermediate.dense")
        self.narrow = _linear(weights, f"{name}.output.dense")
        self.second_norm = _norm(weights, f"{name}.output", base)
        self.dropout, self.head_width = nn.Dropout(base.dropout), base.head_width

    def _attend(self, states: Tensor, mask: Tensor | None) -> Tensor:
        count = 1 if mask is None else len(mask)
        heads = int(self.merge.weight.shape[1]) // self.head_width
        projected = self.project(states).reshape(count, -1, 3 * heads, self.head_width)
        query, key, value = projected.transpose(1, 2).split(heads, 1)
        mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        return self.merge(mixed.transpose(1, 2).reshape(-1, heads * self.head_width))

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        states = self.first_norm(states + self.dropout(self._attend(states, mask)))
        thought = self.narrow(functional.gelu(self.widen(states)))
        return self.second_norm(states + self.dropout(thought))


class Bert(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        stored = load_file(hf_hub_download(base.name, "model.safetensors"))
        weights = {
            name.removeprefix("bert.").removeprefix("roberta."): value
            for name, value in stored.items()
        }
        # Frozen, so that words which the labels lack keep their place among those that they have.
        self.words = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"])
        first_segment = weights["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Embedding.from_pretrained(
            weights["embeddings.position_embeddings.weight"][base.first_position :] + first_segment
        )
        self.norm = _norm(weights, "embeddings", base)
        self.layers = nn.ModuleList(
            _Layer(weights, f"encoder.layer.{number}", base) for number in range(base.layers)
        )

    def new_embedding(self, count: int, spread: float) -> nn.Embedding:
        """To add to the words. `spread` is its size at first, as a share of theirs."""
        words = self.words.weight
        embedding = nn.Embedding(count, words.shape[1])
        nn.init.normal_(embedding.weight, std=spread * float(words.std()))
        return embedding

    def forward(self, embedded: Tensor, is_present: Tensor | None) -> list[Tensor]:
        """The states after each layer."""
        # A teacher spells every name out, so a list of them can outrun its positions.
        places = torch.arange(embedded.shape[1]).clamp(max=self.positions.num_embeddings - 1)
        # End to end, since onnxruntime has a much slower way to normalise a batch.
        states = self.norm((embedded + self.positions(places)).flatten(0, 1))
        states, found = functional.dropout(states, 0.1, self.training), []
        mask = None if is_present is None else is_present[:, None, None]
        with torch.autocast(states.device.type, torch.bfloat16, enabled=states.is_cuda):
            for layer in self.layers:
                states = layer(states, mask)
                found.append(states.reshape(embedded.shape))
        return found
