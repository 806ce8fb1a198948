"""A zip archive of files, and the zip that a Word or Excel file is."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from extractor.readers.formats import format_of, read_source
from extractor.readers.source import Problem, Source, UnreadableError
from extractor.records import Document

_OLD_OR_ENCRYPTED_OFFICE = b"\xd0\xcf\x11\xe0"
_SYSTEM_FILES = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}


def read(source: Source) -> Iterator[Document | Problem]:
    # A zip is read back and forth, which is slow in a stream that is itself being unpacked.
    with ZipFile(BytesIO(source.stream.read()) if source.depth else source.stream) as archive:
        pages = {name.rpartition(".")[0] for name in archive.namelist() if ".htm" in name[-5:]}
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            path = member.filename.replace("\\", "/")
            if path.endswith("/") or _SYSTEM_FILES.intersection(PurePosixPath(path.lower()).parts):
                continue
            name = f"{source.name}/{path}"
            try:
                _check_is_no_leftover(path, pages)
                _admit(member, source)
                with archive.open(member) as stream:
                    yield from read_source(
                        source.inner(name, format_of(path), stream, member.file_size)
                    )
            except UnreadableError as error:
                yield Problem(name, str(error))
            except BadZipFile:
                yield Problem(name, "damaged in the archive; pack or copy it again")


def _check_is_no_leftover(path: str, pages: set[str]) -> None:
    """An archive is read as a folder is."""
    if re.search(r"(?:^|/)(?:\.[^./]|~\$)", path):
        raise UnreadableError("hidden; unpack it and name it to have it read")
    if any(path[: end.start()] in pages for end in re.finditer("_files/", path)):
        raise UnreadableError(
            "a side file of a saved web page; unpack it and name it to have it read"
        )


def office_package(source: Source) -> BytesIO:
    """The bytes of a Word or Excel file, once it is known to be safe to unpack."""
    data = source.stream.read()
    if data.startswith(_OLD_OR_ENCRYPTED_OFFICE):
        raise UnreadableError(
            "encrypted, or in the old Office format; save it again without a password"
        )
    package = BytesIO(data)
    with ZipFile(package) as archive:
        for member in archive.infolist():
            _admit(member, source)
    return package


def _admit(member: ZipInfo, source: Source) -> None:
    if member.flag_bits & 1:
        raise UnreadableError("encrypted; unpack it with its password first")
    # Only for these two does zipfile stop unpacking at the size that the member declares.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise UnreadableError("packed by a method other than deflate; unpack it first")
    source.allowance.spend(member.file_size)
