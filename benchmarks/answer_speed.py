"""Measures answering: over HTTP, on a million statements, from a cold start, and under load.

    python benchmarks/answer_speed.py INDEX ../shared/eval/questions.jsonl

INDEX is only read: the rows that change an index work on a copy. All servers are on loopback.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

import click

from benchmarks.generated import padded
from benchmarks.report import ASKWHO, HEADER, row
from extractor.records import Extraction, Statement
from searchapp.corrections.anchors import fact_ref
from searchapp.corrections.log import editing
from searchapp.corrections.records import Confirm
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.switch import next_generation
from searchapp.index.writer import write_generation

STATIC_FILE = "/static/favicon.svg"
BARE_IMPORTS = (sys.executable, "-c", "import click, whoosh.index, whoosh.query, whoosh.fields")
TOKEN = secrets.token_hex()
ROUNDS = 5
DOWNLOADS = 4
CLIENTS = 16
CORRECTIONS = 1000
ABOUT_A_FIRM = (
    "Who owns {}?",
    "What does {} own?",
    "Who ultimately owns {}?",
    "Give me the list of analysts at {}",
    "Who is the chairman of {}?",
    "{}",
)


@contextmanager
def served(index: Path) -> Iterator[int]:
    """Run the real server, and give its port."""
    command = [*ASKWHO, "serve", "--index", str(index), "--port", "0"]
    environment = os.environ | {"ASKWHO_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            announced = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())
            if not announced:
                raise click.ClickException("The server did not start.")
            yield int(announced[1])
        finally:
            server.terminate()


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=60))


def asking(question: str) -> str:
    return "/api/ask?" + urlencode({"q": question})


def milliseconds(connection: HTTPConnection, path: str) -> float:
    start = time.perf_counter()
    connection.request("GET", path, headers={"Authorization": f"Bearer {TOKEN}"})
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise HTTPException(f"status {response.status}")
    return 1000 * (time.perf_counter() - start)


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def compare(what: str, measured: float, baseline: float) -> None:
    row(what, f"{measured:.1f} ms against {baseline:.1f} ms", f"{measured / baseline:.2f}")


def latency(index: Path, questions: Sequence[str]) -> tuple[float, float, float]:
    """A static file's median, and the questions' 95th percentile when new and when repeated."""
    with served(index) as port, connect(port) as connection:
        # Opens the index and loads what is imported on demand, but looks up none of the questions.
        for question in ("Who is Qx Zzyzxq?", "List of zookeepers"):
            milliseconds(connection, asking(question))
        rounds = [
            [milliseconds(connection, asking(each)) for each in questions] for _ in range(ROUNDS)
        ]
        static = median(milliseconds(connection, STATIC_FILE) for _ in range(200))
    return static, p95(rounds[0]), p95([each for times in rounds[1:] for each in times])


def pad(index: Path, total: int) -> list[str]:
    """Add generated statements to an index, and give the names of its busiest firms."""
    archive = Archive(index).pinned()
    statements = [
        Statement(**{field: getattr(citation, field) for field in Statement.__struct_fields__})
        for _, citations in archive.all_citations()
        for citation in citations
    ]
    entities = {entity.id: entity for entity in archive.entities()}
    real = Extraction(statements, entities, archive.patterns(), archive.relation_types(), [])
    extraction, documents, firms = padded(real, total)
    with next_generation(IndexFolder(index)) as (draft, generation):
        documents |= {key: info for key, _, info in draft.catalogue()}
        start = time.perf_counter()
        write_generation(generation, extraction, documents)
    row(f"writing the index of {total:,} statements", f"{time.perf_counter() - start:.1f} s")
    return [firm.name for firm in firms[:10]]


def cold_start(index: Path, questions: Sequence[str], given: str = "") -> None:
    def run(command: Sequence[str]) -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return 1000 * (time.perf_counter() - start)

    pairs = [
        (run([*ASKWHO, "ask", "--index", str(index), question]), run(BARE_IMPORTS))
        for question in questions[:: max(1, len(questions) // 20)]
    ]
    asked, bare = zip(*pairs, strict=True)
    compare(
        f"`askwho ask` from a cold start{given}, to the bare imports (medians)",
        median(asked),
        median(bare),
    )


def correct_many(index: Path) -> None:
    """Confirm facts from all over an index."""
    archive = Archive(index).pinned()
    facts = list(archive.all_facts())
    chosen = facts[:: max(1, len(facts) // CORRECTIONS)][:CORRECTIONS]
    with editing(index) as corrections:
        corrections += [
            Confirm(
                id=str(number), made="2020-01-01T00:00:00+00:00", fact=fact_ref(archive.view, fact)
            )
            for number, fact in enumerate(chosen)
        ]
    Archive(index).pinned()  # the first reader after a correction works its effect out


def under_load(index: Path, questions: Sequence[str], seconds: int) -> None:
    done = threading.Event()

    def client(port: int, first: int) -> Counter[str]:
        outcomes: Counter[str] = Counter()
        with connect(port) as connection:
            for question in cycle([*questions[first:], *questions[:first]]):
                if done.is_set():
                    break
                try:
                    milliseconds(connection, asking(question))
                    outcomes["answered"] += 1
                except (OSError, HTTPException):
                    outcomes["failed"] += 1
                    connection.close()
        return outcomes

    rebuilds = 0
    with served(index) as port, ThreadPoolExecutor(CLIENTS) as pool:
        start = time.perf_counter()
        clients = [pool.submit(client, port, number) for number in range(CLIENTS)]
        try:
            # The last rebuild is always finished, so that the clients go through its switch.
            while time.perf_counter() - start < seconds:
                subprocess.run(
                    [*ASKWHO, "index", "--index", str(index)], check=True, capture_output=True
                )
                rebuilds += 1
            time.sleep(1)
        finally:
            done.set()
        total = sum((each.result() for each in clients), Counter[str]())
    row(
        f"{CLIENTS} clients for {time.perf_counter() - start:.0f} s, through {rebuilds} rebuilds",
        f"{total['failed']} of {total.total():,} requests failed",
    )


def beside_downloads(index: Path, questions: Sequence[str]) -> None:
    [(category, count)] = Archive(index).commonest_categories(1)
    longest_list = "/?" + urlencode({"q": f"Give me the list of {category}", "format": "csv"})
    done = threading.Event()

    def download(port: int) -> float:
        with connect(port) as connection:
            took = milliseconds(connection, longest_list)
            while not done.is_set():
                milliseconds(connection, longest_list)
        return took

    with served(index) as port, connect(port) as connection, ThreadPoolExecutor() as pool:

        def ask_all() -> float:
            times = []
            for question in questions:
                times.append(milliseconds(connection, asking(question)))
                time.sleep(0.05)  # so that the downloads get going in between
            return p95(times)

        ask_all()  # so that both rounds find the same in memory
        alone = ask_all()
        downloads = [pool.submit(download, port) for _ in range(DOWNLOADS)]
        try:
            beside = ask_all()
        finally:
            done.set()
        slowest = max(each.result() for each in downloads)
    compare(f"a question beside {DOWNLOADS} CSV downloads, to one without", beside, alone)
    row(f"the slowest of those downloads, of {count:,} roles", f"{slowest / 1000:.1f} s")


ROWS = ("http", "cold", "corrected", "downloads", "load", "million")


@click.command(help=__doc__)
@click.argument("index", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("question_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--statements", default=1_000_000, help="The size of the generated index.")
@click.option("--seconds", type=click.IntRange(1, 600), default=60, help="How long the load lasts.")
@click.option("--only", type=click.Choice(ROWS), multiple=True, help="Measure only these rows.")
def main(
    index: Path, question_file: Path, statements: int, seconds: int, only: tuple[str, ...]
) -> None:
    questions = [json.loads(line)["question"] for line in question_file.read_bytes().splitlines()]
    rows = only or ROWS
    click.echo(HEADER)
    if "http" in rows or "million" in rows:
        static, new, repeated = latency(index, questions)
        compare("a new question's 95th percentile, to a static file's median", new, static)
        compare("the same, asked again", repeated, static)
    if "cold" in rows:
        cold_start(index, questions)
    if "downloads" in rows:
        beside_downloads(index, questions)
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary) / "index"
        shutil.copytree(index, copy)
        if "corrected" in rows:
            correct_many(copy)
            cold_start(copy, questions, f" with {CORRECTIONS:,} corrections")
            IndexFolder(copy).corrections_path.unlink()
        if "load" in rows:
            under_load(copy, questions, seconds)
        if "million" in rows:
            busiest = pad(copy, statements)
            _, large_new, large_repeated = latency(copy, questions)
            compare(
                f"a new question on {statements:,} statements, to the real index", large_new, new
            )
            compare("the same, asked again", large_repeated, repeated)
            hardest = [form.format(name) for name in busiest for form in ABOUT_A_FIRM]
            compare(
                "new questions about its ten busiest firms, to the real index",
                latency(copy, hardest)[1],
                new,
            )


if __name__ == "__main__":
    main()
