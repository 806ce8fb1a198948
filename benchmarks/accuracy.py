"""Scores the product on every evaluation set, through its commands.

    python -m benchmarks.accuracy ../shared FOLDER

The indexes are built in FOLDER, or brought up to date if they are there.
"""

import argparse
import json
import os
import re
import secrets
import subprocess
from pathlib import Path

from benchmarks.report import ASKWHO
from benchmarks.scoring import Table, export, score

GOOD_PRECISION = 0.7
QUESTIONS = ("questions.jsonl", "typed.jsonl", "known-firms.jsonl")


def show(title: str, table: Table) -> None:
    print(f"\n{title}")
    for measure, row in table.items():
        print(
            f"{measure:34}", *(f"{column} {value:<6}" for column, value in row.items()), flush=True
        )


def show_pattern_share(statements: Path, index: Path) -> None:
    """How much of the work the papers' loops do."""
    listed = subprocess.check_output([*ASKWHO, "patterns", "--json", "--index", str(index)])
    good = {
        (pattern["type"], pattern["pattern"])
        for pattern in json.loads(listed)
        if pattern["origin"] != "seed" and (pattern["precision"] or 0) >= GOOD_PRECISION
    }
    rows = map(json.loads, statements.read_bytes().splitlines())
    used = [(row["type"], row["pattern"]) for row in rows if row["type"] != "is_a"]
    share = sum(pattern in good for pattern in used) / len(used)
    print(f"{share:.1%} of {len(used):,} relation statements name a good learned pattern")


def score_questions(evaluation: Path, index: Path) -> None:
    os.environ["ASKWHO_TOKEN"] = secrets.token_urlsafe()  # for the server and the scorer
    command = [*ASKWHO, "serve", "--index", str(index), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r"http://[\d.:]+", server.stdout.readline())
            assert address, "the server did not start"
            for name in QUESTIONS:
                show(name, score(evaluation, "questions", address[0], name))
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with corpora/, genres/ and eval/")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    data, folder, evaluation = arguments.data, arguments.folder, arguments.data / "eval"
    folder.mkdir(parents=True, exist_ok=True)
    for source, what, labels in (
        (data / "genres", "facts", "genre-labels/*.jsonl"),
        (data / "corpora", "facts", "labels/*.jsonl"),
        (evaluation / "traps.jsonl", "facts", "traps.jsonl"),
        (evaluation / "pairs", "pairs", "pairs/*.jsonl"),
    ):
        statements = export(source, folder / source.stem, folder / f"{source.stem}.jsonl")
        show(labels, score(evaluation, what, statements, labels))
        show_pattern_share(statements, folder / source.stem)
    show("entities", score(evaluation, "entities", folder / "corpora.jsonl", "entities.jsonl"))
    score_questions(evaluation, folder / "corpora")


if __name__ == "__main__":
    main()
