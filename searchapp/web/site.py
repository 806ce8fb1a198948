"""What a request reads from."""

from dataclasses import dataclass
from pathlib import Path

from flask import abort, current_app, g

from extractor.facts import Fact
from extractor.records import Entity
from searchapp.index.archive import Archive
from searchapp.index.store import StoredDocument
from searchapp.questions import LONGEST_QUESTION
from searchapp.web.changer import Changer

_MOST_COMPLETIONS = 20
_GONE = "This archive has no such {}. A correction or a rebuild may have removed it."


@dataclass(frozen=True)
class Site:
    index_path: Path
    archive: Archive
    read_only: bool
    is_demo: bool
    changer: Changer | None  # None where the documents cannot be changed


def site() -> Site:
    current: Site = current_app.extensions["askwho"]
    return current


def archive() -> Archive:
    """The index as it stood when this request first read it, whatever a rebuild does meanwhile."""
    if "archive" not in g:
        g.archive = site().archive.pinned()
    pinned: Archive = g.archive
    return pinned


def refuse_if_read_only() -> None:
    if site().read_only:
        abort(403, "This server is public and read-only, so it has no corrections.")


def names_like(text: str) -> list[Entity]:
    """The entities that go by a name, then those that begin like it or are spelled like it."""
    if not 0 < len(text) <= LONGEST_QUESTION:
        return []
    found = [
        *(match.entity for match in archive().named(text)),
        *archive().completions(text, _MOST_COMPLETIONS),
        *(near.entity for near in archive().near(text)),
    ]
    return list({entity.id: entity for entity in found}.values())


def entity_or_404(entity_id: str) -> Entity:
    return archive().entity(entity_id) or abort(404, _GONE.format("name"))


def fact_or_404(fact_id: str) -> Fact:
    return archive().fact(fact_id) or abort(404, _GONE.format("fact"))


def document_or_404(key: str) -> StoredDocument:
    return archive().stored_document(key) or abort(404, _GONE.format("document"))
