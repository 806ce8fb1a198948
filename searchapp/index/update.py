"""Brings the stored documents into line with the files at a path, losing nothing to a bad file."""

import hashlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec

import extractor
from extractor.errors import AskwhoError
from extractor.readers import Options, Problem
from searchapp.index import uploads
from searchapp.index.draft import Draft
from searchapp.index.edits import keeping_edits, mark_notes
from searchapp.index.reading import FileReader
from searchapp.index.rereading import Remaining, is_as_it_was, mend_damage, stored_options
from searchapp.index.scans import StoredScans
from searchapp.index.sources import Entry, find_files, is_gone, locate, path_text
from searchapp.index.stored import as_row, fingerprint_of, has_prose
from searchapp.index.summary import Changes

# Some file systems keep times to two seconds, so a file this fresh could change unnoticed.
_SETTLED_SECONDS = 2
# A folder that loses most of its files or documents, and so many, may be on a drive that is gone.
_MANY_FILES, _MANY_DOCUMENTS = 3, 100


class _Source(NamedTuple):
    path: str
    text_column: str | None


class _Record(NamedTuple):
    id: str
    story: bytes


class Updater:
    """Reads paths into a draft, and calls `on_story` for each new document that has prose."""

    def __init__(
        self,
        draft: Draft,
        options: Options,
        on_story: Callable[[bytes], None],
        *,
        drop_missing: bool = False,
        notes: bool = False,
    ) -> None:
        self.changes = Changes()
        self.problems: list[Problem] = []
        self.notices: list[str] = []
        self._draft = draft
        self._options = options
        self._text_column = options.text_column
        self._drop_missing = drop_missing
        self._are_notes = notes
        self._reader = FileReader(draft.scratch_path)
        self._on_story = on_story
        self._reader_version = _reader_version()
        self._done: set[str] = set()

    @contextmanager
    def reading(self) -> Iterator[None]:
        with closing(self._reader), keeping_edits(self._draft, self.notices):
            yield

    def read_upload(self, file: str, content: Path) -> None:
        """While `reading`. A file that gives no document is not kept."""
        self._draft.keep_original(file, content)
        self._draft.query("INSERT OR IGNORE INTO sources (path) VALUES (?)", uploads.SOURCE)
        self._done.add(file)
        name = PurePosixPath(file).name
        self._update_file(file, name, Entry(content), _Source(uploads.SOURCE, None))
        if not self._count_documents(file):
            self._draft.delete_file(file)
        elif self._are_notes:
            mark_notes(self._draft, file, is_notes=True)

    def update(self, paths: Sequence[Path]) -> None:
        """Read the paths, and then the other stored files if an earlier release read them."""
        with self.reading():
            self.notices += mend_damage(self._draft, self._reader)
            # A folder sorts before what is in it, so it is the source whatever the order given.
            for root in sorted(set(map(locate, paths))):
                self._update_path(root)
            changes, self.changes = self.changes, Changes()
            self._read_again()
            self.changes = changes
        if paths and not self.changes.read:
            raise AskwhoError(
                "No document could be read, so the index was not changed. "
                "Name files that hold text, in a format that `askwho index --help` lists."
            )

    def _read_again(self) -> None:
        """Only files that are listed and unchanged, and never so that a document is lost."""
        for file, name, signature in self._draft.query(
            "SELECT path, name, signature FROM files"
            " WHERE readers IS NOT ? AND NOT has_removals ORDER BY path",
            self._reader_version,
        ):
            passed_over = self._draft.query(
                "SELECT 1 FROM problems WHERE file = ? AND reason LIKE '%name it to have it read'"
                " AND place = ?",
                *(file, name),
            )
            path = self._draft.path_of(file)
            is_upload = uploads.is_upload(file)  # which nothing changes
            if passed_over or not (
                self._draft.has_original(file)
                if is_upload
                else is_as_it_was(self._draft, path, signature)
            ):
                continue
            # Format 1 marks a removal only by the lack of a signature, as it does a fresh file.
            remaining = None if signature or is_upload else Remaining(self._draft, file, name)
            problems = self._read(file, path, name, stored_options(self._draft, file), remaining)
            self._store_problems(file, problems)
            self._draft.query(
                "UPDATE files SET readers = ? WHERE path = ?", self._reader_version, file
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
                name = PurePosixPath(file).relative_to(PurePosixPath(source.path).parent)
                self._update_file(file, str(name), entry, source)
        if self._are_notes:
            mark_notes(self._draft, path_text(root), is_notes=True)
        is_damaged_file = root.is_file() and root.stat().st_size > 0
        if filled and self.changes.read == read_before and not is_damaged_file:
            raise AskwhoError(
                f"No document could be read from {root} any more, so the index was not changed. "
                f"To take its documents out, run `askwho remove {root}`."
            )
        gone = [file for file in stored if file not in found]
        if not self._drop_missing:
            self._check_most_is_there(root, filled, filled.intersection(gone))
        for file in gone:
            self.changes.dropped += self._draft.delete_file(file)

    def _check_most_is_there(self, root: Path, filled: set[str], gone: set[str]) -> None:
        """What was only moved or renamed has been read under its new name, and is not missed."""
        copies = "SELECT b.file FROM documents a JOIN documents b USING (story) WHERE a.file = ?"
        missed = [f for f in gone if all(copy in gone for (copy,) in self._draft.query(copies, f))]
        if not missed:
            return
        lost, held = (sum(map(self._count_documents, files)) for files in (missed, filled))
        if (len(missed) >= _MANY_FILES and 2 * len(missed) > len(filled)) or (
            lost >= _MANY_DOCUMENTS and 2 * lost > held
        ):
            raise AskwhoError(
                f"{len(missed):,} of the {len(filled):,} files in {root} have gone, with {lost:,} "
                "documents, so the index was not changed. If a drive is not mounted, mount it. "
                "To drop them from the index, run the command again with --drop-missing."
            )

    def _source_of(self, root: Path) -> _Source:
        """Sources never overlap: a path in one belongs to it, and a folder takes in those in it."""
        path = PurePosixPath(path_text(root))
        source = _Source(str(path), self._text_column)
        for above in (path, *path.parents):
            for known in self._draft.query("SELECT * FROM sources WHERE path = ?", str(above)):
                if above != path:
                    return _Source._make(known)
                source = _Source(source.path, self._text_column or known[1])
        folder = source.path.rstrip("/")  # "0" follows "/" in the alphabet
        self._draft.query(
            "DELETE FROM sources WHERE path > ? AND path < ?", f"{folder}/", f"{folder}0"
        )
        self._draft.query("REPLACE INTO sources VALUES (?, ?)", *source)
        return source

    def _update_file(self, file: str, name: str, entry: Entry, source: _Source) -> None:
        self._draft.query("INSERT OR IGNORE INTO files (path) VALUES (?)", file)
        [(old_signature,)] = self._draft.query("SELECT signature FROM files WHERE path = ?", file)
        stored = stored_options(self._draft, file)
        column = self._text_column or stored.text_column or source.text_column
        # These are kept for the files that were there, as a later one may be about another company.
        tables = Options(
            None, self._options.company or stored.company, self._options.columns or stored.columns
        )
        options = msgspec.structs.replace(tables, text_column=column)
        signature = self._signature(entry.path, name, options)
        read_before = self.changes.read
        if entry.skipped:
            problems = [Problem(name, entry.skipped)]
        elif signature is not None and signature == old_signature:
            self.changes.unchanged += self._count_documents(file)
            rows = self._draft.query("SELECT place, reason FROM problems WHERE file = ?", file)
            problems = [Problem(place, reason, lost=False) for place, reason in rows]
        else:
            problems = self._read(file, entry.path, name, options)

        # What was lost may be readable next time, with the file as it is.
        is_complete = not any(problem.lost for problem in problems)
        self._draft.query(
            "UPDATE files SET source = ?, name = ?, text_column = ?, table_options = ?,"
            " signature = ?, readers = ?, has_removals = 0 WHERE path = ?",
            *(source.path, name, column, msgspec.json.encode(tables).decode()),
            *(signature if is_complete else None, self._reader_version, file),
        )
        self._store_problems(file, problems)
        self.problems += problems
        self.changes.files += self.changes.read > read_before

    def _store_problems(self, file: str, problems: list[Problem]) -> None:
        self._draft.query("DELETE FROM problems WHERE file = ?", file)
        for problem in problems:
            self._draft.query(
                "INSERT INTO problems VALUES (?, ?, ?, ?)",
                *(file, problem.where, problem.reason, problem.lost),
            )

    def _read(
        self, file: str, path: Path, name: str, options: Options, only: Remaining | None = None
    ) -> list[Problem]:
        unmatched: defaultdict[str, list[tuple[int, _Record]]] = defaultdict(list)
        for fingerprint, number, record_id, story in self._draft.query(
            "SELECT fingerprint, number, id, story FROM documents WHERE file = ?", file
        ):
            unmatched[fingerprint].append((number, _Record(record_id, story)))

        problems = []
        fresh = []
        is_partial = False
        scans = StoredScans(self._draft, file)
        for item in self._reader.read(path, name, options, scans):
            if isinstance(item, Problem):
                problems.append(item)
            elif only and not only.has(item):
                is_partial = True
            elif same := unmatched.get(fingerprint := fingerprint_of(as_row(item))):
                same.pop()
                self.changes.unchanged += 1
            else:
                fresh.append(_Record(item.id, self._draft.add(file, item, fingerprint)))
                if has_prose(item) and not self._are_notes:
                    self._on_story(fresh[-1].story)
        if not is_partial:  # or else the words of a removed scan would be back
            scans.store()
        stale = dict(chain.from_iterable(unmatched.values()))

        losses = [problem.reason for problem in problems if problem.lost]
        gave_nothing = len(stale) == self._count_documents(file)
        is_suspect = gave_nothing or self._has_new_losses(file, losses)
        # Where nobody named the file, a document that the new readers leave out must stay.
        is_unasked = file not in self._done
        kept = _without_successor(stale, fresh) if is_suspect or is_unasked else []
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

    def _signature(self, path: Path, name: str, options: Options) -> str | None:
        """All that decides what reading the file would give, or None if that is not sure."""
        try:
            stat = path.stat()
        except OSError:
            return None
        if time.time() - stat.st_ctime < _SETTLED_SECONDS:
            return None
        state = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        return json.dumps([*state, name, msgspec.to_builtins(options), self._reader_version])

    def _count_documents(self, file: str) -> int:
        return int(self._draft.query("SELECT count(*) FROM documents WHERE file = ?", file)[0][0])


def _without_successor(stale: dict[int, _Record], fresh: list[_Record]) -> list[int]:
    """The stale records that were neither rewritten nor renumbered."""
    old_stories = {record.story for record in stale.values()}
    new_stories = {record.story for record in fresh}
    rewritten = {record.id for record in fresh if record.story not in old_stories}
    rewritten |= {name.rpartition("#")[0] for name in rewritten}  # an export, now its articles
    return [
        number
        for number, record in stale.items()
        if record.story not in new_stories and record.id not in rewritten
    ]


def _reader_version() -> str:
    """Changes with the readers, so that a release with better ones reads every file again."""
    package = Path(extractor.__file__).parent
    paths = sorted([*package.glob("readers/**/*.py"), *package.glob("data/*.toml")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]
