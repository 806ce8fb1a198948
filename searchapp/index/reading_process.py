"""The process that reads files: requests come in on standard input, and messages go out."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from extractor.readers import Overseer, read_file
from extractor.readers.source import UnreadableError
from extractor.scratch import Scratch
from searchapp.index.child import take_output

_SECONDS_BETWEEN_SIGNS = 1


class _Build(Overseer):
    """The process at the other end of the pipes."""

    def __init__(self) -> None:
        self.refused: dict[str, str] = {}
        self._requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
        self._replies = take_output()
        self._scratch_path: Path | None = None
        self._last_sign = 0.0

    def serve(self) -> None:
        while True:
            path, name, options, self.refused, self._scratch_path = pickle.load(self._requests)
            try:
                for item in read_file(path, name, options, self):
                    self._send("item", item)
            except ImportError as error:
                self._send("broken", str(error))
            self._send("done", None)

    def _send(self, kind: str, value: object) -> None:
        self._replies.write(pickle.dumps((kind, value)))
        self._replies.flush()

    def opening(self, name: str) -> None:
        self._send("opening", name)
        if name in self.refused:
            raise UnreadableError(self.refused[name])

    def working(self) -> None:
        if time.monotonic() > self._last_sign + _SECONDS_BETWEEN_SIGNS:
            self._last_sign = time.monotonic()
            self._send("working", None)

    def scan(self, digest: str, recognize: Callable[[], bytes]) -> bytes:
        self._send("recall", digest)
        words: bytes = pickle.load(self._requests) or recognize()
        self._send("scanned", (digest, words))
        return words

    def scratch(self) -> Scratch:
        return Scratch(self._scratch_path)


def end_with(pid: int) -> None:
    """End this process when that one ends, also in the midst of its work."""

    def watch() -> None:
        with suppress(psutil.Error):
            other = psutil.Process(pid)
            while other.is_running() and other.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    end_with(int(sys.argv[1]))  # or nobody would be left to hold it to its limits
    with suppress(EOFError, OSError):
        _Build().serve()
