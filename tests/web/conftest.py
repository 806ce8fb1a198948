"""Real servers on loopback, and a real browser to visit them."""

import html
import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import product
from types import SimpleNamespace
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import sync_playwright

MARKUP = "<img src=x onerror=alert(1)></script>'\"&"
ESCAPED = html.escape(MARKUP)  # a record's reader takes real tags out
HOLDINGS = [
    f"{start}{end} Mills Inc"
    for start, end in product(
        ("Bran", "Cor", "Dun", "Esk", "Fen", "Gar", "Hol", "Ilk", "Jor", "Kel"),
        ("adale", "awick", "amore", "aton", "aby", "astead", "afield", "aholm", "agate", "aley"),
    )
]
STORIES = [
    {
        "id": f"odd/{MARKUP}",
        "title": f"Title {ESCAPED}",
        "url": "javascript:alert(1)",
        "text": f"{ESCAPED}\n\nDravenport Inc, a subsidiary of Quillmark Corp, sells {ESCAPED}.",
    },
    {
        "id": "long",
        "date": "2021-04-01",
        "url": "https://news.example/long",
        "text": "The weather stayed fine all week.\n\n" * 80
        + "Wexmoor\nCorp  owns 70% of Yarrowby Inc.\n\nIt then rained.",
    },
    *(
        {"id": f"hub-{n}", "date": f"{2010 + n % 2}-06-01", "text": f"Hubberly Corp owns {name}."}
        for n, name in enumerate(HOLDINGS)
    ),
]
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Server:
    """`askwho serve` or `askwho demo` in a process of its own."""

    def __init__(self, process):
        self.process = process
        self.output = ""
        while not (address := re.search(r"http://127\.0\.0\.1:\S+", self.output)):
            line = process.stdout.readline()
            assert line, self.output
            self.output += line
        self.url = address[0]  # as it is printed
        self.token = parse_qs(urlsplit(self.url).query).get("token", [None])[0]

    def request(self, path, *, method="GET", headers=None, body=None, **query):
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        target = f"{path}?{urlencode(query)}" if query else path
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        connection.request(method, target, body, bearer | (headers or {}))
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return SimpleNamespace(status=response.status, headers=response.headers, text=text)

    def json(self, path, **query):
        response = self.request(path, **query)
        assert response.status == 200, response.text
        return json.loads(response.text)

    def names(self, question):
        return [answer["name"] for answer in self.json("/api/ask", q=question)["answers"]]

    def entity(self, name):
        return self.json("/api/entities", q=name)["entities"][0]["id"]

    def first_evidence(self, question):
        return self.json("/api/ask", q=question)["answers"][0]["evidence"][0]

    def stop(self):
        self.process.terminate()
        self.output += self.process.stdout.read()
        return self.output


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "searchapp", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as process:
        try:
            server = Server(process)
            yield server
            assert "Traceback" not in server.stop(), server.output
        finally:
            process.terminate()


@pytest.fixture
def start():
    with ExitStack() as servers:
        yield lambda *arguments: servers.enter_context(running(*arguments))


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def web_index(askwho, sample_index, tmp_path_factory):
    """The sample, with stories full of markup and a company with a hundred holdings."""
    folder = tmp_path_factory.mktemp("web")
    (folder / "more.jsonl").write_text("\n".join(map(json.dumps, STORIES)))
    index = shutil.copytree(sample_index, folder / "index")
    askwho("index", folder / "more.jsonl", "--index", index, "--workers", 1)
    return index


@pytest.fixture(scope="session")
def server(web_index):
    """Shared, so no test may correct anything on it."""
    with running("serve", "--index", web_index) as shared:
        yield shared


@pytest.fixture
def own_index(web_index, tmp_path):
    return shutil.copytree(web_index, tmp_path / "index")


# Not for the whole session: Playwright keeps an event loop running in the tests' thread.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("The browser tests need chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser, start):
    """Opens a tab. A script error, a dialog or a request to another host fails the test.

    It takes `start` so that the tabs close before their servers do.
    """
    faults, pages = [], []

    def open_tab(server, path="/", **options):
        page = browser.new_page(base_url=server.url, **options)
        pages.append(page)
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("console", lambda line: "status of 4" in line.text or faults.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        if server.token:
            page.request.get(server.url, max_redirects=0)  # for the cookie
        page.goto(path)
        return page

    yield open_tab
    for page in pages:
        page.close()
    assert faults == []
