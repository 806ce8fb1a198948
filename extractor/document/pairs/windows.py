"""A document as the pair model reads it: windows of sentences, with a piece for a word or name."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from extractor.document.encoder import END, START, pieces_of
from extractor.document.pairs.sieve import sentences_to_read
from extractor.document.text.sentence import Detail, Name, Referent, Sentence
from extractor.document.text.wordnet import place_type
from extractor.entities.keys import name_key

MOST_PIECES = 300  # of a window
LONGEST_SENTENCE = 170  # pieces; the rest of it is not read
LONGEST_OPENING = 80  # a longer first sentence is not repeated in every window
LONGEST_OVERLAP = 45
SLOTS = 48  # all mentions of one name share a slot, which tells the model that they are one
_NOT_READ = {"the", '"', "<", ">"}  # a fifteenth of a text, which says nothing of a pair
MARKS = (
    "plain",
    "capital",
    "organization",
    "person",
    "location",
    "title",
    "kinship",
    "stake",
    "date",
)


@dataclass(slots=True)
class Node:
    """A mention or a detail, which the model scores against the mentions around it."""

    piece: int  # in its line, and later in its window
    sentence: Sentence
    name: Name | None = None
    detail: Detail | None = None
    line: int = 0  # in its window
    referent: Referent | None = field(init=False)

    def __post_init__(self) -> None:
        self.referent = self.name.referent if self.name else None


@dataclass(slots=True)
class Line:
    """One sentence as pieces. A name or a word has its first piece, with its ending added."""

    sentence: Sentence
    rows: list[tuple[int, int, int]] = field(default_factory=list)  # piece, ending, mark
    nodes: list[Node] = field(default_factory=list)


@dataclass(slots=True)
class Window:
    lines: list[Line]
    opening: int  # so many lines are the title and the first sentence
    rows: list[tuple[int, int, int, int, int]] = field(default_factory=list)  # and slot, and line
    nodes: list[Node] = field(default_factory=list)


def _name_row(referent: Referent) -> tuple[int, int, int]:
    """The model need not spell a name out, only see its shape: "Bank ... Ltd", "Dora ..."."""
    first, *rest = referent.name.split()
    if referent.kind == "organization":
        first = name_key(referent.name).partition(" ")[0] or first
    ending = pieces_of(rest[-1])[0] if rest and referent.kind != "person" else 0
    return pieces_of(first)[0], ending, MARKS.index(referent.kind)


def _line(sentence: Sentence) -> Line:
    line, names, index = Line(sentence), {name.first: name for name in sentence.names}, 0
    while index < len(sentence.tokens) and len(line.rows) < LONGEST_SENTENCE:
        if (name := names.get(index)) and name.referent:
            line.nodes.append(Node(len(line.rows), sentence, name=name))
            line.rows.append(_name_row(name.referent))
            index = name.end
            continue
        text = sentence.tokens[index].text
        mark = MARKS.index("capital") if index and text.istitle() else 0
        if detail := sentence.details.get(index):
            line.nodes.append(Node(len(line.rows), sentence, detail=detail))
            mark = MARKS.index(detail.kind)
        if detail or text.lower() not in _NOT_READ:
            first, *rest = pieces_of(text)
            line.rows.append((first, rest[-1] if rest else 0, mark))
        index += 1
    if sentence.in_title:
        line.rows.append((END, 0, 0))
    return line


def _can_hold_a_fact(nodes: list[Node]) -> bool:
    referents = {node.referent for node in nodes if node.referent}
    parties = [referent for referent in referents if referent.kind != "location"]
    if any(party.kind == "person" for party in parties):
        return len(parties) > 1 or any(n.detail and n.detail.kind == "title" for n in nodes)
    has_state = any(place_type(referent.name) == "country" for referent in referents)
    has_stake = any(node.detail and node.detail.kind == "stake" for node in nodes)
    return len(parties) + (has_state and has_stake) > 1


def _window(lines: list[Line], opening: int) -> Window:
    window = Window(lines, opening, [(START, 0, 0, 0, 0)])
    slots: dict[Referent, int] = {}
    for number, line in enumerate(lines):
        slot_at = {
            node.piece: slots.setdefault(node.referent, len(slots) % SLOTS + 1)
            for node in line.nodes
            if node.referent
        }
        window.nodes += [
            Node(len(window.rows) + node.piece, node.sentence, node.name, node.detail, number)
            for node in line.nodes
        ]
        window.rows += [(*row, slot_at.get(i, 0), number) for i, row in enumerate(line.rows)]
    return window


def cut_to(window: Window, sentences: Container[Sentence]) -> Window:
    """With only its opening and those sentences."""
    opening, rest = window.lines[: window.opening], window.lines[window.opening :]
    return _window(
        [*opening, *(line for line in rest if line.sentence in sentences)], window.opening
    )


def _size(lines: list[Line]) -> int:
    return sum(len(line.rows) for line in lines)


def _groups(lines: list[Line], opening: list[Line]) -> Iterator[list[Line]]:
    """The lines of each window. Each has the opening, which says what "the company" is."""
    group: list[Line] = []
    for line in lines:
        if group and _size([*opening, *group, line]) > MOST_PIECES:
            yield [*opening, *group]
            group = group[-1:] if len(group[-1].rows) <= LONGEST_OVERLAP else []
        group.append(line)
    yield [*opening, *group]


def windows(sentences: Sequence[Sentence]) -> Iterator[Window]:
    lines = list(map(_line, sentences_to_read(sentences)))
    count = sum(line.sentence.in_title for line in lines)
    if count < len(lines) and len(lines[count].rows) <= LONGEST_OPENING:
        count += 1
    for group in _groups(lines[count:], lines[:count]):
        window = _window(group, count)
        if _can_hold_a_fact(window.nodes):
            yield window
