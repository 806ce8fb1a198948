"""A sentence with its source, for readers elsewhere: it gives away no folder of this machine."""

import re
from collections.abc import Iterable

from extractor.records import Evidence
from searchapp.corrections.marks import OVERRULED, is_users
from searchapp.index.schema import Citation
from searchapp.questions.reply import Mention
from searchapp.questions.wording import date_in_words

# A browser or a word processor often gives a file its own path as a title.
_PATH = re.compile(
    r"(?<!\S)(?:file:/|[a-z]:[\\/]|\\\\|[~.]{1,2}/|/[^\s/]+/)"  # from a root, anywhere in it
    r"|^(?!https?:)\S+[\\/][^\s\\/]+\.(?!com$|net$|org$)[a-z]{3,4}$",  # or a file's, and no more
    re.IGNORECASE,
)


def is_web_address(url: str | None) -> bool:
    return bool(url and re.match(r"https?://[^\s/]", url, re.IGNORECASE))


def web_address(cited: Citation) -> str | None:
    return cited.url if is_web_address(cited.url) else None


def _without_folders(name: str) -> str:
    return name if is_web_address(name) else re.split(r"[\\/]", name.rstrip("\\/"))[-1]


def document_name(cited: Citation) -> str:
    """The id of a file is its path, of which only the name is anyone else's business."""
    return _without_folders(cited.document_id)


def title(cited: Citation) -> str:
    words = " ".join(cited.title.split())
    path = _PATH.search(words)
    return words[: path.start()] + _without_folders(words[path.start() :]) if path else words


def said(cited: Citation) -> str:
    """What a user entered is no quotation."""
    return f"Entered by a user: {cited.sentence}" if is_users(cited) else f"“{cited.sentence}”"


def supporting(evidence: Iterable[Citation]) -> list[Citation]:
    return [cited for cited in evidence if OVERRULED not in cited.corrected]


def source(cited: Citation) -> str:
    """Where the sentence stands, less the web address, which a page may want to link."""
    parts = [
        title(cited),
        date_in_words(cited.date) if cited.date else "undated",
        f"page {cited.page}" if cited.page else None,
        "read by OCR" if cited.ocr else None,
        None if is_users(cited) else f"document {document_name(cited)}",
        f"{OVERRULED} by a user" if OVERRULED in cited.corrected else None,
    ]
    return ", ".join(filter(None, parts))


def passages(mentions: Iterable[Mention]) -> list[Citation]:
    """The evidence for an answer about a name. The user's notes are none, and stay private."""
    return [_as_citation(mention) for mention in mentions if not mention.is_notes]


def _as_citation(mention: Mention) -> Citation:
    return Citation(
        id="",
        type="",
        subject="",
        subject_text="",
        document=mention.key,
        document_id=mention.document,
        title=mention.title,
        date=mention.date,
        sentences=(Evidence(mention.passage),),
    )


def citation(cited: Citation) -> str:
    return f"{said(cited)} ({', '.join(filter(None, [source(cited), web_address(cited)]))})"
