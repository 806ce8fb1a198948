"""A small language model of Llama's design, which learns to write more text like the labelled."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

WRITER = "HuggingFaceTB/SmolLM2-360M"
LAYERS, HEADS, KEY_HEADS, HEAD_WIDTH, ROTARY_BASE = 32, 15, 5, 64, 100_000
EDGE = 0  # the piece before and after a text
TEMPERATURE, LIKELIEST = 0.9, 80  # a piece is drawn from so many


def _normed(states: Tensor, weight: Tensor) -> Tensor:
    return functional.rms_norm(states, weight.shape, weight, 1e-5)


class _Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], number: int) -> None:
        super().__init__()

        def joined(*names: str) -> nn.Parameter:
            parts = [weights[f"model.layers.{number}.{name}.weight"] for name in names]
            return nn.Parameter(torch.cat(parts).float())

        self.first_norm = joined("input_layernorm")
        self.project = joined(*(f"self_attn.{part}_proj" for part in "qkv"))
        self.merge = joined("self_attn.o_proj")
        self.second_norm = joined("post_attention_layernorm")
        self.widen, self.narrow = joined("mlp.gate_proj", "mlp.up_proj"), joined("mlp.down_proj")

    def forward(self, states: Tensor, turns: Tensor, memory: Tensor | None) -> Tensor:
        """`memory` has the keys and values of the earlier pieces, and room for one more."""
        projected = functional.linear(_normed(states, self.first_norm), self.project)
        heads = projected.unflatten(2, (-1, HEAD_WIDTH)).transpose(1, 2)
        turning, value = heads.split([HEADS + KEY_HEADS, KEY_HEADS], 1)
        turned = turning * turns[0] + turning.roll(HEAD_WIDTH // 2, 3) * turns[1]
        query, key = turned.to(value.dtype).split([HEADS, KEY_HEADS], 1)
        if memory is None:
            mixed = functional.scaled_dot_product_attention(
                query, key, value, is_causal=True, enable_gqa=True
            ).transpose(1, 2)
        else:
            memory[:, :, :, -1:] = torch.stack([key, value])
            sharing = query.reshape(len(query), KEY_HEADS, -1, HEAD_WIDTH)
            mixed = functional.scaled_dot_product_attention(sharing, *memory)
        states = states + functional.linear(mixed.reshape(states.shape), self.merge)
        gate, wide = functional.linear(_normed(states, self.second_norm), self.widen).chunk(2, 2)
        return states + functional.linear(functional.silu(gate) * wide, self.narrow)


class Writer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(WRITER, "model.safetensors"))
        self.words = nn.Embedding.from_pretrained(weights["model.embed_tokens.weight"].float())
        self.layers = nn.ModuleList(_Layer(weights, number) for number in range(LAYERS))
        self.norm = nn.Parameter(weights["model.norm.weight"].float())

    def forward(self, pieces: Tensor, memory: Tensor | None = None) -> Tensor:
        """After each piece, the scores of the next. With a memory, only the last piece is given."""
        end = pieces.shape[1] if memory is None else memory.shape[4]
        speeds = ROTARY_BASE ** -(torch.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH)
        angles = torch.arange(end - pieces.shape[1], end)[:, None] * speeds
        cosines, sines = angles.cos(), angles.sin()
        turns = torch.stack([torch.cat([cosines, cosines], 1), torch.cat([-sines, sines], 1)])
        states = self.words(pieces)
        for number, layer in enumerate(self.layers):
            states = layer(states, turns, None if memory is None else memory[number])
        return functional.linear(_normed(states, self.norm), self.words.weight)

    def write(self, count: int, length: int) -> list[list[int]]:
        """So many texts, as pieces. Each goes on past its end."""
        memory = torch.empty(LAYERS, 2, count, KEY_HEADS, length, HEAD_WIDTH, dtype=torch.bfloat16)
        written = [torch.full((count, 1), EDGE)]
        with torch.no_grad(), torch.autocast(memory.device.type, torch.bfloat16):
            for end in range(1, length + 1):
                scores, pieces = self(written[-1], memory[:, :, :, :, :end])[:, 0].topk(LIKELIEST)
                chances = (scores.float() / TEMPERATURE).softmax(1)
                written.append(pieces.gather(1, chances.multinomial(1)))
        return torch.cat(written[1:], 1).tolist()
