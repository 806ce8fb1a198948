"""Plain search of the documents' words."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapp.index.archive import Archive
from searchapp.index.search import query_for, search


@pytest.fixture(scope="module")
def archive(world_index):
    return Archive(world_index).pinned()


@pytest.mark.parametrize(
    ("text", "dates", "total"),
    [
        ("pill POISON", {}, 1),
        ('"pill poison"', {}, 0),
        ("“poison pill” OR zephyr", {}, 2),
        ("wick -gale", {}, 2),
        ('wick -"gale chemicals" -acme', {}, 0),
        ("-wick", {}, 0),
        ("nunez", {}, 1),
        ("AT&T", {}, 1),
        ("wick", {"since": "2017"}, 2),
        ("wick", {"until": "2011-04"}, 1),
        ("zephyr", {"until": "2030"}, 0),
    ],
)
def test_what_is_found(archive, text, dates, total):
    assert search(archive.store, text, **dates).total == total


def test_pages_hold_each_document_once_with_its_words_marked(archive):
    pages = [search(archive.store, "clerk office", page=page) for page in (1, 2, 9)]
    assert len({hit.key for page in pages for hit in page.hits}) == pages[0].total == 60
    hit = pages[0].hits[0]
    assert [hit.passage[start:end] for start, end in hit.marks] == ["Clerk", "Office"]


def test_an_entity_leads_to_the_documents_with_any_of_its_names(archive):
    [match] = archive.named("Hale")
    passages = [hit.passage for hit in search(archive.store, query_for(match.entity)).hits]
    assert {"Northmoor Hotels took a new name.", "Quay Fund LP and Hale Group Plc"} <= set(passages)


ODD = st.sampled_from([*'"-*^:(){}+\0\udcff', " ", "OR", "AND", "NOT", "NEAR", "title:", "acme"])


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(ODD | st.text(max_size=3), max_size=10))
def test_odd_input_is_text_and_never_a_syntax_error(archive, parts):
    results = search(archive.store, "".join(parts))
    assert len(results.hits) == min(results.total, 25)


def test_the_command(askwho, world_index):
    def run(*words, **options):
        return askwho("search", *words, "--index", world_index, **options)

    assert json.loads(run("wick", "-gale", "--json").stdout)["total"] == 2
    assert "\\x1b[31mRed" in run("bold").stdout
    assert "2019-03-05" in run("wick", "--since", "last year", check=False).stderr


def test_a_question_without_an_answer_gives_the_passages_with_both_names(ask):
    [mention] = ask("How much did Gale Chemicals pay for Kite Travel?").as_json()["mentions"]
    assert (mention["document"], mention["notes"]) == ("hunch", True)


def test_the_users_own_notes_are_labelled(archive):
    hits = search(archive.store, "kite").as_json()["results"]
    assert (
        {hit["document"] for hit in hits if hit["notes"]}
        == {"hunch"}
        != {hit["document"] for hit in hits}
    )
