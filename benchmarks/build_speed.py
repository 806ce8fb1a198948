"""Measures the build: against stock spaCy, with more workers, on an update, and at scale.

    python benchmarks/build_speed.py ../shared/corpora

Every row is a ratio of runs of this one command, and the whole build serves all of them.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil

from benchmarks.report import ASKWHO, HEADER, row
from extractor.document.syntax.download import ensure_model

MB = 1_000_000

Corpus = dict[str, list[bytes]]  # the lines of each JSON Lines file


class Build(NamedTuple):
    seconds: float
    main_memory: int
    worker_memory: int
    status: dict[str, Any]


def select(corpus: Corpus, keep: Callable[[int], bool]) -> Corpus:
    return {name: [x for n, x in enumerate(lines) if keep(n)] for name, lines in corpus.items()}


def thin(corpus: Corpus, fraction: float) -> Corpus:
    """That share of each file, evenly spread."""
    return select(corpus, lambda n: int((n + 1) * fraction) > int(n * fraction))


def build(corpus: Corpus, folder: Path, workers: int) -> Build:
    """Write the corpus into a folder and time the real command on it, start-up included."""
    source, index = folder / "corpus", folder / "index"
    source.mkdir(parents=True, exist_ok=True)
    for name, lines in corpus.items():
        (source / name).write_bytes(b"\n".join(lines))
    command = [*ASKWHO, "index", str(source), "--index", str(index), "--workers", str(workers)]
    main_memory = worker_memory = 0
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        main = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                main_memory = max(main_memory, main.memory_info().rss)
                worker_memory = max(
                    [worker_memory, *(w.memory_info().rss for w in main.children())]
                )
                process.wait(0.2)
    seconds = time.perf_counter() - start
    if process.returncode:
        raise click.ClickException("The build failed.")
    status = subprocess.check_output([*ASKWHO, "status", "--json", "--index", str(index)])
    return Build(seconds, main_memory, worker_memory, json.loads(status))


def texts_of(corpus: Corpus) -> list[str]:
    return [json.loads(line)["text"] for lines in corpus.values() for line in lines]


def stock_spacy_seconds(corpus: Corpus, fraction: float, model: str) -> float:
    """Parsing alone, without loading the model; scaled up by length if a fraction is parsed."""
    import spacy

    nlp = spacy.load(model)
    texts = texts_of(thin(corpus, fraction))
    start = time.perf_counter()
    for _ in nlp.pipe(texts, n_process=2, batch_size=32):
        pass
    seconds = time.perf_counter() - start
    return seconds * sum(map(len, texts_of(corpus))) / sum(map(len, texts))


def compare(what: str, seconds: float, baseline: float) -> None:
    row(what, f"{seconds:.2f} s against {baseline:.2f} s", f"{seconds / baseline:.2f}")


def compare_memory(what: str, size: int, baseline: int) -> None:
    row(what, f"{size // MB} MB against {baseline // MB} MB", f"{size / baseline:.2f}")


ROWS = ("update", "scale", "workers", "spacy")
FRACTION = click.FloatRange(0, 1, min_open=True)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--fraction", type=FRACTION, default=1.0, help="Use this share of the stories.")
@click.option(
    "--spacy-fraction",
    type=FRACTION,
    default=1.0,
    help="Give stock spaCy this share of those, and scale its time up by their length.",
)
@click.option("--only", type=click.Choice(ROWS), multiple=True, help="Measure only these rows.")
def main(corpora: Path, fraction: float, spacy_fraction: float, only: tuple[str, ...]) -> None:
    files = sorted(corpora.glob("*.jsonl"))
    corpus = thin({path.name: path.read_bytes().splitlines() for path in files}, fraction)
    model = ensure_model(None, lambda message: click.echo(message, err=True))
    rows = only or ROWS
    click.echo(HEADER)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        whole = build(corpus, folder / "whole", workers=2)
        words = sum(len(text.split()) for text in texts_of(corpus))
        size = f"{whole.status['documents']:,} documents and {words:,} words"
        row(f"a whole build of {size}", f"{whole.seconds:.1f} s")
        row("its index on disk", f"{whole.status['bytes'] // MB} MB")

        if "update" in rows:
            build(select(corpus, lambda n: n % 100 != 99), folder / "whole", workers=2)
            update = build(corpus, folder / "whole", workers=2)
            compare("adding 1% to the same files, to a whole build", update.seconds, whole.seconds)
            one_more = corpus | {"one.jsonl": [b'{"id": "one", "text": "Arvon owns Cresset Ltd."}']}
            update = build(one_more, folder / "whole", workers=2)
            compare("adding one document, to a whole build", update.seconds, whole.seconds)
        if "scale" in rows:
            tenth = build(thin(corpus, 0.1), folder / "tenth", workers=2)
            compare("ten times the documents", whole.seconds, tenth.seconds)
            for stage, seconds in whole.status["last_build"]["seconds"].items():
                baseline = tenth.status["last_build"]["seconds"][stage]
                compare(f"ten times: {stage.lower()}", seconds, baseline)
            compare_memory(
                "ten times: the main process's peak", whole.main_memory, tenth.main_memory
            )
            compare_memory("ten times: a worker's peak", whole.worker_memory, tenth.worker_memory)
        if "workers" in rows:
            alone = build(corpus, folder / "alone", workers=1)
            compare("one worker, to two", alone.seconds, whole.seconds)
    if "spacy" in rows:
        stock = stock_spacy_seconds(corpus, spacy_fraction, model)
        scaled = f" (scaled up from {spacy_fraction:.0%})" if spacy_fraction < 1 else ""
        compare(f"stock spaCy's parsing{scaled}, to a whole build", stock, whole.seconds)


if __name__ == "__main__":
    main()
