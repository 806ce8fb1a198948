"""The order in which each model is made: its lessons, then its teachers, then the model itself."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from extractor.document.names.tagger import TAGGER
from extractor.document.syntax.download import ensure_model
from extractor.training.imitations import imitations
from extractor.training.labels import Labelled, Text
from extractor.training.lessons import Key, Lesson, kept
from extractor.training.name_lessons import name_lessons
from extractor.training.name_tagger import name_teacher_keys, train_tagger
from extractor.training.pair_lessons import pair_lessons
from extractor.training.pair_model import READERS, pair_teacher_keys, train_reader

Teacher = Callable[[Sequence[Lesson[Key]], int, Path], list[Key]]


class School:
    """It sees no document that is held back, not even as unlabelled text."""

    def __init__(
        self, texts: Sequence[Text], labelled: Sequence[Labelled], teachers: int, work: Path
    ) -> None:
        ids = {one.document.id for one in labelled}
        self._texts = [text for text in texts if text.id not in ids]
        self._labelled = [one for one in labelled if not one.is_held_back]
        self._teachers, self._work = teachers, work

    def _unlabelled(self) -> list[Text]:
        if not self._teachers:
            return []
        written = imitations(self._labelled, self._work)
        return [*self._texts, *kept(self._work / "imitations.texts", lambda: list(written))]

    def _taught(
        self, model: str, made: Iterable[Lesson[Key]], teacher: Teacher[Key]
    ) -> list[Lesson[Key]]:
        lessons = kept(self._work / f"{model}.lessons", lambda: list(made))
        for number in range(self._teachers):
            write = partial(teacher, lessons, number, self._work)
            keys = kept(self._work / f"{model}-{number}.keys", write)
            for lesson, key in zip(lessons, keys, strict=True):
                lesson.taught.append(key)
        return lessons

    def train_names(self) -> None:
        made = name_lessons(self._labelled, self._unlabelled(), ensure_model(None, print))
        train_tagger(self._taught("names", made, name_teacher_keys), TAGGER, self._work)

    def train_pairs(self) -> None:
        made = pair_lessons(self._labelled, self._unlabelled())
        lessons = self._taught("pairs", made, pair_teacher_keys)
        for path in READERS:
            train_reader(lessons, path, self._work)
