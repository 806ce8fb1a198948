"""A folder that release 0.1.0 made opens whole.

released/index is that folder as it was written, less derived/. It was built from released/clippings
and a lost.txt, with a relation file and --text-column. Then one document was removed, and one
correction of each kind made.
"""

import json
import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec import msgpack

from extractor.errors import AskwhoError
from searchapp.index.archive import Archive
from searchapp.index.build import build_index
from searchapp.index.folder import FORMAT, IndexFolder, documents_file
from searchapp.library import open_index

RELEASED = Path(__file__).parent / "released"
CORRECTIONS = (RELEASED / "index" / "corrections.jsonl").read_text("utf-8")


class Touch:
    """Makes a file when it is unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def change_documents(index, sql, *parameters):
    path = documents_file(IndexFolder(index).generation())
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(sql, parameters)


def copy_of_released(folder):
    """With its sources in the same folder, as if it had been built there."""
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)
    columns = ("sources.path", "files.path", "files.source", "documents.file", "problems.file")
    for table, column in (each.split(".") for each in columns):
        sql = f"UPDATE {table} SET {column} = replace({column}, '/tmp/newsroom', ?)"
        change_documents(folder / "index", sql, folder.as_posix())
    return folder / "index"


@pytest.fixture(scope="module")
def upgraded(askwho, tmp_path_factory):
    index = copy_of_released(tmp_path_factory.mktemp("newsroom"))
    first = askwho("export", "--format", "jsonl", "--index", index)
    rows = list(map(json.loads, first.stdout.splitlines()))

    def said_in(document):
        return [row for row in rows if row["document"] == document]

    return SimpleNamespace(index=index, told=first.stderr, rows=rows, said_in=said_in)


def test_the_first_command_rebuilds_and_says_why(askwho, upgraded):
    assert "another release" in upgraded.told
    assert json.loads((upgraded.index / "askwho-index.json").read_text()) == {"format": FORMAT}
    second = askwho("ask", "Who owns Vistary Barges?", "--index", upgraded.index)
    assert second.stderr == ""
    assert "Łódka Trading" in second.stdout  # whose file is gone


def test_facts_that_are_laid_out_otherwise_are_rebuilt(askwho, index, monkeypatch):
    monkeypatch.setattr("searchapp.index.seal._LAYOUT", "earlier")
    build_index(index)
    asked = askwho("ask", "Who owns Pellam Shipping?", "--index", index)
    assert "another release" in asked.stderr
    assert "Corvane" in asked.stdout


def test_documents_relations_and_settings_are_kept(status, upgraded):
    found = status(upgraded.index)
    assert (found["documents"], found["relation_types"]) == (20, ["lender_to"])
    assert (found["rebuild"], found["damaged"]) == (None, False)
    assert "lender_to" in [row["type"] for row in upgraded.said_in("lender")]
    assert upgraded.said_in("sheet.csv#1")  # its column was named by --text-column


def test_every_correction_is_kept_and_applies(askwho, status, upgraded):
    assert askwho("correct", "export", "--index", upgraded.index).stdout.count("\n") == 12
    stored = (upgraded.index / "corrections.jsonl").read_text("utf-8")
    for old, new in zip(CORRECTIONS.splitlines(), stored.splitlines(), strict=True):
        assert json.loads(new) | {"contents": None} == json.loads(old) | {"contents": None}
    listed = askwho("correct", "list", "--index", upgraded.index).stdout
    assert status(upgraded.index)["lapsed_corrections"] == 0, listed


@pytest.mark.parametrize(
    "document",
    [
        *("reject", "statement-wrong", "role-rejected"),
        *("stake-a", "stake-b", "unit", "role-pattern"),  # by patterns that were switched off
        "removed",
    ],
)
def test_what_was_hidden_stays_hidden(upgraded, document):
    assert upgraded.said_in(document) == []


@pytest.mark.parametrize(
    ("document", "field", "value"),
    [
        ("statement-right", "subject", "Quillmark Corp"),
        ("role", "subject", "Imelda Thorncastle"),
        ("confirm", "corrected", ["confirmed"]),
        ("swap", "subject", "Orsolo Group Plc"),
        ("status", "latest_status", "former"),
        ("merge-b", "subject", "Marchbank Steel Corp"),
        ("split-a", "subject", "Sandmere Capital Ltd"),
        ("split-b", "subject", "Sandmere Capital (Jersey)"),
        ("rename", "subject", "Lindqvarn Packaging"),
    ],
)
def test_what_was_shown_is_shown_as_it_was(upgraded, document, field, value):
    assert [row[field] for row in upgraded.said_in(document)] == [value]


def test_a_pattern_keeps_hiding_a_claim_that_another_now_reads(askwho, tmp_path):
    """That release's analysis, cut down, has the story read by a pattern that was switched off."""
    index = copy_of_released(tmp_path)
    names = [[name, "organization", 3, []] for name in ("Quillmark Corp", "Dravenport Inc")]
    analysis = ["", names, [["A sentence."]], [["X acquire stake of Y", 0, [0], [1]]], [], [], []]
    with closing(sqlite3.connect(documents_file(IndexFolder(index).generation()))) as documents:
        [(story,)] = documents.execute("SELECT story FROM documents WHERE id = 'statement-right'")
    (index / "derived").mkdir(exist_ok=True)
    with closing(sqlite3.connect(IndexFolder(index).cache_path)) as cache, cache:
        cache.execute("CREATE TABLE analyses (story BLOB, version TEXT, analysis BLOB)")
        for packed in (msgpack.encode(analysis), b"damaged"):
            cache.execute(
                "INSERT INTO analyses VALUES (?, ?, ?)", (story, packed[:1].hex(), packed)
            )

    exported = askwho("export", "--format", "jsonl", "--index", index).stdout
    assert ('"statement-right"' in exported, '"confirm"' in exported) == (False, True)
    askwho("remove", "statement-right", "--index", index)
    assert '"hid":[]' in (index / "corrections.jsonl").read_text("utf-8")


