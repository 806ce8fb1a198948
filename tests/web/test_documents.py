"""Documents in the page: adding, listing, dating, marking and removing them, and the guards."""

import base64
import json
import re
import shutil
import socket
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from searchapp.index.uploads import is_upload, safe_name
from searchapp.web import limits
from searchapp.web.access import Access
from searchapp.web.app import create_app

BUILD = {"timeout": 240_000}
HOLDING = "Owner,Company,Stake\nQuillmark Corp,Dravenport Inc,70%\n"
REGISTER = "Owner,Company,Stake\nWexmoor Corp,Yarrowby Inc,60%\n"
PAGE = "<title>Tip</title><script>alert(1)</script><p>The zeppelin stayed in its shed all week.</p>"
WIRE = "\n".join(
    json.dumps({"id": name, "date": "2020-01-02", "text": f"The {name} was seen again today."})
    for name in ("pangolin", "okapi")
)


def drop(page, files):
    """As a file manager does it."""
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, data] of files) {
                const bytes = Uint8Array.from(atob(data), (char) => char.charCodeAt(0));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        [[name, base64.b64encode(text.encode()).decode()] for name, text in files],
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": transfer})


def told(page, words):
    expect(page.locator("#activity:not([data-busy])")).to_contain_text(words, **BUILD)


def row(page, name):
    return page.locator(".documents li", has_text=name)


def is_anywhere(index, word):
    return any(word.encode() in path.read_bytes() for path in index.rglob("*") if path.is_file())


def test_a_first_drop_makes_the_index_which_can_then_be_moved(start, visit, tmp_path, markup):
    server = start("serve", "--index", tmp_path / "index")
    page = visit(server)
    expect(page.locator("h1")).to_have_text("Add your documents")
    assert not Axe().run(page).violations_count
    files = [("../../holding.csv", HOLDING), ("holding.csv", REGISTER), ("tip.html", PAGE)]
    drop(page, [*files, (f"{markup}.exe", "MZ quagga"), ("again.html", PAGE)])
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_url("**/documents", **BUILD)
    told(page, "Added 3 documents from 3 files")
    outcome = page.locator(".outcome li")
    expect(outcome.first).to_contain_text(re.compile("refused.*unsupported format", re.DOTALL))
    expect(outcome.filter(has_text="again.html")).to_contain_text("already here")
    expect(page.locator(".documents li", has_text="undated")).to_have_count(3)
    assert not Axe().run(page).violations_count
    assert [path.name for path in tmp_path.iterdir()] == ["index"]
    assert not is_anywhere(tmp_path, "quagga")
    assert server.names("Who owns Dravenport?") == ["Quillmark Corp"]
    assert server.names("Who owns Yarrowby?") == ["Wexmoor Corp"]
    server.stop()

    moved = start("serve", "--index", shutil.move(tmp_path / "index", tmp_path / "moved"))
    page = visit(moved, "/documents?q=TIP")
    page.locator(".documents .name").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Open the original").click()
    assert download.value.suggested_filename == "tip.html"
    assert download.value.path().read_text() == PAGE
    headers = moved.request(f"{urlsplit(page.url).path}/original").headers
    assert headers["Content-Type"] == "application/octet-stream"
    assert headers["Cache-Control"] == "no-store"


def test_dating_marking_and_removing(askwho, start, visit, tmp_path):
    index = tmp_path / "index"
    server = start("serve", "--index", index)
    page = visit(server)
    files = {"holding.csv": HOLDING, "register.csv": REGISTER, "wire.jsonl": WIRE, "tip.html": PAGE}
    page.locator("#files").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()]
    )
    page.wait_for_url("**/documents", **BUILD)
    question = ("Quillmark Corp", "Dravenport Inc")
    askwho("correct", "confirm", *question, "--note", "says the narwhal", "--index", index)

    # While a build from a terminal has the index, the changes wait and questions are answered.
    with FileLock(index / "build.lock"):
        row(page, "tip.html").get_by_label("Date of").fill("4 March 2019")
        row(page, "tip.html").get_by_role("button").click()
        expect(page.locator("#activity")).to_contain_text("Waiting for another build", **BUILD)
        assert server.names("Who owns Dravenport?") == ["Quillmark Corp"]

        row(page, "register.csv").get_by_role("link", name="Edit").click()
        page.get_by_label("Title, for lists").fill("Share register")
        page.get_by_label("The day it was").fill("03/04/2019")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("alert")).to_contain_text("Write it as")
        expect(page.get_by_label("Title, for lists")).to_have_value("Share register")
        assert not Axe().run(page).violations_count
        page.get_by_label("The day it was").fill("2019-04-03")
        page.get_by_role("button", name="Save").click()

        row(page, "pangolin").get_by_role("link", name="Remove").click()
        page.get_by_role("button", name="Remove").click()
        row(page, "holding.csv").get_by_role("link", name="Remove").click()
        expect(page.locator("main")).to_contain_text("says the narwhal")
        assert not Axe().run(page).violations_count
        page.get_by_role("button", name="Remove").click()
    told(page, "Removed 1 document of holding.csv")
    expect(page.locator(".documents li")).to_have_count(3)
    expect(row(page, "tip.html")).to_contain_text("4 March 2019")
    evidence = server.first_evidence("Who owns Yarrowby?")
    assert (evidence["title"], evidence["date"]) == ("Share register", "2019-04-03")
    assert not any(is_anywhere(index, word) for word in ("pangolin", "Dravenport", "narwhal"))
    assert is_anywhere(index, "okapi")

    row(page, "Share register").get_by_role("link", name="Edit").click()
    page.get_by_role("button", name="Mark this file as my notes").click()
    told(page, "no evidence")
    assert server.names("Who owns Yarrowby?") == []
    assert server.json("/api/search", q="Yarrowby")["total"] == 1
    page.get_by_label("Kind").select_option("notes")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".documents .name")).to_have_text(["Share register"])


