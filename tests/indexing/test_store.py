"""Reading the stored text."""

import shutil
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extractor.records import Document
from searchapp.index.folder import IndexFolder, documents_file
from searchapp.index.store import DocumentStore
from searchapp.index.stored import as_row, fingerprint_of
from searchapp.index.switch import next_generation

REPORT = "Prices rose. The firm Société\nQuorley Corp. said that it was “pleased.” Others were not."
DOCUMENTS = [
    Document("b", REPORT, page_starts=(0, 13)),
    Document("a", REPORT),
    Document("a", "Nothing of note.", title="Tessaly  Mills shuts"),
    Document("c", "word " * 500 + "Ardwyn " + "word " * 500),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = IndexFolder(tmp_path_factory.mktemp("store"))
    with next_generation(folder) as (draft, _):
        draft.query("INSERT INTO files (path, name) VALUES ('/news/a.jsonl', 'a.jsonl')")
        for document in DOCUMENTS:
            draft.add("/news/a.jsonl", document, fingerprint_of(as_row(document)))
    with closing(DocumentStore(folder.generation())) as store:
        shutil.rmtree(folder.path)  # as the next build would, under a running server
        yield store


def test_a_document_is_found_by_its_key(store):
    document = store.document(fingerprint_of(as_row(DOCUMENTS[0])))
    assert (document.text, document.page_starts, document.source) == (REPORT, (0, 13), "a.jsonl")
    assert store.document("nothing") is None


def test_documents_come_in_pages(store):
    assert [document.id for document in store.documents(1, 2)] == ["a", "b"]
    assert len(store.documents(0, 10, id="a")) == 2


def test_a_passage_is_the_sentence_and_copies_give_it_once(store):
    [passage] = store.passages("societe QUORLEY")
    assert passage.text == "The firm Société Quorley Corp. said that it was “pleased.”"
    assert REPORT[slice(*passage.span)].split() == passage.text.split()
    assert store.passages("Quorley Société") == []


def test_a_name_in_the_title_alone_gives_the_title(store):
    [passage] = store.passages("Tessaly Mills")
    assert (passage.text, passage.span) == ("Tessaly Mills shuts", None)


def test_an_endless_sentence_is_cut_between_words(store):
    [passage] = store.passages("Ardwyn")
    assert len(passage.text) < 500
    assert set(passage.text.split()) == {"word", "Ardwyn"}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(['"', "*", " NEAR ", "(", "title:", "\0", "\ud800", " Ardwyn "])))
def test_a_name_is_never_read_as_a_query(store, parts):
    name = "".join(parts)
    is_the_name_alone = parts.count(" Ardwyn ") == 1 and not {" NEAR ", "title:"} & set(parts)
    assert bool(store.passages(name)) == is_the_name_alone


def test_a_flipped_bit_in_the_stored_text_is_noticed(sample_index, tmp_path):
    generation = IndexFolder(shutil.copytree(sample_index, tmp_path / "index")).generation()
    with closing(DocumentStore(generation)) as store:
        documents = store.documents(0, 100)
        assert store.damaged() == []
    stored = bytearray(documents_file(generation).read_bytes())
    document = next(each for each in documents if stored.count(each.text[:60].encode()) == 1)
    stored[stored.index(document.text[:60].encode())] ^= 0x80
    documents_file(generation).write_bytes(stored)
    with closing(DocumentStore(generation)) as store:
        assert store.damaged() == [document.id]
