"""Fails if accuracy on the held-out labels is under the floors in floors.toml.

    python -m benchmarks.gate ../shared

Only the labelled documents are indexed, which is quick, and is what a small archive gets.
"""

import argparse
import json
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scoring import export, score

FLOORS = Path(__file__).with_name("floors.toml")
TEXTS = {"labels": "corpora", "genre-labels": "genres"}


def _lines(folder: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(folder.glob("*.jsonl")):
        yield from ((json.loads(line)["id"], line) for line in file.read_bytes().splitlines())


def shortfalls(data: Path, labels: str, floors: dict[str, list[float]]) -> Iterator[str]:
    wanted = dict(_lines(data / "eval" / labels))
    texts = [line for name, line in _lines(data / TEXTS[labels]) if name in wanted]
    with tempfile.TemporaryDirectory() as temporary:
        source, index, output = (
            Path(temporary, name) for name in ("in.jsonl", "index", "out.jsonl")
        )
        source.write_bytes(b"\n".join(texts))
        table = score(data / "eval", "facts", export(source, index, output), f"{labels}/*.jsonl")
    for measure, (precision, recall) in floors.items():
        found = table[measure]
        line = f"{labels}, {measure}: {found['P']} / {found['R']} (floor {precision} / {recall})"
        print(line, flush=True)
        if found["P"] < precision or found["R"] < recall:
            yield line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpora/, genres/ and eval/")
    data, floors = parser.parse_args().data, tomllib.loads(FLOORS.read_text(encoding="utf-8"))
    if failed := [line for labels in TEXTS for line in shortfalls(data, labels, floors[labels])]:
        sys.exit("\n".join(["Accuracy fell under its floor:", *failed]))


if __name__ == "__main__":
    main()