def test_status_and_a_failed_upgrade_leave_the_folder_to_its_release(askwho, status, tmp_path):
    index = copy_of_released(tmp_path)
    found = status(index)
    assert (found["documents"], found["damaged"]) == (20, False)
    assert "another release" in found["rebuild"]

    change_documents(index, "REPLACE INTO settings VALUES ('model', ?)", str(tmp_path / "gone"))
    before = {path: path.read_bytes() for path in index.rglob("*") if path.is_file()}
    failed = askwho("ask", "Who owns Dravenport?", "--index", index, check=False)
    assert failed.returncode == 1
    assert "--model" in failed.stderr
    assert {path: path.read_bytes() for path in before} == before
    assert askwho("correct", "export", "--index", index).stdout.count("\n") == 12


def test_facts_that_were_changed_are_rebuilt_and_never_unpickled(
    askwho, index, sample_export, tmp_path
):
    [contents] = IndexFolder(index).generation().rglob("_facts*.toc")
    data, trap = contents.read_bytes(), pickle.dumps(Touch(tmp_path / "ran"))
    start = data.index(b"\x80\x02")  # the pickled schema
    contents.write_bytes(data[:start] + trap + data[start + len(trap) :])
    with pytest.raises(AskwhoError, match="damaged"):  # as a server that already runs opens it
        Archive(index).pinned()
    result = askwho("export", "--format", "jsonl", "--index", index)
    assert "damaged" in result.stderr
    assert result.stdout == sample_export
    assert not (tmp_path / "ran").exists()


def test_another_users_facts_and_analyses_are_made_again(askwho, upgraded, tmp_path):
    index = shutil.copytree(upgraded.index, tmp_path / "index")
    colleague = {"XDG_STATE_HOME": str(tmp_path / "state")}
    result = askwho("export", "--format", "jsonl", "--index", index, env=colleague)
    assert "another user" in result.stderr
    assert list(map(json.loads, result.stdout.splitlines())) == upgraded.rows
    found = json.loads(askwho("status", "--json", "--index", index, env=colleague).stdout)
    assert found["last_build"]["analyzed"] == 20


def test_python_programs_get_the_rebuild_too(index):
    shutil.rmtree(IndexFolder(index).generation())
    assert open_index(index).ask("Who owns Pellam Shipping?").answers


def test_a_copy_of_ones_own_folder_is_not_rebuilt(askwho, index):
    (IndexFolder(index).generation() / ".DS_Store").touch()
    assert askwho("ask", "Who owns Pellam Shipping?", "--index", index).stderr == ""
