"""An index that keeps an earlier generation's segments reads as one that was written whole."""

import random

import pytest
from whoosh.index import open_dir

from extractor.facts import STATUS_ORDER
from extractor.records import Extraction
from searchapp.index import fields
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.schema import DocumentInfo
from searchapp.index.switch import next_generation
from searchapp.index.writer import write_generation

FIRMS = ["Arl", "Arl Mills", "Brom", "Corve", "Dunn", "Dunn Ports"]
PEOPLE = ["Una Vell", "Ivo Quist", "Ada Rask"]


def made_statement(say, chance, number):
    common = {
        "status": chance.choice([*STATUS_ORDER, "current", "current"]),
        "date": chance.choice([None, "2015-01-01", "2018-06-30", "2021-01-01"]),
        "confidence": chance.choice([0.5, 0.8, 0.95]),
        "document": f"d{number}",
    }
    if chance.random() < 0.4:
        job = chance.choice(["chairman", "chief executive", "analyst"])
        return say(chance.choice(PEOPLE), chance.choice(FIRMS), category=job, **common)
    terms = {"percent": chance.choice([None, 9, 60]), "deal": chance.choice([None, "purchase"])}
    return say(*chance.sample(FIRMS, 2), **terms, **common)


@pytest.fixture
def write(entities_of):
    def run(index, statements, *, documents=1000):
        infos = {f"d{number}": DocumentInfo(f"d{number}") for number in range(documents)}
        extraction = Extraction(statements, entities_of(statements), [], {}, [])
        folder = IndexFolder(index)
        with next_generation(folder) as (_, generation):
            write_generation(generation, extraction, infos, earlier=folder.generation())
        return Archive(index)

    return run


def seen(archive):
    entities = list(archive.entities())
    return {
        "all": list(archive.all_citations(("fact", "lead"))),
        "entities": entities,
        "about": [archive.view.find((("subject", entity.id),)) for entity in entities],
        "current": archive.find((("status", "current"), ("as_of", fields.Range(20160101)))),
        "chairmen": (list(archive.roles("chairman")), archive.roles("chairman").labels()),
        "begins": [archive.completions(start, 1) for start in ("a", "d", "mi")],
        "named": [archive.named(name) for name in ("Vell", "Arl Mills", "DP")],
        "overview": archive.overview(),
    }


def segments_of(index):
    files = (IndexFolder(index).generation() / fields.FOLDER).glob("facts_*.seg")
    return sorted(path.stem.removeprefix("facts_") for path in files)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_updates_reads_as_a_fresh_index(say, write, tmp_path, monkeypatch, seed):
    monkeypatch.setattr("searchapp.index.segments.SEGMENT_DOCUMENTS", [1000, 9][seed % 2])
    chance = random.Random(seed)
    statements = [made_statement(say, chance, number) for number in range(40)]
    write(tmp_path / "updated", statements)
    for step in range(4):
        del statements[chance.randrange(len(statements))]
        statements += [made_statement(say, chance, 100 + 10 * step + n) for n in range(2)]
        updated = write(tmp_path / "updated", statements)
        assert "added0" in segments_of(tmp_path / "updated")
        assert seen(updated) == seen(write(tmp_path / f"fresh{step}", statements))


@pytest.fixture
def stated(say):
    return [say("Arl", "Brom", document="d1"), say("Corve", "Dunn", document="d2")]


def test_plain_whoosh_finds_only_what_stands(say, write, index, stated):
    write(index, stated)
    write(index, [*stated, say("Arl", "Brom", "former", "2021-01-01", document="d3")])
    folder = IndexFolder(index).generation() / fields.FOLDER
    with open_dir(str(folder), indexname="facts").searcher() as searcher:
        assert [hit["status"] for hit in searcher.documents(subject="arl")] == ["former"]
        assert (searcher.doc_count(), searcher.doc_count_all()) == (2, 3)


def test_an_archive_that_has_grown_by_a_twentieth_is_written_whole(say, write, index, stated):
    write(index, stated, documents=100)
    more = [*stated, say("Arl", "Dunn Ports", document="d3")]
    write(index, more, documents=105)
    assert segments_of(index) == ["added0", "whole0"]
    write(index, more, documents=106)
    assert segments_of(index) == ["whole0"]


def test_a_flipped_bit_is_not_carried_over(write, index, stated, tmp_path):
    write(index, stated)
    segment = IndexFolder(index).generation() / fields.FOLDER / "facts_whole0.seg"
    segment.write_bytes(segment.read_bytes().replace(b"Corve and Dunn", b"Corve and Dumn"))
    assert seen(write(index, stated)) == seen(write(tmp_path / "fresh", stated))


def test_segments_that_other_code_wrote_are_not_kept(say, write, index, stated, monkeypatch):
    write(index, stated)
    monkeypatch.setattr("searchapp.index.base._version", lambda: "a later one")
    write(index, [*stated, say("Arl", "Dunn Ports", document="d3")])
    assert segments_of(index) == ["whole0"]
