"""A story has its own date or none, however the page, thread or export is laid out."""

import json

import pytest
from fpdf import FPDF

DAY = "2022-04-12"
WORDS = "Quell Inc has bought Brill Ltd for a sum that neither of the two would give."


def dated(found):
    return [(story.date, story.text.strip()) for story in found.documents]


@pytest.mark.parametrize(
    ("opening", "date"),
    [
        ("April 12, 20225:05 PM GMT+1Updated 2 years ago\n\n", DAY),
        ("12th April, 2022 - 4 min read\n\n", DAY),
        ("2022/04/12 17:05\n\n", DAY),
        ("12-Apr-2022 / 07:00 GMT/BST\n\n", DAY),
        ("The Bugle (Oslo), April 12, 2022 Tuesday, Pg. 14\n\n", DAY),
        ("Posted by Jo Tarn on 12 April 2022 in Business\n\n", DAY),
        ("(Oslo, Norway, 12 April 2022) ", DAY),
        ("TORONTO, ON / WIRE / April 12, 2022 / ", DAY),
        ("Oslo, Norway--(Wire Corp. - April 12, 2022) - ", DAY),
        ("12 April 2022 - ", DAY),
        ("3 March 2009 - Founded.\n12 April 2022 - ", None),
        ("Effective date:\n12 April 2022\n\n", None),
    ],
)
def test_a_clippings_opening(read, opening, date):
    assert read("a.txt", f"Dairy is sold\n\n{opening}{WORDS}").documents[0].date == date


def test_a_record_without_a_date_has_that_of_its_dateline(read):
    text = f"OSLO, April 12, 2022 /Wire/ -- {WORDS}"
    records = [{"text": text}, {"text": text, "date": "2023-01-05"}, {"text": WORDS}]
    found = read("a.json", json.dumps(records))
    assert [story.date for story in found.documents] == [DAY, "2023-01-05", None]


HEADLINE, STORY = "<h1>Dairy is sold</h1>", f"<p>{WORDS}</p>"
LATER = '<time datetime="2024-05-02">2 May 2024</time>'


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>{HEADLINE}{STORY}'


@pytest.mark.parametrize(
    ("body", "date"),
    [
        (f'<i class="date">3 May 2024</i><h2>Dairy is sold</h2><p>12 April 2022</p>{STORY}', DAY),
        (f"<p>Friday, May 3, 2024</p><b>Dairy is sold</b>{STORY}", None),
        (f'<span class="post-date">12 April 2022</span>{HEADLINE}{STORY}', DAY),
        (f'{HEADLINE}{STORY}<h3>Latest</h3><div><a href="/x">Storm</a>{LATER}</div>', None),
        (f"{HEADLINE}{STORY}<div><b>Bob</b>{LATER}<p>Good.</p></div>", None),
        (f"{HEADLINE}<figure>{LATER}</figure>{STORY}", None),
        (f"{HEADLINE}<p>{WORDS[:-1]} on {LATER}.</p>", None),
        (linked({"mainEntity": {"@type": "NewsArticle", "datePublished": DAY}}), DAY),
        (
            linked(
                [
                    {"@type": "WebPage", "datePublished": "2015-01-01"},
                    {"@type": "NewsArticle", "datePublished": DAY},
                ]
            ),
            DAY,
        ),
        (
            '<meta name="date" content="2024-05-02">'
            f'<meta http-equiv="last-modified" content="2024-05-02">{HEADLINE}{STORY}',
            None,
        ),
    ],
)
def test_a_page(read, body, date):
    html = f'<title>Dairy is sold</title><a href="/">Home</a>{body}'
    assert [story.date for story in read("a.html", html).documents] == [date]


def test_what_a_style_sheet_hides_or_strikes_is_left_out(read):
    sheet = "#old, li.old {display: none} .news .gone {text-decoration: line-through}"
    unseen = '<p id="old">One.</p><li class="old">Two.</li><div class="news"><p class="gone">Three.'
    assert read("a.html", f"<style>{sheet}</style>{STORY}{unseen}").texts == [WORDS]


