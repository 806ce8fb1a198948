"""Guards for reading a file again that nobody named, because the readers have become better."""

import json
import re
from datetime import datetime
from functools import cached_property
from pathlib import Path

from extractor.records import Document
from searchapp.index.draft import Draft

_OPENING = 80  # letters by which a story is known within the text that it was once part of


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
