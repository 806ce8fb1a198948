"""`askwho ask`, as a user runs it."""

import json

import pytest

from searchapp.questions.forms import FORMS


@pytest.fixture
def run(askwho, world_index):
    return lambda *arguments, **options: askwho(
        "ask", *arguments, "--index", world_index, **options
    )


def test_an_answer_shows_its_reading_status_sentence_and_source(run):
    lines = run("who", "owns", "wick", "paints").stdout.splitlines()
    assert lines[0] == "Read as: The owners of Wick Paints Ltd"
    assert "[former] Acme Corp sold Wick Paints Ltd (as of 1 August 2017)." in lines
    assert '  "Gale Chemicals AB and Wick Paints Ltd"' in lines
    assert any(line.endswith(", 2017-08-01") for line in lines)


def test_json_has_the_documented_fields(run):
    reply = json.loads(run("--json", "Does Acme own Brill?").stdout)
    assert (reply["kind"], reply["verdict"], reply["suggestions"]) == ("owns", "yes", [])
    [answer] = reply["answers"]
    assert (answer["name"], answer["status"], answer["percent"]) == ("Acme Corp", "current", 75)
    assert answer["evidence"][0].keys() >= {"document", "date", "sentence"}


def test_a_long_list_says_how_to_see_the_rest(run):
    assert "60 answers; page 2 of 3" in run("list of clerks", "--page", 2).stdout
    assert run("list of clerks", "--all").stdout.count("is a clerk") == 60


def test_a_document_cannot_act_on_the_terminal(run):
    assert "[bold]\\x1b[31mRed Ltd" in run("What does Odd Names own?").stdout


@pytest.mark.parametrize("question", ["", "what is the meaning of life, do you think", "\udcff"])
def test_an_odd_question_gets_the_forms(run, question):
    assert "These forms work:" in run(question).stdout


def test_the_hint_to_search_stands_on_a_line_of_its_own(run):
    assert "\n\nTo search the text: askwho search " in run("Who owns Nowhere Widgets?").stdout


def test_the_help_has_every_form(askwho):
    shown = askwho("ask", "--help").stdout
    assert all(form.usage in shown for form in FORMS)


def test_asking_imports_nothing_heavy(run):
    imported = run("Who owns Acme?", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "whoosh" in modules
    assert not modules & {"spacy", "nltk", "numpy", "flask", "rich", "rapidfuzz"}


def test_a_missing_index_gets_one_line_with_the_remedy(askwho, tmp_path):
    result = askwho("ask", "Who owns Acme?", "--index", tmp_path / "none", check=False)
    assert result.returncode == 1
    assert "askwho index" in result.stderr
    assert len(result.stderr.splitlines()) == 1
