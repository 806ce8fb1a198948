"""Starting a server, who may reach it, and following rebuilds."""

import base64
import json
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapp.web.access import Access
from searchapp.web.guards import GUESSES_A_MINUTE

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
NAME = "archive.example"
PASSWORD = "pässword of ours"


def login(password=PASSWORD, client="192.0.2.1"):
    secret = base64.b64encode(f"anyone:{password}".encode()).decode()
    return {
        "Host": NAME,
        "Authorization": f"Basic {secret}",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": client,
    }


@pytest.fixture
def password_file(tmp_path):
    path = tmp_path / "password.txt"
    path.write_bytes(f"\ufeff{PASSWORD}\r\n".encode())
    return path


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["--host", "0.0.0.0"], "--public"),
        (["--host", ""], "--public"),
        (["--allow-host", NAME], "--password-file"),
        (["--allow-host", f"https://{NAME}/", "--public"], "the name alone"),
        (["--password-file", "missing.txt"], "Cannot read"),
        (["--password-file", os.devnull], "too short"),
        (["--proxy", "*"], "not an IP address"),
    ],
)
def test_an_unsafe_start_is_refused_in_one_line(askwho, arguments, remedy):
    result = askwho("serve", "--port", 0, *arguments, check=False)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert remedy in line


@pytest.mark.parametrize("command", ["serve", "demo"])
def test_a_port_in_use_gets_one_line(askwho, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = askwho(command, "--port", taken.getsockname()[1], check=False)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "in use" in line and "--port" in line


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost", "LOCALHOST:80", "127.0.0.1:1", "[::1]:8000")),
        *((host, 400) for host in (NAME, "localhost.example", "127.0.0.1.example", "a@localhost")),
        ("", 400),
    ],
)
def test_only_loopback_hosts_are_answered(server, host, status):
    for path in ("/?q=Corvane", "/api/ask?q=Corvane", "/static/favicon.svg", "/nowhere"):
        response = server.request(path, headers={"Host": host, "X-Forwarded-Host": "localhost"})
        assert response.status == (404 if (path, status) == ("/nowhere", 200) else status)
        assert status == 200 or "Corvane" not in response.text


@settings(derandomize=True, max_examples=200)
@given(st.text("abc.-:@[]/ 1", min_size=1), st.sampled_from(["localhost", "127.0.0.1", NAME]))
def test_a_name_that_only_contains_an_allowed_one_is_refused(other, allowed):
    access = Access(allowed_hosts=(NAME,), public=True)
    assert not access.allows(f"{other}{allowed}")
    assert not access.allows(f"{allowed}.x{other}")


@pytest.mark.parametrize("path", ["/", "/api/ask?q=x", "/nowhere", "/static/js/graph.js"])
def test_every_response_has_a_strict_policy(server, path):
    policy = server.request(path).headers["Content-Security-Policy"]
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'"}


def test_the_password_is_taken_only_over_https(start, web_index, password_file):
    server = start(
        "serve", "--index", web_index, "--allow-host", NAME, "--password-file", password_file
    )
    assert server.request("/", headers=login()).status == 200
    assert server.request("/", headers=login("another one")).status == 401
    challenge = server.request("/", headers={"Host": NAME, "X-Forwarded-Proto": "https"})
    assert challenge.status == 401
    assert challenge.headers["WWW-Authenticate"].startswith("Basic")
    for headers in ({}, login() | {"X-Forwarded-Proto": "http"}):
        refusal = server.request("/api/ask?q=Corvane", headers=headers)
        assert refusal.status == 403
        assert "WWW-Authenticate" not in refusal.headers

    # Twice the limit, since the count starts again if the minute turns meanwhile.
    guesses = [login(f"guess {n}", "192.0.2.2") for n in range(2 * GUESSES_A_MINUTE + 1)]
    assert 429 in [server.request("/", headers=guess).status for guess in guesses]
    assert server.request("/", headers=login()).status == 200


