"""A stake that several hold together is not given as each one's own, in any view."""

import json

import pytest

from searchapp.export import labels
from searchapp.index.build import build_index
from searchapp.library import open_index

STORIES = [
    "Arvon Corp and Cresset Plc together own 58% of Belcourt Mills Inc.",
    "Belcourt Mills Inc owns 80% of Dunlin Ltd.",
    "Dora Quist and her family own 100% of Sibcrest Timber LLC.",
    "A consortium led by Meru Capital has bought Oakline Furniture Ltd.",
    "Brandt AG, Kroll SE and Lenz AG last year bought the mapping company Wayfind Ltd.",
    "Hesk Plc and Zorn AG each own 25% of Quorley Mills Ltd.",
    "Tamsin Ltd is owned by Orle SA (50%) and Vance AG (50%).",
    "Harwick Group Plc and its subsidiary Ravensby Plc own 12% of Ellery Stores Plc.",
    "Lintz Leasing GmbH has received bids from Ferrand SA and Baltor Inc.",
    "Emil Rask owns 29% of Vellum Paper Co through his investment vehicle Kestrane Ltd.",
    "Ines Marrow owns 28 percent of Norrand Nickel through aluminium producer Tolvane Plc.",
    "Winslade Partners said its Corrigan Tools Inc unit acquired a 50% stake in Pexford Ltd.",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("joint")
    rows = [json.dumps({"date": "2019-05-06", "text": text}) for text in STORIES]
    (folder / "news.jsonl").write_text("\n".join(rows), encoding="utf-8")
    build_index(folder / "index", [folder / "news.jsonl"])
    return folder / "index"


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("What does Arvon own?", "Arvon Corp owns 58% of Belcourt Mills Inc jointly with others."),
        (
            "What are Cresset's subsidiaries?",
            "Cresset Plc owns 58% of Belcourt Mills Inc jointly with others.",
        ),
        (
            "Does Arvon own Dunlin?",
            "Arvon Corp controls Dunlin Ltd through Belcourt Mills Inc, jointly with others.",
        ),
        ("Who owns Sibcrest?", "Dora Quist owns 100% of Sibcrest Timber LLC jointly with others."),
        ("Who bought Oakline?", "Meru Capital bought Oakline Furniture Ltd jointly with others."),
        ("What does Brandt own?", "Brandt AG owns Wayfind Ltd jointly with others."),
        ("What does Orle own?", "Orle SA holds 50% of Tamsin Ltd."),
        ("What does Zorn own?", "Zorn AG holds 25% of Quorley Mills Ltd."),
        (
            "Does Harwick have a stake in Ellery?",
            "Harwick Group Plc holds 12% of Ellery Stores Plc.",
        ),
        ("Who owns Kestrane?", "Emil Rask owns Kestrane Ltd."),
        ("Who owns Tolvane?", "Ines Marrow holds a stake in Tolvane Plc."),
        ("Who owns Corrigan Tools?", "Winslade Partners owns Corrigan Tools Inc."),
    ],
)
def test_an_answer_says_whose_the_figure_is(folder, question, claim):
    assert open_index(folder).ask(question).answers[0].claim == claim


def test_rival_bidders_are_not_partners(folder):
    answers = open_index(folder).ask("Who bid for Lintz Leasing?").answers
    assert [answer.is_joint for answer in answers] == [False, False]


def test_a_joint_owner_of_the_whole_does_not_own_all(folder):
    assert open_index(folder).ask("Does Dora Quist wholly own Sibcrest Timber?").verdict == "no"


def test_an_arrow_says_so_too(folder):
    answer = open_index(folder).ask("What does Arvon own?").answers[0]
    assert labels.link_label(answer.links[0].fact) == "joint 58% stake"
