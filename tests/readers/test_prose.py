"""Formats with one story a file: text, Markdown, web pages and Word."""

from email.message import EmailMessage
from io import BytesIO

import docx
import odfdo
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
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
    text = "Quell & Co owns Brill\nand Osk AB.\n\none\n\ntwo\n\nName | Post\nJane Roe | chair"
    (story,) = found.documents
    assert (story.text, story.title) == (text, "Dairy is sold")
    assert (story.date, story.url) == ("2019-03-04", "https://example.org/a")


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
        "Quell Inc owns Brill-Osk.\n\nJane Roe | chair\n\nNote\n\nOsk AB owns Tarn Inc.\n\nThe end."
    )
    (story,) = read("a.docx", file.getvalue()).documents
    assert (story.text, story.title) == (text, "Dairy is sold")


@pytest.mark.parametrize(
    ("opening", "date"),
    [
        ("Dairy is sold\n\nFriday 8 April 2022 09.15 GMT", "2022-04-08"),
        ("Dairy is sold\nBy Jo Tarn\nThe Bugle\nPublished: 8 April 2022", "2022-04-08"),
        ("By Jo Tarn | April 8, 2022 at 9:15 a.m. ET", "2022-04-08"),
        ("OSLO, Norway, April 8, 2022 /Wire/ -- Quell is sold.", "2022-04-08"),
        ("OSLO--(THE WIRE)--Apr. 8, 2022--Quell is sold.", "2022-04-08"),
        ("NEW YORK, April 08, 2022 (WORLD WIRE) -- Quell is sold.", "2022-04-08"),
        ("Oslo, 8 April 2022 – Quell is sold.", "2022-04-08"),
        ("8. März 2022", "2022-03-08"),
        ("On 8 April 2022, Quell was sold.", None),
        ("Since April 8, 2022 - a Friday - it has been sold.", None),
        ("The Bugle, 8 April 2022, p. 12", "2022-04-08"),
        ("Quell Founded 8 April 2022 - by Jo.", None),
        ("8 April 2022\nQuell is sold.\n\n9 May 2023\nIt is sold again.", None),
        ("Last updated: 8 April 2022", None),
        ("Jo Tarn (April 8, 1922 – May 9, 1999) was a banker.", None),
        ("Jo Tarn (8 April 1922 – 1999) was a banker.", None),
        ("Oslo, 8 April 2022 – 2021 was a good year for Quell.", "2022-04-08"),
        ("Date of birth:\n8 April 1962", None),
    ],
)
def test_a_clipping_is_dated_by_its_own_date_alone(read, opening, date):
    assert [story.date for story in read("a.txt", f"{opening}\n\n{BODY}").documents] == [date]


def test_a_word_split_at_a_lines_end_is_joined(read):
    text = "Quell Brill-\nstone Ltd is state-\nowned, for the short-\nand long term."
    assert read("a.txt", text).texts == [
        "Quell Brillstone Ltd is state-owned, for the short-\nand long term."
    ]


STORY = f"<p>Quell Inc owns Brill Ltd. {'The week went by as weeks do. ' * 6}</p>"


@pytest.mark.parametrize(
    ("head", "article", "date"),
    [
        ('<meta property="article:modified_time" content="2023-01-05">', STORY, None),
        (
            '<meta property="og:updated_time" content="2023-01-05">',
            f"<p>4 May 2010</p>{STORY}",
            "2010-05-04",
        ),
        ("", f'<ul><li><a href="/s">Storm</a> <time>5 Jan 2023</time></li></ul>{STORY}', None),
        (
            "",
            f'{STORY * 3}<footer><time class="published">4 May 2010</time></footer>',
            "2010-05-04",
        ),
        ('<meta name="date" content="2010-05-04">', STORY, "2010-05-04"),
        ("", f'Updated <time datetime="2023-01-05">today</time>{STORY}', None),
        (
            "",
            f'<time class="updated">5 Jan 2023</time><time>4 May 2010</time>{STORY}',
            "2010-05-04",
        ),
        ("", f'{STORY}<div class="comment"><time datetime="2023-01-05"></time>Good.</div>', None),
        ("", f'{STORY}{STORY}<p>It began <time datetime="1998-01-05">then</time>.</p>', None),
        (
            '<script type="application/ld+json">{"@graph": [{"@type": "Comment", "datePublished":'
            ' "2023-01-05"}, {"@type": "NewsArticle", "datePublished": "2010-05-04"}]}</script>',
            STORY,
            "2010-05-04",
        ),
    ],
)
def test_a_page_has_its_date_of_publication_or_none(read, head, article, date):
    html = page(head, article).replace("<nav>", "<div>Monday, 11 November 2024</div><nav>")
    assert [story.date for story in read("a.html", html).documents] == [date]


def test_a_page_without_menus_is_not_dated_by_what_stands_above_its_headline(read):
    html = f"<div>Monday, 11 November 2024</div><h1>Dairy is sold</h1>{STORY}"
    assert [story.date for story in read("a.html", html).documents] == [None]


