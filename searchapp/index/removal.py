"""Finds what the user wants out of the index, and deletes it from a draft."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from extractor.errors import AskwhoError
from searchapp.index.draft import Draft
from searchapp.index.sources import locate, path_text
from searchapp.index.summary import Summary


def remove_targets(draft: Draft, targets: Sequence[str], summary: Summary) -> None:
    """Each target is a path, a document's id or key, or a file's name as the index shows it."""
    paths: set[str] = set()
    documents: set[int] = set()
    for target in targets:
        target = target.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
        path = path_text(locate(Path(target)))
        if target and draft.files_under(path):
            paths.add(path)
        elif numbers := _documents_named(draft, target):
            documents.update(numbers)
        else:
            paths.add(_path_named(draft, target))

    files = {file for path in paths for file in draft.files_under(path)}
    rows = {row for file in files for row in _documents(draft, "file", file)}
    rows |= {row for number in documents for row in _documents(draft, "number", number)}
    draft.delete_documents(number for number, _, _ in rows)
    for file in files:
        draft.delete_file(file)
    for file in {file for _, file, _ in rows} - files:
        # The file no longer equals its documents, so the next update must read it.
        draft.query("UPDATE files SET signature = NULL, has_removals = 1 WHERE path = ?", file)
        draft.delete_scans(file)
        if not _documents(draft, "file", file):
            draft.delete_file(file)
    draft.query("DELETE FROM sources WHERE path NOT IN (SELECT source FROM files)")

    summary.changes.dropped = len(rows)
    stories = {story for _, _, story in rows}
    copies = sorted({file for story in stories for _, file, _ in _documents(draft, "story", story)})
    if copies:
        summary.notices.append(
            f"Copies of the removed text are still indexed, from {_some(copies)}."
        )


def forget_relation_type(draft: Draft, name: str) -> None:
    known = [known for (known,) in draft.query("SELECT type FROM relation_types ORDER BY type")]
    if name not in known:
        raise AskwhoError(
            f"{name} is not a relation type that was added to this index. "
            + (f"Those are: {', '.join(known)}." if known else "It has only the built-in ones.")
        )
    draft.query("DELETE FROM relation_types WHERE type = ?", name)


def _documents(draft: Draft, column: str, value: object) -> list[tuple[int, str, bytes]]:
    return draft.query(f"SELECT number, file, story FROM documents WHERE {column} = ?", value)


def _documents_named(draft: Draft, target: str) -> list[int]:
    rows = draft.query(
        "SELECT number, key, file, fingerprint FROM documents"
        " WHERE key = ?1 OR id = ?1 ORDER BY file, key",
        target,
    )
    if len({fingerprint for *_, fingerprint in rows}) > 1:
        choices = _some([f"{key} (in {file})" for _, key, file, _ in rows])
        raise AskwhoError(
            f"{len(rows)} different documents have the id {target}, so nothing was removed. "
            f"Name one by its key: {choices}."
        )
    return [number for number, *_ in rows]


def _path_named(draft: Draft, target: str) -> str:
    paths = [path for (path,) in draft.query("SELECT path FROM files WHERE name = ?", target)]
    paths += [
        path
        for (path,) in draft.query("SELECT path FROM sources")
        if PurePosixPath(path).name == target.rstrip("/") and path not in paths
    ]
    if not paths:
        raise AskwhoError(
            f"The index has no source, file or document {target}, so nothing was removed. "
            "`askwho status` lists its sources."
        )
    if len(paths) > 1:
        raise AskwhoError(
            f"{target} could be {_some(paths)}, so nothing was removed. Give the whole path."
        )
    return str(paths[0])


def _some(items: list[str], limit: int = 5) -> str:
    more = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + more
