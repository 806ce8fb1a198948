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
    upload(exported.read_bytes().replace(b'"made":"20', b'"made":"2026-13-45","was":"20'))
    expect(page.get_by_role("alert")).to_contain_text("is no date")
    upload(exported.read_bytes().replace(b"Yarrowby", b"Elsewhere").replace(b"long", b"gone"))
    expect(page.get_by_text("no longer applies")).to_be_visible()
    press(page, "Erase")
    expect(page.get_by_text("Elsewhere")).to_have_count(0)


def test_an_impossible_date_that_was_imported_earlier_breaks_no_page(page, own_index):
    page.get_by_label("Status").select_option("former")
    press(page, "Change status")
    path = own_index / "corrections.jsonl"
    path.write_text(path.read_text().replace('"made":"20', '"made":"2026-13-45","old":"20'))
    page.goto("/corrections")
    expect(page.get_by_text("Changed from current to former")).to_be_visible()


def test_a_mistake_shows_the_form_again_with_its_note(page, own):
    page.get_by_label("A note").fill("From the register.")
    page.get_by_label("Status").select_option("former")
    page.get_by_label("when it ended").fill("31/31/2022")
    press(page, "Change status")
    expect(page.get_by_role("alert")).to_contain_text("is no date")
    page.get_by_label("when it ended").fill("May 2022")
    press(page, "Change status")
    verdicts = [
        own.json("/api/ask", q=f"Did Wexmoor own Yarrowby in {year}?")["verdict"]
        for year in (2021, 2023)
    ]
    assert verdicts == ["yes", "no"]
    page.goto("/corrections")
    expect(page.get_by_text("From the register.")).to_be_visible()


def test_renaming_to_a_name_in_use_offers_a_merge(page, own):
    page.goto(f"/entity/{own.entity('Wexmoor')}/correct")
    page.get_by_label("New name").fill("Quillmark")
    page.get_by_label("A note").first.fill("One firm.")
    press(page, "Rename")
    press(page, "Merge into Quillmark Corp")
    assert own.names(OWNERS) == ["Quillmark Corp"]
    page.goto("/corrections")
    expect(page.get_by_text("One firm.")).to_be_visible()


@pytest.mark.parametrize("action", ["swap", "reject", "confirm"])
def test_a_double_click_is_one_correction(action, page, own_index):
    def send_twice(form, **more):
        inputs = form.locator("input").all()
        fields = {each.get_attribute("name"): each.input_value() for each in inputs} | more
        for _ in range(2):
            response = page.request.post(form.get_attribute("action"), form=fields)
            assert response.status == 200
        return len((own_index / "corrections.jsonl").read_text().splitlines())

    assert send_twice(page.locator("form:has([name=status])"), action=action) == 1
    page.goto("/corrections")
    assert send_twice(page.locator("form[action$=undo]")) == 0


def test_a_fact_is_added_and_a_stake_is_changed(page, own, markup):
    page.get_by_role("link", name="Change its stake or dates").click()
    page.get_by_label("Stake (for").fill("seventy")
    page.get_by_label("Source, shown").fill(f"The register {markup}")
    page.get_by_label("A note").fill("Private.")
    press(page, "Save the change")
    expect(page.get_by_role("alert")).to_contain_text("is no stake")
    expect(page.get_by_label("A note")).to_have_value("Private.")
    page.get_by_label("Stake (for").fill("64")
    press(page, "Save the change")
    expect(page.get_by_role("heading", level=1)).to_contain_text("64% of Yarrowby")
    expect(page.get_by_text("added by a user").first).to_be_visible()
    page.get_by_role("link", name="The register").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("64% of Yarrowby")

    page.goto(f"/entity/{own.entity('Wexmoor')}")
    page.get_by_role("link", name="Add a fact").click()
    page.get_by_label("Who", exact=True).fill("Ilse Varnholt")
    page.get_by_label("Stake (for").fill("all")
    page.get_by_label("Source, shown").fill("A filing")
    press(page, "Add the fact")
    page.get_by_label("A new person").check()
    press(page, "Add the fact")
    assert own.names("Who ultimately owns Yarrowby?") == ["Ilse Varnholt"]
    press(page, "Undo it")
    assert own.names("Who owns Wexmoor?") == []
