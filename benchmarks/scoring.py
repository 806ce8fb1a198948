"""Builds and exports an index with the real command, and scores it with the evaluation's scorer."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.report import ASKWHO

Table = dict[str, dict[str, float]]  # each measure, with its columns


def export(source: Path, index: Path, output: Path) -> Path:
    subprocess.run([*ASKWHO, "index", source, "--index", index], check=True, stdout=sys.stderr)
    subprocess.run([*ASKWHO, "export", "--index", index, "--output", output], check=True)
    return output


def score(evaluation: Path, what: str, product: Path | str, labels: str) -> Table:
    files = sorted(evaluation.glob(labels))
    command: list[str | Path] = [sys.executable, evaluation / "score.py", what, product, *files]
    table: Table = json.loads(subprocess.check_output([*command, "--json"]))
    return table
