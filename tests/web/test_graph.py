"""The ownership graph, clicked in Chromium."""

import re
from datetime import date
from io import BytesIO
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

# What the browser really drew, and not what the layout meant: each arrow as points on its line.
MEASURE = """svg => {
    const bounds = part => {
        const {x, y, width, height} = part.getBBox();
        return [x, y, x + width, y + height];
    };
    const shapes = kind => [...svg.querySelectorAll(kind)].map(each => ({
        id: each.closest("[data-id]").dataset.id,
        frame: bounds(each.querySelector("path")),
        texts: [...each.querySelectorAll("text")].map(bounds),
    }));
    const arrows = [...svg.querySelectorAll(".arrow")].map(each => ({
        id: each.dataset.id,
        points: each.querySelector(".line").getAttribute("d").match(/-?[\\d.]+ -?[\\d.]+/g)
            .map(point => point.split(" ").map(Number)),
    }));
    return {boxes: shapes(".party"), labels: shapes(".label"), arrows};
}"""
DRAW = """async ([graph, room]) => {
    const {drawGraph} = await import("/static/js/graph-drawing.js");
    document.querySelector("main").replaceChildren(await drawGraph(graph, room));
}"""
LABELS = ["", "", "8%", "stake", "25 to 50%, indirect, as of 1987", "planned", "60%, disputed"]
WORDS = ["Ash", "Brackenholm", "Corp", "International", "& Sons", "Łódź", "Verwaltungsgesellschaft"]


def drawn(page):
    page.wait_for_selector(".graph-frame[aria-busy=false]")
    return page.locator(".graph .diagram")


def box(page, name):
    return drawn(page).locator(".party", has_text=name)


def overlap(one, other, slack=0.5):
    return all(
        one[axis] + slack < other[axis + 2] and other[axis] + slack < one[axis + 2]
        for axis in (0, 1)
    )


def contains(outer, inner, slack=1):
    return all(
        outer[axis] - slack <= inner[axis] and inner[axis + 2] <= outer[axis + 2] + slack
        for axis in (0, 1)
    )


def stretches(arrow):
    return [
        (min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))
        for a, b in pairwise(arrow["points"])
    ]


def assert_legible(diagram, links):
    found = diagram.evaluate(MEASURE)
    shapes = found["boxes"] + found["labels"]
    frames = {shape["id"]: shape["frame"] for shape in found["boxes"]}
    for one, other in combinations(shapes, 2):
        assert not overlap(one["frame"], other["frame"]), (one, other)
    for shape in shapes:
        assert all(contains(shape["frame"], text) for text in shape["texts"]), shape
    assert len(found["arrows"]) == len(links)
    for arrow, link in zip(found["arrows"], links, strict=True):
        start, end = arrow["points"][0] * 2, arrow["points"][-1] * 2
        assert contains(frames[link["source"]], start) and contains(frames[link["target"]], end)
        own = stretches(arrow)
        for shape in shapes:  # it runs through its own label, and through nothing else
            crosses = any(overlap(stretch, shape["frame"]) for stretch in own)
            assert crosses == (shape["id"] == arrow["id"]), (arrow, shape)
    # Arrows that shared an end would read as a fork, or as one link in both directions.
    ends = [tuple(arrow["points"][end]) for arrow in found["arrows"] for end in (0, -1)]
    assert len(set(ends)) == len(ends)


def dense_graph(seed):
    """A few hubs, with circles of ownership and with bids beside stakes."""
    chance = Random(seed)
    size = chance.randint(8, 40)
    pairs = [(int(chance.random() ** 3 * size), chance.randrange(size)) for _ in range(2 * size)]
    links = [
        {
            "id": f"link{number}",
            **dict(zip(("source", "target"), map(str, pair), strict=True)),
            "label": chance.choice(LABELS),
            "status": chance.choice(["current", "current", "planned", "former", "cancelled"]),
            "directed": True,
        }
        for number, pair in enumerate(pairs)
        if pair[0] != pair[1]
    ]
    nodes = [
        {"id": str(number), "name": " ".join(chance.sample(WORDS, chance.randint(1, 4)))}
        for number in range(size)
    ]
    return {"nodes": nodes, "links": links, "date": "Today"}


def test_in_dense_graphs_no_arrow_crosses_a_box_and_no_label_covers_another(visit, server):
    page = visit(server, "/help")
    for seed in range(9):
        graph = dense_graph(seed)
        page.evaluate(DRAW, [graph, 10_000 if seed % 3 else 600])  # downward, and sideways
        assert_legible(page.locator(".diagram"), graph["links"])


