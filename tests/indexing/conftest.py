"""Small archives, and builds that can be watched and stopped."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from searchapp.index.folder import IndexFolder

_SYLLABLES = ("Bar", "Cul", "Dov", "Fen", "Gar", "Hol", "Jas", "Kel", "Lum", "Mor")
_ENDINGS = ("bex", "dale", "ford", "gate", "holm", "lin", "mont", "row", "ton", "wick")


def _name(number):
    first, second, third = (number // place % 10 for place in (100, 10, 1))
    return _SYLLABLES[first] + _SYLLABLES[second].lower() + _ENDINGS[third]


@pytest.fixture(scope="session")
def write_stories():
    """Write JSON Lines. A number stands for an invented story with that id; a string is a line."""

    def line(story):
        if isinstance(story, int):
            owner, owned = f"{_name(story)} Corp", f"{_name(999 - story)} Mills Inc"
            story = {"id": f"s{story}", "date": "2021-03-04", "text": f"{owner} owns {owned}."}
        return story if isinstance(story, str) else json.dumps(story)

    def write(path, stories):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(line(story) + "\n" for story in stories), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def export(askwho):
    return lambda index: askwho("export", "--format", "jsonl", "--index", index).stdout


@pytest.fixture(scope="session")
def status(askwho):
    return lambda index: json.loads(askwho("status", "--json", "--index", index).stdout)


@pytest.fixture(scope="session")
def refusal(askwho):
    """Run a command that must fail with one line, and return the line."""

    def run(*arguments, **options):
        result = askwho(*arguments, check=False, **options)
        assert result.returncode != 0
        [line] = result.stderr.splitlines()
        return line

    return run


@pytest.fixture
def index(sample_index, tmp_path):
    """A copy of the sample's index."""
    return shutil.copytree(sample_index, tmp_path / "index")


@pytest.fixture(scope="session")
def sample_export(export, sample_index):
    return export(sample_index)


@pytest.fixture(scope="session")
def archive(write_stories, tmp_path_factory):
    """Enough stories for a dozen batches."""
    return write_stories(tmp_path_factory.mktemp("archive") / "wire.jsonl", range(768))


@pytest.fixture(scope="session")
def archive_export(askwho, export, archive, sample_index, tmp_path_factory):
    """What an undisturbed build of the sample and the archive exports."""
    index = shutil.copytree(sample_index, tmp_path_factory.mktemp("undisturbed") / "index")
    askwho("index", archive, "--index", index)
    lines = export(index)
    assert lines.count('"ownership_of"') > 500
    return lines


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.01)

    return wait


@pytest.fixture
def start_build(archive, index, wait_until):
    """Start adding the archive to the index, and return once some of its analyses are cached."""
    processes = []

    def cached():
        with closing(sqlite3.connect(IndexFolder(index).cache_path, timeout=60)) as cache:
            return cache.execute("SELECT count(*) FROM analyses").fetchone()[0]

    def start(*options):
        before = cached()
        process = subprocess.Popen(
            [sys.executable, "-m", "searchapp", "index", archive, "--index", index, *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            # A suite that a shell started in the background ignores Ctrl-C, and hands that down.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        processes.append(process)
        wait_until(lambda: cached() > before or process.poll() is not None)
        assert process.poll() is None, process.communicate()
        return process

    yield start
    for process in processes:
        with process:
            process.kill()
