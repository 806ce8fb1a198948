from xml.etree import ElementTree

import networkx
import pytest


@pytest.fixture(scope="module")
def graph(export):
    return networkx.parse_graphml(export("--format", "graphml"), force_multigraph=True)


def edge(graph, subject, object):
    (data,) = (
        data
        for source, target, data in graph.edges(data=True)
        if graph.nodes[source]["label"].startswith(subject)
        and graph.nodes[target]["label"].startswith(object)
    )
    return data


def test_every_fact_between_entities_is_an_edge(graph, rows):
    assert graph.is_directed()
    assert {key for *_, key in graph.edges(keys=True)} == {
        row["fact_id"] for row in rows() if row["object_id"]
    }
    assert all(node["label"] and node["kind"] for node in graph.nodes.values())


@pytest.mark.parametrize(
    ("owner", "company", "label", "control"),
    [
        ("Quellmark", "Brillane", "control", True),
        ("Tarnley", "Oskvale", "9% stake", False),
        ("Vellin", "Oskvale", "stake of unstated size", False),
        ("Quellmark", "Dunlow", "planned: control", True),
        ("Marlock", "Pellin", "former: control", True),
    ],
)
def test_an_arrow_says_how_much_and_when(graph, owner, company, label, control):
    data = edge(graph, owner, company)
    assert (data["label"], data["control"]) == (label, control)


def test_values_keep_their_types_and_their_text(graph):
    assert edge(graph, "Tarnley", "Oskvale")["percent"] == 9.0
    assert edge(graph, "Ferrow", "Smith & Müller")["document"] == '=HYPERLINK("x") <a&b>'
    assert {"label": "Thomas Wendover", "kind": "person", "roles": "economist"} in (
        graph.nodes.values()
    )


def test_the_status_filter_goes_by_the_latest(export):
    text = export("--format", "graphml", "--status", "current", "--entity", "Pellin Paper")
    labels = dict(networkx.parse_graphml(text).nodes(data="label")).values()
    assert sorted(label.split()[0] for label in labels) == ["Pellin", "Zorvan"]


def test_an_edge_has_its_label_as_the_attribute_by_which_gephi_tells_edges_apart(export, graph):
    edges = ElementTree.fromstring(export("--format", "graphml")).findall(".//{*}edge")
    labels = {key: label for *_, key, label in graph.edges(keys=True, data="label")}
    assert {edge.get("id"): edge.get("label") for edge in edges} == labels
