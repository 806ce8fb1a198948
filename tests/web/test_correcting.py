"""Every kind of correction, made and undone in a browser with no scripts."""

import pytest
from playwright.sync_api import expect

OWNERS = "Who owns Yarrowby?"


@pytest.fixture
def own(start, own_index):
    return start("serve", "--index", own_index)


@pytest.fixture
def page(visit, own):
    return visit(own, f"/fact/{own.first_evidence(OWNERS)['fact']}", java_script_enabled=False)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_a_fact_is_corrected_in_each_way_and_restored(page, own):
    fact = page.url

    def undo():
        press(page, "Undo")
        [answer] = own.json("/api/ask", q=OWNERS)["answers"]
        assert (answer["status"], answer["facts"][0]["corrected"]) == ("current", [])
        page.goto(fact)

    for button in ("Reject", "Reject this sentence"):
        press(page, button)
        assert own.names(OWNERS) == []
        undo()

    press(page, "Confirm")
    expect(page.get_by_text("confirmed by a user").first).to_be_visible()
    undo()

    press(page, "Swap direction")
    expect(page.get_by_role("heading", level=1)).to_contain_text("70% of Wexmoor")
    undo()

    page.get_by_label("Status").select_option("former")
    press(page, "Change status")
    assert own.json("/api/ask", q=OWNERS)["answers"][0]["status"] == "former"
    undo()

    press(page, "Change status")
    expect(page.get_by_text("That fact is current")).to_be_visible()


def test_entities_are_merged_and_split(page, own):
    page.goto(f"/entity/{own.entity('Wexmoor')}")
    page.get_by_role("link", name="Rename, merge or split").click()
    page.get_by_label("The other name").fill("quillm")
    press(page, "Find")
    page.get_by_label("Quillmark Corp").check()
    press(page, "Merge")
    assert own.names(OWNERS) == ["Quillmark Corp"]

    page.get_by_role("link", name="Rename, merge or split").click()
    page.get_by_role("group", name="Spellings").get_by_label("Wexmoor Corp").check()
    page.get_by_label("The other’s name").fill("Wexmoor Trust")
    press(page, "Split")
    assert own.names(OWNERS) == ["Wexmoor Trust"]
    assert own.names("Who owns Dravenport?") == ["Quillmark Corp"]


def test_a_pattern_is_switched_off(page):
    page.goto("/patterns")
    press(page, "Switch off")
    expect(page.locator(".pattern .badge").first).to_have_text("switched off")
    press(page, "Undo")
    page.goto("/patterns")
    expect(page.get_by_text("switched off")).to_have_count(0)


def test_corrections_are_exported_and_imported(page, own):
    page.get_by_label("A note").fill("The register says otherwise.")
    press(page, "Reject")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all").click()
    exported = download.value.path()
    press(page, "Undo")

    def upload(content):
        page.goto("/corrections")
        file = {"name": "mine.jsonl", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("A file of exported").set_input_files(file)
        press(page, "Import")

    upload(b"no correction")
    expect(page.get_by_text("Line 1 of mine.jsonl")).to_be_visible()
    upload(exported.read_bytes())
    expect(page.get_by_text("The register says otherwise.")).to_be_visible()
    expect(page.get_by_text("no longer applies")).to_have_count(0)
    assert own.names(OWNERS) == []

    press(page, "Undo")
    upload(exported.read_bytes().replace(b"Yarrowby", b"Elsewhere").replace(b"long", b"gone"))
    expect(page.get_by_text("no longer applies")).to_be_visible()