def test_an_upload_outlasts_a_stopped_server(start, visit, tmp_path):
    index = tmp_path / "index"
    server = start("serve", "--index", index)
    page = visit(server)
    with FileLock(index / "build.lock"):
        page.get_by_text("Options for tables").click()
        page.get_by_label("--company").fill("Pellam Ltd")
        drop(page, [("list.csv", "Shareholder,Percent\nQuillmark Corp,70%\nWexmoor Corp,30%\n")])
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.close()
        server.stop()
    server = start("serve", "--index", index)
    visit(server).wait_for_url("**/documents", **BUILD)
    assert server.names("Who owns Pellam?") == ["Quillmark Corp", "Wexmoor Corp"]
    assert not list((index / "waiting").iterdir())


def test_too_much_is_refused_before_it_is_sent(start, visit, tmp_path):
    server = start("serve", "--index", tmp_path / "index")
    page = visit(server)
    expect(page.locator(".drop")).to_contain_text("200 MB")
    drop(page, [(f"{number}.txt", "a") for number in range(limits.MOST_FILES + 1)])
    expect(page.locator(".sending")).to_have_text(limits.TOO_MUCH)
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(
            b"POST /documents HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 300000000\r\n\r\n"
        )
        assert b" 413 " in connection.recv(100)
    assert not (tmp_path / "index" / "waiting").exists()


def post_files(client, count=1, **fields):
    files = [(BytesIO(b"Some words."), f"{number}.txt") for number in range(count)]
    return client.post("/documents", data={"files": files, **fields})


def token_in(client):
    return re.search('name="csrf_token" value="(.*?)"', client.get("/documents").text)[1]


def test_an_upload_needs_the_forms_token_and_keeps_to_the_limits(own_index, monkeypatch):
    client = create_app(own_index, Access(), 0).test_client()
    assert post_files(client).status_code == 400
    token = token_in(client)
    assert post_files(client, 0, csrf_token=token).status_code == 400
    for count in (limits.MOST_FILES + 1, 2 * limits.MOST_FILES):
        refusal = post_files(client, count, csrf_token=token)
        assert (refusal.status_code, limits.UPLOAD_LIMITS in refusal.text) == (413, True)
    monkeypatch.setattr(limits, "LARGEST_UPLOAD_REQUEST", 100)
    assert post_files(client, csrf_token=token).status_code == 413
    assert not (own_index / "waiting").exists()


@pytest.mark.parametrize("is_demo", [False, True])
def test_a_public_server_and_the_demo_keep_their_documents(web_index, is_demo):
    app = create_app(web_index, Access(public=not is_demo), 0, is_demo=is_demo)
    app.config["WTF_CSRF_ENABLED"] = False  # so that it is not what refuses
    client = app.test_client()
    listing = client.get("/documents").text
    assert 'method="post"' not in listing
    assert str(web_index.parent) not in listing
    assert post_files(client).status_code == 403
    document = re.search(r"/document/\w+", listing)[0]
    for action in ("edit", "restore", "notes", "remove"):
        assert client.post(f"{document}/{action}").status_code == 403
    assert client.get(f"{document}/original").status_code == 404


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("./\\: \0\nCON\u202e\udc80é𝔸"), max_size=300) | st.text())
def test_no_name_leaves_its_folder(given_name):
    name = safe_name(given_name)
    assert is_upload(f"uploads/{'0' * 16}/{name}")
    assert name.isprintable()
    assert name == name.strip(". ")
    assert len(name.encode()) < 200
    assert name.partition(".")[0].strip().upper() != "CON"
    assert safe_name(f"{given_name}a.csv.gz").endswith(".csv.gz")
