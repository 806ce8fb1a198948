"""Tables as reports and desks really lay them out, and tables that only look like holdings."""

from io import BytesIO

import docx
import pytest
from fpdf import FPDF


def page(caption, *rows):
    cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
    table = "".join(f"<tr>{row}</tr>" for row in cells)
    return f"<p>Quell Inc Annual Report</p><p>{caption}</p><table>{table}</table>"


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            ("Substantial shareholdings", "|Shares|% of capital", "Osk AB|900|9.1", "Fen SA|5|3"),
            ["Osk AB > Quell Inc 9.1", "Fen SA > Quell Inc 3"],
        ),
        (
            (
                *("Principal stockholders", "Name|Percent of class"),
                *("Entities affiliated with Fen SA|9%", "Jane Roe, Chief Executive Officer|8%"),
                *("Osk AB<br>Storgatan 1<br>11122 Stockholm|7%", "Tarn Pty Ltd &lt;Roe A/C&gt;|6%"),
                *("Vale Ltd<br>Brill Ltd|5%<br>4%", "Board of Directors|3%", "Option pool|2%"),
            ),
            [
                *(
                    "Fen SA > Quell Inc 9 indirect",
                    "Jane Roe > Quell Inc 8",
                    "Osk AB > Quell Inc 7",
                ),
                *(
                    "Tarn Pty Ltd > Quell Inc 6",
                    "Vale Ltd > Quell Inc 5",
                    "Brill Ltd > Quell Inc 4",
                ),
            ],
        ),
        (
            (
                *("Group companies", "Name|Relationship|% held", "Osk AB|Holding company|62"),
                *("Tarn Ltd|Subsidiary|100", "Fen SA|Fellow subsidiary|", "Vale Ltd|Associate|26"),
            ),
            ["Osk AB > Quell Inc 62", "Quell Inc > Tarn Ltd 100", "Quell Inc > Vale Ltd 26"],
        ),
        (
            ("Subsidiaries", "Name|Type|% held", "Osk AB|Holding company|62"),
            ["Quell Inc > Osk AB 62"],
        ),
        (
            (
                "Subsidiaries",
                "Name|Parent|Effective interest|Direct holding",
                "Osk AB|Fen SA|48|80",
            ),
            ["Fen SA > Osk AB 80"],
        ),
        (
            ("Subsidiaries", "Name|Parent|Group interest", "Osk AB|Fen SA|48%"),
            ["Fen SA > Osk AB 0-100"],
        ),
        (
            (
                *("Subsidiaries", "Name|%", "Held by the Company|", "Osk AB|100"),
                *("Held by Osk AB|", "Tarn Ltd|95"),
            ),
            ["Quell Inc > Osk AB 100", "Osk AB > Tarn Ltd 95"],
        ),
        (
            (
                *("Officers", "Name|Position"),
                "Jane Roe|President since 2019; previously Treasurer of Osk AB from 2012 to 2019",
            ),
            ["Jane Roe > Quell Inc president", "Jane Roe > Osk AB treasurer former"],
        ),
        (
            ("List of shareholdings", "Company|Share in %", "Osk AB|12", "Fen SA|"),
            ["Quell Inc > Osk AB 12", "Quell Inc > Fen SA 0-100"],
        ),
        (
            ("Interests in subsidiaries", "Name|Company|% held", "Jane Roe|Osk AB|2%"),
            ["Jane Roe > Osk AB 2"],
        ),
        (
            (
                "Shareholders",
                "Holder|Previous holding|Current holding",
                "Osk AB|40%|10%",
                "Fen SA|5%|0%",
            ),
            ["Osk AB > Quell Inc 10", "Fen SA > Quell Inc 5 former"],
        ),
        (
            (
                "Shareholders",
                "Holder|Shares at beginning|%|Shares at end|%",
                "Osk AB|400|40|100|10",
            ),
            ["Osk AB > Quell Inc 10"],
        ),
        (
            ("Shareholders", "Holder|31 March 2022|30 September 2022", "Osk AB|40%|10%"),
            ["Osk AB > Quell Inc 10"],
        ),
        (("Margins by subsidiary", "Name|2021|2022", "Osk AB|12%|14%"), []),
        (("Shareholdings", "Company|%", "Osk AB|12%"), []),
        (("Transactions with subsidiaries and others", "Name|Sales", "Osk AB|300"), []),
        (("Competitors and their subsidiaries", "Company|Country", "Osk AB|Sweden"), []),
        (("Results of the meeting of shareholders", "Name|Votes|% for", "Jane Roe|900|98%"), []),
        (("Shareholders' meeting", "Director|Meetings|%", "Jane Roe|4|75%"), []),
        (("Total shareholder return", "Company|2022 %", "Osk AB|12%", "Fen SA|8%"), []),
        (("Dividends paid to shareholders", "Name|%", "Osk AB|12%"), []),
        (("Shareholder relations", "Director|Days|%", "Jane Roe|4|75%", "Jo Tarn|4|80%"), []),
        (("Subsidiaries bought, subject to approval", "Name|Stake", "Osk AB|60%"), []),
    ],
)
def test_a_reports_table(read, table, said):
    assert read("a.html", page(*table)).said == said


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        (
            "Name,Role,Company\nJane Roe,Director and shareholder,Osk AB\nJo Tarn,UBO,Fen SA",
            [
                "Jane Roe > Osk AB 0-100",
                "Jane Roe > Osk AB director",
                "Jo Tarn > Fen SA 0-100 indirect",
            ],
        ),
        (
            "First name,Last name,Position,Organisation\nJane,Roe,Director,Osk AB",
            ["Jane Roe > Osk AB director"],
        ),
        (
            "Company,Shareholders\nOsk AB,Fen SA (60%); Tarn Ltd (40%)",
            ["Fen SA > Osk AB 60", "Tarn Ltd > Osk AB 40"],
        ),
        ("Company,Shareholder,Stake\nOsk AB,Fen SA,40% (400 shares)", ["Fen SA > Osk AB 40"]),
        (
            "Owner,Company,Stake,Status\nFen SA,Osk AB,6%,Pending\nTarn Ltd,Osk AB,7%,Withdrawn\n"
            "Vale Ltd,Osk AB,8%,Exited",
            [
                "Fen SA > Osk AB 6 planned",
                "Tarn Ltd > Osk AB 7 cancelled",
                "Vale Ltd > Osk AB 8 former",
            ],
        ),
        (
            "Subsidiaries of Osk AB\nName,Held\nTarn Ltd,90%\n\n"
            "Directors of Osk AB\nName,Role,Age\nJane Roe,Director,50",
            ["Osk AB > Tarn Ltd 90", "Jane Roe > Osk AB director"],
        ),
    ],
)
def test_a_desks_sheet(read, sheet, said):
    assert read("a.csv", sheet).said == said


