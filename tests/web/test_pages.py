"""Asking, following and checking an answer, in Chromium."""

import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


def ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.get_by_role("button", name="Ask").click()


def downloaded_rows(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("scripts", [True, False])
def test_ask_follow_a_name_and_open_the_source(visit, server, scripts):
    page = visit(server, java_script_enabled=scripts)
    ask(page, "who owns yarrowby")
    answer = page.locator(".answer")
    expect(answer).to_contain_text(re.compile(r"current\s+70%\s+as of 1 April 2021"))
    expect(answer.locator("mark")).to_have_text(["Wexmoor Corp", re.compile("Yarrowby Inc")])
    assert [row["document"] for row in downloaded_rows(page)] == ["long"]
    page.get_by_text("The same facts as a table").click()
    expect(page.get_by_role("cell")).to_contain_text(["Wexmoor", "70%", "Yarrowby", "current"])

    answer.get_by_role("link", name="Wexmoor Corp").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wexmoor Corp")
    expect(page.locator("#timeline")).to_contain_text("1 April 2021")
    page.locator("#holdings .source").click()
    sought = page.locator("#sought")
    expect(sought).to_have_text("Wexmoor Corp owns 70% of Yarrowby Inc.")
    expect(sought).to_be_in_viewport()
    expect(sought.locator("mark.subject")).to_have_text("Wexmoor Corp")
    original = page.get_by_role("link", name="Open the original")
    expect(original).to_have_attribute("href", "https://news.example/long")


def test_a_name_is_chosen_by_keyboard(visit, server):
    page = visit(server)
    page.get_by_label("Your question").press_sequentially("Who owns yarro")
    expect(page.get_by_role("option")).to_have_text(re.compile("Yarrowby Inc"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".answer .claim")).to_contain_text("Wexmoor Corp owns 70%")


def test_a_citation_is_copied(visit, server):
    page = visit(server, "/?q=who owns yarrowby", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_text("Copy citation").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == (
        "“Wexmoor Corp owns 70% of Yarrowby Inc.” "
        "(1 April 2021, document long, https://news.example/long)"
    )


@pytest.mark.parametrize("on_entity_page", [False, True])
def test_a_long_list_is_paged_filtered_and_downloaded_whole(visit, server, on_entity_page):
    section = f"/entity/{server.entity('Hubberly')}/holdings"
    page = visit(server, section if on_entity_page else "/?q=What does Hubberly own?")
    assert len(downloaded_rows(page)) == 100
    page.get_by_label("Year").select_option("2011")
    page.get_by_label("Status").select_option("current")
    page.get_by_role("button", name="Filter").click()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
    assert [row["date"] for row in downloaded_rows(page)] == ["2011-06-01"] * 50


def test_every_example_has_answers(visit, server):
    examples = visit(server).locator(".examples a").all_inner_texts()
    assert len(examples) >= 5
    assert [question for question in examples if not server.names(question)] == []


def test_browsing_leads_to_a_categorys_whole_list(visit, server):
    page = visit(server, "/browse")
    expect(page.get_by_role("row", name="Hubberly")).to_contain_text("100")
    row = page.get_by_role("row", name=re.compile(r"^analyst \d"))
    count = int(row.locator(".number").inner_text())
    row.get_by_role("link").click()
    expect(page.locator(".answer")).to_have_count(count)
    assert len(downloaded_rows(page)) >= count > 1


def test_a_fact_leads_to_the_pattern_that_took_it(visit, server):
    page = visit(server, "/?q=who owns yarrowby")
    page.get_by_role("link", name="Check or correct").click()
    link = page.locator("a[href^='/patterns']")
    pattern = link.inner_text()
    link.click()
    expect(page.locator(".pattern code")).to_have_text(pattern)
    expect(page.locator(".pattern blockquote")).to_be_visible()


def test_markup_in_documents_and_questions_stays_text(visit, server, markup):
    page = visit(server)
    ask(page, f"Who is {markup}?")
    expect(page.get_by_label("Your question")).to_have_value(f"Who is {markup}?")
    expect(page.locator("img")).to_have_count(0)
    ask(page, "Who owns Dravenport?")
    expect(page.locator(".answer blockquote")).to_contain_text(markup)
    page.locator(".source").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Title {markup}")
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_every_page_is_accessible_and_fits_the_screen(visit, start, own_index, scheme, width):
    server = start("serve", "--index", own_index)
    evidence = server.first_evidence("Who owns Pellam Shipping?")
    entity = f"/entity/{server.entity('Corvane Industries')}"
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    page = visit(server, f"/fact/{evidence['fact']}", **options)
    page.get_by_role("button", name="Confirm").click()
    page.wait_for_url("**made=*")
    paths = [
        *("/", "/help", "/browse", "/patterns?per_page=5", "/corrections", "/nowhere", page.url),
        *(entity, f"{entity}/holdings", f"{entity}/timeline", f"{entity}/correct?other=var"),
        f"/document/{evidence['key']}?at=0-40",
        "/?q=Who ultimately owns Skerrow Ferries?",
        "/?q=Does Dunmarrow own Larkhollow Dairies?",
        "/?q=Who is Daniel Orrinshaw?",
        "/?q=weather",
        start("serve").url,
    ]
    for path in paths:
        page.goto(path, wait_until="load")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        violations = Axe().run(page).response["violations"]
        found = [(each["id"], each["nodes"][0]["html"]) for each in violations]
        assert found == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path


def test_search_leads_to_the_marked_passage(server, visit, markup):
    assert server.json("/api/search", q='"weather stayed" -zebra')["total"] == 1
    assert server.request("/api/search", q="x", since="soon").status == 400
    page = visit(server, f"/entity/{server.entity('Yarrowby')}")
    page.click("text=All documents with this name")
    assert page.locator(".answer mark").all_inner_texts() == ["Yarrowby"]
    page.click(".answer .claim a")
    assert "Yarrowby" in page.inner_text(".story p:has(mark)")
    page.goto("/search")
    page.fill("input[name=q]", markup)
    page.keyboard.press("Enter")
    assert "<img src=x" in page.inner_text(".answer blockquote")


def test_namesakes_are_offered_by_their_roles(server, visit):
    page = visit(server, "/?q=Who is Orrinshaw?")
    assert page.locator(".namesakes li").count() == 2
    page.click(".namesakes li:has-text('surgeon') a")
    assert "surgeon" in page.inner_text(".lede")
    described = server.json("/api/suggest", q="Daniel Orr")["suggestions"]
    assert len({each["description"] for each in described}) == 2


def test_back_shows_the_filter_that_is_in_force(server, visit):
    page = visit(server, "/?q=What does Hubberly own?")
    page.select_option("select[name=year]", "2011")
    page.click("text=Filter")
    page.wait_for_url("**year=2011*")
    page.go_back()
    assert page.input_value("select[name=year]") == ""
