"""Flipped bits are noticed: what is derived is made again, and `status` names the rest."""

import os
import random
from contextlib import closing

import pytest

from searchapp.index import erasing, seal
from searchapp.index.cache import AnalysisCache
from searchapp.index.folder import IndexFolder, documents_file


def flip(path, place, bit=0):
    data = bytearray(path.read_bytes())
    data[place] ^= 1 << bit
    path.write_bytes(data)


def test_a_flipped_bit_in_a_cached_name_changes_no_fact(
    askwho, export, status, index, sample_export
):
    cache = IndexFolder(index).cache_path
    flip(cache, cache.read_bytes().rindex(b"Pellam") + 1, bit=2)
    askwho("index", "--index", index, "--workers", 1)
    assert status(index)["last_build"]["analyzed"] == 1
    assert export(index) == sample_export


def test_no_flipped_bit_makes_the_cache_fail_or_give_a_wrong_analysis(tmp_path):
    path = tmp_path / "analyses.sqlite"
    analyses = {bytes([number]) * 16: bytes([number]) * 40 * number for number in range(1, 20)}
    with closing(AnalysisCache(path, "v")) as cache:
        cache.put(analyses.items())
    whole = path.read_bytes()
    chance = random.Random(1)
    used = [place for place, byte in enumerate(whole) if byte and whole[place - 1] != byte]
    for place in (*range(16, 100, 2), *chance.sample(used, 100)):
        path.write_bytes(whole)
        flip(path, place, chance.randrange(8))
        with closing(AnalysisCache(path, "v")) as cache:
            cache.put((story, analyses[story]) for story in analyses.keys() - cache.stories())
            cache.keep_only(analyses.keys())
            assert {story: cache.get(story) for story in analyses} == analyses


def test_the_cache_is_compacted_in_the_index_folder(tmp_path):
    path = tmp_path / "analyses.sqlite"
    with closing(AnalysisCache(path, "v")) as cache:
        cache.put([(b"kept", b"public"), (b"gone", b"secret" * 10_000)])
        cache.keep_only({b"kept"})
        assert cache.get(b"kept") == b"public"
    assert list(tmp_path.iterdir()) == [path]
    assert b"secret" not in path.read_bytes()
    assert path.stat().st_size < 20_000


def test_status_names_a_document_whose_text_is_damaged(status, index):
    path = documents_file(IndexFolder(index).generation())
    flip(path, path.read_bytes().index(b"Pellam Shipping") + 1, bit=2)
    found = status(index)
    assert found["damaged"]
    [damage] = found["damage"]
    assert "invented-" in damage


def test_a_copied_index_is_read_through_once(index, monkeypatch):
    folder, read = IndexFolder(index), []
    assert seal.live_fault(folder) is None
    monkeypatch.setattr(seal, "_contents", lambda *arguments: read.append(arguments))
    assert (seal.live_fault(folder), read) == (None, [])
    max(folder.generation().rglob("*.seg")).touch()
    assert seal.live_fault(folder) == "damaged"


def test_status_names_a_damaged_corrections_file(askwho, status, index):
    askwho("correct", "rename", "Pellam Shipping", "Pellam Lines", "--index", index)
    path = IndexFolder(index).corrections_path
    flip(path, 0)
    found = status(index)
    assert found["damaged"]
    assert f"Line 1 of {path}" in found["damage"][0]
    assert found["damage"][0] in askwho("status", "--index", index).stdout


@pytest.fixture
def undeletable(monkeypatch):
    """As Windows treats the files that a server has open."""

    def refuse(path, **_):
        raise PermissionError(13, "used by another process", path)

    monkeypatch.setattr(erasing, "GRACE_SECONDS", 0)
    monkeypatch.setattr(os, "unlink", refuse)


def test_a_file_that_cannot_be_deleted_is_emptied(tmp_path, undeletable):
    old, own = tmp_path / "old", tmp_path / "own.txt"
    old.mkdir()
    for path in (own, old / "held"):
        path.write_text("text")
    (old / "link").symlink_to(own)
    erasing.erase([old])
    assert ((old / "held").read_text(), own.read_text()) == ("", "text")


def test_piped_output_is_utf8_whatever_the_code_page(askwho, index):
    windows = {"PYTHONIOENCODING": "cp1252"}
    renamed = askwho("correct", "rename", "Pellam Shipping", "Łódka", "--index", index, env=windows)
    assert "Łódka" in renamed.stdout
