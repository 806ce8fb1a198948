"""Builds, asks, serves, rebuilds and removes with Askwho's wheel on Windows' Python, under Wine.

    python scripts/check_wine.py FOLDER

It needs Debian's wine, wine64 and binutils, micromamba and uv. FOLDER takes 2 GB for Wine and
Python, which a second run uses again.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.parse import urlencode

from extractor.document.syntax.download import ensure_model

CHECKOUT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
TOKEN = "only-for-this-check"
QUESTION = "Who owns Tessaly Mining?"
SECRET = "Brindlemoor"
STORIES = {
    "secret.txt": f"{SECRET} Holdings Inc owns Tessaly Mining Corp.",
    "Łódka.html": "<meta charset=utf-8><p>Łódka Trading Ltd owns Vistary Barges Ltd.</p>",
    # So that one more story is a small update.
    **{f"{day}.txt": f"It rained on day {day}." for day in range(20)},
}
LATER = "Quorley Capital Ltd holds 9 percent of Tessaly Mining Corp."
# Wheels written in Rust import a function that Wine 8 lacks. An older one does the same.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Windows:
    """A Wine prefix with a Python in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / "python"
        self.work = folder / "work"
        search_path = (self.python, self.python / "Library" / "bin")
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
        } | {
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "UV_PYTHON_DOWNLOADS": "never",
            "WINEDEBUG": "-all",
            "WINEPATH": ";".join(map(windows_path, search_path)),
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
            "ASKWHO_INDEX": "index",
            "ASKWHO_TOKEN": TOKEN,
        }

    def run(self, *command: str | Path) -> str:
        # Output is piped, as Python does not start under Wine with it sent to a file.
        result = subprocess.run(
            command, cwd=self.work, env=self.environment, input=b"", capture_output=True
        )
        output = result.stdout.decode(errors="replace")
        shown = " ".join(map(str, command))
        complaint = result.stderr.decode(errors="replace")
        require(result.returncode == 0, f"`{shown}` failed:\n{output}{complaint}")
        return output

    def set_up(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir(parents=True)
        library = self.python / "bcryptprimitives.dll"
        if not library.exists():
            create = "micromamba create --yes --platform win-64 --channel conda-forge --prefix"
            self.run(*create.split(), self.python, f"python={PYTHON}")
            (self.python / "DLLs" / "_wmi.pyd").unlink()  # it does not work under Wine
            self.run("wine", "winecfg", "-v", "win10")
            (self.work / "random.def").write_text(RANDOM_BYTES)
            self.run("ld", "-m", "i386pep", "--shared", "-e", "0", "random.def", "-o", library)
        self.run("uv", "build", "--wheel", "--out-dir", self.work, CHECKOUT)
        [wheel] = self.work.glob("*.whl")
        install = (
            f"uv pip install --python-platform windows --python-version {PYTHON} "
            "--only-binary :all: --reinstall-package askwho --target"
        )
        self.run(*install.split(), self.python / "Lib" / "site-packages", wheel)

    def command(self, *arguments: str) -> list[str]:
        return ["wine", str(self.python / "python.exe"), "-m", "searchapp", *arguments]

    def askwho(self, *arguments: str) -> str:
        print("askwho", *arguments, flush=True)
        return self.run(*self.command(*arguments))

    @contextmanager
    def serving(self) -> Iterator[int]:
        with subprocess.Popen(
            self.command("serve", "--port", "0"),
            cwd=self.work,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as server:
            try:
                assert server.stdout
                said, port = "", None
                # Wine's own helper programs write to the same pipe.
                while not port and (line := server.stdout.readline().decode(errors="replace")):
                    said += line
                    port = re.search(r"127\.0\.0\.1:(\d+)", line)
                print(said, end="", flush=True)
                assert port, "the server did not start"
                yield int(port[1])
            finally:
                server.kill()


def windows_path(path: Path | str) -> str:
    return "Z:" + str(path).replace("/", "\\")


def fetch(port: int, path: str) -> tuple[HTTPResponse, str]:
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET", path, headers={"Authorization": f"Bearer {TOKEN}"})
        response = connection.getresponse()
        text = response.read().decode()
    require(response.status == 200, f"{path} gave {response.status}: {text}")
    return response, text


def check(windows: Windows) -> None:
    clippings, index = windows.work / "clippings", windows.work / "index"
    clippings.mkdir()
    for name, story in STORIES.items():
        (clippings / name).write_text(story, encoding="utf-8")
    model = windows_path(ensure_model(None, print))
    windows.askwho("index", "clippings", "--model", model, "--workers", "1")
    require("Łódka" in windows.askwho("ask", "Who owns Vistary Barges?"), "a pipe lost a letter")

    # As many programs' installers leave it.
    windows.run("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    with windows.serving() as port:

        def answer() -> str:
            return fetch(port, f"/api/ask?{urlencode({'q': QUESTION})}")[1]

        require(SECRET in answer(), "the server names no owner")
        script, _ = fetch(port, "/static/js/suggest.js")
        require("javascript" in script.headers["Content-Type"], "a script is served as text")
        windows.askwho("correct", "rename", "Vistary Barges", "Vistary Lines")
        # The server holds the files of the generation that each of these replaces.
        for _ in range(2):
            windows.askwho("index")
            require(SECRET in answer(), "the server lost an answer in a rebuild")
        # A small update keeps the segments that the server has open.
        (clippings / "later.txt").write_text(LATER, encoding="utf-8")
        windows.askwho("index", "clippings")
        require("Quorley" in answer() and SECRET in answer(), "an update lost or lacks an answer")
        windows.askwho("remove", r"clippings\secret.txt")
        for path in filter(Path.is_file, index.rglob("*")):
            require(
                SECRET.lower().encode() not in path.read_bytes().lower(), f"{path} has the text"
            )
        require(SECRET not in answer(), "the server still gives a removed fact")

    require("Vistary Lines" in windows.askwho("export"), "the export lacks a correction")
    status = json.loads(windows.askwho("status", "--json"))
    require(
        status["documents"] == len(STORIES) and not status["damaged"], f"the status is {status}"
    )


def require(condition: bool, fault: str) -> None:
    if not condition:
        sys.exit(f"Wine check: {fault}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    windows = Windows(parser.parse_args().folder.resolve())
    windows.set_up()
    check(windows)
    print("Under Wine, Askwho builds, answers, serves, rebuilds and removes.")


if __name__ == "__main__":
    main()
