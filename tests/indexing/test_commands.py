"""askwho index, status, remove and patterns, as a user runs them."""

import json
import os
import pty
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from extractor.document.syntax.download import ensure_model
from searchapp.index.folder import MARKER, IndexFolder
from searchapp.index.seal import live_fault
from searchapp.sample import ARTICLES

LENDERS = """
[lender_to]
directed = true
pairs = [["Quorley Bank", "Tessaly Mills"]]
examples = ["X lent money to Y"]
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_updated_index_equals_a_fresh_one(askwho, export, write_stories, tmp_path):
    news = tmp_path / "news"
    index = news / "index"  # within what is read, and never read itself
    write_stories(news / "wire.jsonl", [1, 2, 3])
    askwho("index", news, "--index", index)
    changed = {"id": "s2", "text": "Tessaly Mills Inc is a unit of Quorley Corp."}
    write_stories(news / "wire.jsonl", [4, changed, 1, 1])
    summary = askwho("index", news, "--index", index).stdout
    assert "2 added, 1 updated, 1 dropped, 1 unchanged" in summary
    assert "Analysed 2 new stories" in summary
    assert "Not read" not in summary

    elsewhere = write_stories(tmp_path / "elsewhere" / "news" / "wire.jsonl", [1, 1, changed, 4])
    askwho("index", elsewhere.parent, "--index", tmp_path / "fresh", "--workers", 1)
    assert export(index) == export(tmp_path / "fresh")
    documents = [json.loads(line)["document"] for line in export(index).splitlines()]
    assert sorted(documents) == ["s1", "s1", "s2", "s4"]


def test_a_small_update_keeps_segments_and_equals_a_rebuild(
    askwho, export, index, write_stories, tmp_path
):
    def seen():
        answer = askwho("ask", "Who owns Pellam Shipping?", "--json", "--index", index).stdout
        return answer, export(index)

    def is_whole():
        return not any(IndexFolder(index).generation().rglob("facts_added*"))

    before = seen()
    text = "Quorley Corp has bought Pellam Shipping Ltd from Corvane Industries Plc."
    source = write_stories(tmp_path / "new.jsonl", [{"date": "2025-06-02", "text": text}])
    askwho("index", source, "--index", index)
    updated = seen()
    assert not is_whole()
    assert "Quorley" in updated[0] and "Quorley" not in before[0]
    askwho("index", "--index", index)
    assert is_whole()
    assert seen() == updated


def test_a_rewritten_story_leaves_no_old_sentence(askwho, index, write_stories, tmp_path):
    source = tmp_path / "tips.jsonl"
    for text in ("Qwghlm Holdings Ltd owns Zyxwell Inc.", "Nothing is known."):
        askwho("index", write_stories(source, [{"id": "tip", "text": text}]), "--index", index)
    assert not [path for path, data in contents(index).items() if b"wghlm" in data.lower()]


def test_a_moved_index_rebuilds_without_parsing(askwho, export, index, sample_export):
    moved = index.rename(index.with_name("moved #1?"))
    assert "Analysed 0 new stories" in askwho("index", "--index", moved).stdout
    assert export(moved) == sample_export


def test_the_index_is_for_its_owner_alone(sample_index):
    assert not [p for p in (sample_index, *sample_index.rglob("*")) if p.stat().st_mode & 0o077]


def test_what_was_not_read_is_named_then_and_later(askwho, index, tmp_path):
    folder = tmp_path / "inbox"
    folder.mkdir()
    shutil.copy(ARTICLES, folder)
    (folder / "[red]\x1b[2Jscan.pdf").write_bytes(b"no PDF at all")
    summary = askwho("index", folder, "--index", index).stdout
    assert "80 documents (40 are copies)" in summary
    askwho("index", "--index", index)
    later = askwho("status", "--index", index).stdout
    for output in (summary, later):
        assert "inbox/[red]\\x1b[2Jscan.pdf: " in output
    assert f"{folder}: 40 documents" in later


def test_a_build_that_reads_nothing_fails_and_says_why(askwho, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8")
    result = askwho("index", tmp_path / "photo.jpg", "--index", tmp_path / "new", check=False)
    assert result.returncode == 1
    assert "photo.jpg: damaged" in result.stderr
    assert not IndexFolder(tmp_path / "new").exists()


def test_remove_erases_the_text(askwho, export, index, sample_export, write_stories, tmp_path):
    secret = {"id": "leak", "title": "Zyxwell", "text": "Qwghlm Holdings Ltd owns Zyxwell Inc."}
    source = write_stories(tmp_path / "tips.jsonl", [secret, 1])
    askwho("index", source, "--index", index)
    assert "Qwghlm" in export(index)
    source.unlink()
    assert "Removed 1 document." in askwho("remove", "leak", "--index", index).stdout
    for path, data in contents(index).items():
        assert b"wghlm" not in data.lower() and b"yxwell" not in data.lower(), path
    askwho("remove", source, "--index", index)
    assert export(index) == sample_export


def test_the_last_source_can_be_removed(askwho, export, status, index):
    askwho("remove", ARTICLES, "--index", index)
    assert export(index) == ""
    assert status(index)["sources"] == []


def test_relation_types_are_remembered(askwho, export, status, index, write_stories, tmp_path):
    relations = tmp_path / "lenders.toml"
    relations.write_text(LENDERS, encoding="utf-16")
    askwho("index", "--relations", relations, "--index", index)
    relations.unlink()
    story = {"id": "loan", "text": "Ardwyn Bank Plc lent money to Brisling Foods Inc."}
    askwho("index", write_stories(tmp_path / "loan.jsonl", [story]), "--index", index)
    assert '"lender_to"' in export(index)
    assert status(index)["relation_types"] == ["lender_to"]
    askwho("remove", "--relation", "lender_to", "--index", index)
    assert '"lender_to"' not in export(index)


def test_a_model_is_remembered_and_known_by_its_content(askwho, refusal, index, tmp_path):
    model = shutil.copytree(ensure_model(None, print), tmp_path / "model")
    summary = askwho("index", "--model", "model", "--index", index, cwd=tmp_path).stdout
    assert "Analysed 0 new stories" in summary
    shutil.rmtree(model)
    assert str(model) in refusal("index", "--index", index)
    askwho("index", "--model", "default", "--index", index)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["index", "nowhere"], "Cannot read nowhere"),
        (["index", "index/documents"], "never read as input"),
        (["index", "--model", "no_such_model"], "no_such_model"),
        (["index", "--model", "hollow"], "hollow"),
        (["index", "--relations", "nowhere.toml"], "nowhere.toml"),
        (["index", "--relations", "bad.toml"], "bad.toml"),
        (["remove", "nothing"], "nothing was removed"),
        (["remove", "--relation", "sued"], "only the built-in ones"),
        (["patterns", "--type", "owns"], "ownership_of"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(refusal, index, tmp_path, arguments, cause):
    (tmp_path / "bad.toml").write_text("[lender_to]\npairs = 3\n")
    (tmp_path / "hollow").mkdir()
    (tmp_path / "hollow" / "meta.json").write_text("{}")
    assert live_fault(IndexFolder(index)) is None  # the first look at a copy renews its seal
    before = contents(index)
    assert cause in refusal(*arguments, "--index", index, cwd=tmp_path)
    assert contents(index) == before


@pytest.mark.parametrize("command", [["index"], ["status"], ["patterns"], ["remove", "x"]])
def test_a_missing_or_newer_index_is_refused(refusal, index, tmp_path, command):
    assert "askwho index PATH" in refusal(*command, "--index", tmp_path / "none")
    assert not (tmp_path / "none").exists()
    (index / MARKER).write_text('{"format": 999}')
    assert "newer format" in refusal(*command, "--index", index)


def test_a_folder_that_is_no_index_is_left_alone(refusal, tmp_path):
    thesis = tmp_path / "thesis.txt"
    thesis.write_text("Years of work.")
    for place in (tmp_path, thesis):
        assert "not an Askwho index" in refusal("index", ARTICLES, "--index", place)
    assert contents(tmp_path) == {thesis: b"Years of work."}


def test_patterns_are_listed_for_people_and_programs(askwho, sample_index):
    patterns = json.loads(askwho("patterns", "--json", "--index", sample_index).stdout)
    assert {"is_a", "ownership_of"} <= {pattern["type"] for pattern in patterns}
    assert {pattern["origin"] for pattern in patterns} <= {"seed", "shipped", "learned"}
    best = next(pattern for pattern in patterns if pattern["type"] == "ownership_of")
    listing = askwho("patterns", "--type", "ownership_of", "--index", sample_index).stdout
    for part in (best["pattern"], best["example"], f"support {best['support']}", "X to Y", "round"):
        assert part in listing
    assert "is_a" not in listing


def test_a_terminal_gets_a_progress_bar(index, write_stories, tmp_path):
    source = write_stories(tmp_path / "new.jsonl", [1, 2])
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "searchapp", "index", source, "--index", index]
    shown = b""
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        with suppress(OSError):  # how Linux tells that the other end is closed
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert process.returncode == 0
    assert b"0 of 2 stories" in shown
