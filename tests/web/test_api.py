"""The JSON API, over HTTP."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

DOCS = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def test_the_api_and_the_terminal_give_the_same_reply(askwho, server, web_index):
    question = "Who owns Pellam Shipping?"
    printed = json.loads(askwho("ask", question, "--json", "--index", web_index).stdout)
    assert printed["answers"]
    assert server.json("/api/ask", q=question) == printed


def test_evidence_leads_to_its_fact_entities_and_document(server):
    evidence = server.first_evidence("Who owns Yarrowby?")
    fact = server.json(f"/api/facts/{evidence['fact']}")
    assert (fact["subject_name"], fact["percent"]) == ("Wexmoor Corp", 70)
    owner = server.json(f"/api/entities/{fact['subject']}")
    assert fact["id"] in [each["id"] for each in owner["facts"]]

    [listed] = server.json("/api/documents", id=evidence["document"])["documents"]
    assert listed["key"] == evidence["key"]
    document = server.json(f"/api/documents/{evidence['key']}")
    start, end = document["facts"][0]["evidence"][0]["span"]
    assert document["text"][start:end].split() == evidence["sentence"].split()

    fields = {*evidence, *fact, *fact["evidence"][0], *owner, *document}
    fields |= {*server.json("/api/ask"), *server.json("/api/graph", id=owner["id"])}
    assert fields <= set(re.findall(r"`(\w+)`", DOCS))


@pytest.mark.parametrize(
    ("path", "query", "name"),
    [
        ("/api/ask", {"q": "What does Hubberly own?"}, "answers"),
        ("/api/entities", {}, "entities"),
        ("/api/documents", {}, "documents"),
    ],
)
def test_pages_add_up_to_the_whole_list(server, path, query, name):
    whole = server.json(path, **query, per_page=500)
    pages = server.json(path, **query, per_page=30)["pages"]
    parts = [server.json(path, **query, per_page=30, page=n + 1)[name] for n in range(pages)]
    assert pages > 2
    assert [item for part in parts for item in part] == whole[name]
    assert len(whole[name]) == whole["total"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/ask?q=x&page=0", 400),
        ("/api/ask?q=x&page=%C2%B2", 400),
        ("/api/ask?q=x&per_page=501", 400),
        ("/api/ask?q=x&status=maybe", 400),
        ("/api/ask?q=x&year=87", 400),
        ("/api/graph", 400),
        ("/api/entities/nobody", 404),
        ("/api/facts/%00", 404),
        ("/api/documents/%FF", 404),
        ("/api/nothing", 404),
    ],
)
def test_errors_are_json(server, path, status):
    response = server.request(path)
    assert response.headers["Content-Type"] == "application/json"
    assert response.status == json.loads(response.text)["status"] == status


@pytest.mark.parametrize(
    ("typed", "completions"),
    [
        ("wexm", ["Wexmoor Corp"]),
        ("Does Hubberly own yarr", ["Does Hubberly own Yarrowby Inc"]),
        ("Who owns", []),
        ("", []),
    ],
)
def test_the_name_at_the_end_is_completed(server, typed, completions):
    suggestions = server.json("/api/suggest", q=typed)["suggestions"]
    assert [suggestion["completion"] for suggestion in suggestions] == completions


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    path=st.sampled_from(
        ["/", "/api/ask", "/api/suggest", "/api/entities", "/api/documents", "/api/graph"]
    )
    | st.sampled_from(["/patterns", "/corrections"]),
    query=st.dictionaries(
        st.sampled_from(["q", "id", "page", "per_page", "year", "format", "made", "imported"]),
        st.text() | st.sampled_from(["csv", "Corvane", "9" * 5000, "-1", "2"]),
    ),
)
def test_no_query_is_a_server_error(server, path, query):
    assert server.request(path, **query).status in (200, 400, 404)
