"""Reports, sheets and citations, as they leave the browser."""

import json
import re
import shutil
from io import BytesIO
from zipfile import ZipFile

import docx
import lxml.html
import openpyxl
import pdfplumber
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from searchapp.questions.forms import FORMS

HOLDINGS = """Owner,Company,Percent
Ardwell Holdings Ltd,Brinmoor Mills Ltd,75%
Brinmoor Mills Ltd,Cawdrey Paper Ltd,60%
"""
STORIES = [
    ("2015-03-02", "=1+1", "Brinmoor Mills Ltd owns 40% of Dellacourt Inks Ltd."),
    ("2021-06-01", "A sale", "Brinmoor Mills Ltd has sold its stake in Dellacourt Inks Ltd."),
    ("1999-01-04", "Old \x0b news", "Brinmoor Mills Ltd owns 30% of Eskdown Timber Ltd."),
    ("2021-07-01", "A stake", "Brinmoor Mills Ltd owns Fallowby Freight Ltd."),
    ("2021-08-01", "A denial", "Brinmoor Mills Ltd denied that it owns Fallowby Freight Ltd."),
]


@pytest.fixture(scope="module")
def index(askwho, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    private = folder / "files" / "from-my-informant"
    private.mkdir(parents=True)
    (private / "holdings.csv").write_text(HOLDINGS)
    records = [{"date": date, "title": title, "text": text} for date, title, text in STORIES]
    (private / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    askwho("index", folder / "files", "--index", folder / "index", "--workers", 1)
    return folder / "index"


@pytest.fixture
def mills(start, index):
    return start("serve", "--index", index)


def saved(page, control):
    with page.expect_download() as download:
        page.get_by_text(control).first.click()
    return download.value.path().read_bytes()


def open_report(page):
    page.get_by_role("link", name="Make a report").click()
    page.wait_for_selector(".figure > .diagram")


def rows(page, heading):
    section = page.locator("section", has=page.get_by_role("heading", name=heading, exact=True))
    return [
        [cell.strip() for cell in row.locator("td").all_inner_texts()]
        for row in section.locator("tbody > tr:first-child").all()
    ]


def cited(page, numbers):
    return " ".join(page.inner_text(f"#source-{n}") for n in re.findall(r"\d+", numbers))


def test_an_entitys_report_has_a_source_for_every_claim(visit, mills):
    page = visit(mills, f"/entity/{mills.entity('Brinmoor')}")
    open_report(page)
    holdings = rows(page, "Owners") + rows(page, "Holdings")
    assert sorted(row[1:4] for row in holdings) == [
        ["Brinmoor Mills Ltd", "75%", "undated"],
        ["Cawdrey Paper Ltd", "60%", "undated"],
        ["Dellacourt Inks Ltd", "40%", "former"],
        ["Eskdown Timber Ltd", "30%", "as of 1999"],
        ["Fallowby Freight Ltd", "control", "current, disputed"],
    ]
    for owner, company, *_, numbers in holdings:
        assert owner in cited(page, numbers) and company in cited(page, numbers)
    [(denial, status, _, numbers)] = rows(page, "Alleged or denied")
    assert denial.startswith("It is denied") and status == "denied"
    assert "denied that it owns" in cited(page, numbers)

    bought, sold = (row for row in rows(page, "Timeline") if "Dellacourt" in row[1])
    assert (bought[0], bought[2]) == ("2 March 2015", "current then, later former")
    assert "owns 40%" in cited(page, bought[3]) and "has sold" in cited(page, sold[3])
    labels = page.locator(".figure > .diagram .label").all_text_contents()
    assert len(labels) == 5 and all(re.search(r"\[\d+\]$", label) for label in labels)
    assert any(label.startswith("disputed") for label in labels)


def test_a_report_leaves_as_one_page_as_paper_and_as_word(visit, mills, browser, tmp_path):
    page = visit(mills, "/?q=What does Brinmoor Mills own?")
    open_report(page)
    html = saved(page, "Save as web page").decode()
    assert not re.search(r"127\.0\.0\.1|<script|<link|csrf|(href|src)=\"/", html)
    (tmp_path / "report.html").write_text(html, "utf-8")
    with browser.new_page(offline=True) as alone:
        alone.goto((tmp_path / "report.html").as_uri())
        assert alone.inner_text("main") == page.inner_text("main")
        expect(alone.locator(".figure > .diagram")).to_be_visible()
        expect(alone.locator("table").first).to_have_css("border-collapse", "collapse")

    with pdfplumber.open(BytesIO(page.pdf())) as pdf:
        paper = " ".join(sheet.extract_text() for sheet in pdf.pages)
    assert paper.count("owner to owned") == 1 and "Save as" not in paper

    word = saved(page, "Save as Word")
    document = docx.Document(BytesIO(word))
    assert len(document.inline_shapes) == 1
    in_word = [[cell.text for cell in row.cells] for row in document.tables[1].rows]
    assert [row for row in in_word if len(set(row)) > 1][1:] == rows(page, "Holdings")
    sources = [each.text for each in document.paragraphs if each.style.name == "Source"]
    assert len(sources) == page.locator(".sources li").count()
    assert any("document holdings.csv" in source for source in sources)
    with ZipFile(BytesIO(word)) as parts:
        everything = b"".join(map(parts.read, parts.namelist())).decode("latin-1")
    assert not any("informant" in text for text in (html, paper, everything))


def test_a_report_draws_what_was_opened_and_says_what_has_changed_since(visit, mills):
    page = visit(mills, "/?q=Who owned Dellacourt Inks in 2016?")
    page.locator(".party", has_text="Brinmoor").click()
    page.wait_for_selector(".report-link[href*=drawn]")
    open_report(page)
    assert page.locator(".figure > .diagram .party").count() == 6
    assert rows(page, "Holdings")[0][3].endswith("later former")
    assert len(rows(page, "Further links in the diagram")) == 4
    assert len(rows(page, "Alleged or denied")) == 1


def test_a_users_own_fact_is_marked_wherever_it_goes(askwho, visit, start, index, tmp_path):
    index = shutil.copytree(index, tmp_path / "index")
    askwho(
        *("correct", "add", "Brinmoor Mills Ltd", "Eskdown Timber Ltd", "--stake", 45),
        *("--date", "2021-09-01", "--source", "Annual return", "--note", "Ask Jo"),
        *("--index", index),
    )
    page = visit(start("serve", "--index", index), "/?q=Who owns Eskdown Timber?")
    expect(page.locator(".graph-table")).to_contain_text("current, added by a user")
    assert page.get_attribute(".arrow", "aria-label").startswith("Brinmoor Mills Ltd holds 45%")
    assert " ".join(page.locator(".label text").all_text_contents()) == "45%, added by a user"
    [_, row] = openpyxl.load_workbook(BytesIO(saved(page, "Download as a sheet"))).active.values
    assert row[2] == "current, added by a user" and row[7].startswith("Entered by a user")

    open_report(page)
    [(*_, stake, status, _, numbers)] = rows(page, "Holdings")
    assert (stake, status) == ("45%", "current, added by a user")
    assert re.fullmatch(
        r"Entered by a user: .*45%.* \(Annual return, 1 September 2021\)", cited(page, numbers)
    )
    assert rows(page, "Timeline")[0][2] == "current then, later 45%"
    assert "Ask Jo" not in page.content()
    assert (
        "45% stake, added by a user"
        in askwho("export", "--index", index, "--format", "graphml").stdout
    )
    assert "Added by a user." in askwho("export", "--index", index, "--format", "ftm").stdout


def test_each_form_of_question_has_a_report_with_a_source_in_every_row(server):
    for form in FORMS:
        report = lxml.html.fromstring(server.request("/report", q=form.example).text)
        claims = report.xpath("//tbody/tr[1]")
        assert claims, form.example
        for claim in claims:
            targets = claim.xpath("td[last()]/a/@href")
            assert targets, (form.example, claim.text_content())
            assert all(report.xpath("//li[@id=$id]", id=target[1:]) for target in targets)


def test_a_tall_diagram_is_printed_on_several_sheets(visit, server):
    hub = server.entity("Hubberly")
    page = visit(server, f"/entity/{hub}?all=targets:{hub}")
    page.wait_for_selector(".report-link[href*=drawn]")
    open_report(page)
    count = page.locator(".sheets > .diagram").count()
    with pdfplumber.open(BytesIO(page.pdf(page_ranges=f"1-{count}"))) as pdf:
        assert min(letter["size"] for sheet in pdf.pages for letter in sheet.chars) > 5.5
        texts = [sheet.extract_text() for sheet in pdf.pages]
    assert all("Hubberly" in text for text in texts)
    assert len(set(re.findall(r"(\w+) Mills", " ".join(texts)))) == 100
    assert len(docx.Document(BytesIO(saved(page, "Save as Word"))).inline_shapes) == count > 1


def test_a_public_server_makes_reports_too(visit, start, index):
    server = start("serve", "--index", index, "--public")
    page = visit(server, "/report?q=Who owns Cawdrey Paper?")
    assert len(docx.Document(BytesIO(saved(page, "Save as Word"))).inline_shapes) == 1
    # A program gets the file too, and is told what it lacks.
    plain = docx.Document(BytesIO(page.request.get(f"{page.url}&format=docx").body()))
    assert any("diagram is left out" in paragraph.text for paragraph in plain.paragraphs)

    headers = {"X-CSRFToken": page.get_attribute(".actions", "data-token")}
    for body in ("{", '["bm8gcGljdHVyZQ=="]', '["iVBORw0KGgo="]'):
        refused = page.request.post(f"{page.url}&format=docx", headers=headers, data=body.encode())
        assert refused.status == 400 and "The diagram" in refused.text()


@pytest.mark.parametrize("path", ["/", "/report"])
def test_a_drawn_diagram_and_a_report_are_accessible_on_a_phone(visit, server, path):
    phone = {"width": 390, "height": 800}
    page = visit(server, f"{path}?q=Who ultimately owns Skerrow Ferries?", viewport=phone)
    page.wait_for_selector(".diagram")
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_markup_in_a_report_stays_text(visit, server, markup):
    page = visit(server, "/report?q=Who owns Dravenport?")
    expect(page.locator(".sources")).to_contain_text(markup)
    assert not re.search("<img|javascript:", saved(page, "Save as web page").decode())


def test_a_sheet_has_a_row_for_each_answer(visit, mills):
    page = visit(mills, "/?q=What does Brinmoor Mills own?")
    book = openpyxl.load_workbook(BytesIO(saved(page, "Download as a sheet")))
    head, *values = book["Answers"].values
    answers = [dict(zip(head, row, strict=True)) for row in values]
    assert [row["Answer"] for row in answers] == page.locator(
        ".tools + .answers .claim"
    ).all_inner_texts()
    old = next(row for row in answers if row["Name"] == "Eskdown Timber Ltd")
    assert (old["Status"], old["Percent"], old["As of"]) == ("as of 1999", 30, "1999-01-04")
    assert "informant" not in str(values)
    assert [row[2] for row in book["Alleged or denied"].values] == ["Status", "denied"]

    page.goto("/?q=Who owned Dellacourt Inks in 2016?")
    sheet = openpyxl.load_workbook(BytesIO(saved(page, "Download as a sheet")))["Answers"]
    assert sheet["I2"].value.startswith("=1+1") and sheet["I2"].data_type == "s"


def test_a_long_lists_sheet_has_all_its_pages(visit, server):
    page = visit(server, f"/entity/{server.entity('Hubberly')}/holdings?year=2010")
    assert openpyxl.load_workbook(BytesIO(saved(page, "Download as a sheet"))).active.max_row == 51


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_each_click_copies_the_citation(visit, mills, has_clipboard):
    page = visit(
        mills, "/?q=Who owns Eskdown Timber?", permissions=["clipboard-read", "clipboard-write"]
    )
    page.evaluate("() => { window.board = navigator.clipboard }")
    if not has_clipboard:  # as over plain HTTP
        page.evaluate("delete Navigator.prototype.clipboard")
    for _ in ("opens the fold", "closes it"):
        page.evaluate("board.writeText('something else')")
        page.get_by_text("Copy citation").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        copied = page.evaluate("board.readText()")
        assert copied.startswith("“Brinmoor Mills Ltd owns 30% of Eskdown Timber Ltd.” (Old")
        assert copied.endswith("4 January 1999, document news.jsonl#3)")
