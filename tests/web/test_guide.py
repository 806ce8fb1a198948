"""The guide's steps, in the browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

GUIDE = (Path(__file__).parents[2] / "docs" / "guide.md").read_text(encoding="utf-8")
BUILD = {"timeout": 240_000}


def drop_folder(page, folder):
    """Through the browser's own drag and drop, as only that gives a folder's entries."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 20, "y": 300, "data": data})


def ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.get_by_role("button", name="Ask").click()


def test_from_clippings_to_a_report(start, visit, tmp_path):
    (tmp_path / "clippings").mkdir()
    (tmp_path / "clippings" / ".DS_Store").write_text("litter")
    for name, text in re.findall(r"(?ms)^```text (\S+)\n(.*?)^```", GUIDE):
        (tmp_path / name).write_text(text, encoding="utf-8")
    page = visit(start("serve", "--index", tmp_path / "index"))
    drop_folder(page, tmp_path / "clippings")
    page.wait_for_url("**/documents", **BUILD)
    expect(page.locator(".outcome li")).to_have_count(4)
    page.get_by_role("link", name="See which facts are new or changed").click()
    expect(page.locator("main")).to_contain_text("Ottilie Varnholt owns 60%")
    page.go_back()
    page.get_by_label("Date of gossip.txt").fill("2 May 2021")
    page.get_by_role("button", name="Set date").click()
    expect(page.locator("#activity")).to_contain_text("dated 2021-05-02", **BUILD)

    page.get_by_role("link", name="Review", exact=True).click()
    gossip = page.locator("#contradictions .link", has_text="Quenby Trust Ltd holds")
    gossip.get_by_role("button", name="Reject this one").click()
    expect(page.locator("#contradictions")).to_have_count(0)

    ask(page, "Who owns Pellam Shipping?")
    page.get_by_role("link", name="Pellam Shipping Ltd").first.click()
    page.get_by_role("link", name="Add a fact").click()
    for label, value in re.findall(r"(?m)^\| ([A-Z].*) \| (.*) \|$", GUIDE):
        page.get_by_label(re.compile(rf"^\s*{label}\b")).fill(value)
    page.get_by_role("button", name="Add the fact").click()
    expect(page.locator("main")).to_contain_text("annual return of 2021")

    ask(page, "Who ultimately owns Skerrow Ferries?")
    quoted = " ".join(re.findall(r"(?m)^> (.*)", GUIDE))
    expect(page.locator("main")).to_contain_text(quoted)
    page.get_by_role("link", name="Make a report").first.click()
    expect(page.locator("body")).to_contain_text("filing.txt")
    expect(page.locator("body")).not_to_contain_text("Quenby")
