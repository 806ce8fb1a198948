"""Which part of a list a URL asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from flask import abort, request

from extractor.facts import STATUS_ORDER
from extractor.records import Status
from searchapp.questions.paging import UNDATED

PER_PAGE = 25
MOST_PER_PAGE = 500

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    total: int
    page: int
    pages: int
    offset: int


def _count(name: str, default: int, most: int) -> int:
    text = request.args.get(name) or str(default)
    if not re.fullmatch("[0-9]{1,18}", text) or not 1 <= int(text) <= most:
        abort(400, f"`{name}` must be a whole number from 1 to {most:,}.")
    return int(text)


def page_number() -> int:
    return _count("page", 1, 10**9)


def page_size() -> int:
    return _count("per_page", PER_PAGE, MOST_PER_PAGE)


def status_filter() -> Status | None:
    status = request.args.get("status")
    if status and status not in STATUS_ORDER:
        abort(400, f"`status` must be one of {', '.join(STATUS_ORDER)}.")
    return next((known for known in STATUS_ORDER if known == status), None)


def year_filter() -> str | None:
    year = request.args.get("year")
    if year and year != UNDATED and not re.fullmatch("[0-9]{4}", year):
        abort(400, f"`year` must have four digits, such as 1987, or be {UNDATED}.")
    return year or None


def page_of(items: Sequence[T]) -> Page[T]:
    """The page that the URL asks for, or the last one if it asks for more."""
    size, total = page_size(), len(items)
    pages = max(1, -(-total // size))
    page = min(page_number(), pages)
    offset = (page - 1) * size
    return Page(items[offset : offset + size], total, page, pages, offset)
