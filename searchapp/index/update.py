"""Brings the stored documents into line with the files at a path, losing nothing to a bad file."""

import hashlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import extractor
from extractor.errors import AskwhoError
from extractor.readers import Problem, read_file
from searchapp.index.draft import Draft, fingerprint_of
from searchapp.index.sources import Entry, find_files, is_gone, locate, path_text
from searchapp.index.summary import Changes

# Some file systems keep times to two seconds, so a file this fresh could change unnoticed.
_SETTLED_SECONDS = 2


class _Source(NamedTuple):
    path: str
    text_column: str | None


class _Record(NamedTuple):
    id: str
    story: bytes


class Updater:
    """Reads paths into a draft, and calls `on_story` for each document that is new to it."""

    def __init__(
        self, draft: Draft, text_column: str | None, on_story: Callable[[bytes], None]
    ) -> None:
        self.changes = Changes()
        self.problems: list[Problem] = []
        self._draft = draft
        self._text_column = text_column
        self._on_story = on_story
        self._reader_version = _reader_version()
        self._done: set[str] = set()

    def update(self, paths: Sequence[Path]) -> None:
        # A folder sorts before what is in it, so it is the source whatever the order given.
        for root in sorted(set(map(locate, paths))):
            self._update_path(root)
        if paths and not self.changes.read:
            raise AskwhoError(
                "No document could be read, so the index was not changed. "
                "Name files that hold text, in a format that `askwho index --help` lists."
            )

    def _update_path(self, root: Path) -> None:
        source = self._source_of(root)
        stored = [
            file for file in self._draft.files_under(path_text(root)) if file not in self._done
        ]
        filled = {file for file in stored if self._count_documents(file)}
        found = {path_text(entry.path): entry for entry in find_files(root)}
        # A file that the walk passes over or cannot reach still counts, if it gave documents.
        for file in filled:
            if (file not in found or found[file].skipped) and not is_gone(Path(file)):
                found[file] = Entry(Path(file))
        if not found:
            found[path_text(root)] = Entry(root, "the folder holds no files")

        read_before = self.changes.read
        for file, entry in found.items():
            if file not in self._done:
                self._done.add(file)
                self._update_file(file, entry, source)
        is_damaged_file = root.is_file() and root.stat().st_size > 0
        if filled and self.changes.read == read_before and not is_damaged_file:
            raise AskwhoError(
                f"No document could be read from {root} any more, so the index was not changed. "
                f"To take its documents out, run `askwho remove {root}`."
            )
        for file in stored:
            if file not in found:
                self.changes.dropped += self._draft.delete_file(file)

    def _source_of(self, root: Path) -> _Source:
        """Sources never overlap: a path in one belongs to it, and a folder takes in those in it."""
        path = PurePosixPath(path_text(root))
        source = _Source(str(path), self._text_column)
        for known in map(_Source._make, self._draft.query("SELECT * FROM sources")):
            if known.path == source.path:
                source = _Source(source.path, self._text_column or known.text_column)
            elif path.is_relative_to(known.path):
                return known
            elif PurePosixPath(known.path).is_relative_to(path):
                self._draft.query("DELETE FROM sources WHERE path = ?", known.path)
        self._draft.query("REPLACE INTO sources VALUES (?, ?)", *source)
        return source

    def _update_file(self, file: str, entry: Entry, source: _Source) -> None:
        name = str(PurePosixPath(file).relative_to(PurePosixPath(source.path).parent))
        self._draft.query("INSERT OR IGNORE INTO files (path) VALUES (?)", file)
        [(column, old_signature)] = self._draft.query(
            "SELECT text_column, signature FROM files WHERE path = ?", file
        )
        column = self._text_column or column or source.text_column
        signature = self._signature(entry.path, name, column)
        read_before = self.changes.read
        if entry.skipped:
            problems = [Problem(name, entry.skipped)]
        elif signature is not None and signature == old_signature:
            self.changes.unchanged += self._count_documents(file)
            rows = self._draft.query("SELECT place, reason FROM problems WHERE file = ?", file)
            problems = [Problem(place, reason, lost=False) for place, reason in rows]
        else:
            problems = self._read(file, entry.path, name, column)

        # What was lost may be readable next time, with the file as it is.
        is_complete = not any(problem.lost for problem in problems)
        self._draft.query(
            "UPDATE files SET source = ?, name = ?, text_column = ?, signature = ? WHERE path = ?",
            *(source.path, name, column, signature if is_complete else None, file),
        )
        self._draft.query("DELETE FROM problems WHERE file = ?", file)
        for problem in problems:
            self._draft.query(
                "INSERT INTO problems VALUES (?, ?, ?, ?)",
                *(file, problem.where, problem.reason, problem.lost),
            )
        self.problems += problems
        self.changes.files += self.changes.read > read_before

    def _read(self, file: str, path: Path, name: str, column: str | None) -> list[Problem]:
        unmatched: defaultdict[str, list[tuple[int, _Record]]] = defaultdict(list)
        for fingerprint, number, record_id, story in self._draft.query(
            "SELECT fingerprint, number, id, story FROM documents WHERE file = ?", file
        ):
            unmatched[fingerprint].append((number, _Record(record_id, story)))

        problems = []
        fresh = []
        for item in read_file(path, name, column):
            if isinstance(item, Problem):
                problems.append(item)
            elif same := unmatched.get(fingerprint := fingerprint_of(item)):
                same.pop()
                self.changes.unchanged += 1
            else:
                fresh.append(_Record(item.id, self._draft.add(file, item, fingerprint)))
                self._on_story(fresh[-1].story)
        stale = dict(chain.from_iterable(unmatched.values()))

        losses = [problem.reason for problem in problems if problem.lost]
        gave_nothing = len(stale) == self._count_documents(file)
        is_suspect = gave_nothing or self._has_new_losses(file, losses)
        kept = _without_successor(stale, fresh) if is_suspect else []
        if kept:
            reason = (
                f"kept {len(kept):,} of its earlier documents, as it can no longer be read in "
                "full; mend the file, or take them out with `askwho remove`"
            )
            problems.append(Problem(name, reason, lost=False))
        else:
            self._draft.query(
                "UPDATE files SET known_losses = ? WHERE path = ?", json.dumps(losses), file
            )
        for number in kept:
            del stale[number]
        self._draft.delete_documents(stale)

        updated = Counter(old.id for old in stale.values()) & Counter(new.id for new in fresh)
        self.changes.updated += updated.total()
        self.changes.added += len(fresh) - updated.total()
        self.changes.dropped += len(stale) - updated.total()
        self.changes.kept += len(kept)
        return problems

    def _has_new_losses(self, file: str, losses: list[str]) -> bool:
        """Whether a missing document may be in a part of the file that has become unreadable."""
        [(known,)] = self._draft.query("SELECT known_losses FROM files WHERE path = ?", file)
        return bool(Counter(losses) - Counter(json.loads(known or "[]")))

    def _signature(self, path: Path, name: str, column: str | None) -> str | None:
        """All that decides what reading the file would give, or None if that is not sure."""
        try:
            stat = path.stat()
        except OSError:
            return None
        if time.time() - stat.st_ctime < _SETTLED_SECONDS:
            return None
        state = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        return json.dumps([*state, name, column, self._reader_version])

    def _count_documents(self, file: str) -> int:
        return int(self._draft.query("SELECT count(*) FROM documents WHERE file = ?", file)[0][0])


def _without_successor(stale: dict[int, _Record], fresh: list[_Record]) -> list[int]:
    """The stale records that were neither rewritten nor renumbered."""
    old_stories = {record.story for record in stale.values()}
    new_stories = {record.story for record in fresh}
    rewritten = {record.id for record in fresh if record.story not in old_stories}
    return [
        number
        for number, record in stale.items()
        if record.story not in new_stories and record.id not in rewritten
    ]


def _reader_version() -> str:
    """Changes with the readers, so that a release with better ones reads every file again."""
    package = Path(extractor.__file__).parent
    paths = sorted([*package.glob("readers/*.py"), *package.glob("data/*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
