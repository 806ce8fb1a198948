"""Tables of subsidiaries, shareholders and officers, in every format."""

import csv
from io import BytesIO, StringIO

import docx
import odfdo
import pytest
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook


def markdown(caption, rows, note=""):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([caption, "", lines[0], "|---" * len(rows[0]) + "|", *lines[1:], "", note])


def html(caption, rows):
    cells = ("".join(f"<td>{cell}</td><td>&nbsp;</td>" for cell in row) for row in rows)
    return f"<p>{caption}</p><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def typed(caption, rows):
    return "\n".join([caption, "", *("".join(cell.ljust(36) for cell in row) for row in rows)])


def word(caption, rows):
    document = docx.Document()
    document.add_paragraph(caption)
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(file := BytesIO())
    return file.getvalue()


def open_document(caption, rows):
    document = odfdo.Document("text")
    document.body.extend([odfdo.Paragraph(caption), table := odfdo.Table("A")])
    table.set_values(rows)
    document.save(file := BytesIO())
    return file.getvalue()


def rich_text(caption, rows):
    cells = ("".join(rf"\intbl {cell}\cell " for cell in row) for row in rows)
    return rf"{{\rtf1 {caption}\par " + "".join(rf"\trowd\cellx9 {row}\row " for row in cells) + "}"


def pdf(caption, rows, borders="NONE", width=500):
    document = FPDF(unit="pt")
    document.add_page()
    document.set_font("helvetica", size=9)
    document.set_y(100)
    document.cell(text=caption, h=30, new_y="NEXT", new_x="LMARGIN")
    with document.table(
        rows, borders_layout=borders, text_align="LEFT", width=width, line_height=11, padding=(0, 8)
    ):
        pass
    return bytes(document.output())


def sheet(caption, rows):
    book = Workbook()
    for row in ([caption], [], *rows):
        book.active.append(
            [
                float(cell[:-1]) / 100 if cell[-2:-1].isdigit() and cell[-1] == "%" else cell
                for cell in row
            ]
        )
        for cell in book.active[book.active.max_row]:
            cell.number_format = "0.0%"
    book.save(file := BytesIO())
    return file.getvalue()


def delimited(caption, rows):
    csv.writer(text := StringIO(), delimiter=";").writerows([[caption], *rows])
    return text.getvalue()


SAVED = {
    "a.md": markdown,
    "a.html": html,
    "a.txt": typed,
    "tabs.txt": lambda caption, rows: "\n".join([caption, "", *map("\t".join, rows)]),
    "a.docx": word,
    "a.odt": open_document,
    "a.rtf": rich_text,
    "a.pdf": pdf,
    "ruled-and-wrapped.pdf": lambda caption, rows: pdf(caption, rows, "ALL", 260),
    "a.xlsx": sheet,
    "a.csv": delimited,
}
SUBSIDIARIES = [
    ["Name", "Principal activity", "Holding"],
    ["Brill Northern Mining Ltd", "Coal", "100%"],
    ["Osk AB", "Tarn Group services", "60.5%"],
]
TABLES = {
    "Subsidiaries of Quell Inc": (
        SUBSIDIARIES,
        ["Quell Inc > Brill Northern Mining Ltd 100", "Quell Inc > Osk AB 60.5"],
    ),
    "Quell Inc: major shareholders": (
        [
            ["Shareholder", "Shares", "% of capital"],
            ["Mr John Roe", "1,200", "12%"],
            ["Others", "8,800", "88%"],
            ["Total", "10,000", "100%"],
        ],
        ["John Roe > Quell Inc 12"],
    ),
    "Directors of Quell Inc": (
        [
            ["Name", "Age", "Position"],
            ["Jane Roe", "51", "Chair and CEO"],
            ["Al Tarn", "60", "Former Treasurer"],
        ],
        [
            "Jane Roe > Quell Inc chair",
            "Jane Roe > Quell Inc ceo",
            "Al Tarn > Quell Inc treasurer former",
        ],
    ),
}


