"""Finds the files under a path that the user named."""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from extractor.errors import AskwhoError
from searchapp.index.folder import MARKER

# What file managers and office programs leave beside the user's files. Not worth a report.
_LITTER = (".DS_Store", "._*", "~$*", ".~lock.*#", "Thumbs.db", "desktop.ini")


class Entry(NamedTuple):
    """A file to read, or a file or folder that is passed over, with the reason."""

    path: Path
    skipped: str | None = None


def locate(path: Path) -> Path:
    """The one absolute spelling of a path. A link to a file keeps its name, for the extension."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return path.resolve()
    return Path(os.path.realpath(path.parent), path.name)


def check_readable(path: Path, index_path: Path) -> None:
    try:
        path.stat()
    except OSError as error:
        raise AskwhoError(
            f"Cannot read {path}: {error.strerror}. Check the path; the index was not changed."
        ) from error
    if _is_in_an_index(path.resolve()) or path.resolve() == index_path.resolve():
        raise AskwhoError(
            f"{path} is an index or part of one, which is never read as input. "
            "Name your documents, and give the index a folder of its own with --index."
        )


def path_text(path: Path) -> str:
    """The path as text that can be stored, even if its bytes are not UTF-8."""
    return os.fsencode(path.as_posix()).decode("utf-8", "backslashreplace")


def is_gone(path: Path) -> bool:
    """Whether the file is known not to exist. One that cannot be reached is not gone."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def find_files(root: Path) -> Iterator[Entry]:
    """The file itself, or all that is in the folder, in the order of the names."""
    if not root.is_dir():
        yield Entry(root)
        return
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            paths = [path for path in sorted(folder.iterdir()) if not _is_irrelevant(path, root)]
            entries = [(Entry(path, _reason_to_skip(path)), path.is_dir()) for path in paths]
        except OSError as error:
            yield Entry(folder, f"cannot be opened: {error.strerror}")
            continue
        for entry, is_folder in entries:
            if is_folder and not entry.skipped:
                folders.append(entry.path)
            else:
                yield entry


def _is_irrelevant(path: Path, root: Path) -> bool:
    if any(fnmatch(path.name, pattern) for pattern in _LITTER):
        return True
    if path.is_symlink():
        # The walk comes to a target inside the root by itself, unless that is hidden.
        target = Path(os.path.realpath(path))
        return _is_in_an_index(target) or (
            target.is_relative_to(root)
            and os.access(target, os.F_OK)
            and not any(part.startswith(".") for part in target.relative_to(root).parts)
        )
    return _is_index(path)


def _reason_to_skip(path: Path) -> str | None:
    if path.name.startswith("."):
        return "hidden; name it to have it read"
    if not path.is_dir():
        return None
    if path.is_symlink():
        return "a link to another folder; name it to have it read"
    page = path.name.removesuffix("_files")
    if page != path.name and any(path.with_name(page + end).exists() for end in (".html", ".htm")):
        return "the scripts and pictures of a saved web page; name it to have it read"
    return None


def _is_index(path: Path) -> bool:
    return os.access(path / MARKER, os.F_OK)


def _is_in_an_index(path: Path) -> bool:
    return any(map(_is_index, (path, *path.parents)))
