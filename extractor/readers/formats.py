"""Chooses the reader for a file, and holds every reader to the same limits."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from importlib import import_module

from msgspec.structs import replace

from extractor.readers.registers import is_register
from extractor.readers.source import (
    MAX_LOADED_BYTES,
    MAX_NESTING,
    MAX_STORY_BYTES,
    MAX_STORY_CHARACTERS,
    MAX_STREAMED_BYTES,
    MB,
    Problem,
    Source,
    UnreadableError,
)
from extractor.records import Document

# A reader's module is imported when its format is met, as some take a second to import.
_READERS = (
    ("text", MAX_STORY_BYTES, "txt text"),
    ("markdown", MAX_STORY_BYTES, "md markdown"),
    ("webpage", MAX_STORY_BYTES, "html htm xhtml"),
    ("web_archive", MAX_STORY_BYTES, "mhtml mht"),
    ("pdf", MAX_LOADED_BYTES, "pdf"),
    ("word", MAX_LOADED_BYTES, "docx"),
    ("rich_text", MAX_LOADED_BYTES, "rtf"),
    ("open_document", MAX_LOADED_BYTES, "odt"),
    ("picture", MAX_LOADED_BYTES, "png jpg jpeg tif tiff bmp webp"),
    ("outlook", MAX_LOADED_BYTES, "msg"),
    ("mail", MAX_LOADED_BYTES, "eml"),
    ("mbox", MAX_STREAMED_BYTES, "mbox"),
    ("json_stories", MAX_STREAMED_BYTES, "json jsonl ndjson"),
    ("delimited", MAX_LOADED_BYTES, "csv tsv tab"),
    ("workbook", MAX_LOADED_BYTES, "xlsx xlsm"),
    ("other_workbook", MAX_LOADED_BYTES, "xls ods"),
    ("gzipped", MAX_STREAMED_BYTES, "gz"),
    ("zipped", MAX_STREAMED_BYTES, "zip"),
)
READERS = {
    extension: (module, limit)
    for module, limit, extensions in _READERS
    for extension in extensions.split()
}
_SAVE_AS = {"doc": "docx", "pages": "docx", "numbers": "xlsx", "heic": "jpg", "gif": "png"}
_HEAD_BYTES = 200_000
_FILING = re.compile(
    rb"\s*(?:-----BEGIN PRIVACY.{0,600}?)?"
    rb"<(?:SEC-DOCUMENT|SEC-HEADER|IMS-DOCUMENT|DOCUMENT>\s*<TYPE)>",
    re.DOTALL,
)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def format_of(file_name: str) -> str:
    base = file_name.rpartition("/")[2].lower()
    return base if base == "mbox" else base.partition(".")[2]  # Apple Mail exports a bare "mbox"


def read_source(source: Source) -> Iterator[Document | Problem]:
    """Whatever goes wrong ends this source alone, and keeps what it had given by then."""
    empty = True
    try:
        for item in _read(source):
            empty = False
            yield _checked(item)
    except UnreadableError as error:
        yield _checked(Problem(source.name, str(error)))
    except ImportError:
        raise  # a broken installation, not a broken file
    except Exception as error:  # The parsers raise errors of every kind on damaged files.
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        reason = f"damaged, or not what its name says ({cause}); save or copy it again"
        yield _checked(Problem(source.name, reason))
    else:
        if empty:
            yield _checked(Problem(source.name, "holds no text"))


def _read(source: Source) -> Iterator[Document | Problem]:
    source.overseer.opening(source.name)
    extension = source.format.rpartition(".")[2]
    reader = _reader_by_content(source, extension) or READERS.get(extension)
    if reader is None:
        kind = f".{extension}" if extension else "no extension"
        remedy = f"save it as .{_SAVE_AS.get(extension, 'txt')} if it holds text"
        raise UnreadableError(f"unsupported format ({kind}); {remedy}")
    module, limit = reader
    if source.size > limit:
        raise UnreadableError(
            f"{source.size // MB:,} MB is over the limit of {limit // MB:,} MB"
            f" for a .{extension} file; split it"
        )
    if source.depth > MAX_NESTING:
        raise UnreadableError(
            f"nested more than {MAX_NESTING} deep in archives or e-mails, which is the limit;"
            " unpack it first"
        )
    if source.size:
        yield from import_module(f"{__package__}.{module}").read(source)


def _reader_by_content(source: Source, extension: str) -> tuple[str, int] | None:
    """Registers, filings and archives of mailing lists come under any name."""
    head = source.stream.read(_HEAD_BYTES).removeprefix(BOM_UTF8)
    source.stream.seek(0)
    if head.startswith(b"{\\rtf"):
        return READERS["rtf"]
    if _FILING.match(head):
        return "filing", MAX_LOADED_BYTES
    if extension in ("txt", "text", "") and head.startswith(b"From "):
        from extractor.readers.mbox import SEPARATOR

        return READERS["mbox"] if SEPARATOR.match(head) else None
    return ("registers", MAX_STREAMED_BYTES) if is_register(head) else None


def _checked(item: Document | Problem) -> Document | Problem:
    if isinstance(item, Problem):
        return Problem(_storable(item.where), _storable(item.reason), item.lost)
    if not item.text or item.text.isspace():
        return Problem(_storable(item.id), "holds no text")
    if len(item.text) + len(item.title) > MAX_STORY_CHARACTERS:
        reason = f"longer than the limit of {MAX_STORY_CHARACTERS:,} characters; split it"
        return Problem(_storable(item.id), reason)
    return replace(
        item,
        id=_storable(item.id),
        text=_storable(item.text),
        title=_storable(item.title),
        url=item.url and _storable(item.url),
        publisher=_storable(item.publisher),
    )


def _storable(text: str) -> str:
    """Half an emoji in JSON, or a file name in another encoding, cannot be written as UTF-8."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)
