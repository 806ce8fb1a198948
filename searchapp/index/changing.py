"""The process that makes the waiting changes, in one build. Its progress goes to standard output.

A build in the server's own process would hold up its answers, and keep its memory.
"""

import os
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path

from filelock import Timeout

from extractor.errors import AskwhoError
from extractor.readers import Options
from searchapp.corrections.erasure import erase
from searchapp.index import edits, uploads
from searchapp.index.backlog import Backlog
from searchapp.index.build import change_index
from searchapp.index.child import take_output
from searchapp.index.draft import Draft
from searchapp.index.folder import IndexFolder
from searchapp.index.reading_process import end_with
from searchapp.index.removal import remove_targets
from searchapp.index.stored import IS_UNDATED
from searchapp.index.summary import Changes, Reporter, Summary
from searchapp.index.update import Updater
from searchapp.index.waiting import (
    Edit,
    FileOutcome,
    NotesMark,
    Outcome,
    Progress,
    Removal,
    Upload,
    read_change,
)

_SECONDS_BETWEEN_TRIES = 1
_GONE = "A document that you changed is no longer in the index."


class _Server(Reporter):
    """The process at the other end of the pipe."""

    def __init__(self) -> None:
        self._pipe = take_output()

    def send(self, message: Progress | Outcome) -> None:
        try:
            self._pipe.write(pickle.dumps(message))
            self._pipe.flush()
        except OSError:  # The server has been stopped, and the next one takes the changes up.
            os._exit(0)

    def notice(self, message: str) -> None:
        self.stage(message)

    def stage(self, name: str, done: int = 0, total: int | None = None) -> None:
        self.send(Progress(name, done, total))


class _Batch:
    """The changes that were waiting when the build began."""

    def __init__(self, folder: IndexFolder, names: Sequence[str]) -> None:
        self.outcome = Outcome()
        self.corrections: set[str] = set()  # to erase once the build has gone through
        self._folder = folder
        self._names = names
        self._summary = Summary(changes=Changes())

    def apply(self, draft: Draft, backlog: Backlog) -> Summary:
        for name in self._names:
            match change := read_change(self._folder, name):
                case Upload():
                    self._add(draft, change, name, backlog.add)
                case Edit():
                    self._edit(draft, change)
                case NotesMark():
                    self._mark(draft, change)
                case Removal():
                    self._remove(draft, change)
        updater = Updater(draft, Options(), backlog.add)
        updater.update(())
        self._summary.notices += updater.notices
        return self._summary

    def _add(
        self, draft: Draft, upload: Upload, place: str, on_story: Callable[[bytes], None]
    ) -> None:
        updater = Updater(draft, upload.options, on_story, notes=upload.is_notes)
        updater.changes, updater.notices = self._summary.changes, self._summary.notices
        with updater.reading():
            for numbered in upload.file_names:
                name = numbered.partition("-")[2]
                relative = f"{self._folder.waiting_path.name}/{place}/{numbered}"
                if content := uploads.own_file(self._folder.path, relative):
                    self.outcome.files.append(_read(draft, updater, name, content))

    def _edit(self, draft: Draft, change: Edit) -> None:
        rows = _documents(draft, change.file, [change.key])
        for number, _, record_id in rows:
            edits.edit(draft, number, change.title, change.date)
            dated = f"dated {change.date}" if change.date else "undated"
            self.outcome.messages.append(f"Saved: {change.title or record_id}, {dated}.")
        if not rows:
            self.outcome.messages.append(_GONE)

    def _mark(self, draft: Draft, change: NotesMark) -> None:
        edits.mark_notes(draft, change.path, is_notes=change.is_notes)
        now = "your notes: searched, but no evidence" if change.is_notes else "evidence again"
        self.outcome.messages.append(f"{Path(change.path).name} counts as {now}.")

    def _remove(self, draft: Draft, change: Removal) -> None:
        self.corrections.update(change.corrections)
        if keys := [key for _, key, _ in _documents(draft, change.file, change.keys)]:
            dropped = self._summary.changes.dropped
            remove_targets(draft, keys, self._summary)
            self._summary.changes.dropped = dropped + len(keys)
            what = "1 document" if len(keys) == 1 else f"{len(keys):,} documents"
            self.outcome.messages.append(f"Removed {what} of {Path(change.file).name}.")


def _documents(draft: Draft, file: str, keys: Sequence[str]) -> list[tuple[int, str, str]]:
    wanted = set(keys)
    rows = draft.query("SELECT number, key, id FROM documents WHERE file = ?", file)
    return [row for row in rows if row[1] in wanted]


def _read(draft: Draft, updater: Updater, name: str, content: Path) -> FileOutcome:
    folder = uploads.folder_for(content)
    file = next(iter(draft.files_under(folder)), f"{folder}/{name}")
    before, known_problems = copy(updater.changes), len(updater.problems)
    updater.read_upload(file, content)
    [(documents, undated)] = draft.query(
        f"SELECT count(*), total({IS_UNDATED}) FROM documents JOIN files ON path = file"
        " WHERE file = ?",
        file,
    )
    return FileOutcome(
        name=name,
        stored_as=file.rpartition("/")[2],
        added=updater.changes.added - before.added,
        updated=updater.changes.updated - before.updated,
        documents=documents,
        undated=int(undated),
        problems=updater.problems[known_problems:],
    )


def _make_changes(folder: IndexFolder, names: Sequence[str], reporter: Reporter) -> Outcome:
    while True:
        batch = _Batch(folder, names)
        try:
            summary = change_index(folder.path, batch.apply, reporter)
            batch.outcome.messages += summary.notices
            if batch.corrections:
                erased, asked = len(erase(folder.path, batch.corrections)), len(batch.corrections)
                kept = " The others still apply to other documents." if erased < asked else ""
                batch.outcome.messages.append(f"Corrections erased: {erased} of {asked}.{kept}")
            return batch.outcome
        except AskwhoError as error:
            if not isinstance(error.__cause__, Timeout):
                return Outcome(error=str(error))
        reporter.stage("Waiting for another build to end")
        time.sleep(_SECONDS_BETWEEN_TRIES)


if __name__ == "__main__":
    end_with(int(sys.argv[1]))
    server = _Server()
    index_path, taken = pickle.load(sys.stdin.buffer)
    server.send(_make_changes(IndexFolder(index_path), taken, server))
