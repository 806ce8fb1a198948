import json
import re

import pytest


@pytest.fixture
def correct(askwho, build, say, index):
    build(
        say("Arl Corp", "Brom", document="one"),
        say("Arl Corp", "Brom", document="two", sentence="Arl \x1b[31mowns Brom."),
        say("Arl Corp", "Corve", percent=9),
        say("Arl Corp", "Corve", "planned"),
        say("Una Vell", "Brom", category="analyst"),
        say("Ivo Vell", "Brom", category="analyst"),
    )
    return lambda *words, **options: askwho("correct", *words, "--index", index, **options)


@pytest.fixture
def exported(askwho, index):
    def lines():
        output = askwho("export", "--format", "jsonl", "--index", index).stdout
        rows = map(json.loads, output.splitlines())
        return sorted((row["subject"], row["object"], row["status"]) for row in rows)

    return lines


def test_corrections_reach_the_export_and_move_by_file(correct, exported, tmp_path):
    original = exported()
    shown = correct("show", "arl").stdout
    assert "\x1b" not in shown
    correct("reject", re.search(r"(\S+)  two,", shown)[1])
    correct("swap", "arl", "brom", "--note", "see the register")
    correct("status", "Brom", "Arl Corp", "former")
    correct("merge", "ivo vell", "una vell")
    correct("rename", "Corve", "Zeta")
    corrected = exported()
    assert corrected == [
        ("Arl Corp", "Zeta", "current"),
        ("Arl Corp", "Zeta", "planned"),
        ("Brom", "Arl Corp", "current"),  # as the document says
        ("Brom", "Arl Corp", "former"),  # as the user says
        *[("Una Vell", "Brom", "current")] * 2,
    ]
    assert "see the register" in correct("list").stdout

    file = tmp_path / "corrections.jsonl"
    correct("export", "--output", file)
    for correction in json.loads(correct("list", "--json").stdout):
        correct("undo", correction["id"])
    assert exported() == original
    assert "Added 5" in correct("import", file).stdout
    assert "Added 0" in correct("import", file).stdout
    assert exported() == corrected


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("reject", "arl", "corve"), "2 facts join those two"),
        (("reject", "brom", "arl"), "No fact goes from"),
        (("confirm", "Arl", "Corp", "Brom"), "in quotes"),
        (("rename", "vell", "Ost"), "fits 2 entities"),
        (("merge", "corvee", "brom"), "Did you mean Corve?"),
        (("split", "brom", "--name", "Bram"), "none of the statements"),
    ],
)
def test_it_never_guesses(words, message, correct):
    result = correct(*words, check=False)
    assert result.returncode == 1
    assert message in result.stderr


def test_a_bad_line_imports_nothing(correct):
    correct("reject", "arl", "brom")
    good = correct("export").stdout.replace('"id":"', '"id":"0')
    result = correct("import", "-", input=good + '{"action": "burn"}\n', check=False)
    assert "Line 2" in result.stderr
    assert len(json.loads(correct("list", "--json").stdout)) == 1


def test_corrections_outlast_a_real_update(askwho, tmp_path, index):
    clippings = tmp_path / "clippings"
    clippings.mkdir()
    (clippings / "a.txt").write_text("Arlen Foods Inc owns Bromley Mills Ltd.")
    (clippings / "b.txt").write_text("Corvell Holdings Plc owns Dunmore Paper Ltd.")

    def owners(name):
        reply = json.loads(askwho("ask", "--json", "--index", index, f"Who owns {name}?").stdout)
        return [answer["name"] for answer in reply["answers"]]

    askwho("index", clippings, "--index", index)
    askwho("correct", "reject", "Arlen Foods", "Bromley Mills", "--index", index)
    askwho("correct", "swap", "Corvell Holdings", "Dunmore Paper", "--index", index)
    (clippings / "c.txt").write_text("Bromley Mills Ltd is a unit of Arlen Foods Incorporated.")
    askwho("index", clippings, "--index", index)

    assert owners("Bromley Mills") == owners("Dunmore Paper") == []
    assert [name.rstrip(".") for name in owners("Corvell Holdings")] == ["Dunmore Paper Ltd"]
    listed = json.loads(askwho("correct", "list", "--json", "--index", index).stdout)
    assert [correction["applies"] for correction in listed] == [True, True]
