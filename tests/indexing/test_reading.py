"""Reading files in a process of their own, under limits."""

import zlib
from contextlib import closing
from zipfile import ZipFile

import pytest
from PIL import Image, ImageDraw

from extractor.readers import Options, Problem
from searchapp.index import reading


@pytest.fixture
def read():
    with closing(reading.FileReader()) as reader:

        def items(path, scans=None):
            found = reader.read(path, path.name, Options(), {} if scans is None else scans)
            return [(i.where, i.reason) if isinstance(i, Problem) else i.text for i in found]

        yield items


@pytest.fixture(scope="module")
def bomb():
    """A small PDF whose page draws millions of words."""
    stream = zlib.compress(b"BT /F 9 Tf (word) Tj ET\n" * 4_000_000, 1)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%s\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def test_a_member_that_takes_too_much_memory_costs_only_itself(read, bomb, tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MEMORY_BYTES", 200_000_000)
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, content in {"a.txt": "One.", "b.pdf": bomb, "c.txt": "Two."}.items():
            archive.writestr(name, content)
    before, (where, reason), after = read(tmp_path / "a.zip")
    assert (before, where, after) == ("One.", "a.zip/b.pdf", "Two.")
    assert "more than 200 MB of memory" in reason


def test_a_file_that_takes_too_long_is_named_and_the_next_is_read(
    read, bomb, tmp_path, monkeypatch
):
    (tmp_path / "a.pdf").write_bytes(bomb)
    (tmp_path / "b.txt").write_text("One.")
    with monkeypatch.context() as patch:
        patch.setattr(reading, "SECONDS", 0.1)
        patch.setattr(reading, "SECONDS_PER_MB", 0)
        [(where, reason)] = read(tmp_path / "a.pdf")
    assert where == "a.pdf" and "seconds to read" in reason
    assert read(tmp_path / "b.txt") == ["One."]


def test_a_picture_is_recognised_once(read, tmp_path):
    picture = Image.new("L", (900, 300), "white")
    ImageDraw.Draw(picture).text((50, 120), "The mine was sold.", "black", font_size=48)
    picture.save(tmp_path / "a.png")
    scans = {}
    assert read(tmp_path / "a.png", scans)[-1] == "The mine was sold."
    changed = {digest: words.replace(b"mine", b"mill") for digest, words in scans.items()}
    assert read(tmp_path / "a.png", changed)[-1] == "The mill was sold."
