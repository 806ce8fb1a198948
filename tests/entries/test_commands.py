"""Tables and registers through the command line."""

import json
import shutil

import pytest

from searchapp.index.build import build_index

FILES = {
    "story.txt": "4 March 2015\n\nQuell Holdings Inc owns Brill Mining Ltd.",
    "exhibit.md": "Subsidiaries of the Registrant\n\n| Name | Held |\n|---|---|\n| Osk AB | 60% |",
    "note.txt": "The weather was fine.",
    "psc.csv": "company_number,name,kind,natures_of_control,notified_on,ceased_on\n"
    "1234567,QUELL HOLDINGS INC,corporate,"
    "ownership-of-shares-75-to-100-percent,2016-04-06,2019-03-04\n"
    "1234567,Mrs Jane Roe,individual,ownership-of-shares-50-to-75-percent,2019-03-04,",
    "names.csv": "CompanyName,CompanyNumber,CompanyStatus\nBRILL MINING LIMITED,01234567,Active",
}


@pytest.fixture(scope="module")
def index(askwho, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dossier")
    for name, content in FILES.items():
        (folder / name).write_text(content)
    index = tmp_path_factory.mktemp("index")
    summary = askwho("index", folder, "--company", "Quell Holdings Inc", "--index", index).stdout
    assert "Analysed 2 new stories" in summary
    assert "2 documents are undated" in summary  # the note, and the exhibit with its undated rows
    return index


def answers(askwho, index, question):
    return json.loads(askwho("ask", question, "--json", "--index", index).stdout)["answers"]


def test_a_register_goes_on_with_the_timeline_of_the_prose(askwho, index):
    found = answers(askwho, index, "Who owns Brill Mining?")
    assert [(answer["name"], answer["status"]) for answer in found] == [
        ("Jane Roe", "current"),
        ("Quell Holdings Inc", "former"),
    ]


def test_a_row_is_cited_with_its_headings(askwho, index):
    [answer] = answers(askwho, index, "Who owns Osk?")
    assert answer["evidence"][0]["sentence"].endswith("Name | Held Osk AB | 60%")


def test_a_register_that_is_kept_on_disk_gives_the_same(askwho, index, tmp_path, monkeypatch):
    copy = shutil.copytree(index, tmp_path / "index")
    monkeypatch.setattr("extractor.scratch.MOST_HELD", 2)
    build_index(copy)
    exports = [askwho("export", "--index", each).stdout for each in (index, copy)]
    assert exports[0] == exports[1]
    assert "Jane Roe" in exports[0]


def test_the_export_reads_back_as_the_same_facts(askwho, index, tmp_path):
    def links(index):
        lines = askwho("export", "--format", "ftm", "--index", index).stdout
        entities = [json.loads(line) for line in lines.splitlines()]
        names = {entity["id"]: entity["properties"].get("name") for entity in entities}
        found = [
            (
                names[link["owner"][0]],
                names[link["asset"][0]],
                link.get("endDate"),
                entity["askwho"] | {"confidence": min(entity["askwho"]["confidence"], 0.99)},
            )
            for entity in entities
            if "owner" in (link := entity["properties"])
        ]
        return lines, sorted(found, key=str)

    lines, first = links(index)
    (tmp_path / "export.ftm").write_text(lines)
    askwho("index", tmp_path / "export.ftm", "--index", tmp_path / "index")
    assert len(first) == 3
    assert links(tmp_path / "index")[1] == first
