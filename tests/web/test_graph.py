"""The ownership graph, clicked in Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

DRAWING = """canvas => canvas._cyreg.cy.elements().map(each => ({
    label: each.data("label"),
    status: each.data("link")?.status,
    line: each.style("line-style"),
    size: each.numericStyle("font-size") * each.cy().zoom(),
    box: each.isNode() && each.renderedBoundingBox({includeOverlays: false}),
    point: each.isNode() ? each.renderedPosition() : each.renderedMidpoint(),
}))"""


def drawing(page):
    canvas = page.locator(".graph-canvas[style*=height]")
    return canvas.evaluate(DRAWING)


def drawn(page, label):
    return next(each for each in drawing(page) if label in each["label"])


def click(page, label):
    page.locator(".graph-canvas").click(position=drawn(page, label)["point"])


def test_a_node_expands_and_an_arrow_shows_its_evidence(visit, server):
    page = visit(server, "/?q=Who owns Skerrow Ferries?")
    assert not [each for each in drawing(page) if "Corvane" in each["label"]]
    click(page, "Pellam")
    expect(page.locator(".graph-detail")).to_contain_text("Pellam")
    expect(page.locator(".graph-table")).to_contain_text("Corvane")

    page.reload()  # the URL keeps what was opened
    heights = [drawn(page, name)["point"]["y"] for name in ("Corvane", "Pellam", "Skerrow")]
    assert heights == sorted(set(heights))
    click(page, "75%")
    expect(page.locator(".graph-detail blockquote").first).to_contain_text("Pellam")

    with page.expect_download() as download:
        page.get_by_role("button", name="Save as image").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    click(page, "Pellam")
    expect(page.locator(".graph-table")).not_to_contain_text("Corvane")


def test_only_current_links_are_solid(visit, server):
    lines = set()
    for name in ("Tarnwick Foods", "Corvane Industries", "Larkhollow Dairies"):
        page = visit(server, f"/entity/{server.entity(name)}")
        lines |= {(each["status"], each["line"]) for each in drawing(page) if each["status"]}
    assert lines == {
        ("current", "solid"),
        *((status, "dashed") for status in ("planned", "former", "cancelled")),
    }


@pytest.mark.parametrize("width", [1280, 390])
def test_a_hundred_links_stay_legible(visit, server, width):
    path = f"/entity/{server.entity('Hubberly')}"
    page = visit(server, path, viewport={"width": width, "height": 800})
    click(page, "93 more")
    page.wait_for_url("**all=*")
    nodes = [each for each in drawing(page) if each["box"]]
    assert len(nodes) == 101
    assert min(node["size"] for node in nodes) >= 10
    assert all(node["box"]["x1"] >= 0 and node["box"]["x2"] <= width for node in nodes)
    for a, b in combinations([node["box"] for node in nodes], 2):
        assert a["x2"] < b["x1"] or b["x2"] < a["x1"] or a["y2"] < b["y1"] or b["y2"] < a["y1"]


def test_a_name_with_markup_stays_text(visit, start, own_index, markup):
    server = start("serve", "--index", own_index)
    page = visit(server, f"/entity/{server.entity('Corvane Industries')}/correct")
    page.get_by_label("New name").fill(markup)
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)

    page.goto("/?q=Who owns Skerrow Ferries?")
    click(page, "Pellam")
    expect(page.locator(".graph-table")).to_contain_text(markup)
    click(page, "<img")
    expect(page.locator(".graph-detail")).to_contain_text(markup)
    page.get_by_label("Your question").fill("onerro")
    expect(page.get_by_role("option")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)
