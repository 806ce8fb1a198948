"""The day on which a web page's article was published, and no other date on the page."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from lxml import etree

from extractor.readers.dates import DATE

# The names of <meta> tags, best first, in lower case and without punctuation.
_META_NAMES = (
    *("articlepublishedtime", "datepublished", "ogarticlepublishedtime", "ogpublishedtime"),
    *("articlepublished", "originalpublicationdate", "parselypubdate", "sailthrudate", "pubdate"),
    *("publishdate", "publisheddate", "publicationdate", "citationpublicationdate", "ogpubdate"),
    *("dcdateissued", "dctermsissued", "cxenseparserecspublishtime"),
)
_PLAIN_NAMES = ("date", "dcdate", "dctermsdate")  # on some sites the day of the last change
_ARTICLE_TYPE = re.compile("Article|Posting|Report|WebPage|PressRelease")
_PUBLISHED_MARKS = (
    ".//*[@itemprop='datePublished' or @pubdate]"
    " | self::article//time[contains(@class, 'published')]"
)
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)[/-]")
_DATE = re.compile(DATE, re.IGNORECASE)
_REVISED = re.compile(r"updat|modif|revis", re.IGNORECASE)
_PUBLISHED = re.compile(r"publish|posted", re.IGNORECASE)


def declared_date(page: etree._Element, *, plainly: bool = False) -> str | None:
    """What the page tells search engines: as the day of publishing, or plainly as its date."""
    tags: dict[str, str] = {}
    for tag in page.xpath("/html/head//meta[@content] | //meta[@content][not(@itemprop)]"):
        for attribute in ("property", "name", "itemprop"):
            tags.setdefault(
                re.sub(r"[\W_]", "", tag.get(attribute, "").lower()), tag.get("content")
            )
    named = (
        tags[name].strip() for name in (_PLAIN_NAMES if plainly else _META_NAMES) if name in tags
    )
    return next(filter(None, named), None) or next(_linked_data_dates(page), None)


def _linked_data_dates(page: etree._Element) -> Iterator[str]:
    for script in page.xpath("//script[@type='application/ld+json']"):
        try:
            data: Any = json.loads(script.text or "", strict=False)
        except ValueError:
            continue
        things = data.get("@graph", [data]) if isinstance(data, dict) else data
        for thing in things if isinstance(things, list) else ():
            if isinstance(thing, dict) and _ARTICLE_TYPE.search(str(thing.get("@type"))):
                yield from filter(None, [str(thing.get("datePublished") or "")])


def marked_date(article: etree._Element) -> str | None:
    """A date that stands between the headline and the story, or is marked as that of publishing."""
    for element in article.xpath(_PUBLISHED_MARKS):
        if not _is_of_a_link(element) and (written := _date_in(element)):
            return written
    headline = next(article.iter("h1"), None)
    has_begun = headline is None or article.tag == "article"
    paragraphs = 0
    for element in article.iter():
        has_begun = has_begun or element is headline
        if not has_begun:
            continue
        # One paragraph may be a standfirst above the byline.
        paragraphs += element.tag == "p" and len(_text(element)) > 150
        if paragraphs > 1:
            break
        classes = element.get("class", "")
        is_marked = element.tag == "time" or re.search("date|time|byline|publish", classes)
        if is_marked and _is_of_publishing(element) and (written := _date_in(element)):
            return written
    return None


def _is_of_a_link(element: etree._Element) -> bool:
    """As in a list of other stories, each with its date."""
    return bool(element.xpath("ancestor-or-self::li[1]//a[not(.//time or @rel='author')]"))


def _is_of_publishing(element: etree._Element) -> bool:
    classes = f"{element.get('class', '')} {element.get('itemprop', '')}"
    parent = element.getparent()
    in_sentence = parent is not None and parent.tag == "p" and len(_text(parent)) > 100
    if in_sentence or _is_of_a_link(element) or len(_text(element)) > 150:
        return False
    before = element.getprevious()
    label = (parent.text if parent is not None else "") if before is None else before.tail
    if before is not None and not (label or "").strip() and not _DATE.search(_text(before)):
        label = _text(before)
    words = f"{classes} {(label or '')[-30:]} {_DATE.split(_text(element))[0]}"
    return bool(_PUBLISHED.search(words)) or not _REVISED.search(words)


def _date_in(element: etree._Element) -> str | None:
    found = _DATE.search(f"{element.get('datetime', '')} {element.get('content', '')}")
    found = found or _DATE.search(_text(element))
    return found[0] if found else None


def _text(element: etree._Element) -> str:
    return " ".join(" ".join(map(str, element.itertext())).split())


def date_in_address(url: str | None) -> str | None:
    match = _IN_ADDRESS.search(url or "")
    return "-".join(match.groups()) if match else None


def in_local_time(declared: str | None, url: str | None) -> str | None:
    """Metadata is often in UTC, where the address has the day at the paper's own desk."""
    local = date_in_address(url)
    with suppress(ValueError):
        days = date.fromisoformat((declared or "")[:10]) - date.fromisoformat(local or "")
        return local if abs(days.days) == 1 else declared
    return declared
