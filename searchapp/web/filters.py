"""What templates may call."""

import re
import shlex
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for

from extractor.facts import STATUS_ORDER, Fact, as_told, is_stale
from extractor.records import IS_A, Span
from searchapp.index.schema import Citation
from searchapp.index.search import query_for
from searchapp.questions import stakes, wording
from searchapp.questions.reply import Answer
from searchapp.web import marking
from searchapp.web.site import archive

# What a link to the same list keeps. The rest belongs to the graph or to a notice.
_LIST_ARGUMENTS = ("q", "status", "year", "type", "origin", "pattern", "since", "until", "per_page")


def _date(date: str | None) -> str:
    return wording.date_in_words(date) if date else "undated"


def _is_web_address(url: str | None) -> bool:
    return bool(url and re.match(r"https?://[^\s/]", url, re.IGNORECASE))


def _citation(citation: Citation) -> str:
    source = [
        " ".join(citation.title.split()),
        _date(citation.date),
        f"page {citation.page}" if citation.page else None,
        "read by OCR" if citation.ocr else None,
        f"document {citation.document_id}",
        citation.url if _is_web_address(citation.url) else None,
    ]
    return f"“{citation.sentence}” ({', '.join(filter(None, source))})"


def _badge(item: Answer | Fact) -> str:
    is_old = is_stale(item.as_of, archive().newest_date)
    return wording.badge(item.standing, item.status, item.as_of, is_old)


def _same_url(**changes: object) -> str:
    """This list with other arguments. None drops one."""
    arguments = {name: request.args.get(name) for name in _LIST_ARGUMENTS} | changes
    return f"?{urlencode({name: value for name, value in arguments.items() if value})}"


def _passage_url(key: str, span: Span | None) -> str:
    if span is None:
        return url_for("documents.page", key=key)
    return url_for("documents.page", key=key, at=f"{span[0]}-{span[1]}", _anchor="sought")


FILTERS: dict[str, Callable[..., Any]] = {
    "badge_text": _badge,
    "citation": _citation,
    "claim": wording.claim,
    "date": _date,
    "doubt": wording.doubt,
    "is_web_address": _is_web_address,
    "kind": lambda kind: {"organization": "organisation", "location": "place"}.get(kind, kind),
    "marked_sentences": marking.marked_sentences,
    "number": "{:,}".format,
    "relation": lambda name: "role or kind" if name == IS_A else name.replace("_", " "),
    "sentence": wording.sentence,
    "shell_word": shlex.quote,
    "size": stakes.size,
    "when": wording.when,
    "year": lambda date: date[:4],
}

GLOBALS: dict[str, Any] = {
    "as_told": as_told,
    "linked_names": marking.linked_names,
    "passage_url": _passage_url,
    "query_for": query_for,
    "same_url": _same_url,
    "statuses": STATUS_ORDER,
}
