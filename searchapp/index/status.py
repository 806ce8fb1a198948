"""What an index holds, and what its builds could not read."""

from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from extractor.readers import Problem
from searchapp.index.folder import IndexFolder
from searchapp.index.sources import is_gone
from searchapp.index.store import DocumentStore
from searchapp.index.summary import Summary
from searchapp.index.tables import is_intact


class SourceStatus(Struct):
    """A file or folder that the user indexed."""

    path: str
    files: int
    documents: int
    exists: bool


class Status(Struct, kw_only=True):
    """An index as it stands."""

    path: str
    bytes: int
    damaged: bool  # the facts, which a rebuild mends
    documents: int
    statements: int
    entities: int
    model: str | None  # None for the default
    relation_types: list[str]  # the user's own
    sources: list[SourceStatus]
    problems: list[Problem]
    last_build: Summary


def read_status(index_path: Path) -> Status:
    folder = IndexFolder(index_path)
    generation = folder.require()
    with closing(DocumentStore(generation)) as store:
        settings = dict(store.query("SELECT name, value FROM settings"))
        types = store.query("SELECT type FROM relation_types ORDER BY type")
        sources = store.query(
            "SELECT source, count(DISTINCT file), count(file)"
            " FROM files LEFT JOIN documents ON file = path GROUP BY source ORDER BY source"
        )
        problems = store.query("SELECT place, reason, lost FROM problems ORDER BY file, rowid")
    summary = msgspec.json.decode(settings["summary"], type=Summary)
    return Status(
        path=str(index_path),
        bytes=_size(index_path),
        damaged=not is_intact(generation) and folder.generation() == generation,
        documents=summary.documents,
        statements=summary.statements,
        entities=summary.entities,
        model=settings.get("model"),
        relation_types=[name for (name,) in types],
        sources=[
            SourceStatus(path, files, documents, exists=not is_gone(Path(path)))
            for path, files, documents in sources
        ],
        problems=[Problem(place, reason, bool(lost)) for place, reason, lost in problems],
        last_build=summary,
    )


def _size(folder: Path) -> int:
    size = 0
    with suppress(FileNotFoundError):  # a build may be deleting its drafts
        for path in folder.rglob("*"):
            size += path.stat().st_size if path.is_file() else 0
    return size