def test_a_row_has_its_own_date_and_its_doubt(read):
    sheet = "As of,Owner,Company,Status\n2018,Fen SA,Osk AB,\n2021-03-04,Tarn Ltd,Osk AB,?"
    assert [(entry.date, entry.stance) for entry in read("a.csv", sheet).entries] == [
        ("2018", "stated"),
        ("2021-03-04", "alleged"),
    ]


def test_headings_in_another_language_are_asked_for(read):
    found = read("a.html", page("Struktur", "Aktionär|Anteil", "Osk AB|45,2 %", "Fen SA|4 %"))
    assert (found.said, ["--column" in each.reason for each in found.problems]) == ([], [True])


def test_the_companys_name_is_completed_from_the_pages_foot(read):
    table = "<table><tr><td>Holder<td>%<tr><td>Osk AB<td>9</table>"
    html = (
        f"<p>Holders of Quellix common stock:</p>{table}<p>Quellix Ltd</p><p>31 QUELLIX CORPORATION"
    )
    assert read("a.html", html).said == ["Osk AB > Quellix Corporation 9"]


def test_a_stake_in_a_lists_description(read):
    names = "Osk Inc., an Ohio corporation (40% owned)\nTarn LLC, a Utah company"
    said = read("a.txt", f"Subsidiaries of Quell Inc\n\n{names}").said
    assert said == ["Quell Inc > Osk Inc. 40", "Quell Inc > Tarn LLC 50-100"]


def test_a_list_within_a_list_is_a_tier(read):
    text = "Subsidiaries of Quell Inc\n\n- Osk AB\n  - Tarn Ltd\n- Fen SA\n"
    said = [each.removesuffix(" 50-100") for each in read("a.md", text).said]
    assert said == ["Quell Inc > Osk AB", "Osk AB > Tarn Ltd", "Quell Inc > Fen SA"]


def test_columns_made_with_tabs_in_a_word_processor(read):
    lines = ["Subsidiaries of Quell Inc", "Name\tHeld", "Osk AB\t60%", "Tarn Ltd\t70%"]
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(file := BytesIO())
    rich_text = "{\\rtf1 " + "\\par ".join(lines).replace("\t", "\\tab ") + "}"
    said = ["Quell Inc > Osk AB 60", "Quell Inc > Tarn Ltd 70"]
    assert read("a.docx", file.getvalue()).said == read("a.rtf", rich_text).said == said


def test_a_company_with_empty_last_cells_is_not_the_rest_of_the_row_above(read):
    rows = [
        ("Subsidiary", "State", "Trades as"),
        ("Osk Bank of Ohio", "Ohio", "None"),
        ("Tarn Marine Services Ltd", "Wales", ""),
        ("Fen SA", "Spain", "Fen"),
    ]
    text = "\n".join("".join(cell.ljust(30) for cell in row) for row in rows)
    assert len(read("a.txt", f"Subsidiaries of Quell Inc\n\n{text}").said) == 3


def unruled(caption, rows, **options):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=9)
    pdf.multi_cell(0, 12, caption, new_x="LMARGIN")
    with pdf.table(borders_layout="NONE", text_align="LEFT", line_height=4.5, **options) as table:
        for row in rows:
            table.row(row)
    return bytes(pdf.output())


@pytest.mark.parametrize("padding", [0, 1])
@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
def test_rows_that_run_over_in_a_pdf_without_rules(read, alignment, padding):
    long = "Brill Water and Sewerage Services (Holdings) Limited"
    rows = [
        ("Name of subsidiary", "Activity", "Country", "Proportion of ordinary shares held (%)"),
        (long, "Supply of water to homes and businesses", "England", "100"),
        ("Osk AB", "Holding company", "Sweden", "60"),
        ("Compania General de Aguas del Norte, S.A.", "Dormant", "Spain", "75.5"),
        ("Tarn Ltd", "Retail", "Wales", "51"),
    ]
    pdf = unruled("Subsidiaries of Quell Inc", rows, v_align=alignment, padding=padding)
    assert read("a.pdf", pdf).said == [f"Quell Inc > {row[0]} {row[3]}" for row in rows[1:]]


def test_a_gap_between_groups_does_not_make_each_group_one_row(read):
    rows = [("Name", "Position"), ("Jane Roe", "Chair"), ("Jo Tarn", "Director"), ("", "")]
    pdf = unruled("Directors of Quell Inc", [*rows, ("Ann Vale", "Secretary")])
    assert [entry.subject.name for entry in read("a.pdf", pdf).entries] == [
        *("Jane Roe", "Jo Tarn", "Ann Vale")
    ]
