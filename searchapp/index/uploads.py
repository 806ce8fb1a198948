"""The originals of uploaded files, which the index folder keeps as uploads/DIGEST/NAME."""

import hashlib
import re
import unicodedata
from functools import partial
from pathlib import Path, PurePosixPath

from searchapp.index.erasing import erase
from searchapp.index.writing import replace_file

SOURCE = "uploads"  # a relative path, unlike any other source's, so that the index can be moved

_UPLOAD = re.compile(rf"{SOURCE}/[0-9a-f]{{16}}/[^/\\:]+")
_UNFIT = re.compile(r'[<>:"|?*]')  # for Windows, to which an index may be copied
_DEVICE = re.compile(r"(?:con(?:in\$|out\$)?|prn|aux|nul|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.I)
_STEM_BYTES, _ENDING_CHARACTERS = 130, 16


def is_upload(file: str) -> bool:
    return bool(_UPLOAD.fullmatch(file))


def safe_name(given: str) -> str:
    """The name that a browser sent, as one that stays in its folder on any system."""
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", given)[-1])
    name = "".join(char for char in " ".join(name.split()) if char.isprintable())
    name = _UNFIT.sub("_", name).strip(". ") or "unnamed"
    # The ending is kept, as it chooses the reader.
    stem, ending = name[:-_ENDING_CHARACTERS], name[-_ENDING_CHARACTERS:]
    name = stem.encode()[:_STEM_BYTES].decode(errors="ignore") + ending
    return f"_{name}" if _DEVICE.match(name) else name


def folder_for(path: Path) -> str:
    """Named by the content, so that two files of one name never replace each other."""
    with path.open("rb") as stream:
        return f"{SOURCE}/{hashlib.file_digest(stream, 'sha256').hexdigest()[:16]}"


def own_file(index_path: Path, relative: str) -> Path | None:
    """Never what a link leads to: a folder that someone sent may link to the user's own files."""
    path = index_path.resolve() / relative
    return path if path.is_file() and path.resolve() == path else None


def original(index_path: Path, file: str) -> Path | None:
    return own_file(index_path, file) if is_upload(file) else None


def keep_original(index_path: Path, file: str, content: Path) -> None:
    path = index_path / file
    for folder in (path.parent.parent, path.parent):
        if folder.is_symlink():
            folder.unlink()
        folder.mkdir(mode=0o700, exist_ok=True)
    with content.open("rb") as stream:
        replace_file(path, iter(partial(stream.read, 2**20), b""), is_private=True)


def erase_original(index_path: Path, file: str) -> None:
    if original(index_path, file):
        erase([index_path / PurePosixPath(file).parent])
