"""Reading again a file that nobody named: its text was damaged, or the readers are better now."""

import json
import re
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from pathlib import Path

import msgspec

from extractor.readers import Options, Problem
from extractor.records import Document
from searchapp.index.draft import Draft
from searchapp.index.reading import FileReader
from searchapp.index.scans import StoredScans
from searchapp.index.stored import as_row, fingerprint_of

_OPENING = 80  # letters by which a story is known within the text that it was once part of


def stored_options(draft: Draft, file: str) -> Options:
    [(column, tables)] = draft.query(
        "SELECT text_column, table_options FROM files WHERE path = ?", file
    )
    return msgspec.structs.replace(
        msgspec.json.decode(tables or "{}", type=Options), text_column=column
    )


def mend_damage(draft: Draft, reader: FileReader) -> list[str]:
    """Takes each damaged document from its file again, and returns a notice for the rest."""
    by_file: defaultdict[str, dict[str, int]] = defaultdict(dict)
    damaged = dict(draft.damaged())
    for number in damaged:
        for file, fingerprint in draft.query(
            "SELECT path, fingerprint FROM documents JOIN files ON path = file WHERE number = ?",
            number,
        ):
            by_file[file][fingerprint] = number
    for file, wanted in by_file.items():
        [(name,)] = draft.query("SELECT name FROM files WHERE path = ?", file)
        scans = StoredScans(draft, file)
        sound = {
            fingerprint: item
            for item in reader.read(draft.path_of(file), name, stored_options(draft, file), scans)
            if not isinstance(item, Problem)
            and (fingerprint := fingerprint_of(as_row(item))) in wanted
        }
        if sound:
            draft.delete_damaged(wanted[fingerprint] for fingerprint in sound)
        for fingerprint, document in sound.items():
            draft.add(file, document, fingerprint)
            del damaged[wanted[fingerprint]]
    return [
        f"The stored text of {name} is damaged, and its file no longer has it. Put the file "
        "back, or take the document out with `askwho remove`."
        for name in sorted(damaged.values())
    ]


def is_as_it_was(draft: Draft, path: Path, signature: str | None) -> bool:
    """Whether the file is still the one that gave the stored documents."""
    try:
        stat = path.stat()
        if signature:
            return bool(json.loads(signature)[1:3] == [stat.st_size, stat.st_mtime_ns])
        finished = datetime.fromisoformat(json.loads(draft.setting("summary") or "")["finished"])
    except (OSError, ValueError, KeyError):
        return False
    return stat.st_mtime <= finished.timestamp() + 1


class Remaining:
    """What the index holds of a file from which the user may have removed documents."""

    def __init__(self, draft: Draft, file: str, name: str) -> None:
        self._rows = draft.query("SELECT id, text FROM documents WHERE file = ?", file)
        self._ids = {record_id for record_id, _ in self._rows}
        places = draft.query("SELECT place FROM problems WHERE file = ? AND lost", file)
        self._unread = {place for (place,) in places} - {name}
        self._starts = {_letters(text)[:_OPENING] for _, text in self._rows}

    @cached_property
    def _letters(self) -> str:
        return _letters(" ".join(text for _, text in self._rows))

    def has(self, document: Document) -> bool:
        """Whether it is one of them, a part of one, or from where nothing could be read."""
        wholes = (document.id[: edge.start()] for edge in re.finditer("[#/]|$", document.id))
        is_known = not self._ids.isdisjoint((document.id, document.id.rpartition("#")[0]))
        if not self._rows or is_known or not self._unread.isdisjoint(wholes):
            return True
        start = _letters(document.text)[:_OPENING]
        return bool(start) and start not in self._starts and start in self._letters


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)