def test_only_the_proxy_is_believed_about_https(start, web_index, monkeypatch):
    monkeypatch.setenv("ASKWHO_PASSWORD", PASSWORD)
    server = start("serve", "--index", web_index, "--allow-host", NAME, "--proxy", "127.0.0.2")
    assert server.request("/", headers=login()).status == 403


def test_a_public_server_is_read_only(start, own_index):
    server = start("serve", "--index", own_index, "--allow-host", NAME, "--public")
    fact = server.first_evidence("Who owns Pellam Shipping?")["fact"]
    page = server.request(f"/fact/{fact}", headers={"Host": NAME})
    assert page.status == 200
    assert 'method="post"' not in page.text
    rejection = server.request(f"/fact/{fact}", method="POST", headers=FORM, body="action=reject")
    assert rejection.status == 403
    assert server.request("/corrections/export").status == 403
    assert server.request("/", headers={"Host": "other.example"}).status == 400
    assert server.request(f"/api/facts/{fact}").status == 200


def test_a_write_needs_a_post_with_this_servers_token(start, server, own_index):
    own = start("serve", "--index", own_index)
    path = f"/fact/{own.first_evidence('Who owns Pellam Shipping?')['fact']}"

    def token_of(issuer):
        page = issuer.request(path)
        token = re.search('name="csrf_token" value="(.*?)"', page.text)[1]
        return page.headers["Set-Cookie"].partition(";")[0].partition("=")[2], token

    def reject(cookie, token):
        headers = FORM | {"Cookie": f"askwho-{urlsplit(own.url).port}={cookie}"}
        body = f"action=reject&csrf_token={token}"
        return own.request(path, method="POST", headers=headers, body=body).status

    cookie, token = token_of(own)
    assert own.request(path, action="reject", csrf_token=token).status == 200
    assert reject(cookie, "") == reject("", token) == reject(*token_of(server)) == 400
    assert own.request(path).status == 200
    assert reject(cookie, token) == 303
    assert own.request(path).status == 404


def test_a_server_follows_builds_without_a_failure_or_a_log(askwho, start, tmp_path):
    index, story = tmp_path / "new index", tmp_path / "story.txt"
    server = start("serve", "--index", index)
    assert "askwho index PATH" in server.request("/").text
    missing = server.request("/api/ask?q=x")
    assert missing.status == 503
    assert "askwho index" in json.loads(missing.text)["error"]

    story.write_text("Quillmark Corp owns Dravenport Inc.")
    askwho("index", story, "--index", index)
    story.write_text("Wexmoor Corp owns Dravenport Inc.")
    seen = []
    with ThreadPoolExecutor() as threads:
        build = threads.submit(askwho, "index", story, "--index", index)
        while not build.done():
            seen += server.names("Who owns Dravenport?")
            assert server.request("/", q="Dravenport").status == 200
        build.result()
    assert seen[0] == "Quillmark Corp"
    assert server.names("Who owns Dravenport?") == ["Wexmoor Corp"]
    assert "Dravenport" not in server.stop()


def test_a_folder_that_is_no_index_is_explained(start, tmp_path):
    (tmp_path / "holiday.jpg").touch()
    page = start("serve", "--index", tmp_path).request("/").text
    assert "askwho index PATH" in page
    assert "is not an Askwho index" in page


def test_the_demo_serves_the_sample_and_leaves_nothing_behind(start, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("ASKWHO_INDEX", str(tmp_path / "index"))
    demo = start("demo")
    assert "invented" in demo.request("/").text
    assert demo.names("Who owns Pellam Shipping?")[0].startswith("Corvane")
    assert list(tmp_path.iterdir())
    demo.stop()
    assert not list(tmp_path.iterdir())


def test_the_demo_leaves_an_index_alone(askwho, web_index):
    result = askwho("demo", "--index", web_index, "--port", 0, check=False)
    assert result.returncode == 1
    assert "already holds an index" in result.stderr
