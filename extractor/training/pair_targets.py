"""What the labels of a whole document say of each question about one of its windows."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extractor.document.pairs.outputs import OUTPUT, STATUSES, TYPES
from extractor.document.pairs.questions import Pair, pairs_of
from extractor.document.pairs.windows import Window, windows
from extractor.document.text.sentence import Detail, Sentence
from extractor.records import OWNERSHIP
from extractor.training.alignment import Alignment, Fact
from extractor.training.labels import Labelled, RelationLabel

OPTIONAL = 0.3  # the weight of a fact that a careful reader might leave out
RARE = 2.5  # the weight of relatives and the other relations, of which the labels have few
_UNDIRECTED = ("partnership_with", "competitor_of")
_OF_NAMES = [OUTPUT[name] for name in (*TYPES, *(f"owns {s}" for s in STATUSES), "same")]


@dataclass
class Example:
    """A group is all the pairs of nodes between two entities, or a detail and an entity."""

    window: Window
    pairs: list[Pair]
    groups: NDArray[np.int64]  # of each pair
    is_shown: NDArray[np.float32]  # whether a pair touches its group's evidence
    targets: NDArray[np.float32]  # for each group and output
    weights: NDArray[np.float32]  # 0 where the labels do not tell
    evidence: NDArray[np.float32]  # for each group and line

    def expect(self, group: int, output: str, holds: bool, weight: float) -> None:
        column = OUTPUT[output]
        if holds or not self.targets[group, column]:  # of two facts, either may be the one
            self.targets[group, column], self.weights[group, column] = holds, weight


def _weight(fact: Fact) -> float:
    return OPTIONAL if fact.label.optional else 1.0


def _expect_relation(example: Example, group: int, fact: Fact) -> None:
    label, weight = fact.label, _weight(fact)
    assert isinstance(label, RelationLabel)
    example.expect(group, label.type, True, weight * (1 if label.type == OWNERSHIP else RARE))
    if label.type != OWNERSHIP:
        for status in STATUSES:
            example.expect(group, status, status == label.status, weight)
        return
    example.expect(group, f"owns {label.status}", True, weight)
    if label.extent:
        is_held, controls = (
            label.status in ("current", "former"),
            label.extent in ("whole", "majority"),
        )
        example.expect(group, "control held" if is_held else "control sought", controls, weight / 2)
        if is_held:
            example.expect(group, "minority held", label.extent == "minority", weight / 2)


def _label_names(example: Example, group: int, facts: list[Fact], told: set[Fact]) -> None:
    """A fact that the document tells elsewhere may or may not be said here too."""
    example.weights[group, _OF_NAMES] = 1
    for fact in facts:
        if fact not in told and fact.type == OWNERSHIP:
            example.weights[group, [OUTPUT[f"owns {status}"] for status in STATUSES]] = 0
        if fact not in told:
            example.weights[group, OUTPUT[fact.type]] = 0
    for fact in filter(told.__contains__, facts):
        _expect_relation(example, group, fact)
        example.evidence[group] += [line.sentence in fact.evidence for line in example.window.lines]


def _label_detail(
    example: Example, group: int, detail: Detail, entity: Hashable, alignment: Alignment
) -> None:
    facts = alignment.facts_of.get(detail, [])
    if not alignment.is_open(detail, entity):
        example.expect(group, "subject", False, 1)
        if facts or detail.kind != "title":
            example.expect(group, "object", False, 1)
    for fact in facts:
        weight = _weight(fact) * (RARE if detail.kind == "kinship" else 1)
        if entity in fact.objects:
            example.expect(group, "object", True, weight)
        if entity != fact.subject:
            continue
        example.expect(group, "subject", True, weight)
        if detail.kind == "date":
            for side, date in (("starts", fact.label.start), ("ends", fact.label.end)):
                example.expect(group, side, alignment.is_date(detail, date), _weight(fact))
        elif detail.kind != "kinship":
            for status in STATUSES:
                example.expect(group, status, status == fact.label.status, _weight(fact) / 2)


def _grouped(pairs: list[Pair], alignment: Alignment) -> dict[Hashable, list[int]]:
    """The pairs by their two ends. Two names of one entity that were not linked are a group too."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for number, (one, other, _) in enumerate(pairs):
        ends = one.detail or alignment.entity(one), alignment.entity(other)
        groups[ends].append(number)
    return groups


def _told_in(
    all_windows: list[tuple[Window, list[Pair]]], facts: Sequence[Fact], alignment: Alignment
) -> list[set[Fact]]:
    """The facts that each window shows. Without evidence, that is where the names stand closest."""
    told: list[set[Fact]] = [set() for _ in all_windows]
    gaps: dict[Hashable, tuple[int, int]] = {}
    for number, (window, pairs) in enumerate(all_windows):
        sentences = {line.sentence for line in window.lines}
        told[number] |= {
            f for f in facts if f.evidence and f.evidence & alignment.read <= sentences
        }
        for one, other, _ in pairs:
            if one.name:
                ends = alignment.entity(one), alignment.entity(other)
                gap = (
                    abs(one.line - other.line) + (min(one.line, other.line) < min(number, 1)),
                    number,
                )
                gaps[ends] = min(gaps.get(ends, gap), gap)
    for fact in facts:
        for ends in ((fact.subject, other) for other in fact.objects if not fact.evidence):
            if ends in gaps:
                told[gaps[ends][1]].add(fact)
    return told


def examples_of(labelled: Labelled, sentences: list[Sentence]) -> Iterator[Example]:
    all_windows = [(window, pairs) for window in windows(sentences) if (pairs := pairs_of(window))]
    read = {line.sentence for window, _ in all_windows for line in window.lines}
    alignment = Alignment(labelled, sentences, read)
    relations = [fact for fact in alignment.facts if fact.type in TYPES]
    between: dict[Hashable, list[Fact]] = defaultdict(list)
    for fact in relations:
        for other in fact.objects:
            between[fact.subject, other].append(fact)
            between[other, fact.subject] += [fact] if fact.type in _UNDIRECTED else []
    all_told = _told_in(all_windows, relations, alignment)
    for (window, pairs), told in zip(all_windows, all_told, strict=True):
        groups = _grouped(pairs, alignment)
        example = Example(
            window,
            pairs,
            np.zeros(len(pairs), np.int64),
            np.ones(len(pairs), np.float32),
            np.zeros((len(groups), len(OUTPUT)), np.float32),
            np.zeros((len(groups), len(OUTPUT)), np.float32),
            np.zeros((len(groups), len(window.lines)), np.float32),
        )
        for group, (ends, members) in enumerate(groups.items()):
            example.groups[members] = group
            one, other, _ = pairs[members[0]]
            if not (alignment.is_known(one) and alignment.is_known(other)):
                continue
            if one.detail:
                _label_detail(example, group, one.detail, alignment.entity(other), alignment)
                continue
            _label_names(example, group, between.get(ends, []), told)
            is_same = alignment.entity(one) == alignment.entity(other)
            example.expect(group, "same", is_same, 0.5 * (is_same or alignment.is_full))
            lines = example.evidence[group]
            shown = [min(lines[pairs[i][0].line] + lines[pairs[i][1].line], 1) for i in members]
            example.is_shown[members] = shown if any(shown) else 1
        yield example
