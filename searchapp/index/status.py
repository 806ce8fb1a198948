"""What an index holds, and what its builds could not read."""

from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from extractor.errors import AskwhoError
from extractor.readers import Problem
from searchapp.corrections.records import read_corrections
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.seal import REASONS, live_fault
from searchapp.index.sources import is_gone
from searchapp.index.store import DocumentStore
from searchapp.index.summary import Summary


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
    damaged: bool  # the facts, or anything in `damage`
    rebuild: str | None  # why the facts must be rebuilt
    damage: list[str]  # of documents and corrections, each with its remedy
    lapsed_corrections: int | None  # None while the facts or the corrections cannot be read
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
        damage = list(map(_damaged_document, store.damaged()))
    summary = msgspec.json.decode(settings["summary"], type=Summary)
    fault = live_fault(folder, thorough=True)
    damage += _damaged_corrections(folder)
    return Status(
        path=str(index_path),
        bytes=_size(index_path),
        damaged=fault == "damaged" or bool(damage),
        rebuild=fault and f"Its facts {REASONS[fault]}.",
        damage=damage,
        lapsed_corrections=None if fault or damage else lapsed_corrections(index_path),
        documents=summary.documents,
        statements=summary.statements,
        entities=summary.entities,
        model=settings.get("model"),
        relation_types=[name for (name,) in types],
        sources=[
            SourceStatus(path, files, documents, exists=not is_gone(folder.path / path))
            for path, files, documents in sources
        ],
        problems=[Problem(place, reason, bool(lost)) for place, reason, lost in problems],
        last_build=summary,
    )


def lapsed_corrections(index_path: Path) -> int:
    return sum(not applies for _, applies in Archive(index_path).corrections())


def _damaged_document(name: str) -> str:
    return (
        f"The stored text of {name} is damaged. Run `askwho index`, which takes it from its file "
        "again, or take it out with `askwho remove`."
    )


def _damaged_corrections(folder: IndexFolder) -> list[str]:
    try:
        read_corrections(folder.corrections_path)
    except AskwhoError as error:
        return [str(error)]
    return []


def _size(folder: Path) -> int:
    size = 0
    with suppress(FileNotFoundError):  # a build may be deleting its drafts
        for path in folder.rglob("*"):
            size += path.stat().st_size if path.is_file() else 0
    return size
