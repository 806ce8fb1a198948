"""Texts in the manner of the labelled ones, for the teachers to write keys for.

Unlabelled text is seldom as rich in facts, or of as many genres. What an imitation says is
nonsense, but the models need only learn what its sentences state.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from extractor.training.batches import side_by_side
from extractor.training.fitting import Course, fit, placed
from extractor.training.labels import Labelled, Text
from extractor.training.lessons import Task, View
from extractor.training.writer import EDGE, WRITER, Writer

LEAST_FACTS = 3  # of a document that is imitated
LONGEST_READ, LONGEST_WRITTEN = 768, 400  # pieces
ROUNDS, TEXTS_A_ROUND = 6, 3072


def _tuned_writer(texts: Sequence[list[int]], work: Path) -> Writer:
    torch.manual_seed(0)
    writer = placed(Writer())
    rows = (np.array([EDGE, *text, EDGE][:LONGEST_READ], np.uint16)[:, None] for text in texts)
    tasks = [(View(pieces, asked=pieces[1:]), None) for pieces in rows]

    def loss(tasks: Sequence[Task[None]]) -> Tensor:
        rows, is_present = side_by_side([view for view, _ in tasks])
        assert is_present is not None
        with torch.autocast(rows.device.type, torch.bfloat16):
            scores = writer(rows[:, :-1, 0])[is_present[:, 1:]]
            return functional.cross_entropy(scores, rows[:, 1:, 0][is_present[:, 1:]])

    course = Course(lambda _: tasks, loss, range(2), 1.5e-4, head_speed=1, pieces_a_batch=9000)
    fit(writer, course, work / "writer.pt")
    return writer


def _written(texts: Sequence[list[int]], work: Path) -> Iterator[list[int]]:
    writer = _tuned_writer(texts, work)
    for _ in range(ROUNDS):
        yield from writer.write(TEXTS_A_ROUND, LONGEST_WRITTEN)


def imitations(labelled: Sequence[Labelled], work: Path) -> Iterator[Text]:
    tokenizer = Tokenizer.from_file(hf_hub_download(WRITER, "tokenizer.json")).compile()
    rich = (o for o in labelled if len(o.labels.roles) + len(o.labels.relations) >= LEAST_FACTS)
    said = (f"{one.document.title}\n{one.document.text}" for one in rich)
    texts = [tokenizer.encode(text, add_special_tokens=False).ids for text in said]
    for number, pieces in enumerate(_written(texts, work)):
        title, _, text = tokenizer.decode(list(takewhile(EDGE.__ne__, pieces))).partition("\n")
        # One that was cut off loses its last sentence.
        yield Text(
            f"imitation-{number}", text if EDGE in pieces else text[: text.rfind(".") + 1], title
        )
