"""Formats with a story a record: JSON, JSON Lines, CSV, TSV and Excel."""

import csv
import json
from datetime import datetime
from io import BytesIO, StringIO
from zipfile import ZipFile

import odfdo
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from extractor.records import Document

STORIES = [
    {
        "id": "1",
        "title": "Müller’s “deal”",
        "date": "2019-03-24",
        "url": "https://example.org/a",
        "text": 'Müller AG, a dairy; paid £3m for "Zoë Ltd".\n    It is done.',
    },
    {"id": "2", "title": "", "date": "2019-04-05", "url": None, "text": "Quell™ owns Brill."},
]
DOCUMENTS = [Document(**story) for story in STORIES]
ROWS = [list(STORIES[0]), *(list(story.values()) for story in STORIES)]
LINES = [json.dumps(story, ensure_ascii=False) for story in STORIES]


def as_csv(rows, delimiter=","):
    text = StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


SAVED = {
    "a.jsonl": "\n".join(LINES),
    "blank-lines.JSONL": "\n" + "\n\n".join(LINES) + "\n\n",
    "lines.json": "\n".join(LINES),
    "list.json": json.dumps(STORIES, indent=2, ensure_ascii=False),
    "one-line.json": json.dumps(STORIES),
    "a-story-a-line.json": "[\n" + ",\n".join(LINES) + "\n]",
    "wrapped.json": json.dumps({"count": 2, "articles": STORIES}, indent=1),
    "wrapped-twice.json": json.dumps({"response": {"results": STORIES}}),
    "by-id.json": json.dumps({story["id"]: story for story in STORIES}),
    "by-column.json": json.dumps(
        {name: {row: story[name] for row, story in enumerate(STORIES)} for name in ROWS[0]}
    ),
    "indented.jsonl": "\n".join(json.dumps(story, indent=2) for story in STORIES),
    "a.csv": as_csv(ROWS),
    "semicolons.CSV": as_csv(ROWS, ";"),
    "a.tsv": as_csv(ROWS, "\t"),
    "hint.csv": "sep=;\n" + as_csv(ROWS, ";"),
    "titled.csv": as_csv([["Clippings, 2019"], ["Content"], [], ROWS[0], [""] * 5, *ROWS[1:]]),
    "joined.csv": as_csv(ROWS[:2]) + as_csv(ROWS[::2]),
    "names.csv": as_csv([["ID", " Headline", "PUBLISHED", "Link", "Article Body"], *ROWS[1:]]),
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_every_way_of_saving_gives_the_same_documents(read, name, encoding, line_end):
    found = read(name, SAVED[name].replace("\n", line_end).encode(encoding))
    assert (found.documents, found.problems) == (DOCUMENTS, [])


@pytest.mark.parametrize("text", ["Up £3bn.", "The Quell Index™ rose.", "® ® ® — é", "╔══╗ Zoë"])
def test_valid_utf8_is_never_taken_for_windows_1252(read, text):
    assert read("a.jsonl", json.dumps({"text": text}, ensure_ascii=False)).texts == [text]


def test_bad_lines_are_named_and_cost_no_other(read):
    lines = [b'{"text": "cut in \xe2\x80', LINES[0].encode(), b"[1]", b'{"id": 4}', b"\x81\x00"]
    found = read("a.jsonl", b"\n".join([*lines, b"[" * 100_000, LINES[1].encode()]))
    assert found.documents == DOCUMENTS
    assert [problem.where.split(", ")[1] for problem in found.problems] == [
        f"line {number}" for number in (1, 3, 4, 5, 6)
    ]
    assert all(problem.lost for problem in found.problems)


def test_broken_json_names_the_line(read):
    (problem,) = read("a.json", '[\n{"text": "One."},\n{"text": }\n]').problems
    assert "not valid JSON" in problem.reason
    assert "line 3" in problem.reason


def test_what_scrapers_write(read):
    found = read("a.jsonl", '{"id": 7, "date": NaN, "text": "Half an emoji \\ud83d and\ta tab"}')
    assert found.documents == [Document("7", "Half an emoji \ufffd and\ta tab")]
    assert read("a.json", '{"body": ["One.", "Two."]}').documents == [
        Document("a.json", "One.\n\nTwo.")
    ]


def test_records_without_an_id_are_numbered_and_a_shared_id_loses_none(read):
    found = read("a.csv", "id,text\n,One.\n\n,Two.\n7,Three.\n7,Four.")
    assert [story.id for story in found.documents] == ["a.csv#1", "a.csv#2", "7", "7"]


def test_the_text_column_can_be_named(read):
    sheet = "Ref,Copy\n1,One."
    (problem,) = read("a.csv", sheet).problems
    assert problem.reason.startswith("no text column among: Ref, Copy; name it with --text-column")
    assert read("a.csv", sheet, "copy").texts == ["One."]
    assert read("a.json", '[{"fields": {"copy": "One."}}]', "fields.copy").texts == ["One."]
    assert read("a.csv", "text,copy\nThe longer one.,One.", "copy").texts == ["One."]


def test_a_file_without_the_named_column_says_so(read):
    found = read("a.csv", "text\nOne, and more.", "copy")
    assert found.texts == ["One, and more."]
    assert [(problem.lost, "'copy'" in problem.reason) for problem in found.problems] == [
        (False, True)
    ]


def test_of_two_text_columns_the_story_is_taken(read):
    assert read("a.csv", "article,content\n17,The whole story.").texts == ["The whole story."]


def test_a_very_long_cell(read):
    text = "Quell owns Brill. " * 100_000
    assert read("a.csv", as_csv([["id", "text"], [1, text]])).texts == [text]


def test_a_stray_quotation_mark_swallows_no_row(read):
    rows = [
        '1\t"Never closed.',
        "2\tTwo.",
        '3\t"We will," he said.',
        '4\t"Two\nlines."',
        '5\t"End.',
    ]
    found = read("a.tsv", "\n".join(["id\ttext", *rows, "6\tSix."]))
    assert found.texts == [
        '"Never closed.',
        "Two.",
        '"We will," he said.',
        "Two\nlines.",
        '"End.',
        "Six.",
    ]


def test_a_story_cut_at_a_comma_is_reported_and_not_half_read(read):
    found = read("a.csv", "id,text\n1,Quell owns Brill, he falsely claimed.\n2,Two.,,\n3,")
    assert found.texts == ["Two."]
    assert [(problem.where, problem.reason[:14]) for problem in found.problems] == [
        ("a.csv, row 2", "has more cells"),
        ("a.csv, row 4", "holds no text"),
    ]


def test_every_sheet_of_a_workbook_is_read(read):
    first = [["Clippings"], [], ["ID", "Date", "Body"], [1.0, datetime(2019, 4, 5), "One.", "note"]]
    book = as_xlsx(A=first, B=[["id", "text"], [1, "Two._x000D_\nMore."]], Empty=[], C=[["Notes"]])
    found = read("a.XLSX", book)
    assert found.documents == [
        Document("1", "One.", date="2019-04-05"),
        Document("1", "Two.\nMore."),
    ]
    assert [problem.where for problem in found.problems] == ["a.XLSX/C"]


CELLS = st.text('ab ,;|\t"\né“', min_size=1).map(lambda text: f"x{text}")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_cells_come_back_as_they_were_written(read, rows, delimiter):
    found = read("a.csv", as_csv([("note", "text"), *rows], delimiter))
    assert found.texts == [text for _, text in rows]


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("sound", ["Zoë Brill", "Émile Roe", "Škoda Roe", "Roe’s firm"])
def test_utf8_with_a_stray_byte_is_reported_and_never_garbled(read, name, sound):
    found = read(name, f"text\n{sound} spoke.\n".encode() + b"The caf\xe9 shut.\n")
    assert found.documents == []
    assert "mixes UTF-8 with another encoding" in found.problems[0].reason


@pytest.mark.parametrize("text", ["“CAFÉ” is JOSÉ’S.", "“AMANHÃ” sold.", "Un été\xa0» à São Brás."])
def test_windows_1252_is_not_taken_for_a_mixture(read, text):
    assert read("a.txt", text.encode("cp1252")).texts == read("a.txt", text).texts != []


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (
            '<p>Quell &amp; Co owns <a href="/b">Brill</a></p><p>It paid.</p>',
            "Quell & Co owns Brill\n\nIt paid.",
        ),
        ("Quell owns <b>Brill</b>.\n\nIt paid.", "Quell owns Brill.\n\nIt paid."),
        ("Quell &amp;amp; Co&#8217;s R&D; unit", "Quell & Co’s R&D; unit"),
        ("Brill Ltd <BR> and Pell Inc <P> rose.", "Brill Ltd <BR> and Pell Inc <P> rose."),
    ],
)
def test_markup_in_a_record(read, written, text):
    assert read("a.json", json.dumps({"text": written})).texts == [text]


