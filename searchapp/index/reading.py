"""Reads files in another process, so that one which takes all memory or time costs only itself."""

import os
import pickle
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import psutil

from extractor.errors import AskwhoError
from extractor.readers import Options, Problem
from extractor.readers.source import MB
from extractor.records import Document
from searchapp.index import child

MEMORY_BYTES = 1200 * MB
MEMORY_PER_FILE_BYTE = 12  # for a file so large that this is more
# Of the processor, so that a busy or sleeping machine fails no file; since the last story or page.
SECONDS = 60.0
SECONDS_PER_MB = 2.0
_MOST_REFUSALS = 5  # of members of one archive, as each costs reading it again from its start
_WATCH_SECONDS = 0.05


class Scans(Protocol):
    """What OCR has found before, by a picture's digest."""

    def get(self, digest: str, /) -> bytes | None: ...

    def __setitem__(self, digest: str, words: bytes, /) -> None: ...


class FileReader:
    """Starts its process at the first file, and another whenever one has to be stopped."""

    def __init__(self, scratch_path: Path | None = None) -> None:
        self._scratch_path = scratch_path
        self._process: child.Child | None = None

    def close(self) -> None:
        if process := self._process:
            self._process = None
            child.end(process)

    def read(
        self, path: Path, name: str, options: Options, scans: Scans
    ) -> Iterator[Document | Problem]:
        """As `read_file`. A member that stops the process is refused, and its archive read on."""
        refused: dict[str, str] = {}
        given = 0
        while True:
            opened, count = name, 0
            watch = _Watch(self._started().pid, _size(path))
            try:
                request = path, name, options, refused, self._scratch_path
                for kind, value in self._messages(request, scans):
                    watch.has_progressed = True
                    if kind == "opening":
                        opened = value
                    elif kind == "item" and (count := count + 1) > given:
                        given = count
                        yield value
                return
            except (OSError, EOFError, pickle.UnpicklingError):
                self.close()
            except BaseException:
                self.close()  # it is in the midst of a file
                raise
            finally:
                watch.end()
            reason = watch.verdict or "crashes the library that reads it; save or copy it again"
            if opened == name or opened in refused or len(refused) == _MOST_REFUSALS:
                yield Problem(name, reason)
                return
            refused[opened] = reason

    def _started(self) -> child.Child:
        if self._process is None or self._process.poll() is not None:
            self.close()
            self._process = child.start(
                "searchapp.index.reading_process",
                str(os.getpid()),
                environment={"OPENBLAS_NUM_THREADS": "1"},
                is_quiet=True,  # the libraries' complaints would break the progress bar
            )
        return self._process

    def _messages(self, request: object, scans: Scans) -> Iterator[tuple[str, Any]]:
        process = self._process
        assert process and process.stdin and process.stdout
        requests = process.stdin

        def send(message: object) -> None:
            pickle.dump(message, requests)
            requests.flush()

        send(request)
        while (message := pickle.load(process.stdout))[0] != "done":
            kind, value = message
            if kind == "recall":
                send(scans.get(value))
            elif kind == "scanned":
                scans[value[0]] = value[1]
            elif kind == "broken":
                raise AskwhoError(
                    f"A file reader cannot be loaded ({value}). Install Askwho again."
                )
            yield message


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


class _Watch:
    """Kills the process when it passes a limit. Only Linux could be left to do that by itself."""

    def __init__(self, pid: int, file_size: int) -> None:
        self.has_progressed = True
        self.verdict = ""
        self._memory = max(MEMORY_BYTES, MEMORY_PER_FILE_BYTE * file_size)
        self._seconds = SECONDS + SECONDS_PER_MB * file_size / MB
        self._has_ended = threading.Event()
        threading.Thread(target=self._watch, args=(pid,), daemon=True).start()

    def end(self) -> None:
        self._has_ended.set()

    def _watch(self, pid: int) -> None:
        began = 0.0
        while not self._has_ended.wait(_WATCH_SECONDS):
            with suppress(psutil.Error):
                # In a virtual environment on Windows, the process only launches the real one.
                parent = psutil.Process(pid)
                family = [parent, *parent.children()] if os.name == "nt" else [parent]
                seconds = sum(sum(process.cpu_times()[:2]) for process in family)
                if self.has_progressed:
                    self.has_progressed, began = False, seconds
                if sum(process.memory_info().rss for process in family) > self._memory:
                    self.verdict = f"takes more than {self._memory // MB:,} MB of memory to read"
                elif seconds - began > self._seconds:
                    self.verdict = f"takes more than {self._seconds:,.0f} seconds to read"
                if self.verdict:
                    self.verdict += ", the limit for a file of its size; save it again, or split it"
                    for process in family:
                        process.kill()
                    return
