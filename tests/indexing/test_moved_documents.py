"""Corrections follow a document's text wherever its file goes, and can leave with it."""

import json
import shutil

import pytest

CLIPPINGS = {
    "one.txt": "Sandmere Capital Ltd owns 60% of Bromley Mills Ltd.",
    "two.txt": "Sandmere Capital Ltd owns 90% of Dunmore Paper Ltd.",
    "wrong.txt": "Eskdale Glass Plc owns 80% of Zetland Cranes Ltd.",
    "right.txt": "Eskdale Glass Plc owns 30% of Zetland Cranes Ltd.",
    "leak.txt": "Petra Quillane is the chairman of Harwick Ports Ltd.",
}


@pytest.fixture(scope="module")
def corrected(askwho, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moved")
    (folder / "clips").mkdir()
    for name, text in CLIPPINGS.items():
        (folder / "clips" / name).write_text(text)
    index = ("--index", folder / "index")
    askwho("index", folder / "clips", "--workers", 1, *index)
    rows = map(json.loads, askwho("export", "--format", "jsonl", *index).stdout.splitlines())
    said = {row["document"]: row for row in rows}
    askwho("correct", "reject", said["clips/wrong.txt"]["statement_id"], *index)
    askwho("correct", "reject", said["clips/leak.txt"]["fact_id"], *index)
    split = ("Sandmere Capital", "--document", "clips/two.txt", "--as", "Sandmere Jersey")
    askwho("correct", "split", *split, *index)
    return folder


def test_they_apply_in_a_colleagues_index_and_a_lapse_is_announced(askwho, corrected, tmp_path):
    theirs, index = tmp_path / "theirs", ("--index", tmp_path / "index")
    theirs.mkdir()
    for number, text in enumerate(CLIPPINGS.values()):
        (theirs / f"{number}.txt").write_text(text)
    askwho("index", theirs, "--workers", 1, *index)
    askwho("correct", "import", corrected / "index" / "corrections.jsonl", *index)

    def said():
        rows = map(json.loads, askwho("export", "--format", "jsonl", *index).stdout.splitlines())
        return sorted((row["subject"], row["percent"]) for row in rows)

    expected = [("Eskdale Glass Plc", 30), ("Sandmere Capital Ltd", 60), ("Sandmere Jersey", 90)]
    assert said() == expected

    # As release 0.1 wrote them: by id alone, until a build notes the text.
    path = tmp_path / "index" / "corrections.jsonl"
    lines = path.read_text().replace('"contents"', '"unknown"')
    for number, name in enumerate(CLIPPINGS):
        lines = lines.replace(f"clips/{name}", f"theirs/{number}.txt")
    path.write_text(lines)
    (theirs / "sorted").mkdir()
    for file in list(theirs.glob("*.txt")):
        file.rename(theirs / "sorted" / file.name)
    (theirs / "sorted" / "4.txt").unlink()
    assert "find nothing to apply to: 1" in askwho("index", theirs, *index).stdout
    assert said() == expected


def test_removal_offers_to_erase_what_gives_the_document_away(askwho, corrected, tmp_path):
    index = shutil.copytree(corrected / "index", tmp_path / "index")
    offer = askwho("remove", "clips/leak.txt", "--index", index, input="").stdout
    assert ("Petra Quillane is chairman" in offer, "Eskdale" in offer) == (True, False)
    command = offer.partition("To erase them: askwho")[2].split()
    askwho(*command, "--index", index)
    erased = askwho("remove", "clips/wrong.txt", "--erase-corrections", "--index", index).stdout
    assert "Erased 1 correction." in erased
    files = b"".join(path.read_bytes() for path in index.rglob("*") if path.is_file())
    assert (b"Quillane" in files, b"wrong.txt" in files) == (False, False)
    assert "Split" in askwho("correct", "list", "--index", index).stdout
