"""Has the waiting changes made, one build at a time, and remembers how it went."""

import os
import pickle
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from searchapp.index import child, waiting
from searchapp.index.folder import IndexFolder
from searchapp.index.waiting import Change, Outcome, Progress

_DIED = (
    "The build ended before it was done, perhaps for lack of memory, so nothing was changed. "
    "Try fewer files at a time."
)


class Activity(NamedTuple):
    progress: Progress | None  # None while nothing is waiting
    outcome: Outcome  # of the builds since the changer last rested


class Changer:
    """Safe across threads."""

    def __init__(self, folder: IndexFolder) -> None:
        self.activity = Activity(None, Outcome())
        self._folder = folder
        self._lock = threading.Lock()
        self._taken: set[str] = set()  # so that one which cannot be erased is not made for ever

    def resume(self) -> None:
        """Take up what was waiting when a server was last stopped."""
        with suppress(OSError):
            waiting.discard_incomplete(self._folder)
        if waiting.names(self._folder):
            self._wake()

    def submit(self, change: Change, contents: Sequence[IO[bytes]] = ()) -> None:
        waiting.submit(self._folder, change, contents)
        self._wake()

    def _wake(self) -> None:
        with self._lock:
            if self.activity.progress is None:
                self.activity = Activity(Progress("Starting"), Outcome())
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while names := self._take():
            new, old = self._build(names), self.activity.outcome
            with suppress(OSError):
                waiting.discard(self._folder, names)
            whole = Outcome(
                old.files + new.files, old.messages + new.messages, new.error or old.error
            )
            self.activity = self.activity._replace(outcome=whole)

    def _take(self) -> list[str]:
        with self._lock:
            names = [name for name in waiting.names(self._folder) if name not in self._taken]
            self._taken.update(names)
            progress = Progress("Starting") if names else None
            self.activity = self.activity._replace(progress=progress)
            return names

    def _build(self, names: list[str]) -> Outcome:
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            child.start("searchapp.index.changing", str(os.getpid())) as process,
        ):
            assert process.stdin and process.stdout
            pickle.dump((self._folder.path, names), process.stdin)
            process.stdin.close()
            while not isinstance(message := pickle.load(process.stdout), Outcome):
                self.activity = self.activity._replace(progress=message)
            return message
        return Outcome(error=_DIED)
