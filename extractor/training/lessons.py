"""What the models learn from: windows of text, each with the keys that say what is right in it.

A teacher is a large model that learns from the labels, and then writes a key for every window,
labelled or not. The small model that ships learns from all the keys.
"""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

LABELLED_TIMES = 2  # in an epoch of a shipped model, since most unlabelled text is of one genre
Rows = NDArray[np.uint16]
Key = TypeVar("Key")
Result = TypeVar("Result")


@dataclass(slots=True)
class View:
    """A window as one kind of model reads it."""

    rows: Rows  # for each piece
    asked: Rows  # the pieces, or the pairs of them, that it is asked about


@dataclass(slots=True)
class Lesson(Generic[Key]):
    short: View  # for the shipped model
    full: View  # for a teacher
    labelled: Key | None
    share: float = 1  # of the epochs that have it; less for one of several variants
    taught: list[Key] = field(default_factory=list)


Task = tuple[View, Key]


def teacher_tasks(lessons: Sequence[Lesson[Key]], random: Random) -> Iterator[Task[Key]]:
    for lesson in lessons:
        if lesson.labelled is not None and random.random() < lesson.share:
            yield lesson.full, lesson.labelled


def pupil_tasks(lessons: Sequence[Lesson[Key]], random: Random) -> Iterator[Task[Key]]:
    """Each time with one of its keys, so the model comes to their mean."""
    for lesson in lessons:
        keys = lesson.taught if lesson.labelled is None else [lesson.labelled, *lesson.taught]
        for _ in range(1 if lesson.labelled is None else LABELLED_TIMES):
            if keys and random.random() < lesson.share:
                yield lesson.short, random.choice(keys)


def kept(path: Path, make: Callable[[], Result]) -> Result:
    """Made once for a work folder, so that a run which was stopped goes on."""
    if not path.exists():
        path.with_suffix(".new").write_bytes(pickle.dumps(make()))
        path.with_suffix(".new").replace(path)
    found: Result = pickle.loads(path.read_bytes())
    return found