def test_a_node_expands_and_an_arrow_shows_its_evidence(visit, server):
    page = visit(server, "/?q=Who owns Skerrow Ferries?")
    expect(box(page, "Corvane")).to_have_count(0)
    box(page, "Pellam").click()
    expect(page.locator(".graph-detail")).to_contain_text("Pellam")
    expect(page.locator(".graph-table")).to_contain_text("Corvane")

    page.reload()  # the URL keeps what was opened
    heights = [box(page, name).bounding_box()["y"] for name in ("Corvane", "Pellam", "Skerrow")]
    assert heights == sorted(set(heights))
    drawn(page).get_by_text("75%").click()
    expect(page.locator(".graph-detail blockquote").first).to_contain_text("Pellam")

    box(page, "Pellam").press("Enter")
    expect(box(page, "Corvane")).to_have_count(0)
    expect(box(page, "Pellam")).to_be_focused()
    expect(page.locator(".graph-table")).not_to_contain_text("Corvane")


def test_a_saved_picture_is_for_paper_and_has_its_legend_and_date(visit, server):
    page = visit(server, "/?q=Who owns Pellam Shipping?", color_scheme="dark")
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save as {kind}").click()
        files[kind] = download.value.path().read_bytes()
    svg = ElementTree.fromstring(files["SVG"])
    words = " ".join(svg.itertext())
    for part in ("The owners of Pellam", "75%", "cancelled", "owner to owned"):
        assert part in words
    assert re.search(rf"Made with Askwho on \d+ \w+ {date.today().year}, from documents", words)

    png = Image.open(BytesIO(files["PNG"])).convert("RGB")
    assert png.size == (3 * int(svg.get("width")), 3 * int(svg.get("height")))
    assert png.getpixel((1, 1)) == (255, 255, 255)
    colours = {colour for _, colour in png.getcolors(2**24)}
    assert {(0x1D, 0x1F, 0x21), (0xAB, 0x2F, 0x2A)} <= colours  # names, and the legend's last line


def test_only_current_links_are_solid(visit, server):
    lines = set()
    for name in ("Tarnwick Foods", "Corvane Industries", "Larkhollow Dairies"):
        page = visit(server, f"/entity/{server.entity(name)}")
        for arrow in drawn(page).locator(".arrow").all():
            dashes = arrow.locator(".line").get_attribute("stroke-dasharray")
            lines.add((arrow.get_attribute("data-status"), dashes == "none"))
    assert lines == {
        ("current", True),
        *((status, False) for status in ("planned", "former", "cancelled")),
    }


@pytest.mark.parametrize("width", [1280, 390])
def test_a_hundred_links_stay_legible(visit, server, width):
    hub = server.entity("Hubberly")
    page = visit(server, f"/entity/{hub}", viewport={"width": width, "height": 800})
    box(page, "93 more").click()
    assert drawn(page).locator(".party").count() == 101
    assert_legible(drawn(page), server.json("/api/graph", id=hub)["links"])
    whole = drawn(page).bounding_box()
    assert whole["x"] >= 0 and whole["x"] + whole["width"] <= width
    assert box(page, "Branadale").locator("text").first.bounding_box()["height"] >= 11


def test_what_fails_to_load_says_so(visit, server):
    page = visit(server, "/?q=Who owns Pellam Shipping?&open=gone")
    expect(page.get_by_role("alert")).to_contain_text("The diagram is incomplete")

    page.route(re.compile("/card|/api/graph"), lambda route: route.fulfill(status=404))
    drawn(page).get_by_text("75%").click()
    expect(page.get_by_role("alert")).to_contain_text("evidence for this link could not be loaded")
    box(page, "Corvane").click()
    expect(page.get_by_role("alert")).to_contain_text("links of Corvane Industries Plc could not")

    page.context.route("**/elk-worker*", lambda route: route.fulfill(status=404))
    page.goto("/?q=Who owns Pellam Shipping?")
    expect(page.get_by_role("alert")).to_contain_text("could not be drawn", timeout=20_000)
    expect(page.locator(".graph-table td").first).to_be_visible()


def test_a_name_with_markup_stays_text(visit, start, own_index, markup):
    server = start("serve", "--index", own_index)
    page = visit(server, f"/entity/{server.entity('Corvane Industries')}/correct")
    page.get_by_label("New name").fill(markup)
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)

    page.goto("/?q=Who owns Skerrow Ferries?")
    box(page, "Pellam").click()
    expect(page.locator(".graph-table")).to_contain_text(markup)
    box(page, "<img").click()
    expect(page.locator(".graph-detail")).to_contain_text(markup)
    page.get_by_label("Your question").fill("onerro")
    expect(page.get_by_role("option")).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)
