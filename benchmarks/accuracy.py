"""Scores the product on the labelled documents, traps, pairs and questions, through its commands.

    python benchmarks/accuracy.py ../shared/corpora ../shared/eval INDEX

INDEX is built from the corpora, or brought up to date if it is there.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.report import ASKWHO


def export(source: Path, index: Path, output: Path) -> Path:
    subprocess.run([*ASKWHO, "index", source, "--index", index], check=True, stdout=sys.stderr)
    subprocess.run([*ASKWHO, "export", "--index", index, "--output", output], check=True)
    return output


def score(folder: Path, what: str, product: Path | str, labels: str) -> None:
    print(f"\n{labels}", flush=True)
    files = sorted(folder.glob(labels))
    subprocess.run([sys.executable, folder / "score.py", what, product, *files], check=True)


def score_questions(folder: Path, index: Path) -> None:
    command = [*ASKWHO, "serve", "--index", str(index), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r"http://[\d.:]+", server.stdout.readline())
            assert address, "the server did not start"
            score(folder, "questions", address[0], "questions.jsonl")
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpora", "eval", "index"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    folder = arguments.eval
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        everything = export(arguments.corpora, arguments.index, scratch / "all.jsonl")
        score(folder, "facts", everything, "labels/*.jsonl")
        traps = export(folder / "traps.jsonl", scratch / "traps", scratch / "traps.jsonl")
        score(folder, "facts", traps, "traps.jsonl")
        pairs = export(folder / "pairs", scratch / "pairs", scratch / "pairs.jsonl")
        score(folder, "pairs", pairs, "pairs/*.jsonl")
    score_questions(folder, arguments.index)


if __name__ == "__main__":
    main()
