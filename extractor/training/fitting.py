"""The training loop of both models, and their export to ONNX."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Generic, Protocol, TypeVar

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from extractor.document.encoder import Inputs
from extractor.training.narrowing import Width, narrow

WARM_UP = 0.05  # of all steps
HEAD_SPEED = 6  # what is new learns so much faster than the pretrained layers
STEPS_A_CHECKPOINT = 100
PIECES_TO_NARROW_BY = 40_000


class HasSize(Protocol):
    @property
    def size(self) -> int: ...


Example = TypeVar("Example", bound=HasSize)


@dataclass
class Course(Generic[Example]):
    examples: Callable[[Random], list[Example]]  # of one epoch, varied anew each time
    loss: Callable[[Sequence[Example]], Tensor]
    epochs: Sequence[int]  # each number varies the examples in its own way
    wide_epochs: int  # the first ones, after which the model is narrowed
    width: Width
    rate: float
    pieces_a_batch: int


def _batches(course: Course[Example], epoch: int) -> Iterator[tuple[float, list[Example]]]:
    """Each batch, with how much of the whole course lies before it."""
    random = Random(epoch)
    examples = course.examples(random)
    random.shuffle(examples)
    first = size = 0
    for end, example in enumerate(examples, 1):
        size += example.size
        if size >= course.pieces_a_batch:
            done = course.epochs.index(epoch) + first / len(examples)
            yield done / len(course.epochs), examples[first:end]
            first, size = end, 0


def _optimizer(model: nn.Module) -> torch.optim.AdamW:
    learning = [(name, p) for name, p in model.named_parameters() if p.requires_grad]
    groups = [
        {"params": [p for name, p in learning if name.startswith("bert.")], "speed": 1},
        {
            "params": [p for name, p in learning if not name.startswith("bert.")],
            "speed": HEAD_SPEED,
        },
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _fit(model: nn.Module, course: Course[Example], checkpoint: Path) -> None:
    """Goes on from the checkpoint, if there is one."""
    torch.set_flush_denormal(True)  # tiny gradients would slow the processor severalfold
    optimizer, reached = _optimizer(model), -1.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        reached = saved["progress"]

    def save(progress: float) -> None:
        state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
        torch.save(state | {"progress": progress}, checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)

    model.train()
    losses, started = [], time.monotonic()
    for epoch in course.epochs[max(0, int(reached * len(course.epochs))) :]:
        for progress, batch in _batches(course, epoch):
            if progress <= reached:
                continue
            share = min((progress + 1e-3) / WARM_UP, (1 - progress) / (1 - WARM_UP))
            for group in optimizer.param_groups:
                group["lr"] = course.rate * share * group["speed"]
            loss = course.loss(batch)
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if len(losses) == STEPS_A_CHECKPOINT:
                minutes, mean = (time.monotonic() - started) / 60, sum(losses) / len(losses)
                print(f"{progress:.1%} after {minutes:.1f} minutes, loss {mean:.4f}", flush=True)
                save(progress)
                losses.clear()
    save(1.0)


def fit(model: nn.Module, course: Course[Example], checkpoint: Path) -> None:
    """The first epochs train the whole model, and the others what is left when it is narrowed.

    Courses that differ only in width and later epochs share the first ones, by the checkpoint.
    """

    def read() -> None:
        count = PIECES_TO_NARROW_BY // course.pieces_a_batch
        for _, batch in islice(_batches(course, course.epochs[0]), count):
            course.loss(batch)

    _fit(model, replace(course, epochs=course.epochs[: course.wide_epochs]), checkpoint)
    narrow(model.eval().bert, course.width, read)
    rest = replace(course, epochs=course.epochs[course.wide_epochs :])
    _fit(model, rest, checkpoint.with_suffix(".{}x{}.pt".format(*course.width)))


def export(model: nn.Module, sample: Inputs, outputs: list[str], path: Path) -> None:
    """Writes the model with 8-bit weights. The first axis of each input may have any length."""
    exact = path.with_suffix(".float.onnx")
    torch.onnx.export(
        model.eval(),
        tuple(map(torch.from_numpy, sample.values())),
        exact,
        input_names=list(sample),
        output_names=outputs,
        dynamic_axes={name: {0: f"{name}_count"} for name in (*sample, *outputs)},
        opset_version=20,
        dynamo=False,
    )
    # Without reduce_range, the sums overflow on processors that lack VNNI.
    quantize_dynamic(exact, path, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
    exact.unlink()
