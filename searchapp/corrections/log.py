"""The file of corrections. It is changed only under a lock, so none made during a build is lost."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from extractor.errors import AskwhoError
from extractor.readers.source import UnreadableError, decode
from extractor.records import IS_A, Feedback
from searchapp.corrections.records import (
    Confirm,
    Correction,
    DisablePattern,
    Reject,
    RejectStatement,
    Swap,
    parse_corrections,
    read_corrections,
)
from searchapp.index.folder import IndexFolder
from searchapp.index.writing import replace_file

_LOCK_SECONDS = 30


def _lines(corrections: Iterable[Correction]) -> bytes:
    return msgspec.json.Encoder().encode_lines(corrections)


def _path(index_path: Path) -> Path:
    folder = IndexFolder(index_path)
    folder.require()
    return folder.corrections_path


@contextmanager
def editing(index_path: Path) -> Iterator[list[Correction]]:
    """The corrections, to change in place. They are saved whole or not at all."""
    path = _path(index_path)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS, mode=0o600):
            corrections = read_corrections(path)
            yield corrections
            replace_file(path, [_lines(corrections)], is_private=True)
    except Timeout as error:
        raise AskwhoError("Another program is changing the corrections. Try again.") from error
    except OSError as error:
        raise AskwhoError(
            f"Cannot save the corrections in {path}: {error.strerror}. Nothing was changed. "
            "Check the free space and the folder's permissions."
        ) from error


def drop(index_path: Path, correction_ids: Collection[str]) -> list[Correction]:
    """Delete those that are there, and return them."""
    with editing(index_path) as corrections:
        dropped = [each for each in corrections if each.id in correction_ids]
        corrections[:] = [each for each in corrections if each.id not in correction_ids]
    return dropped


def undo(index_path: Path, *correction_ids: str) -> list[Correction]:
    """All of them, or none if one is not there."""
    known = {each.id for each in read_corrections(_path(index_path))}
    for unknown in (each for each in correction_ids if each not in known):
        raise AskwhoError(
            f"There is no correction {unknown}. `askwho correct list` shows their ids."
        )
    return drop(index_path, set(correction_ids))


def export_corrections(index_path: Path) -> bytes:
    return _lines(read_corrections(_path(index_path)))


def import_corrections(index_path: Path, data: bytes, name: str) -> int:
    """Add those of an export that are not here yet, and return how many. A bad line adds none."""
    try:
        imported = parse_corrections(decode(data), name, is_import=True)
    except UnreadableError as error:
        raise AskwhoError(f"Cannot import {name}: {error}.") from error
    with editing(index_path) as corrections:
        known = {correction.id for correction in corrections}
        new = {correction.id: correction for correction in imported if correction.id not in known}
        corrections.extend(new.values())
    return len(new)


def feedback(index_path: Path) -> Feedback:
    """What the corrections teach the next build. The last word on a pair counts."""
    is_true: dict[tuple[str, str, str], bool] = {}
    disabled, released = set(), set()
    for correction in read_corrections(IndexFolder(index_path).corrections_path):
        if isinstance(correction, DisablePattern):
            disabled.add((correction.type, correction.pattern))
            if correction.notation is msgspec.UNSET:
                released.add((correction.type, correction.pattern))
        if not isinstance(correction, Confirm | Swap | Reject | RejectStatement):
            continue
        fact = correction.fact
        if fact.type == IS_A or fact.object is None or fact.stance != "stated":
            continue
        subject, target = fact.subject.document_name, fact.object.document_name
        if isinstance(correction, Confirm):
            is_true[fact.type, subject, target] = True
        elif isinstance(correction, Swap):
            is_true[fact.type, subject, target] = False
            is_true[fact.type, target, subject] = True
        elif correction.whole_pair:
            is_true[fact.type, subject, target] = False
    return Feedback(
        confirmed=tuple(sorted(pair for pair, true in is_true.items() if true)),
        rejected=tuple(sorted(pair for pair, true in is_true.items() if not true)),
        disabled_patterns=tuple(sorted(disabled)),
        released_patterns=tuple(sorted(released)),
    )
