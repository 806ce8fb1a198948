"""Knows a correction's documents by their text, since moving a file changes their ids."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from searchapp.corrections import records
from searchapp.corrections.marks import DOCUMENT_PREFIX
from searchapp.corrections.records import Correction, EntityRef
from searchapp.index.store import DocumentStore

C = TypeVar("C", bound=Correction)
Ids = tuple[str, ...]

# A later release may cut a document into articles, whose ids add "#1" and so on. "$" follows "#".
_WITH_ID = "FROM documents WHERE id = ?1 OR (id > ?1 || '#' AND id < ?1 || '$')"


def _with_ids(correction: C, new: Callable[[Ids], Ids]) -> C:
    def entity(ref: EntityRef) -> EntityRef:
        return replace(ref, documents=new(ref.documents))

    def fact(ref: records.FactRef) -> records.FactRef:
        target = ref.object and entity(ref.object)
        return replace(
            ref, subject=entity(ref.subject), object=target, documents=new(ref.documents)
        )

    by_field: dict[str, Callable[..., object]] = {
        "fact": fact,
        "entity": entity,
        "into": entity,
        "apart_from": lambda refs: tuple(map(entity, refs)),
        "documents": new,
        "document": lambda one: (*new((one,)), one)[0],
        "hid": lambda claims: tuple(
            replace(claim, document=each) for claim in claims for each in new((claim.document,))
        ),
    }
    if isinstance(correction, records.Split):
        by_field["seen"] = new
    values = {name: getattr(correction, name, None) for name in by_field}
    return replace(correction, **{name: by_field[name](old) for name, old in values.items() if old})


def named_documents(correction: Correction) -> Ids:
    found: list[str] = []

    def noted(ids: Ids) -> Ids:
        found.extend(ids)
        return ids

    _with_ids(correction, noted)
    return tuple(each for each in dict.fromkeys(found) if not each.startswith(DOCUMENT_PREFIX))


def keys_with_id(store: DocumentStore, document_id: str) -> list[str]:
    return [key for (key,) in store.query(f"SELECT key {_WITH_ID}", document_id)]


def contents_of(store: DocumentStore, correction: Correction) -> dict[str, Ids]:
    """Of the documents that it names and does not know by their text yet."""
    known = correction.contents or {}
    stories = {
        each: store.query(f"SELECT DISTINCT story {_WITH_ID}", each)
        for each in named_documents(correction)
        if each not in known
    }
    return {
        each: tuple(sorted(story.hex() for (story,) in rows))
        for each, rows in stories.items()
        if rows
    }


def with_contents(correction: C, contents: dict[str, Ids]) -> C:
    known = correction.contents or {}
    return replace(correction, contents=known | contents) if contents else correction


def _present_ids(store: DocumentStore, document_id: str, digests: Iterable[str]) -> Ids:
    """Its own, unless its text is now under another. An edited document keeps its id."""
    sql = "SELECT id FROM documents WHERE story = ? ORDER BY id"
    found = [each for digest in digests for (each,) in store.query(sql, _bytes(digest))]
    is_in_place = any(document_id in (each, each.rpartition("#")[0]) for each in found)
    return (document_id,) if is_in_place or not found else tuple(found)


def _bytes(digest: str) -> bytes:
    try:
        return bytes.fromhex(digest)
    except ValueError:
        return b""


def localised(store: DocumentStore, correction: C) -> C:
    """With the ids that its documents have in this index."""
    moved = {
        old: new
        for old, digests in (correction.contents or {}).items()
        if (new := _present_ids(store, old, digests)) != (old,)
    }
    if not moved:
        return correction
    return _with_ids(correction, lambda ids: tuple(n for i in ids for n in moved.get(i, (i,))))


def present_documents(store: DocumentStore, correction: Correction) -> set[str]:
    """The keys of those that it names."""
    ids = named_documents(localised(store, correction))
    return {key for each in ids for key in keys_with_id(store, each)}


def without_absent_claims(store: DocumentStore, correction: C) -> C:
    """What a pattern hid goes with its document, as it quotes names that the user never chose."""
    if not isinstance(correction, records.DisablePattern) or not correction.hid:
        return correction
    contents = correction.contents or {}
    kept = {
        old
        for old in named_documents(correction)
        if any(keys_with_id(store, new) for new in _present_ids(store, old, contents.get(old, ())))
    }
    return replace(
        correction,
        hid=tuple(claim for claim in correction.hid if claim.document in kept),
        contents={old: digests for old, digests in contents.items() if old in kept},
    )
