"""What a build does for the corrections, before and after it changes the documents."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from msgspec import UNSET
from msgspec.structs import replace

from extractor.errors import AskwhoError
from searchapp.corrections import log
from searchapp.corrections.documents import Ids, contents_of, with_contents, without_absent_claims
from searchapp.corrections.records import Correction, DisablePattern, read_corrections
from searchapp.corrections.review import questioned
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.store import DocumentStore


def _revise(folder: IndexFolder, revised: Callable[[Correction], Correction]) -> None:
    """Only adds fields, which release 0.1 passes over, and writes only if it must."""
    stored = read_corrections(folder.corrections_path)
    changes = {old.id: new for old in stored if (new := revised(old)) != old}
    if changes:
        with log.editing(folder.path) as corrections:
            corrections[:] = [changes.get(each.id, each) for each in corrections]


def _note_what_patterns_hid(folder: IndexFolder, store: DocumentStore) -> None:
    """Before the build replaces the analyses from which that can be told."""
    stored = read_corrections(folder.corrections_path)
    patterns = {
        each.id: (each.type, each.pattern)
        for each in stored
        if isinstance(each, DisablePattern) and each.notation is UNSET and each.hid is UNSET
    }
    if not patterns or folder.check_format() > 1:
        return
    from searchapp.corrections.first_release import hidden_claims

    claims = hidden_claims(folder.cache_path, store, patterns.values())

    def with_claims(correction: Correction) -> Correction:
        hid = claims.get(patterns[correction.id]) if correction.id in patterns else None
        return replace(correction, hid=tuple(hid)) if hid else correction

    _revise(folder, with_claims)


def _prepare(folder: IndexFolder) -> dict[str, dict[str, Ids]]:
    """The contents that each correction lacks, while its documents still have their ids."""
    live = folder.generation()
    if live is None:
        return {}
    with closing(DocumentStore(live)) as store:
        _note_what_patterns_hid(folder, store)
        stored = read_corrections(folder.corrections_path)
        return {each.id: contents_of(store, each) for each in stored}


def _finish(folder: IndexFolder, earlier: dict[str, dict[str, Ids]]) -> None:
    with closing(DocumentStore(folder.require())) as store:

        def revised(correction: Correction) -> Correction:
            old, new = earlier.get(correction.id, {}), contents_of(store, correction)
            both = {
                each: tuple(sorted({*old.get(each, ()), *new.get(each, ())})) for each in old | new
            }
            return without_absent_claims(store, with_contents(correction, both))

        _revise(folder, revised)


def standing_notices(archive: Archive) -> list[str]:
    archive = archive.pinned()
    notices = []
    if lapsed := sum(not applies for _, applies in archive.corrections()):
        notices.append(
            f"Corrections that find nothing to apply to: {lapsed:,}. They are kept, and "
            "`askwho correct list` shows which."
        )
    if count := len(questioned(archive)):
        notices.append(
            f"Corrections that newer documents put in question: {count:,}. The Review page and "
            "`askwho correct list` show which."
        )
    return notices


@contextmanager
def keeping_corrections(folder: IndexFolder) -> Iterator[list[str]]:
    """Goes around a build. Once that is live, the list has what the user must be told."""
    notices: list[str] = []
    earlier = {}
    with suppress(AskwhoError):  # the build itself says what is damaged, or mends it
        earlier = _prepare(folder)
    yield notices
    if folder.corrections_path.exists():
        try:
            _finish(folder, earlier)
            notices += standing_notices(Archive(folder.path))
        except AskwhoError as error:
            notices.append(str(error))
