"""The model's download, from a channel on loopback."""

import hashlib
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from extractor.document.syntax import download
from extractor.errors import AskwhoError


def package(content):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        member = tarfile.TarInfo(str(download._FOLDER_IN_PACKAGE / "meta.json"))
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


GOOD = package(b"{}")


@pytest.fixture
def replies(tmp_path, monkeypatch):
    """What the channel will answer, one body for each request."""
    bodies = []

    class Channel(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(bodies.pop(0))

    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        channel = SimpleNamespace(base_url=f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr("rattler.Channel", lambda name: channel)
        monkeypatch.setattr(download, "_PACKAGE", "model-1-0.tar.bz2")
        monkeypatch.setattr(download, "_SHA256", hashlib.sha256(GOOD).hexdigest())
        monkeypatch.setattr(download, "user_cache_path", lambda name: tmp_path / name)
        monkeypatch.setattr(download, "_PAUSES", (0, 0))
        yield bodies
        server.shutdown()


def test_the_model_is_fetched_once_however_many_ask(replies):
    replies.append(GOOD)
    announcements = []
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(download.ensure_model, [None] * 8, [announcements.append] * 8))
    assert Path(folder, "meta.json").read_text() == "{}"
    assert len(announcements) == 1


@pytest.mark.parametrize("body", [package(b"tampered"), GOOD[:40]], ids=["tampered", "cut off"])
def test_a_bad_download_is_not_kept(replies, body, tmp_path):
    replies += [body] * 3
    with pytest.raises(AskwhoError, match="--model"):
        download.ensure_model(None, print)
    assert not list(tmp_path.rglob("meta.json"))
    replies += [body, body, GOOD]  # each call tries three times
    assert Path(download.ensure_model(None, print), "meta.json").read_text() == "{}"
