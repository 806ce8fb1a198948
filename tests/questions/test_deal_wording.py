"""An answer tells of no deal or stake but the one reported. The real models read these stories."""

import json

import pytest

from searchapp.index.build import build_index
from searchapp.library import open_index

STORIES = [
    ("2018-06-04", "Tembusa Capital owns 40% of Pexford Logistics Ltd."),
    ("2019-09-20", "Tembusa Capital has bought the 60% of Pexford Logistics Ltd it did not own."),
    ("2019-01-07", "Arvon Corp acquired the remaining 40% of Belcourt Mills Inc."),
    ("2019-01-08", "Zorn AG bought a further 5% of Quorley Mills Ltd from Hesk Plc."),
    ("2018-01-01", "Quillon Telecom Plc owns 100% of Mastwell Towers Ltd."),
    ("2019-03-18", "Quillon Telecom Plc sold 30% of Mastwell Towers Ltd and kept 70%."),
    ("2018-01-02", "Winslade Partners owns 62% of Corrigan Tools Inc."),
    ("2019-06-01", "Winslade Partners has halved its stake in Corrigan Tools Inc."),
    ("2019-11-02", "Kestrane Corp has spun off Vellum Paper Co."),
    ("2019-03-10", "Emil Rask transferred his 75% stake in Sibcrest Timber LLC to Dora Quist."),
    ("2019-01-01", "Harwick Group Plc has agreed to sell Dunlin Hotels Ltd to Meru Capital."),
    ("2019-08-01", "Meru Capital has abandoned its takeover of Dunlin Hotels Ltd."),
    ("2019-02-01", "Ferrand SA has agreed to sell Oakline Furniture Ltd to Baltor Inc."),
    ("2019-02-02", "Ostwald Bank AG has scrapped plans to sell its stake in Lintz Leasing GmbH."),
    ("2019-02-03", "Ravensby Plc agreed to buy the 60% of Ellery Stores Plc it does not own."),
    ("2019-02-04", "Norrand Group is considering selling its Tolvane Shipping Ltd unit."),
    ("2019-02-05", "Marrow Gears Ltd, an affiliate of Ibarrosa Motor Co, opened a plant."),
    ("2019-02-06", "Wisnor Corp bought into Lumbara SpA, a bank in which Mirlau AG has a stake."),
    ("2019-02-07", "Orvale Bio Inc, a late-stage biotechnology company, named a director."),
    ("2019-02-08", "Tarnby Tool Co said it agreed to merge with Ulvane Corp."),
    ("2019-02-09", "Selwick Inc has called off its merger with Ondrey Plc."),
    ("2019-02-10", "Palgrave Foods Inc agreed to buy Hestor Dairy Ltd in a merger."),
    ("2019-02-11", "Vossberg AG, the nation's third-largest steel producer, named a director."),
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deals")
    rows = [json.dumps({"id": day, "date": day, "text": text}) for day, text in STORIES]
    (folder / "news.jsonl").write_text("\n".join(rows), encoding="utf-8")
    build_index(folder / "index", [folder / "news.jsonl"])
    return open_index(folder / "index")


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Who owns Pexford Logistics?", "Tembusa Capital owns all of Pexford Logistics Ltd."),
        ("Who owns Belcourt Mills?", "Arvon Corp owns all of Belcourt Mills Inc."),
        ("What does Zorn own?", "Zorn AG holds more than 5% of Quorley Mills Ltd."),
        ("Who owns Mastwell Towers?", "Quillon Telecom Plc owns 70% of Mastwell Towers Ltd."),
        (
            "Who sold Mastwell Towers?",
            "Quillon Telecom Plc cut the holding in Mastwell Towers Ltd.",
        ),
        ("Who owns Corrigan Tools?", "Winslade Partners holds a stake in Corrigan Tools Inc."),
        ("Who owns Vellum Paper?", "Kestrane Corp parted with Vellum Paper Co."),
        ("What did Emil Rask sell?", "Emil Rask parted with 75% of Sibcrest Timber LLC."),
        ("Who owns Dunlin Hotels?", "Harwick Group Plc owns Dunlin Hotels Ltd."),
        ("Who sold Dunlin Hotels?", "Harwick Group Plc had planned to sell Dunlin Hotels Ltd."),
        ("Who owns Oakline?", "Ferrand SA owns Oakline Furniture Ltd, with a sale pending."),
        ("Who owns Lintz Leasing?", "Ostwald Bank AG holds a stake in Lintz Leasing GmbH."),
        (
            "Who owns Tolvane Shipping?",
            "Norrand Group owns Tolvane Shipping Ltd, with a sale possible.",
        ),
        ("Who owns Marrow Gears?", "Ibarrosa Motor Co holds a stake in Marrow Gears Ltd."),
        ("What is Mirlau AG?", "Mirlau AG holds a stake in Lumbara SpA."),
        ("What is Orvale Bio?", "Orvale Bio Inc is a late-stage biotechnology company."),
        ("Who bought Ellery Stores?", "Ravensby Plc agreed to buy 60% of Ellery Stores Plc."),
        ("Who is buying Ulvane?", "Tarnby Tool Co agreed to merge with Ulvane Corp."),
        ("Who is buying Hestor Dairy?", "Palgrave Foods Inc agreed to buy Hestor Dairy Ltd."),
        (
            "Who owns Ondrey?",
            "Selwick Inc did not merge with Ondrey Plc: the deal was dropped, rejected or denied.",
        ),
        ("What is Vossberg?", "Vossberg AG is a steel producer."),
    ],
)
def test_the_first_answer_says_what_happened(index, question, claim):
    assert index.ask(question).answers[0].claim == claim


def test_a_spin_off_is_no_sale(index):
    assert index.ask("Did Kestrane sell Vellum Paper?").verdict == "no"