@pytest.mark.parametrize("caption", TABLES)
@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_alike_in_every_format(read, name, caption):
    rows, said = TABLES[caption]
    found = read(name, SAVED[name](caption, rows))
    assert (found.said, found.problems) == (said, [])
    (story,) = found.documents
    entry = story.entries[0]
    assert story.text[slice(*entry.span)] == " | ".join(rows[1])
    assert story.text[slice(*entry.context[-1])] == " | ".join(rows[0])
    assert story.prose.strip() in ("", caption)


@pytest.mark.parametrize(
    ("caption", "rows", "said"),
    [
        (
            "Quell Inc Annual Report 2019\n\nOur subsidiaries are:",
            [["Company", "Seat"], ["Osk AB", "Sweden"]],
            ["Quell Inc > Osk AB 50-100"],
        ),
        (
            "Subsidiaries and associates of Quell Inc",
            [["Company", "Seat"], ["Osk AB", "Sweden"]],
            ["Quell Inc > Osk AB 0-100"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Name", "2018 %", "2019 %"], ["Osk AB", "60", "70"], ["Tarn Ltd", "80", "-"]],
            ["Quell Inc > Osk AB 70", "Quell Inc > Tarn Ltd 80 former"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Name", "Direct %", "Indirect %"], ["Osk AB", "60", "-"], ["Tarn Ltd", "", "80"]],
            ["Quell Inc > Osk AB 60", "Quell Inc > Tarn Ltd 80 indirect"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Name", "Non-controlling interests %"], ["Osk AB", "20"]],
            ["Quell Inc > Osk AB 50-100"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Name", "Held"], ["Osk AB (1)", "100%"]],
            ["Vale Ltd > Osk AB 100"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Name", "Held"], ["Osk AB (sold 4 May 2019)", "90%"]],
            ["Quell Inc > Osk AB 90 former"],
        ),
        (
            "Holdings",
            [
                ["Company", "Owner", "Stake"],
                ["Osk AB", "Vale Ltd", "25-50%"],
                ["", "Tarn Ltd", "5%"],
            ],
            ["Vale Ltd > Osk AB 25-50", "Tarn Ltd > Osk AB 5"],
        ),
        (
            "Officers of Quell Inc",
            [["Name", "Office"], ["Jane Roe", "President – Quell Retail"]],
            ["Jane Roe > Quell Retail president"],
        ),
        (
            "Quell Inc Annual Report\n\nOur customers",
            [["Company", "% of sales"], ["Osk AB", "20%"]],
            [],
        ),
        (
            "Quell Inc 10-K\n\nOur subsidiaries compete with the firms that follow.",
            [["Company", "Seat"], ["Osk AB", "Sweden"]],
            [],
        ),
        (
            "Quell Inc 10-K\n\nSubsidiaries\n\nPrincipal customers",
            [["Company", "Seat"], ["Osk AB", "Sweden"]],
            [],
        ),
        (
            "Quell Inc 10-K\n\nInvestments in associates",
            [["Name", "Held"], ["Osk AB", "30%"]],
            ["Quell Inc > Osk AB 30"],
        ),
        (
            "Shareholders of Quell Inc",
            [
                ["Rank", "Name", "%"],
                ["1", "Osk AB", "9"],
                ["2", "Pension Funds", "8"],
                ["3", "Norway", "7"],
            ],
            ["Osk AB > Quell Inc 9"],
        ),
        (
            "Subsidiaries of Quell Inc",
            [["Subsidiary", "Parent"], ["Osk AB", "The Company"]],
            ["Quell Inc > Osk AB 50-100"],
        ),
        ("Leads", [["Company", "Owner", "Stage"], ["Osk AB", "Jane Roe", "Won"]], []),
        ("Quell Inc Annual Report\n\nSpeakers", [["Name", "Title"], ["Jane Roe", "Chair"]], []),
        (
            "Quell Inc Annual Report\n\nActions",
            [["Task", "Owner", "Due"], ["Hire", "Jane Roe", "May"]],
            [],
        ),
    ],
)
def test_what_a_table_says(read, caption, rows, said):
    assert read("a.md", markdown(caption, rows, "(1) Held through Vale Ltd")).said == said


@pytest.mark.parametrize(
    "caption",
    [
        "Subsidiaries of the Registrant",
        "Quell Inc Annual Report\n\nIts partner Vale Ltd has these subsidiaries:",
    ],
)
def test_a_company_that_is_not_named_is_asked_for(read, caption):
    found = read("a.md", markdown(caption, SUBSIDIARIES))
    assert (found.said, ["--company" in problem.reason for problem in found.problems]) == (
        [],
        [True],
    )
    assert (
        read("a.md", markdown(caption, SUBSIDIARIES), company="Fen SA").said[1]
        == "Fen SA > Osk AB 60.5"
    )


def test_columns_that_are_unclear_are_asked_for(read):
    found = read("a.md", markdown("Quell Inc", SUBSIDIARIES))
    assert (found.said, ["--column" in problem.reason for problem in found.problems]) == (
        [],
        [True],
    )
    columns = {"owner": "Wer", "owned": "Was", "percent": "Anteil"}
    assert read("a.csv", "Was,Wer,Anteil\nOsk AB,Vale Ltd,12", columns=columns).said == [
        "Vale Ltd > Osk AB 12"
    ]


def test_html_entities_in_a_sheets_cells_are_their_characters(read):
    found = read("a.csv", "Parent,Subsidiary,Stake\nQuell &amp; Co,Osk&nbsp;AB,60%")
    assert found.said == read("b.csv", "Parent,Subsidiary,Stake\nQuell & Co,Osk AB,60%").said != []


def test_a_fraction_is_not_taken_for_a_percentage(read):
    found = read("a.csv", "Parent,Subsidiary,Stake\nQuell Inc,Osk AB,0.6\nQuell Inc,Tarn Ltd,1")
    assert found.said == ["Quell Inc > Osk AB 50-100", "Quell Inc > Tarn Ltd 50-100"]
    assert "60% or 0.6%" in found.problems[0].reason


def test_tiers_by_indentation_and_a_name_that_runs_over(read):
    rows = [
        ["", "Jurisdiction"],
        ["Osk AB", "Sweden"],
        ["  Brill Ltd", "England"],
        ["    Vale Mining and", "Ohio"],
    ]
    rows += [["      Smelting Inc", ""], ["  Fen SA", "Spain"], ["Tarn Ltd", "Wales"]]
    assert [said[:-7] for said in read("a.txt", typed("Subsidiaries of Quell Inc", rows)).said] == [
        "Quell Inc > Osk AB",
        "Osk AB > Brill Ltd",
        "Brill Ltd > Vale Mining and Smelting Inc",
        "Osk AB > Fen SA",
        "Quell Inc > Tarn Ltd",
    ]


def test_lists_end_at_the_next_heading(read):
    text = "# Quell Inc\n## Subsidiaries\n- Osk AB (60%)\n- Tarn Ltd\n## Competitors\n- Fen SA\n"
    text += "## Shareholders\n- Vale Ltd - 70%\n- Jane Roe: 30%"
    assert read("a.md", text).said == [
        "Quell Inc > Osk AB 60",
        "Quell Inc > Tarn Ltd 50-100",
        "Vale Ltd > Quell Inc 70",
        "Jane Roe > Quell Inc 30",
    ]


def test_a_header_of_two_rows(read):
    top = (
        "<td rowspan=2>Name<td colspan=2>Held by the group (%)<td colspan=2>Held by minorities (%)"
    )
    rows = f"<tr>{top}<tr><td>2019<td>2018<td>2019<td>2018<tr><td>Osk AB<td>80<td>70<td>20<td>30"
    assert read("a.html", f"<p>Subsidiaries of Quell Inc</p><table>{rows}").said == [
        "Quell Inc > Osk AB 80"
    ]


def test_sentences_with_wide_gaps_are_no_table(read):
    text = "Quell Inc  said that it had bought Osk AB.\nTarn Ltd  said it was sold."
    assert read("a.txt", text).texts == [text]


@pytest.mark.parametrize("between", [" ", "</td><td>"])
def test_a_signature(read, between):
    rows = [["", "Quell Inc"], ["By:", f"/s/ JANE ROE Jane Roe{between}Chief Financial Officer"]]
    assert read("a.html", html("Signed.", rows)).said == [
        "Jane Roe > Quell Inc chief financial officer"
    ]


def test_an_extract_of_labels_and_values(read):
    text = (
        "Date: 4 May 2019\nCompany name: QUELL LIMITED\nOffice: 1 Hill, Leeds\n"
        "Directors: ROE, Jane\n"
        "Shareholders:\nOsk AB (Sweden), 600 shares (60%)"
    )
    assert read("a.txt", text).said == [
        "Jane Roe > QUELL LIMITED director",
        "Osk AB > QUELL LIMITED 60",
    ]


def test_sentences_in_a_table_are_still_prose(read):
    career = "She was once the chair of Osk AB."
    (story,) = read(
        "a.md", markdown("People.", [["Name", "Career"], ["Jane Roe", career]])
    ).documents
    assert story.prose.split() == ["People.", *career.split()]
    assert story.prose.index(career) == story.text.index(career)


def test_a_long_sheet_is_several_documents(read):
    found = read(
        "a.csv", "Owner,Company\n" + "".join(f"Quell Inc,Osk N{n} AB\n" for n in range(1100))
    )
    assert [len(story.entries) for story in found.documents] == [500, 500, 100]


WORDS = st.sampled_from(
    [
        "Name",
        "Owner",
        "Holding",
        "Osk AB",
        "Jane Roe",
        "60%",
        "",
        "*",
        "Director",
        "(1)",
        "/s/ A",
        "|",
    ]
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=6),
    st.sampled_from(["a.html", "a.txt", "tabs.txt"]),
)
def test_any_table_is_read_without_fault_and_its_entries_quote_their_rows(read, rows, name):
    found = read(name, SAVED[name]("Subsidiaries of Quell Inc.", rows))
    assert not any(problem.lost for problem in found.problems)
    for story in found.documents:
        assert len(story.prose) == len(story.text) and "\ufdd0" not in story.text
        for entry in story.entries:
            row = story.text[slice(*entry.span)]
            assert "\n" not in row and any(
                t.span[0] <= entry.span[0] < t.span[1] for t in story.tables
            )


NARROW = [name for name in SAVED if name != "ruled-and-wrapped.pdf"]
LAYOUTS = {
    "a column for each subsidiary": (
        "Subsidiaries of Quell Inc",
        [
            ["Subsidiary", "Brill Ltd", "Osk AB"],
            ["Country", "England", "Sweden"],
            ["Holding", "100%", "60%"],
        ],
        ["Quell Inc > Brill Ltd 100", "Quell Inc > Osk AB 60"],
    ),
    "the same, with an empty corner": (
        "Subsidiaries of Quell Inc",
        [["", "Brill Ltd", "Osk AB"], ["Country", "England", "Sweden"], ["Holding", "100%", "60%"]],
        ["Quell Inc > Brill Ltd 100", "Quell Inc > Osk AB 60"],
    ),
    "a column for each officer": (
        "Directors of Quell Inc",
        [["Name", "Jane Roe", "Al Tarn"], ["Age", "51", "60"], ["Position", "Chair", "Treasurer"]],
        ["Jane Roe > Quell Inc chair", "Al Tarn > Quell Inc treasurer"],
    ),
    "holders against companies": (
        "Shareholders of Quell Inc's ventures",
        [
            ["Shareholder", "Brill Ltd", "Osk AB"],
            ["Jane Roe", "70%", "-"],
            ["Vale Plc", "30%", "55%"],
        ],
        ["Jane Roe > Brill Ltd 70", "Vale Plc > Brill Ltd 30", "Vale Plc > Osk AB 55"],
    ),
    "subsidiaries against holders": (
        "Group companies",
        [
            ["Subsidiary", "Quell Inc", "Vale Plc"],
            ["Brill Ltd", "70%", "30%"],
            ["Osk AB", "-", "55%"],
        ],
        ["Quell Inc > Brill Ltd 70", "Vale Plc > Brill Ltd 30", "Vale Plc > Osk AB 55"],
    ),
    "two lists side by side": (
        "Subsidiaries of Quell Inc",
        [
            ["Name", "Holding", "Name", "Holding"],
            ["Brill Ltd", "100%", "Tarn GmbH", "75%"],
            ["Osk AB", "60%", "", ""],
        ],
        ["Quell Inc > Brill Ltd 100", "Quell Inc > Osk AB 60", "Quell Inc > Tarn GmbH 75"],
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", NARROW)
def test_a_layout_reads_alike_in_every_format(read, name, layout):
    caption, rows, expected = LAYOUTS[layout]
    if name == "tabs.txt" and not rows[0][0]:
        rows = [["Name", *rows[0][1:]], *rows[1:]]  # a tab that opens a line is an indent
    found = read(name, SAVED[name](caption, rows))
    assert (found.said, found.problems) == (expected, [])


def test_a_column_is_quoted_by_its_stake_and_its_name(read):
    caption, rows, _ = LAYOUTS["a column for each subsidiary"]
    [document] = read("a.md", markdown(caption, rows)).documents
    entry = document.entries[1]
    quoted = [document.text[slice(*span)] for span in (entry.span, *entry.context)]
    assert quoted == ["Holding | 100% | 60%", "Subsidiary | Brill Ltd | Osk AB"]


def test_companies_on_both_sides_need_the_users_word(read):
    rows = [["Company", "Quell Inc", "Vale Plc"], ["Brill Ltd", "70%", "30%"]]
    table = markdown("Cross holdings", rows)
    unclear = read("a.md", table)
    assert not unclear.said and "--column owner=HEADING" in unclear.problems[0].reason
    told = read("a.md", table, columns={"owned": "Company"})
    assert told.said == ["Quell Inc > Brill Ltd 70", "Vale Plc > Brill Ltd 30"]


def bare(rows):
    return "\n".join(
        ["Subsidiaries of Quell Inc", "", *("    ".join(f"{c:20}" for c in r) for r in rows)]
    )


@pytest.mark.parametrize(
    "rows",
    [
        [["Arn Ltd", "Delaware", "Crewe Ltd", "Ohio"], ["Brill Ltd", "Texas", "Dale Ltd", "Utah"]],
        [["Arn Ltd", "Dale Ltd"], ["Brill Ltd", "Eske Ltd"], ["Crewe Ltd", "Fenn Ltd"]],
    ],
)
def test_lists_without_headings_are_all_read(read, rows):
    names = sorted(cell for row in rows for cell in row if cell.endswith("Ltd"))
    assert [entry.object.name for entry in read("a.txt", bare(rows)).entries] == names


def test_a_second_column_that_may_be_anything_is_reported(read):
    found = read("a.txt", bare([["Osk AB", "Vale Plc"], ["Brill Ltd", "Tarn GmbH"]]))
    assert [entry.object.name for entry in found.entries] == ["Osk AB", "Brill Ltd"]
    assert "only the first is read" in found.problems[0].reason


@pytest.mark.parametrize("last", ["Remarks", "Our verdict", "Source"])
def test_a_turned_sheet_under_a_title_has_no_party_for_its_remarks(read, last):
    lines = (
        "# Exported: 2017-10-28",
        f"Subsidiary,Brill Ltd,Osk AB,{last}",
        "Parent,Quell Inc,Brill Ltd,checked",
        "Ownership %,100,６２.５,checked",
    )
    said = read("a.csv", "\n".join(lines)).said
    assert said == ["Quell Inc > Brill Ltd 100", "Brill Ltd > Osk AB 62.5"]
