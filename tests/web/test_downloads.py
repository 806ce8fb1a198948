"""Downloads that are under way leave room for all other requests."""

import pytest
from flask import Flask, Response

from searchapp.web.downloads import MOST_AT_ONCE, queue_downloads


@pytest.fixture
def client():
    app = Flask(__name__)
    app.get("/", endpoint="page")(lambda: "page")
    app.get("/rows", endpoint="rows")(lambda: Response(b"%d\n" % row for row in range(1000)))
    queue_downloads(app)
    return app.test_client()


def test_unread_downloads_hold_up_nothing_but_one_too_many(client):
    unread = [client.get("/rows?format=csv") for _ in range(MOST_AT_ONCE)]
    assert client.get("/").text == "page"
    assert client.get("/rows?format=csv").status_code == 429
    assert unread[-1].text.split() == [str(row) for row in range(1000)]
    unread[0].close()
    assert client.get("/rows?format=csv").status_code == 200


def test_a_request_that_streams_nothing_gives_its_place_back(client):
    assert {client.get("/?format=csv").text for _ in range(2 * MOST_AT_ONCE)} == {"page"}
