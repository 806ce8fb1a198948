"""What templates may call."""

import shlex
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from flask import request, url_for

from extractor.facts import STATUS_ORDER, Fact, as_told
from extractor.records import IS_A, Span
from searchapp.export import citations, labels
from searchapp.index.search import query_for
from searchapp.questions import stakes, wording
from searchapp.questions.reply import Answer
from searchapp.web import graph, marking
from searchapp.web.site import archive

# What a link to the same list keeps. The rest belongs to the graph or to a notice.
_LIST_ARGUMENTS = ("q", "status", "year", "type", "origin", "pattern", "since", "until", "per_page")


def _date(date: str | None) -> str:
    return wording.date_in_words(date) if date else "undated"


def _badge(item: Answer | Fact) -> str:
    return labels.badge(item, archive().newest_date)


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
    "citation": citations.citation,
    "claim": wording.claim,
    "date": _date,
    "doubt": wording.doubt,
    "is_web_address": citations.is_web_address,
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
    "provenance": graph.provenance,
    "query_for": query_for,
    "same_url": _same_url,
    "statuses": STATUS_ORDER,
}
