import pytest

from searchapp.export import citations
from searchapp.questions.reply import Mention


def source(document, title):
    return citations.source(*citations.passages([mention(document, title)]))


def mention(document, title, is_notes=False):
    blank = {"key": "k", "date": None, "passage": "", "span": None}
    return Mention(document=document, title=title, is_notes=is_notes, **blank)


def test_the_users_notes_are_never_cited():
    assert citations.passages([mention("hunch.txt", "A hunch", is_notes=True)]) == []


@pytest.mark.parametrize(
    "path",
    [
        "/home/jo/leak/memo.pdf",
        "../my leak/memo.pdf",
        "~/leak/memo.pdf",
        "leak/tip.eml/memo.pdf",
        r"C:\Users\Jo Roe\leak\memo.pdf",
        r"\\office\leak\memo.pdf",
        "file:///Users/jo/leak/memo.pdf",
    ],
)
def test_a_path_is_cited_by_its_last_name(path):
    assert source(path, path) == "memo.pdf, undated, document memo.pdf"


def test_a_path_within_a_title_goes_too():
    assert source("7", r"Word - C:\leak\memo.doc").startswith("Word - memo.doc,")


@pytest.mark.parametrize(
    "title",
    [
        "Arl A/S buys Brom",
        "Results 2018/19/20",
        "ARL <A/S> AND/OR BROM",
        "Arl bids for Brom/Cawl.com",
        "Profile: Arl / Brom / Cawl",
        "Read https://news.example/2019/a.html",
    ],
)
def test_other_slashes_stay(title):
    address = "https://news.example/a/1"
    assert source(address, title) == f"{title}, undated, document {address}"
