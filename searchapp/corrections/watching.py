"""The names that the user watches: one a line in a file. They need not be in the archive yet."""

from pathlib import Path

from filelock import FileLock

from extractor.entities.keys import name_words
from extractor.errors import AskwhoError
from searchapp.corrections.actions import checked_name
from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.index.writing import replace_file

_FILE = "watched.txt"


def watched_names(index_path: Path) -> list[str]:
    path = index_path / _FILE
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except FileNotFoundError:
        return []
    except (OSError, UnicodeError) as error:
        raise AskwhoError(
            f"Cannot read the watched names in {path} ({error}). It must be a readable UTF-8 file."
        ) from error
    return [line.strip() for line in lines if line.strip()]


def is_watched(index_path: Path, name: str) -> bool:
    return name_words(name) in map(name_words, watched_names(index_path))


def set_watched(index_path: Path, name: str, *, watched: bool) -> None:
    IndexFolder(index_path).require()
    name, path = checked_name(name), index_path / _FILE
    try:
        with FileLock(path.with_suffix(".lock"), mode=0o600):
            names = watched_names(index_path)
            kept = [each for each in names if name_words(each) != name_words(name)]
            lines = sorted([*kept, name] if watched else kept, key=str.casefold)
            replace_file(path, (f"{line}\n".encode() for line in lines), is_private=True)
    except OSError as error:
        raise AskwhoError(
            f"Cannot save the watched names in {path}: {error.strerror}. "
            "Check the free space and the folder's permissions."
        ) from error


def names_watching(archive: Archive, entity_id: str) -> list[str]:
    """The watched names that an entity goes by."""
    return [
        name
        for name in watched_names(archive.path)
        if any(match.entity.id == entity_id for match in archive.named(name))
    ]


def watched_entities(archive: Archive) -> set[str]:
    """The ids of all that go by a watched name."""
    names = watched_names(archive.path)
    return {match.entity.id for name in names for match in archive.named(name)}