def test_a_page_keeps_its_lead_and_loses_links_and_what_is_not_shown(read):
    lead = "Osk AB bought Tarn Inc on Monday, after a year of talks between the two."
    article = f"""<div class="teaser"><p>{lead}</p></div><div class="article-body">{STORY}
    <p>See also: <a href="/x">Vale buys Fen</a></p><p><a href="/y">Vale Ltd owns Fen Ltd now</a></p>
    <p hidden>Vale owns Fen.</p><p class="old">Vale owns Fen.</p>
    <p class="narrow">It paid.</p></div>"""
    style = ".old {text-decoration: line-through} @media print {.narrow {display: none}}"
    (text,) = read("a.html", page(f"<style>{style}</style>", article)).texts
    assert text.startswith(lead) and text.endswith("It paid.") and "Vale" not in text


@pytest.mark.parametrize(
    "head",
    [
        '<meta charset="iso-8859-2">',
        '<meta http-equiv="Content-Type" content="text/html; charset=latin2">',
    ],
)
def test_a_page_is_read_in_its_declared_character_set(read, head):
    html = page(head, "<p>Rafał Żubr owns Brill.</p>").replace("©", "")
    assert read("a.html", html.encode("iso-8859-2")).texts == ["Rafał Żubr owns Brill."]


def word_file(*runs, inserted=None):
    word = docx.Document()
    word.styles.add_style("Gone", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.strike = True
    paragraph = word.add_paragraph()
    for run in runs:
        paragraph._p.append(parse_xml(f"<w:r {nsdecls('w')}>{run}</w:r>"))
    if inserted:
        part = Part(PackURI("/word/chunk.html"), "text/html", inserted, word.part.package)
        word.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
    word.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("between", "after"),
    [
        (["<w:rPr><w:dstrike/></w:rPr><w:t>Tarn and</w:t>"], ""),
        (["<w:rPr><w:vanish/></w:rPr><w:t>Tarn and</w:t>"], ""),
        (['<w:rPr><w:rStyle w:val="Gone"/></w:rPr><w:t>Tarn and</w:t>'], ""),
        (['<w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>12</w:t>'], ""),
        (
            [
                "<w:instrText>DATE</w:instrText>",
                "<w:t>4 May 2024</w:t>",
                '<w:fldChar w:fldCharType="end"/>',
            ],
            "",
        ),
        (
            [
                "<w:pict><w:txbxContent><w:p><w:r><w:t>A "
                "box.</w:t></w:r></w:p></w:txbxContent></w:pict>"
            ],
            "\n\nA box.",
        ),
    ],
)
def test_what_word_puts_into_a_sentence_is_no_part_of_it(read, between, after):
    last = '<w:rPr><w:strike w:val="0"/></w:rPr><w:t>Brill.</w:t>'
    saved = word_file('<w:t xml:space="preserve">Quell owns </w:t>', *between, last)
    assert read("a.docx", saved).texts == [f"Quell owns Brill.{after}"]


def test_a_file_inserted_into_word_is_read(read):
    assert read("a.docx", word_file(inserted=b"<p>Quell owns Brill.</p>")).texts == [
        "Quell owns Brill."
    ]


def test_rich_text(read):
    rtf = (
        r"{\rtf1\ansi\ansicpg1250{\fonttbl{\f0\fcharset238 Arial;}}\f0 Dairy is sold\par "
        r"Rafa\'b3 Tarn"
        r" owns {\strike Osk and }\v Vale \v0 Zo\u235? Ltd{\super 2}.\par}"
    )
    for name in ("a.rtf", "a.doc"):
        assert read(name, rtf).documents == [
            Document(name, "Rafał Tarn owns Zoë Ltd.", "Dairy is sold")
        ]


def test_open_document_text(read):
    document = odfdo.Document("text")
    document.body.clear()
    struck = odfdo.Style("text", name="Gone")
    struck.set_properties({"style:text-line-through-style": "solid"})
    document.insert_style(struck, automatic=True)
    paragraph = odfdo.Paragraph("Quell Inc owns Osk and Brill Ltd.")
    paragraph.set_span("Gone", regex="Osk and ")
    paragraph.insert_note(after="owns", note_id="n", citation="1", body="See the filing.")
    document.body.extend([odfdo.Header(1, "Dairy is sold"), paragraph])
    document.save(file := BytesIO())
    text = "Quell Inc owns Brill Ltd.\n\nSee the filing."
    assert read("a.odt", file.getvalue()).documents == [Document("a.odt", text, "Dairy is sold")]


def test_a_filing_is_read_within_its_wrapper(read):
    found = read(
        "0001.txt",
        "<SEC-DOCUMENT>0001.txt\nCOMPANY CONFORMED NAME:\tQUELL CORP /DE/\nFILED AS OF "
        "DATE:\t20190304\n"
        "<DOCUMENT>\n<TYPE>10-K\n<TEXT>\n<P>Quell&nbsp;&amp; Co owns <B>Brill</B>.</P></TEXT>\n"
        "<DOCUMENT>\n<TYPE>GRAPHIC\n<TEXT>\nbegin 644 logo.jpg\n</TEXT>\n"
        "<DOCUMENT>\n<TYPE>EX-21\n<TEXT>\nSubsidiaries of the Registrant\n\n"
        "Brill Ltd (England)\n<PAGE>\nOsk AB (Sweden)\n</TEXT>",
    )
    assert found.texts[0] == "Quell & Co owns Brill."
    assert [story.date for story in found.documents] == ["2019-03-04"] * 2
    assert found.said == ["QUELL CORP > Brill Ltd 50-100", "QUELL CORP > Osk AB 50-100"]
