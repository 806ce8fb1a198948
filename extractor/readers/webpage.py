"""A saved web page: the article with its title, date and address, without the menus."""

import logging
import re
import warnings
from collections.abc import Iterator
from datetime import date
from typing import Any

from extractor.readers.markup import text_of
from extractor.readers.prose import clipping
from extractor.readers.source import Problem, Source, UnreadableError, decode
from extractor.records import Document

with warnings.catch_warnings(action="ignore"):  # of SOCKS proxies, for its unused downloader
    from trafilatura import bare_extraction
    from trafilatura.settings import Document as Article
    from trafilatura.settings import Extractor

# Faults are reported as problems, and the libraries' own lines would break the progress bar.
for _library in ("trafilatura", "htmldate"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+) -->")
# An extensive search takes any date that the story mentions, or the copyright year.
_DATE_SEARCH: dict[str, Any] = {
    "extensive_search": False,
    "original_date": True,
    "min_date": "1800-01-01",  # newspapers put their archives online
}
_FURNITURE = ["//nav", "//aside", "//footer", "//*[@role='navigation']", "//del", "//s"]


def read(source: Source) -> Iterator[Document | Problem]:
    return read_page(source.name, decode(source.stream.read()))


def read_page(name: str, html: str, url: str | None = None) -> Iterator[Document | Problem]:
    options = Extractor(comments=False, with_metadata=True, date_params=_DATE_SEARCH)
    # Below this size the library gives up on the article and takes the whole page.
    options.min_extracted_size = 1
    article = bare_extraction(_whole_page(html), options=options, prune_xpath=_FURNITURE)
    if not isinstance(article, Article):
        raise UnreadableError("no article found in the page; save it as a PDF or as text")
    title = " ".join((article.title or "").split())
    text = text_of(article.body).removeprefix(f"{title}\n\n")
    if saved_from := _SAVED_FROM.search(html[:1000]):
        url = saved_from[1]
    written = article.date and _date_as_written(article.date, html)
    return clipping(name, text, title, written, article.url or url)


def _whole_page(html: str) -> str:
    """The library refuses a fragment, and XHTML that declares an encoding."""
    html = _XML_DECLARATION.sub("", html)
    return html if "<html" in html[:2000].lower() else f"<html><body>{html}"


def _date_as_written(found: str, html: str) -> str:
    """The library guesses at a date such as 3/4/2019, so the page's own spelling is judged."""
    if found in html:
        return found
    day = date.fromisoformat(found)
    part = f"0?(?:{day.day}|{day.month})"
    numeric = re.search(rf"(?<![\d/]){part}[-/.]{part}[-/.]{day.year}", html)
    return numeric[0] if numeric else found
