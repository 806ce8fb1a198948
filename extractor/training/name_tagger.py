"""Trains the name tagger's teachers, and then the tagger."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from extractor.document.names.passages import FEATURE_COUNT
from extractor.document.names.tagger import KINDS, OUTSIDE
from extractor.training.bases import OF_NAMES, OF_TEACHERS, Base
from extractor.training.batches import side_by_side
from extractor.training.bert import Batch, Bert
from extractor.training.fitting import Course, export, fit, fit_and_narrow, placed, written_keys
from extractor.training.lessons import Lesson, Task, View, pupil_tasks, teacher_tasks
from extractor.training.name_lessons import NameKey
from extractor.training.narrowing import Width

KIND_WEIGHT = 0.7
TEACHER_EPOCHS, WIDE_EPOCHS, NARROW_EPOCHS = 4, 6, 24
Lessons = Sequence[Lesson[NameKey]]


class NameNetwork(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.bert = Bert(base)
        self.features_in = self.bert.new_embedding(FEATURE_COUNT, 0.18)
        self.features_out = nn.Embedding(FEATURE_COUNT, base.width)
        nn.init.normal_(self.features_out.weight, std=0.1)
        self.output = nn.Sequential(
            nn.Linear(base.width, 128), nn.GELU(), nn.Linear(128, 3 + len(KINDS))
        )

    def score(self, batch: Batch) -> Tensor:
        """For each piece, the log chances of its place in a name, and then of the name's kind."""
        features = (batch.rows[..., 1:, None] == torch.arange(FEATURE_COUNT)).float().sum(2)
        embedded = self.bert.words(batch.rows[..., 0]) + features @ self.features_in.weight
        states = self.bert(embedded, batch.is_present)[-1] + features @ self.features_out.weight
        scores = self.output(states)
        return torch.cat([scores[..., :3].log_softmax(2), scores[..., 3:].log_softmax(2)], 2)

    def forward(self, pieces: Tensor, features: Tensor) -> Tensor:
        """Of one passage, as a build asks."""
        return self.score(Batch(torch.cat([pieces[:, None], features], 1)[None]))[0]


def _of_tokens(network: NameNetwork, views: Sequence[View]) -> Tensor:
    scores = network.score(side_by_side(views))
    starts = [view.asked.astype(np.int64) + i * scores.shape[1] for i, view in enumerate(views)]
    return scores.flatten(0, 1).index_select(0, torch.as_tensor(np.concatenate(starts)))


def _loss(network: NameNetwork, tasks: Sequence[Task[NameKey]]) -> Tensor:
    views, keys = zip(*tasks, strict=True)
    missed = -(torch.as_tensor(np.concatenate(keys)) * _of_tokens(network, views)).mean(0)
    return missed[:3].sum() + KIND_WEIGHT * missed[3:].sum()


def _keys(teacher: NameNetwork, views: Sequence[View]) -> Iterator[NameKey]:
    chances = _of_tokens(teacher, views).exp()
    chances[:, 3:] *= 1 - chances[:, OUTSIDE, None]
    ends = np.cumsum([len(view.asked) for view in views])
    yield from np.split(chances.round(decimals=2).half().cpu().numpy(), ends[:-1])


def name_teacher_keys(lessons: Lessons, number: int, work: Path) -> list[NameKey]:
    torch.manual_seed(number)
    teacher = placed(NameNetwork(OF_TEACHERS))
    epochs = range(number * TEACHER_EPOCHS, (number + 1) * TEACHER_EPOCHS)
    tasks, loss = partial(teacher_tasks, lessons), partial(_loss, teacher)
    course = Course(tasks, loss, epochs, 2.5e-5, head_speed=16, pieces_a_batch=4000)
    fit(teacher, course, work / f"names-teacher-{number}.pt")
    return written_keys([lesson.full for lesson in lessons], partial(_keys, teacher.eval()))


def train_tagger(lessons: Lessons, path: Path, work: Path) -> None:
    torch.manual_seed(0)
    tagger, epochs = placed(NameNetwork(OF_NAMES)), range(WIDE_EPOCHS + NARROW_EPOCHS)
    tasks, loss = partial(pupil_tasks, lessons), partial(_loss, tagger)
    course = Course(tasks, loss, epochs, 5e-4, head_speed=4, pieces_a_batch=12_000)
    fit_and_narrow(tagger, course, WIDE_EPOCHS, Width(8, 512), work / "names.pt")
    rows = lessons[0].short.rows.astype(np.int64)
    export(tagger, {"pieces": rows[:, 0], "features": rows[:, 1:]}, ["scores"], path)
