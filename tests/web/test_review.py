"""The review page, worked by keyboard, after a real update."""

import json
import shutil

import pytest
from playwright.sync_api import expect

FIRST = {
    "a.txt": "Corvane Industries Ltd owns 75% of Pellam Shipping Ltd.",
    "b.txt": "Arlen Foods Inc owns 70% of Bromley Mills Ltd.",
    "c.txt": "Dunmore Paper Plc owns 60% of Bromley Mills Ltd.",
    "d.txt": "Una Vell is the chairman of Arlen Foods Inc.",
}
LATER = [
    "Corvane Industries Ltd owns 12% of Pellam Shipping Ltd.",
    "Eskdale Glass Plc owns 80% of Zetland Cranes Ltd.",
    "Una Ostrander is a surgeon at Fellside Hospital.",
]


@pytest.fixture(scope="module")
def updated(askwho, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    index = ("--index", folder / "index")

    def add(name, texts, date):
        rows = ({"id": f"{name}{n}", "date": date, "text": text} for n, text in enumerate(texts))
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return askwho("index", folder / f"{name}.jsonl", "--workers", 1, *index).stdout

    add("first", FIRST.values(), "2018-01-01")
    askwho("correct", "confirm", "Corvane Industries", "Pellam Shipping", *index)
    askwho("correct", "rename", "Una Vell", "Una Ostrander", *index)
    askwho("watch", "Zetland Cranes", *index)
    assert "put in question: 1" in add("later", LATER, "2021-01-01")
    return folder / "index"


def test_status_tells_the_news_with_watched_names_first(askwho, updated):
    told = askwho("status", "--index", updated).stdout.partition("Facts after the last build")[2]
    watched, changed = told.splitlines()[1:3]
    assert watched.startswith("  New (watched): Eskdale Glass Plc owns 80% of Zetland")
    assert "12% of Pellam" in changed
    assert "Before: Corvane Industries Ltd owns 75%" in changed
    found = json.loads(askwho("status", "--json", "--news", 1, "--index", updated).stdout)
    assert (found["questioned_corrections"], found["news"]["changed"]) == (1, 1)
    assert [fact["watched"] for fact in found["news"]["facts"]] == [True]


def test_items_are_decided_by_keyboard(visit, start, updated, tmp_path):
    server = start("serve", "--index", shutil.copytree(updated, tmp_path / "index"))
    page = visit(server, "/review")
    focused = page.locator(".item:focus")

    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)

    expect(focused).to_contain_text("owns 12% of Pellam")
    page.keyboard.press("j")
    expect(focused).to_contain_text("more than all of Bromley Mills")
    press("m")
    assert len(server.names("Who owns Bromley Mills?")) == 1
    press("u")
    press("2")
    assert len(server.names("Who owns Bromley Mills?")) == 1
    expect(focused).to_contain_text("surgeon")
    expect(focused).to_contain_text("chairman")
    press("y")
    assert len(server.json("/api/entities", q="Una Ostrander")["entities"]) == 1
    press("u")
    press("n")
    expect(page.get_by_role("link", name="Likely duplicates (0)")).to_be_visible()
    assert len(server.json("/api/entities", q="Una Ostrander")["entities"]) == 2
    page.goto("/review")
    press("y")
    expect(page.get_by_role("link", name="Corrections in question (0)")).to_be_visible()


def test_names_are_watched_from_the_page(visit, start, updated, tmp_path, markup):
    server = start("serve", "--index", shutil.copytree(updated, tmp_path / "index"))
    page = visit(server, "/review/news", java_script_enabled=False)
    expect(page.locator(".answer").first).to_contain_text("Zetland")
    page.get_by_role("link", name="Zetland Cranes Ltd").first.click()
    expect(page.get_by_role("button", name="Stop watching")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Stop watching Zetland").click()
    page.get_by_label("A name to watch").fill(markup)
    page.get_by_role("button", name="Watch", exact=True).click()
    expect(page.get_by_role("link", name=markup)).to_be_visible()
    page.goto(f"/entity/{server.entity('Fellside Hospital')}")
    page.get_by_role("button", name="Watch").click()
    expect(page.get_by_role("button", name="Stop watching")).to_be_visible()
    page.goto("/review/news")
    expect(page.locator(".answer").first).to_contain_text("Fellside")


def test_the_public_sees_none_of_it(start, updated):
    server = start("serve", "--index", updated, "--public")
    assert {server.request(path).status for path in ("/review", "/review/news", "/add")} == {403}
    assert "/review" not in server.request("/").text
