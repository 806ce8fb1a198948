"""Exports of many articles from Nexis and Factiva."""

from io import BytesIO

import docx
import pytest

ARTICLES = [
    ("Dairy is sold", "4 March 2019", "The Bugle", "Quell Inc owns Brill Ltd."),
    ("Mine shuts", "5 May 2010", "Evening Post", "Osk AB shut its mine."),
]
END = "Document BUGL000020190304ef3400001"
LAYOUTS = {
    "factiva": (
        "News\n{0}\nJo Roe\n1,212 words\n{1}\n09:15\n{2}\nBUG\nEnglish\n(c) 2019 Bugle Ltd.\n{3}\n"
        + END
    ),
    "factiva codes": "HD\t{0}\nPD\t{1}\nSN\t{2}\nLP\n{3}\nCO\tquel : Quell\nAN\t" + END,
    "nexis": (
        "1 of 2 DOCUMENTS\n{2}\n{1} Monday\n{0}\nBYLINE: Jo Roe\nLENGTH: 5 words\n{3}\n"
        "LOAD-DATE: May 1, 2020"
    ),
    "nexis uni": (
        "{0}\n{2}\n{1} Monday\nCopyright 2019 Bugle\nLength: 5 words\nBody\n{3}\n"
        "Load-Date: May 1, 2020\nEnd of Document"
    ),
}


def as_word(lines):
    word = docx.Document()
    for line in lines:
        word.add_paragraph(line)
    word.save(file := BytesIO())
    return file.getvalue()


FORMATS = {
    "txt": "\r\n\r\n".join,
    "html": lambda lines: "".join(f"<p>{line.replace(chr(9), '<br>')}</p>" for line in lines),
    "rtf": lambda lines: r"{\rtf1 " + r"\par ".join(lines).replace("\t", r"\tab ") + "}",
    "docx": lambda lines: as_word("\n".join(lines).replace("\t", "\n").split("\n")),
}


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_article_is_a_story(read, layout, extension):
    text = "\n".join(
        ["Searched on 1 June 2024, by a reader of the library", "Results", "Page 1", "All"]
    )
    text += "".join("\n" + LAYOUTS[layout].format(*article) for article in ARTICLES)
    found = read(f"a.{extension}", FORMATS[extension](text.split("\n")))
    assert [(s.id[-2:], s.title, s.date, s.publisher, s.text) for s in found.documents] == [
        ("#1", "Dairy is sold", "2019-03-04", "The Bugle", "Quell Inc owns Brill Ltd."),
        ("#2", "Mine shuts", "2010-05-05", "Evening Post", "Osk AB shut its mine."),
    ]


def test_a_text_that_merely_ends_like_an_export_is_one_story(read):
    assert read("a.txt", "One.\n\nEnd of Document\n\nTwo.").texts == [
        "One.\n\nEnd of Document\n\nTwo."
    ]
