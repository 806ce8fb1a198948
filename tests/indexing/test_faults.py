"""Real processes, really killed."""

import os
import resource
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from searchapp.index import job
from searchapp.index.folder import IndexFolder, documents_file
from searchapp.sample import ARTICLES


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_stopped_builds_leave_the_index_and_the_next_carries_on(
    askwho, export, status, start_build, wait_until, archive, index, sample_export, archive_export
):
    build = start_build("--workers", "1")
    os.killpg(build.pid, signal.SIGINT)  # as Ctrl-C does
    _, complaint = build.communicate()
    assert build.returncode == 130
    assert len(complaint.splitlines()) == 1
    assert export(index) == sample_export

    build = start_build("--workers", "1")
    [worker] = psutil.Process(build.pid).children()
    build.kill()
    wait_until(lambda: has_ended(worker))
    assert build.communicate() == ("", "")
    assert export(index) == sample_export
    assert status(index)["documents"] == 40

    askwho("index", archive, "--index", index)
    assert status(index)["last_build"]["analyzed"] <= 768 - 2 * 64
    assert export(index) == archive_export
    assert len(list(IndexFolder(index).documents_path.iterdir())) == 1


KILL_AFTER = """
import os, pkgutil, signal, sys
from searchapp.cli import main

owner, name = pkgutil.resolve_name(sys.argv[1]), sys.argv[2]
step = getattr(owner, name)
setattr(owner, name, lambda *a: (step(*a), os.kill(os.getpid(), signal.SIGKILL)))
main(sys.argv[3:])
"""


@pytest.mark.parametrize(
    ("step", "documents"),
    [(("searchapp.index.build", "write_generation"), 40), (("pathlib.Path", "rename"), 80)],
    ids=["before the switch", "after the switch"],
)
def test_a_kill_at_the_very_end(askwho, export, status, index, tmp_path, step, documents):
    copies = shutil.copy(ARTICLES, tmp_path)
    command = [sys.executable, "-c", KILL_AFTER, *step, "index", copies, "--index", index]
    assert subprocess.run(command).returncode == -signal.SIGKILL
    assert status(index)["documents"] == documents
    survived = export(index)
    askwho("index", "--index", index)
    assert export(index) == survived
    folder = IndexFolder(index)
    caches = {folder.cache_path, folder.findings_path}
    assert set(folder.derived_path.iterdir()) == {folder.generation(), *caches}


def test_a_dead_worker_is_replaced_and_a_second_build_is_refused(
    export, refusal, start_build, index, archive_export
):
    build = start_build("--workers", "1")
    build.send_signal(signal.SIGSTOP)
    assert "Another build is running" in refusal("index", "--index", index)
    assert "Another build is running" in refusal("remove", "x", "--index", index)
    [worker] = psutil.Process(build.pid).children()
    worker.kill()
    build.send_signal(signal.SIGCONT)
    assert build.communicate()[1] == ""
    assert build.returncode == 0
    assert export(index) == archive_export


@pytest.mark.parametrize("share", [0.5, 1.1])
def test_a_full_disk(refusal, export, archive, index, sample_export, share):
    """A limit on the size of files fails writes as a full disk does, and needs no privileges."""
    limit = int(share * documents_file(IndexFolder(index).generation()).stat().st_size)
    line = refusal(
        *("index", archive, "--index", index, "--workers", 1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "free space" in line
    assert export(index) == sample_export
    assert len(list(IndexFolder(index).documents_path.iterdir())) == 1


@pytest.mark.parametrize("damage", ["overwritten", "deleted"])
def test_all_that_is_derived_can_be_rebuilt(askwho, export, status, index, sample_export, damage):
    derived = IndexFolder(index).derived_path
    if damage == "deleted":
        shutil.rmtree(derived)
    for path in derived.rglob("*"):
        if path.is_file():
            path.write_bytes(b"rubbish" * 100)
    assert status(index)["damaged"]
    askwho("index", "--index", index)
    assert not status(index)["damaged"]
    assert export(index) == sample_export


def test_damaged_text_is_reported_and_left_for_rescue(refusal, index):
    text = documents_file(IndexFolder(index).generation())
    text.write_bytes(b"rubbish" * 100)
    for command in ("index", "status"):
        assert "backup" in refusal(command, "--index", index)
    assert text.read_bytes() == b"rubbish" * 100


def test_a_story_that_breaks_the_analyzer_fails_alone():
    class Choosy:
        def analyze(self, texts):
            return [text.encode("ascii") for _, text in texts]

    outcomes = job._analyze(Choosy(), [("", "one"), ("", "twö"), ("", "three")])
    assert outcomes == [b"one", "UnicodeEncodeError", b"three"]
