"""The training loop of the models and their teachers, and the export to ONNX."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Generic

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from extractor.document.encoder import Inputs
from extractor.training.batches import batched
from extractor.training.lessons import Key, Task, View
from extractor.training.narrowing import Width, narrow

WARM_UP = 0.05  # of all steps
SECONDS_A_CHECKPOINT = 300
STEPS_A_REPORT = 200
PIECES_TO_NARROW_BY = 200_000
PIECES_READ_AT_ONCE = 16_000


@dataclass
class Course(Generic[Key]):
    tasks: Callable[[Random], Iterable[Task[Key]]]  # of one epoch
    loss: Callable[[Sequence[Task[Key]]], Tensor]
    epochs: Sequence[int]  # each number chooses and orders the tasks in its own way
    rate: float
    head_speed: float  # what is new learns so much faster than the pretrained layers
    pieces_a_batch: int

    def batches(self, epoch: int) -> list[list[Task[Key]]]:
        random = Random(epoch)
        tasks = list(self.tasks(random))
        return batched(tasks, lambda task: len(task[0].rows), self.pieces_a_batch, random)


def placed(model: nn.Module) -> nn.Module:
    """On the graphics card if there is one, where every new tensor then goes too."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.set_default_device(device)
    torch.set_float32_matmul_precision("high")
    torch.set_flush_denormal(True)  # tiny gradients would slow a processor severalfold
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for each length of window
    return model.to(device)


def _steps(course: Course[Key], reached: float) -> Iterator[tuple[float, list[Task[Key]]]]:
    """Each batch that is still to come, with how much of the whole course lies before it."""
    for count in range(max(0, int(reached * len(course.epochs))), len(course.epochs)):
        batches = course.batches(course.epochs[count])
        for number, batch in enumerate(batches):
            if (progress := (count + number / len(batches)) / len(course.epochs)) > reached:
                yield progress, batch


def _optimizer(model: nn.Module, head_speed: float) -> torch.optim.AdamW:
    learning = [(name, p) for name, p in model.named_parameters() if p.requires_grad]
    pretrained = [p for name, p in learning if name.startswith("bert.")]
    new = [p for name, p in learning if not name.startswith("bert.")]
    groups = [{"params": pretrained, "speed": 1}, {"params": new, "speed": head_speed}]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _save(checkpoint: Path, **state: object) -> None:
    torch.save(state, checkpoint.with_suffix(".new"))
    checkpoint.with_suffix(".new").replace(checkpoint)


def fit(model: nn.Module, course: Course[Key], checkpoint: Path) -> None:
    """Goes on from the checkpoint, if there is one."""
    optimizer, reached = _optimizer(model, course.head_speed), -1.0
    if checkpoint.exists():
        saved = torch.load(checkpoint, "cpu")
        model.load_state_dict(saved["model"])
        if (reached := saved["progress"]) == 1:
            return
        optimizer.load_state_dict(saved["optimizer"])
    model.train()
    learning = [p for group in optimizer.param_groups for p in group["params"]]
    losses: list[Tensor] = []
    started = last_saved = time.monotonic()
    for progress, batch in _steps(course, reached):
        share = min((progress + 1e-3) / WARM_UP, (1 - progress) / (1 - WARM_UP))
        for group in optimizer.param_groups:
            group["lr"] = course.rate * share * group["speed"]
        loss = course.loss(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(learning, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.detach())
        if len(losses) == STEPS_A_REPORT:
            minutes, mean = (time.monotonic() - started) / 60, torch.stack(losses).mean()
            print(f"{progress:.1%} after {minutes:.1f} minutes, loss {mean:.4f}", flush=True)
            losses.clear()
        if time.monotonic() > last_saved + SECONDS_A_CHECKPOINT:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            _save(checkpoint, **state, progress=progress)
            last_saved = time.monotonic()
    _save(checkpoint, model=model.state_dict(), progress=1)


def fit_and_narrow(
    model: nn.Module, course: Course[Key], wide_epochs: int, width: Width, checkpoint: Path
) -> None:
    """The first epochs train the whole model, and the others what is left when it is narrowed.

    Courses that differ only in width and later epochs share the first ones, by the checkpoint.
    """

    def read() -> None:
        for batch in course.batches(0)[: PIECES_TO_NARROW_BY // course.pieces_a_batch]:
            course.loss(batch)

    fit(model, replace(course, epochs=course.epochs[:wide_epochs]), checkpoint)
    narrow(model.eval().bert, width, read)
    rest = replace(course, epochs=course.epochs[wide_epochs:])
    fit(model, rest, checkpoint.with_suffix(".{}x{}.pt".format(*width)))


def written_keys(views: Sequence[View], read: Callable[[list[View]], Iterable[Key]]) -> list[Key]:
    """A teacher's key for each view. `read` gives those of a batch."""
    keys: dict[int, Key] = {}
    numbers = range(len(views))
    with torch.no_grad():
        for batch in batched(numbers, lambda i: len(views[i].rows), PIECES_READ_AT_ONCE, Random(0)):
            keys.update(zip(batch, read([views[i] for i in batch]), strict=True))
    return [keys[number] for number in numbers]


def export(model: nn.Module, sample: Inputs, outputs: list[str], path: Path) -> None:
    """Writes the model with 8-bit weights. The first axis of each input may have any length."""
    exact = path.with_suffix(".float.onnx")
    torch.set_default_device("cpu")
    torch.onnx.export(
        model.cpu().eval(),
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
