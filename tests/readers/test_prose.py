"""Formats with one story a file: text, Markdown, web pages and Word."""

from email.message import EmailMessage
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from extractor.records import Document

BODY = "Müller AG owns “Zoë Ltd”,\na dairy.\n\nIt paid £3m."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_clipping_has_its_headline_and_date(read, encoding):
    saved = f"Dairy is sold\n\n4 March 2019\n\n{BODY}\n".replace("\n", "\r\n").encode(encoding)
    assert read("A.TXT", saved).documents == [
        Document("A.TXT", f"4 March 2019\n\n{BODY}", "Dairy is sold", "2019-03-04")
    ]


@pytest.mark.parametrize("text", ["Quell owns Brill.\n\nIt is old.", "Quell owns Brill", BODY])
def test_a_first_sentence_is_no_headline(read, text):
    assert read("a.txt", text).documents == [Document("a.txt", text)]


def test_typesetting_is_kept_out_of_names(read):
    text = "Paci\ufb01c Hold\u00adings\u00a0Inc owns Nestle\u0301ra."
    assert read("a.txt", text).texts == ["Pacific Holdings Inc owns Nestléra."]


def test_markdown_marks_are_kept_out_of_names(read):
    found = read(
        "a.md",
        "---\nDate: 2019-03-04\nurl: 'https://example.org/a'\n---\n# Dairy *is* sold\n"
        "**Quell** & Co[^1] owns [Brill](https://example.org) ~~and Tarn~~<br>and [[Osk|Osk AB]].\n"
        "- one\n- `two`\n\n| Name | Post |\n|---|---|\n| Jane Roe | chair |\n",
    )
    text = "Quell & Co owns Brill and Osk AB.\n\none\n\ntwo\n\nName; Post\n\nJane Roe; chair"
    assert found.documents == [
        Document("a.md", text, "Dairy is sold", "2019-03-04", "https://example.org/a")
    ]


def page(head="", article="<p>Müller <b>AG</b> owns <a href='/z'>Zoë\nLtd</a>.</p><p>It paid.</p>"):
    return f"""<!DOCTYPE html><html><head><title>Dairy is sold | The Bugle</title>{head}
    <script>var advert = "Tarn Inc owns Osk AB.";</script></head><body>
    <nav><ul><li><a href="/">Home</a></li><li><a href="/b">Business</a></li></ul></nav>
    <article><h1>Dairy is sold</h1>{article}</article>
    <aside><p>Most read: Tarn Inc owns Osk AB.</p></aside><footer>© 2024 The Bugle</footer>
    </body></html>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_web_page_gives_its_article_alone(read, encoding):
    head = """<meta charset="utf-8"><link rel="canonical" href="https://example.org/a">
    <meta property="article:published_time" content="1987-03-04T10:00:00Z">"""
    text = "Müller AG owns Zoë Ltd.\n\nIt paid."
    assert read("a.htm", page(head).encode(encoding)).documents == [
        Document("a.htm", text, "Dairy is sold", "1987-03-04", "https://example.org/a")
    ]


def test_a_page_is_not_dated_by_its_copyright_or_its_story(read):
    (story,) = read("a.html", page(article="<p>Quell bought Brill on 2 May 2001.</p>")).documents
    assert story.date is None


def test_a_pages_date_is_not_guessed(read):
    found = read("a.html", page(article="<p class='date'>03/04/2019</p><p>Quell owns Brill.</p>"))
    assert [story.date for story in found.documents] == [None]
    assert "day-first or month-first" in found.problems[0].reason


@pytest.mark.parametrize(
    "html",
    [
        "<p>Quell Inc owns Brill Ltd.</p>",
        '<?xml version="1.0" encoding="utf-8"?>\n<html><p>Quell Inc owns Brill Ltd.</p></html>',
        "<html><body>Quell Inc owns Brill Ltd.</body></html>",
        "<html><body><div>Quell Inc owns <span>Brill Ltd</span>.</div></body></html>",
    ],
)
def test_a_bare_page(read, html):
    assert read("a.html", html).texts == ["Quell Inc owns Brill Ltd."]


def test_a_page_saved_as_a_single_file(read):
    archive = EmailMessage()
    archive.add_related(page(), subtype="html", headers=["Content-Location: https://example.org/a"])
    (story,) = read("a.mhtml", archive.as_bytes()).documents
    assert (story.title, story.url) == ("Dairy is sold", "https://example.org/a")


def test_word_with_tables_and_tracked_changes(read):
    word = docx.Document()
    word.add_heading("Dairy is sold")
    paragraph = word.add_paragraph("Quell\tInc owns ")
    for change in (
        "<w:del {}><w:r><w:delText>Tarn</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>Brill</w:t><w:noBreakHyphen/><w:t>Osk</w:t></w:r></w:ins>",
        "<w:r {}><w:instrText>HYPERLINK x</w:instrText></w:r>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run(".")
    table = word.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Jane Roe"
    table.cell(0, 2).text = "chair"
    table.cell(1, 0).text = "Note"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "Osk AB owns Tarn Inc."
    word.add_paragraph("The end.")
    word.save(file := BytesIO())
    text = (
        "Quell Inc owns Brill-Osk.\n\nJane Roe; chair\n\nNote\n\nOsk AB owns Tarn Inc.\n\nThe end."
    )
    assert read("a.docx", file.getvalue()).documents == [Document("a.docx", text, "Dairy is sold")]
