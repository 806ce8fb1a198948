"""What a build keeps for the next, and what it moves to disk, change no result."""

import random
import sqlite3
from contextlib import closing
from operator import itemgetter

import pytest

from extractor.findings import Reading
from extractor.scratch import Packed, Pile, Scratch, Sorter, Table
from searchapp.index.build import build_index
from searchapp.index.folder import IndexFolder


@pytest.fixture(params=[1, 7, 600, 10_000])
def scratch(request, monkeypatch, tmp_path):
    monkeypatch.setattr("extractor.scratch.MOST_HELD", request.param)
    with closing(Scratch(tmp_path / "scratch")) as made:
        yield made
    assert not any(tmp_path.iterdir())


@pytest.fixture
def items():
    chance = random.Random(1)
    return [("".join(chance.choices("abé😀\uffff\0", k=3)), number) for number in range(1300)]


def test_a_pile_is_a_list(scratch, items):
    pile = Pile(scratch, tuple[str, int])
    pile.extend(items[:700])
    assert list(pile) == items[:700]
    pile.extend(items[700:])
    assert list(pile) == items
    assert len(pile) == len(items)


def test_packed_records_are_a_list(scratch, items):
    packed = Packed(tuple[str, int])
    for item in items:
        packed.append(item)
    packed[3] = items[3] = ("changed", 0)
    assert list(packed) == items
    assert packed[2:5] == items[2:5]


def test_a_sorter_keeps_the_order_of_equals(scratch, items):
    by_text, by_tuple = Sorter(scratch, int), Sorter(scratch, int)
    expected = {}
    for key, number in items:
        by_text.add(key, number)
        by_tuple.add((-0.5, key), number)
        expected.setdefault(key, []).append(number)
    assert list(by_text.groups()) == sorted(expected.items())
    assert list(by_tuple.records()) == [number for _, number in sorted(items, key=itemgetter(0))]


def test_a_table_is_a_dictionary(scratch, items):
    table, expected = Table(scratch, int, items), dict(items)
    assert [table[key] for key in expected] == list(expected.values())
    assert "other" not in table
    assert len(table) == len(expected)
    assert list(table.in_order()) == sorted(expected.items())


def test_a_build_on_disk_and_in_segments_gives_the_same(
    askwho, export, index, sample_export, monkeypatch
):
    def seen():
        answer = askwho("ask", "Who owns Pellam Shipping?", "--json", "--index", index).stdout
        return answer, (IndexFolder(index).generation() / "summary.json").read_text()

    build_index(index)
    before = seen()
    monkeypatch.setattr("extractor.scratch.MOST_HELD", 5)
    monkeypatch.setattr("extractor.corpus.MOST_CASTS", 5)
    monkeypatch.setattr("searchapp.index.segments.SEGMENT_DOCUMENTS", 20)
    build_index(index)
    assert seen() == before
    assert export(index) == sample_export


@pytest.fixture
def stories_read(monkeypatch):
    read, findings = [], Reading.findings
    monkeypatch.setattr(Reading, "findings", lambda self: read.append(self) or findings(self))
    return read


def test_an_update_makes_the_findings_of_new_stories_only(
    index, write_stories, tmp_path, stories_read
):
    build_index(index, [write_stories(tmp_path / "new.jsonl", [1])])
    assert len(stories_read) == 1


@pytest.mark.parametrize("damaged", ["replace(analysis, 'Pellam', 'Vellam')", "NULL", "7"])
def test_damaged_findings_are_made_again(index, export, sample_export, stories_read, damaged):
    with closing(sqlite3.connect(IndexFolder(index).findings_path)) as database, database:
        database.execute(f"UPDATE analyses SET analysis = {damaged}")
    build_index(index)
    assert stories_read
    assert export(index) == sample_export
