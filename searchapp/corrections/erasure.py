"""A correction names the parties to a claim, so it can give away a document that was removed."""

from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from extractor.errors import AskwhoError
from searchapp.corrections import log, records
from searchapp.corrections.documents import present_documents
from searchapp.corrections.records import Correction, read_corrections
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.store import DocumentStore


def _supports(store: DocumentStore, correction: Correction) -> Iterator[set[str]]:
    """Sets of document keys. With all of any one gone, it names what no document does."""
    match correction:
        case records.Merge(entity=entity, into=into):
            for each in (entity, into):
                yield present_documents(store, replace(correction, entity=each, into=each))
        case records.RejectStatement(fact=fact):
            yield present_documents(store, replace(correction, fact=replace(fact, documents=())))
        case records.Split(entity=entity, documents=documents):
            yield present_documents(store, replace(correction, apart_from=()))
            bare = replace(entity, documents=())
            if documents:
                yield present_documents(
                    store, replace(correction, entity=bare, seen=(), apart_from=())
                )
        case records.Rename():
            yield present_documents(store, replace(correction, apart_from=()))
        case records.Add() | records.DisablePattern():
            pass  # the one stands without documents, and the other quotes none
        case _:
            yield present_documents(store, correction)


def resting_on(archive: Archive, keys: Collection[str]) -> list[Correction]:
    """Before these documents are removed: the corrections that would give them away."""
    archive, leaving = archive.pinned(), set(keys)
    return [
        each
        for each, _ in archive.corrections()
        if any(own and own <= leaving for own in _supports(archive.store, each))
    ]


def supported(index_path: Path) -> set[str]:
    """The ids of those whose documents are there. It needs no facts, which may be damaged."""
    folder = IndexFolder(index_path)
    with suppress(AskwhoError), closing(DocumentStore(folder.require())) as store:
        corrections = read_corrections(folder.corrections_path)
        return {each.id for each in corrections if all(_supports(store, each))}
    return set()


def idle(index_path: Path, correction_ids: Collection[str]) -> list[Correction]:
    """Those of them that do nothing. To erase any other would bring a claim back."""
    return [
        each
        for each, applies in Archive(index_path).corrections()
        if each.id in correction_ids and (not applies or isinstance(each, records.Dismiss))
    ]


def erase(index_path: Path, correction_ids: Collection[str]) -> list[Correction]:
    """After the removal. Returns those that were erased."""
    if not correction_ids:
        return []
    return log.drop(index_path, {each.id for each in idle(index_path, correction_ids)})
