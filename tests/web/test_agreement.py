"""Every view and export says the same of one doubtful fact and one superseded post."""

import csv
import json
import re
import shutil
from io import StringIO

import networkx
import pytest

PLACES = ["harbour", "station", "airport", "market", "bridge", "river", "school", "castle"]
STORIES = [
    ("2020-01-05", "Quillmark Corp owns Dravenport Inc."),
    ("2020-01-06", "Dravenport Inc owns Tessaly Mills Inc."),
    ("2001-02-05", "Judith Wickabey, chairman of Dravenport Inc, opened a plant."),
    ("2019-07-01", "Oliver Brackabey, chairman of Dravenport Inc, gave the results."),
    ("1987-03-01", "Dravenport Inc owns Yarrowby Paper Inc."),
    *(
        ("2020-02-01", f"Dravenport Inc opened shop number {number} near the {place}.")
        for number in range(40)
        for place in PLACES
    ),
]


@pytest.fixture(scope="module")
def built(askwho, tmp_path_factory):
    folder = tmp_path_factory.mktemp("agreement")
    records = [
        {"id": f"s{n}", "date": date, "text": text} for n, (date, text) in enumerate(STORIES)
    ]
    (folder / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    askwho("index", folder / "news.jsonl", "--index", folder / "index", "--workers", 1)
    return folder / "index"


@pytest.fixture
def index(built, tmp_path):
    return shutil.copytree(built, tmp_path / "index")


@pytest.fixture
def export(askwho, index):
    return lambda format, *more: (
        askwho("export", "--index", index, "--format", format, *more).stdout
    )


def test_a_lead_is_a_fact_nowhere_until_it_is_confirmed(askwho, index, export, start, visit):
    server = start("serve", "--index", index)
    firm = server.entity("Dravenport")
    reply = server.json("/api/ask", q="Who owns Dravenport?")
    [lead] = reply["leads"]
    assert (reply["answers"], lead["name"]) == ([], "Quillmark Corp")
    lead_id = lead["facts"][0]["id"]

    def where_it_shows():
        texts = {
            "answer": server.names("Who owns Dravenport?"),
            "chain": server.names("Who ultimately owns Tessaly Mills?"),
            "connection": server.json("/api/ask", q="Link Quillmark to Tessaly Mills")["answers"],
            "graph": server.json("/api/graph", id=firm),
            "entity": server.json(f"/api/entities/{firm}")["facts"],
            "report": server.request(f"/entity/{firm}/report").text,
            "answer's report": server.request("/report", q="Who owns Dravenport?").text,
            "timeline": server.request(f"/entity/{firm}/timeline").text,
            "list": server.request(f"/entity/{firm}/owners", format="csv").text,
            "browse": server.request("/browse").text.partition("Commonest")[0],
            **{format: export(format) for format in ("jsonl", "csv", "ftm", "graphml")},
        }
        return {view: "Quillmark" in str(text) for view, text in texts.items()}

    assert set(where_it_shows().values()) == {False}
    assert "A lead, not a fact" in server.request(f"/fact/{lead_id}").text
    assert "Less certain" in askwho("ask", "Who owns Dravenport?", "--index", index).stdout
    assert "Unconfirmed: Quillmark" in server.request(f"/entity/{firm}/report", leads=1).text
    assert '"standing":"lead"' in export("jsonl", "--leads")
    assert '"role":["lead: control"]' in export("ftm", "--leads")
    assert 'label="lead: control"' in export("graphml", "--leads")

    page = visit(server, "/?q=Does Quillmark own Dravenport?")
    assert page.inner_text(".verdict") == "Your documents do not say."
    assert page.locator("#leads .answer").is_hidden()
    page.click("#leads > summary")
    page.click("#leads >> text=Check or correct")
    page.click("button[value=confirm]")
    page.wait_for_selector("text=confirmed by a user")
    assert set(where_it_shows().values()) == {True}


def test_a_superseded_post_is_former_everywhere(index, export, start, visit):
    server = start("serve", "--index", index)
    reply = server.json("/api/ask", q="Is Judith Wickabey the chairman of Dravenport?")
    [answer] = reply["answers"]
    assert (reply["verdict"], reply["basis"]) == ("no", "stated")
    assert "Oliver Brackabey" in answer["evidence"][-1]["sentence"]
    fact_id = answer["facts"][0]["id"]

    def own(rows):
        return next(row for row in rows if row["fact_id"] == fact_id)["latest_status"]

    edges = networkx.parse_graphml(export("graphml"), force_multigraph=True).edges
    links = [json.loads(line)["properties"] for line in export("ftm").splitlines()]
    page = visit(server, f"/entity/{server.entity('Dravenport')}")
    report = server.request(f"/entity/{server.entity('Dravenport')}/report").text
    statuses = [
        answer["status"],
        server.json("/api/ask", q="list of chairmen")["answers"][1]["status"],
        server.json(f"/api/facts/{fact_id}")["status"],
        own(map(json.loads, export("jsonl").splitlines())),
        own(csv.DictReader(StringIO(export("csv")))),
        next(data["status"] for *_, key, data in edges(keys=True, data=True) if key == fact_id),
        next(link["status"][0] for link in links if "endDate" in link),
        page.locator("#people .answer > .meta > .badge").nth(1).text_content(),
        visit(server, f"/fact/{fact_id}").text_content(".heading .badge"),
        re.findall(r"<td>Judith Wickabey was chairman.*?</td><td>(\w+)</td><td>\d", report)[0],
    ]
    assert statuses == ["former"] * 10
    assert page.inner_text("#people .claim").startswith("Oliver Brackabey is chairman")


def test_an_old_report_does_not_look_like_yesterdays(index, export, start, visit):
    server = start("serve", "--index", index)
    page = visit(server, "/?q=What does Dravenport own?")
    assert sorted(page.locator(".answer .badge").all_text_contents()) == ["as of 1987", "current"]
    links = server.json("/api/graph", id=server.entity("Dravenport"))["links"]
    assert sorted(link["label"] for link in links) == ["", "as of 1987"]
    assert (
        "<span>as of 1987</span>" in server.request(f"/entity/{links[0]['source']}/timeline").text
    )
    assert 'label="control, as of 1987"' in export("graphml")
    rows = map(json.loads, export("jsonl", "--type", "ownership_of").splitlines())
    assert {(row["as_of"][:4], row["stale"]) for row in rows} == {("1987", True), ("2020", False)}
