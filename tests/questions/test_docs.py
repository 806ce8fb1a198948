"""The examples in the docs do what they show, through the real extractor."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from searchapp.library import open_index
from searchapp.questions.forms import FORMS

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["library.md", "whoosh.md"])
def test_a_page_with_python(page, sample_index, tmp_path, monkeypatch):
    shutil.copytree(sample_index, tmp_path / "my-index")
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_guide(askwho, tmp_path):
    guide = (DOCS / "guide.md").read_text(encoding="utf-8")
    (tmp_path / "clippings").mkdir()
    for name, text in re.findall(r"(?ms)^```text (\S+)\n(.*?)^```", guide):
        (tmp_path / name).write_text(text, encoding="utf-8")

    for command, shown in re.findall(r"(?ms)^\$ askwho (.*?)\n(.*?)(?=^\$|^```)", guide):
        result = askwho(*shlex.split(command), "--index", "index", cwd=tmp_path)
        output = f"{result.stdout}{result.stderr}\n"
        assert doctest.OutputChecker().check_output(shown.strip(), output, doctest.ELLIPSIS), output

    sheet = (tmp_path / "owners.csv").read_text(encoding="utf-8-sig")
    assert "Ottilie Varnholt" in sheet
    assert "Quenby" not in sheet


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.kind)
def test_a_form_is_in_the_docs_and_its_example_is_answered_by_the_sample(form, sample_index):
    row = f"| {form.usage} | {form.meaning} | {form.example} | `{form.kind}` |"
    assert row in (DOCS / "questions.md").read_text(encoding="utf-8")
    reply = open_index(sample_index).ask(form.example)
    assert reply.kind == form.kind
    assert reply.answers
