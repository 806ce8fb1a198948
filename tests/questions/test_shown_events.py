"""An event is given only as the documents show it. The real models read these stories."""

import json

import pytest

from searchapp.index.build import build_index
from searchapp.library import open_index

STORIES = {
    "2019-02-01": "Arvon Corp chief executive Dora Quist said that sales rose.",
    "2019-05-01": "Emil Rask, head of research at Arvon Corp, said that the mill was ready.",
    "2019-08-01": "Ivo Tarn, the former chief executive of Arvon Corp, has written a book.",
    "2019-09-01": "Dora Quist, a former treasurer of Arvon Corp, is the chief executive of Arvon.",
    "2020-03-02": "Arvon Corp named Una Vell president. Arvon chairman Bo Ames was elected mayor.",
    "2018-01-01": "Gil Hay and Ed Fry are former chairmen of Tarvux Plc, whose chairman is Al Orr.",
    "2015-01-05": "Quorley Mills Ltd, a unit of Zorn AG, makes paper.",
    "2016-01-04": "Zorn AG bought Pell Inc for $40 million.",
    "2021-01-04": "Zorn AG agreed to sell Pell Inc for $90 million.",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posts")
    rows = [json.dumps({"id": day, "date": day, "text": text}) for day, text in STORIES.items()]
    rows.append(json.dumps({"id": "undated", "text": "Zorn AG sold Quorley Mills Ltd."}))
    (folder / "news.jsonl").write_text("\n".join(rows), encoding="utf-8")
    build_index(folder / "index", [folder / "news.jsonl"])
    return open_index(folder / "index")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who replaced Dora Quist?", []),
        ("Who replaced Ivo Tarn?", ["Dora Quist"]),
        ("Who did Dora Quist replace?", ["Ivo Tarn"]),
        ("Who did Emil Rask replace?", []),
        ("Who replaced Gil Hay?", []),
        ("Who left Arvon?", ["Ivo Tarn"]),
        ("Who joined Arvon?", ["Una Vell"]),
    ],
)
def test_only_a_change_of_post_that_is_shown_is_named(index, question, expected):
    assert [answer.name for answer in index.ask(question).answers] == expected


def test_what_was_paid_is_told_from_what_a_later_sale_brings(index):
    assert [answer.claim for answer in index.ask("How much did Zorn pay for Pell?").answers] == [
        "Zorn AG bought Pell Inc for $40 million.",
        "Zorn AG plans to sell Pell Inc for $90 million.",
    ]


def test_an_undated_sale_is_put_neither_before_nor_after_a_holding(index):
    [answer] = index.ask("Who sold Quorley Mills?").answers
    assert answer.claim == (
        "Zorn AG sold Quorley Mills Ltd at an unknown date, "
        "but by other stories owns Quorley Mills Ltd."
    )
