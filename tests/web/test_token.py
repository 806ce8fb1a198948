"""Only whoever has the printed link can read a server on loopback."""

import json
from urllib.parse import urlsplit

import pytest

NOBODY = {"Authorization": ""}


@pytest.mark.parametrize("path", ["/?q=Corvane", "/api/ask?q=Corvane", "/corrections/export", "/x"])
def test_a_visitor_without_the_token_is_told_where_to_find_it(server, path):
    wrong = f"{path}{'&' if '?' in path else '?'}token=é".replace("é", "%C3%A9")
    for target, headers in ((path, NOBODY), (wrong, {"Authorization": "Bearer é"})):
        refusal = server.request(target, headers=headers)
        assert refusal.status == 401
        assert "askwho serve" in refusal.text
        assert "Corvane" not in refusal.text and server.token not in refusal.text
        assert "Set-Cookie" not in refusal.headers


def test_the_link_sets_a_lasting_cookie_and_leaves_the_address_bar(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}&q=Who+owns+Pellam+Shipping")
        assert urlsplit(page.url).query == "q=Who+owns+Pellam+Shipping"
        assert "Corvane" in page.inner_text("main")
        [cookie] = [each for each in context.cookies() if each["value"] == server.token]
        assert cookie["httpOnly"] and cookie["expires"] > 0


@pytest.mark.parametrize("path", ["///other.example/", "/%5Cother.example", "/%2Fother.example"])
def test_the_link_never_leads_to_another_site(server, path):
    location = server.request(f"{path}?token={server.token}").headers["Location"]
    assert location.startswith("/") and location[1] not in "/\\"


def test_the_token_lasts_unless_it_came_with_the_folder(start, tmp_path, monkeypatch):
    index = tmp_path / "index"
    token = start("serve", "--index", index).token
    assert (index / "token").stat().st_mode & 0o077 == 0
    assert start("serve", "--index", index).token == token
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "colleague"))
    assert start("serve", "--index", index).token != token


def test_the_environment_sets_the_token(askwho, start, web_index, monkeypatch):
    monkeypatch.setenv("ASKWHO_TOKEN", "one=of&our,own")
    server = start("serve", "--index", web_index)
    assert server.token == "one=of&our,own"
    assert server.names("Who owns Pellam Shipping?")
    assert json.loads(server.request("/api/ask?q=x", headers=NOBODY).text)["status"] == 401
    refused = askwho("serve", "--port", 0, check=False, env={"ASKWHO_TOKEN": "two wörds"})
    assert "ASCII" in refused.stderr
