"""Trains the pair model's teachers, and then its two readers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from extractor.document.encoder import UNKNOWN
from extractor.document.pairs.model import FIRST_READER, SECOND_READER
from extractor.document.pairs.windows import MARKS, SLOTS
from extractor.training.bases import OF_PAIRS, OF_TEACHERS
from extractor.training.batches import side_by_side, whole_numbers
from extractor.training.bert import Batch
from extractor.training.fitting import Course, export, fit, fit_and_narrow, placed, written_keys
from extractor.training.lessons import Lesson, Task, View, pupil_tasks, teacher_tasks
from extractor.training.narrowing import Width
from extractor.training.pair_groups import Groups
from extractor.training.pair_lessons import PairKey
from extractor.training.pair_network import PairNetwork

SWAPPED_NAMES = 0.4  # their share, lest a reader learn who owns whom by heart
HIDDEN_WORDS = 0.03  # their share, so that no answer comes to rest on one odd word
TEACHER_EPOCHS, WIDE_EPOCHS, NARROW_EPOCHS = 8, 6, 12
# The two readers part after the wide epochs, and learn on in other orders, so they err apart.
READERS = {SECOND_READER: Width(8, 384), FIRST_READER: Width(6, 256)}
_COMPANY = MARKS.index("organization")
Lessons = Sequence[Lesson[PairKey]]


def _with_other_slots(views: Sequence[View]) -> Batch:
    batch = side_by_side(views)
    order = torch.rand(len(views), SLOTS).argsort(1) + 1
    slots = batch.rows[..., 3]
    batch.rows[..., 3] = order.gather(1, (slots - 1).clamp(min=0)) * (slots > 0)
    return batch


def _with_other_words(views: Sequence[View], first_pieces: Tensor) -> Batch:
    batch, shape = _with_other_slots(views), (len(views), SLOTS + 1)
    pieces, endings, marks, slots, _ = batch.rows.unbind(2)
    others = first_pieces[torch.randint(len(first_pieces), shape)].gather(1, slots)
    is_swapped = (torch.rand(shape) < SWAPPED_NAMES).gather(1, slots) & (marks == _COMPANY)
    is_hidden = (torch.rand(marks.shape) < HIDDEN_WORDS) & (marks == 0)
    is_hidden[:, 0] = False
    pieces.copy_(torch.where(is_swapped, others, pieces).masked_fill(is_hidden, UNKNOWN))
    endings.masked_fill_(is_hidden, 0)
    return batch


def pair_teacher_keys(lessons: Lessons, number: int, work: Path) -> list[PairKey]:
    torch.manual_seed(number)
    teacher = placed(PairNetwork(OF_TEACHERS))

    def loss(tasks: Sequence[Task[PairKey]]) -> Tensor:
        views, keys = zip(*tasks, strict=True)
        return Groups(teacher, views, _with_other_slots(views)).loss(keys) / 100

    epochs = range(number * TEACHER_EPOCHS, (number + 1) * TEACHER_EPOCHS)
    course = Course(
        partial(teacher_tasks, lessons), loss, epochs, 2.5e-5, head_speed=16, pieces_a_batch=4000
    )
    fit(teacher, course, work / f"pairs-teacher-{number}.pt")
    teacher.eval()
    return written_keys(
        [lesson.full for lesson in lessons],
        lambda views: Groups(teacher, views, _with_other_slots(views)).keys(views),
    )


def train_reader(lessons: Lessons, path: Path, work: Path) -> None:
    torch.manual_seed(0)
    reader = placed(PairNetwork(OF_PAIRS))
    rows = np.concatenate([lesson.short.rows for lesson in lessons])
    first_pieces = whole_numbers(np.unique(rows[rows[:, 2] == _COMPANY, 0]))

    def loss(tasks: Sequence[Task[PairKey]]) -> Tensor:
        views, keys = zip(*tasks, strict=True)
        return Groups(reader, views, _with_other_words(views, first_pieces)).loss(keys) / 100

    later = WIDE_EPOCHS + NARROW_EPOCHS * list(READERS).index(path)
    epochs = [*range(WIDE_EPOCHS), *range(later, later + NARROW_EPOCHS)]
    course = Course(
        partial(pupil_tasks, lessons), loss, epochs, 4e-4, head_speed=4, pieces_a_batch=10_000
    )
    fit_and_narrow(reader, course, WIDE_EPOCHS, READERS[path], work / "pairs.pt")
    view = lessons[0].short
    sample = {"rows": view.rows.astype(np.int64), "pairs": view.asked[:, :3].astype(np.int64)}
    export(reader, sample, ["scores", "cited"], path)
