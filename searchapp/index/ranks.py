"""The order of an index's documents, best first, where an update left it unlike Whoosh's own."""

from array import array
from pathlib import Path


def _path(folder: Path, name: str) -> Path:
    return folder / f"{name}.ranks"


class Ranks:
    """`numbers` are Whoosh's, best first, and `ranks` gives the place of each among them."""

    def __init__(self, folder: Path, name: str) -> None:
        stored = array("I", _path(folder, name).read_bytes())
        self.numbers, self.ranks = stored[1 : 1 + stored[0]], stored[1 + stored[0] :]


def read_ranks(folder: Path, name: str) -> Ranks | None:
    return Ranks(folder, name) if _path(folder, name).exists() else None


def write_ranks(folder: Path, name: str, numbers: "array[int]", all_documents: int) -> None:
    ranks = array("I", [0]) * all_documents
    for rank, number in enumerate(numbers):
        ranks[number] = rank
    _path(folder, name).write_bytes((array("I", [len(numbers)]) + numbers + ranks).tobytes())
