"""Comings and goings are named only where the documents show them. The real models read these."""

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
}


@pytest.fixture(scope="module")
def named(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posts")
    rows = (json.dumps({"id": day, "date": day, "text": text}) for day, text in STORIES.items())
    (folder / "news.jsonl").write_text("\n".join(rows), encoding="utf-8")
    build_index(folder / "index", [folder / "news.jsonl"], workers=1)
    index = open_index(folder / "index")
    return lambda question: [answer.name for answer in index.ask(question).answers]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who replaced Dora Quist?", []),
        ("Who replaced Ivo Tarn?", ["Dora Quist"]),
        ("Who did Dora Quist replace?", ["Ivo Tarn"]),
        ("Who did Emil Rask replace?", []),
        ("Who left Arvon?", ["Ivo Tarn"]),
        ("Who joined Arvon?", ["Una Vell"]),
    ],
)
def test_only_a_change_that_is_shown_is_named(named, question, expected):
    assert named(question) == expected
