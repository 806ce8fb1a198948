"""Lists of answers, paged and filtered as the URL asks, and their downloads."""

import re
from collections.abc import Iterable
from typing import Any

from flask import Response, abort, request

from extractor.entities.keys import name_words
from extractor.facts import Fact
from searchapp.export.table import csv_lines
from searchapp.index.roles import RoleList
from searchapp.questions import ask
from searchapp.questions.inquiry import found
from searchapp.questions.paging import LongList, paged, with_aside
from searchapp.questions.reply import Reply
from searchapp.web.paging import page_number, page_size, status_filter, year_filter
from searchapp.web.site import archive

_UNASKED = Reply(question="", kind="")
_LONGEST_FILE_NAME = 80


def wants_csv() -> bool:
    return wants_download() and request.args["format"] == "csv"


def wants_download() -> bool:
    return request.args.get("format") in ("csv", "xlsx", "docx") and request.blueprint != "api"


def _part() -> dict[str, Any]:
    return {
        "page": page_number(),
        "per_page": None if wants_download() else page_size(),
        "status": status_filter(),
        "year": year_filter(),
    }


def reply_to(question: str, **part: Any) -> Reply:
    return ask(archive(), question, **_part() | part)


def list_of(facts: Iterable[Fact]) -> Reply:
    findings = LongList(facts) if isinstance(facts, RoleList) else found(facts)
    return paged(archive(), _UNASKED, findings, **_part())


def first_of(facts: Iterable[Fact], count: int) -> Reply:
    return paged(archive(), _UNASKED, found(facts), per_page=count)


def aside_from(facts: Iterable[Fact]) -> Reply:
    return with_aside(archive(), _UNASKED, found(facts))


def facts_in(reply: Reply) -> list[Fact]:
    """Each once, although chains can share a link."""
    facts = {link.fact.id: link.fact for answer in reply.answers for link in answer.links}
    return list(facts.values())


def download(facts: Iterable[Fact], title: str) -> Response:
    """Every sentence for the facts. A file outlives its question, so it has their latest status."""
    pinned = archive()
    latest = (pinned.fact(fact.id) or fact for fact in facts)
    rows = csv_lines(((fact, pinned.citations(fact)) for fact in latest), pinned.newest_date)
    return attachment(rows, "text/csv", title, "csv")


def download_list(reply: Reply, title: str) -> Response:
    """A CSV file with a row for each sentence, or a sheet with a row for each answer."""
    if wants_csv():
        return download(facts_in(reply), title)
    if request.args["format"] != "xlsx":
        abort(400, "A list downloads with `format=csv` or `format=xlsx`.")
    from searchapp.export import sheet  # not at the server's start, which it would slow

    return attachment(sheet.workbook(reply, archive()), sheet.MEDIA_TYPE, title, "xlsx")


def file_name(title: str) -> str:
    return re.sub("[^a-z0-9]+", "-", " ".join(["askwho", *name_words(title)]))[:_LONGEST_FILE_NAME]


def attachment(content: bytes | Iterable[bytes], type: str, title: str, extension: str) -> Response:
    disposition = f"attachment; filename={file_name(title)}.{extension}"
    return Response(content, mimetype=type, headers={"Content-Disposition": disposition})
