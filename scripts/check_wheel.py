"""Checks that Askwho works outside the checkout, installed from its wheel and from a git URL.

Run it with `make check-wheel`. The git URL gives the last commit, the wheel the working tree.
"""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

CHECKOUT = Path(__file__).resolve().parent.parent
STORY = "Brindlemoor Holdings Inc owns Tessaly Mining Corp.\n"
QUESTION = "Who owns Tessaly Mining?"
OWNER = "Brindlemoor Holdings"
TOKEN = secrets.token_hex()
# Readers and commands are imported only when needed, which would hide a missing dependency.
IMPORT_EVERYTHING = """
import importlib, pkgutil, extractor, searchapp
for package in (extractor, searchapp):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if not module.name.startswith(
            ("searchapp.__main__", "searchapp.index.cluster", "extractor.training.")
        ):
            importlib.import_module(module.name)
"""


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        run(folder, sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
        (wheel,) = folder.glob("*.whl")
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / "bin"
        for name, requirement in (("wheel", wheel), ("git", f"git+{CHECKOUT.as_uri()}")):
            run(folder, programs / "pip", "install", requirement)
            (folder / name).mkdir()
            check_installation(programs, folder / name)
            run(folder, programs / "pip", "uninstall", "--yes", "askwho")
            print(f"Installed from {name}, Askwho indexes, answers, exports and serves.")


def check_installation(programs: Path, folder: Path) -> None:
    askwho = programs / "askwho"
    run(folder, programs / "python", "-I", "-c", IMPORT_EVERYTHING)
    (folder / "story.txt").write_text(STORY, encoding="utf-8")
    sample = "from searchapp.sample import ARTICLES; print(ARTICLES)"
    articles = run(folder, programs / "python", "-I", "-c", sample).strip()
    run(folder, askwho, "index", "story.txt", articles, "--index", "index")
    reply = json.loads(run(folder, askwho, "ask", "--json", QUESTION, "--index", "index"))
    require(OWNER in str(reply["answers"]), f"the answer names no owner: {reply}")
    require(OWNER in run(folder, askwho, "export", "--index", "index"), "the export lacks a fact")

    port = free_port()
    command = [str(askwho), "serve", "--index", "index", "--port", str(port)]
    environment = os.environ | {"ASKWHO_TOKEN": TOKEN}
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, env=environment
    ) as server:
        try:
            wait_for(port, server)
            check_pages(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


def check_pages(address: str) -> None:
    def fetch(path: str) -> bytes:
        request = Request(address + path, headers={"Authorization": f"Bearer {TOKEN}"})
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return bytes(response.read())

    require(b"<form" in fetch("/"), "the home page has no question box")
    query = f"?q={QUESTION.replace(' ', '+')}"
    for path in (f"/{query}", f"/api/ask{query}"):
        require(OWNER.encode() in fetch(path), f"{path} names no owner")
    static = CHECKOUT / "static"
    for path in run(static, "git", "ls-files").splitlines():
        fetch(f"/static/{path}")  # raises if the file was not installed


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        require(server.poll() is None and time.monotonic() < deadline, "the server did not start")
        time.sleep(0.2)


def run(folder: Path, *command: str | Path) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    shown = " ".join(map(str, command))
    require(result.returncode == 0, f"`{shown}` failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"Wheel check: {fault}")


if __name__ == "__main__":
    main()
