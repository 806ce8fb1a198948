"""JSON Lines and CSV, the filters, and where an export goes."""

import csv
import os
import re
import shutil
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.errors import AskwhoError
from searchapp.cli.output import write_output
from searchapp.export.rows import Row
from searchapp.export.table import safe_cell


def documents(rows):
    return {row["document"] for row in rows}


def test_a_statement_has_its_stake_and_its_source(rows):
    (row,) = (row for row in rows() if row["document"] == "minority")
    expected = {
        "type": "ownership_of",
        "subject": "Tarnley Capital Inc",
        "subject_kind": "organization",
        "status": "current",
        "percent": 9,
        "stake": "minority",
        "control": False,
        "category": None,
        "date": "2019-02-10",
        "url": "https://example.org/1",
        "sentence": "Tarnley Capital Inc holds a 9 percent stake in Oskvale Foods Corp.",
    }
    assert {name: row[name] for name in expected} == expected
    assert row["object"].startswith("Oskvale Foods")


def test_a_row_shows_what_became_of_its_fact(rows):
    by_document = {row["document"]: row for row in rows("--type", "ownership_of")}
    assert (by_document["held"]["status"], by_document["held"]["latest_status"]) == (
        "current",
        "former",
    )
    assert by_document["unstated"]["stake"] == "unstated size"
    assert by_document["parent"]["stake"] == "whole or majority"


def test_every_field_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
    assert [name for name in Row.__struct_fields__ if f"`{name}`" not in page] == []


def test_filters(rows):
    assert documents(rows("--type", "sued", "--type", "is_a", "--status", "former")) == {"ex-job"}
    assert documents(rows("--status", "planned", "--status", "cancelled")) == {"bid", "dropped"}
    about = rows("--entity", "dunlow shipping")
    assert documents(about) == {"bid", "suit"}
    assert rows("--entity", about[0]["object_id"]) == about


@pytest.mark.parametrize(
    ("options", "remedy"),
    [(("--type", "owns"), "ownership_of"), (("--entity", "Dunlow Shiping"), "Dunlow Shipping")],
)
def test_a_filter_that_names_nothing_is_an_error(askwho, index, options, remedy):
    result = askwho("export", "--index", index, *options, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert remedy in result.stderr


def test_exports_follow_corrections(askwho, index, rows, export, tmp_path):
    copy = shutil.copytree(index, tmp_path / "index")
    facts = {row["document"]: row["fact_id"] for row in rows()}
    askwho("correct", "reject", facts["parent"], "--index", copy)
    askwho("correct", "swap", facts["suit"], "--index", copy)
    for format in ("jsonl", "csv", "ftm", "graphml"):
        assert "Brillane" not in export("--format", format, index=copy)
    (suit,) = rows("--type", "sued", index=copy)
    assert (suit["subject"].split()[0], suit["corrected"]) == ("Dunlow", ["swapped"])


@pytest.mark.parametrize("format", ["jsonl", "csv", "ftm", "graphml"])
def test_an_export_is_the_same_anywhere_and_safe_on_a_terminal(
    askwho, index, export, tmp_path, format
):
    copy = shutil.copytree(index, tmp_path / "moved")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = askwho("export", "--index", copy, "--format", format, env=plain).stdout
    assert text == export("--format", format)
    assert "Müller" in text
    assert not re.search("[\x1b\x9b]", text)


def test_csv_for_excel(export, rows, tmp_path):
    assert export("--output", tmp_path / "all.CSV") == ""
    data = (tmp_path / "all.CSV").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfsubject,")
    table = list(csv.DictReader(StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["sentence"] for row in table] == [row["sentence"] for row in rows()]
    odd = next(row for row in table if row["type"] == "supplier_of")
    assert odd["document"].startswith("'=HYPERLINK")
    assert odd["title"].startswith("'@SUM(1);'=2+2")
    assert [row["percent"] for row in table if row["percent"]] == ["9"]


@settings(derandomize=True, max_examples=500)
@given(st.text('=+-@＝;,"\t\r\n\u00a0 a1', max_size=8))
def test_no_cell_can_be_a_formula_whatever_the_separator(text):
    for cell in safe_cell(text).split(";"):
        assert not cell.lstrip(' "').startswith((*"=+-@＝\t\r",))


def test_a_reader_that_stops_early_is_no_error(index):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "searchapp", "export", "--index", index]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (0, b"")


def test_an_output_that_cannot_be_written_gets_one_line(askwho, index, tmp_path):
    for output in (tmp_path / "absent" / "all.csv", index / "corrections.jsonl"):
        result = askwho("export", "--index", index, "--output", output, check=False)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert not output.exists()


def test_a_failed_export_leaves_the_old_file(tmp_path):
    def failing():
        yield b"half"
        raise AskwhoError("damaged")

    output = tmp_path / "all.csv"
    output.write_text("old")
    output.chmod(0o600)
    with pytest.raises(AskwhoError):
        write_output(failing(), output, tmp_path / "index")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    write_output([b"new"], output, tmp_path / "index")
    assert (output.read_text(), output.stat().st_mode & 0o777) == ("new", 0o600)