@pytest.mark.parametrize("mark", ["… [+2140 chars]", " [+90 chars]", "...", " […]"])
def test_a_sentence_that_is_cut_off_is_kept_from_the_models(read, mark):
    text = f"Quell owns Brill Ltd. Mr. J. Roe has bought Northern Wa{mark}"
    (story,) = read("a.json", json.dumps({"text": text})).documents
    assert (story.text, story.prose) == (text, "Quell owns Brill Ltd. ")


@pytest.mark.parametrize("mark", "\t,")
def test_two_stray_quotation_marks_join_no_rows(read, mark):
    found = read("a.csv", 'id|text\n1|"Open.\n2|Two.\n3|A pipe of 9"\n'.replace("|", mark))
    assert found.texts == ['"Open.', "Two.", 'A pipe of 9"']


def test_a_merged_date_is_that_of_each_row_also_in_a_workbook_from_1904(read):
    book = Workbook()
    book.epoch = datetime(1904, 1, 1)
    for row in (["text", "date"], ["One.", 42066], ["Two."], ["Three."]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file := BytesIO())
    dates = [story.date for story in read("a.xlsx", file.getvalue()).documents]
    assert dates == ["2019-03-04", "2019-03-04", None]


def test_a_row_past_the_last_is_refused(read):
    with (
        ZipFile(BytesIO(as_xlsx(A=[["text"], ["One."]]))) as sound,
        ZipFile(file := BytesIO(), "w") as odd,
    ):
        for name in sound.namelist():
            odd.writestr(name, sound.read(name).replace(b'<row r="2"', b'<row r="4000000000"'))
    assert "past Excel's last" in read("a.xlsx", file.getvalue()).problems[0].reason