@pytest.mark.parametrize(
    "quoting",
    [
        "Le mar. 12 avr. 2022 à 17:05, Jo <jo@mail.example> a écrit :\n> ",
        "Am 12.04.2022 um 17:05 schrieb Jo Tarn:\n> ",
        "Jo Tarn <jo@mail.example> wrote on 12 Apr 2022 17:05:11:\n\n",
        "Da: Jo Tarn\nInviato: martedì 12 aprile 2022 17:05\nA: Ann\nOggetto: Brill\n\n",
        "Från: Jo Tarn\nSkickat: den 12 april 2022 17:05\nTill: Ann\nÄmne: Brill\n\n",
    ],
)
def test_a_quoted_message(read, quoting):
    mail = (
        f"Date: Fri, 3 May 2024 10:00:00 +0100\nSubject: Re: Brill\n\nNo more.\n\n{quoting}{WORDS}"
    )
    assert dated(read("a.eml", mail)) == [("2024-05-03", "No more."), (DAY, WORDS)]


THREAD = f"""From: Ann Vale
Sent: Friday, May 3, 2024 10:00 AM
To: The desk
Subject: FW: Brill

It has been sold since.

From: Jo Tarn
Date: Tuesday, April 12, 2022 5:05 PM
Subject: Brill

{WORDS}

On Mon, 2 Mar 2020 at 09:00, Jane Roe <jane@mail.example> wrote:

Who owns it?
"""


def test_a_thread_that_was_printed_or_saved_as_text(read):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=10)
    pdf.set_y(40)
    pdf.multi_cell(0, 5, THREAD)
    for found in (read("a.txt", THREAD), read("a.pdf", bytes(pdf.output()))):
        assert dated(found) == [
            ("2024-05-03", "It has been sold since."),
            (DAY, WORDS),
            ("2020-03-02", "Who owns it?"),
        ]
        assert (found.documents[1].title, found.documents[1].publisher) == ("Brill", "Jo Tarn")


def test_a_story_that_quotes_a_messages_headers_stays_whole(read):
    assert len(read("a.txt", f"This was leaked.\n\n{THREAD}").documents) == 1


@pytest.mark.parametrize(
    ("article", "date"),
    [
        (
            "Companies and Markets\nDairy sold\n\nJane Roe and Ann Vale in Oslo\n40 words\n"
            "12 April 2022\nThe Bugle\nBUG\nEnglish\n© 2022 Bugle Ltd.\n\n{0}\n\n"
            "Document BUG0000020220412ei4c01abc\n",
            DAY,
        ),
        (
            "1 of 2 DOCUMENTS\n\nCopyright 2022 Bugle Ltd\nThe Bugle\n\nApril 12, 2022\n\n"
            "LENGTH: 30 words\n\nHEADLINE: Dairy sold\n\nBODY:\n{0}\n\nLOAD-DATE: May 4, 2023\n",
            DAY,
        ),
        (
            "Dairy sold\nThe Bugle\nMarch 2019\n\nCopyright 2019 Bugle Ltd\nBody\n\n{0}\n\n"
            "Load-Date: June 13, 2020\n\nEnd of Document\n",
            None,
        ),
        (
            "Document 1 of 2\n\nDairy sold\n\nAuthor: Roe, Jane\n\nFull text: {0}\n\n"
            "Publication title: The Bugle\n\nPublication date: Apr 12, 2022\n",
            DAY,
        ),
    ],
)
def test_an_exports_articles(read, article, date):
    text = f"A short lead\n\n{WORDS}"
    found = read("a.txt", "\n".join([article.format(text)] * 2))
    assert dated(found) == [(date, text)] * 2
    assert {(story.title, story.publisher) for story in found.documents} == {
        ("Dairy sold", "The Bugle")
    }