def test_older_and_other_workbooks(read):
    old = xlwt.Workbook()
    sheet = old.add_sheet("A")
    for row, cells in enumerate([["id", "text"], [1, "One."], [2, "Two."]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    sheet.write(0, 2, "date")
    sheet.write_merge(1, 2, 2, 2, datetime(2019, 4, 5), xlwt.easyxf(num_format_str="YYYY-MM-DD"))
    old.save(xls := BytesIO())
    other = odfdo.Document("spreadsheet")
    other.body.clear()
    other.body.append(table := odfdo.Table("A"))
    table.set_values(
        [["id", "text", "date"], [1, "One.", "2019-04-05"], [2, "Two.", datetime(2019, 4, 5)]]
    )
    other.save(ods := BytesIO())
    for name, file in {"a.xls": xls, "a.ods": ods}.items():
        found = read(name, file.getvalue())
        assert found.problems == []
        assert found.documents == [
            Document("1", "One.", date="2019-04-05"),
            Document("2", "Two.", date="2019-04-05"),
        ]


def test_a_merged_date_in_libreoffices_format(read):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    book.body.append(table := odfdo.Table("News"))
    table.set_values([["text", "date"], ["One.", "2019-03-04"], ["Two.", None], ["Three.", None]])
    table.set_span("B2:B3")
    book.save(file := BytesIO())
    dates = [story.date for story in read("a.ods", file.getvalue()).documents]
    assert dates == ["2019-03-04", "2019-03-04", None]
