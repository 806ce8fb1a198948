"""The day on which a web page's article was published, and no other date on the page."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import chain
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
_ARTICLE_TYPE = re.compile("Article|Posting|Report|PressRelease")
_PUBLISHED_MARKS = (
    ".//*[@itemprop='datePublished' or @pubdate]"
    " | self::article//time[contains(@class, 'published')]"
    " | self::article//time[contains(@class, 'entry-date') and not(contains(@class, 'updated'))]"
)
_OF_THE_STORY = re.compile(r"(?:post|entry|article|story|pub\w*)[-_]*(?:date|time)", re.IGNORECASE)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SENTENCE_END = re.compile(r"""[a-z\d] ?[.!?]["'’”)]*$""")
_IN_ADDRESS = re.compile(r"/((?:19|20)\d\d)[/-](\d\d)[/-](\d\d)[/-]")
_DATE = re.compile(DATE, re.IGNORECASE)
_REVISED = re.compile(r"updat|modif|revis", re.IGNORECASE)
_PUBLISHED = re.compile(r"publish|posted", re.IGNORECASE)


def declared_date(page: etree._Element, *, plainly: bool = False) -> str | None:
    """What the page tells search engines: as the day of publishing, or plainly as its date."""
    tags: dict[str, str] = {}
    for tag in page.xpath("/html/head//meta[@content] | //meta[@content][not(@itemprop)]"):
        for attribute in ("property", "name", "itemprop", "http-equiv"):
            tags.setdefault(
                re.sub(r"[\W_]", "", tag.get(attribute, "").lower()), tag.get("content")
            )
    named = (
        tags[name].strip() for name in (_PLAIN_NAMES if plainly else _META_NAMES) if name in tags
    )
    changed = {day.strip()[:10] for name, day in tags.items() if plainly and _REVISED.search(name)}
    days = (day for day in named if day and day[:10] not in changed)
    return next(days, None) or _linked_data_date(page)


def _linked_data_date(page: etree._Element) -> str | None:
    """The article's, before that of the page which holds it."""
    dated = [thing for thing in _linked_data(page) if thing.get("datePublished")]
    own = [thing for thing in dated if _ARTICLE_TYPE.search(str(thing.get("@type")))]
    own = own or [thing for thing in dated if "WebPage" in str(thing.get("@type"))]
    return str(own[0]["datePublished"]) if own else None


def _linked_data(page: etree._Element) -> Iterator[dict[str, Any]]:
    for script in page.xpath("//script[@type='application/ld+json']"):
        try:
            data: Any = json.loads(script.text or "", strict=False)
        except ValueError:
            continue
        things = data.get("@graph", [data]) if isinstance(data, dict) else data
        for thing in things if isinstance(things, list) else ():
            if isinstance(thing, dict):
                yield from (
                    each for each in (thing, thing.get("mainEntity")) if isinstance(each, dict)
                )


def marked_date(article: etree._Element, title: str) -> str | None:
    """A date that stands between the headline and the story, or is marked as that of publishing."""
    for element in article.xpath(_PUBLISHED_MARKS):
        if not _is_of_a_link(element) and (written := _date_in(element)):
            return written
    headline = _headline(article, title)
    above = None if headline is None else headline.getprevious()
    if above is not None and _OF_THE_STORY.search(above.get("class", "")):
        headline = above
    has_begun = headline is None or article.tag == "article"
    prose = {p: len(text) for p in article.iter("p") if _is_prose(text := _text(p))}
    passed: list[int] = []
    for element in article.iter():
        has_begun = has_begun or element is headline
        if not has_begun:
            continue
        # One paragraph may be a standfirst above the byline.
        if passed and (
            element.tag in _HEADINGS
            or 2 * sum(passed) > sum(prose.values())
            or sum(length > 150 for length in passed) > 1
        ):
            break
        passed += [prose[element]] if element in prose else []
        classes = element.get("class", "")
        is_marked = element.tag == "time" or re.search("date|time|byline|publish", classes)
        if is_marked and _is_of_publishing(element) and (written := _date_in(element)):
            return written
    return None


def _headline(article: etree._Element, title: str) -> etree._Element | None:
    """The site's name may be the <h1>, and the headline a lesser heading or only bold."""
    titled = (each for each in article.iter(*_HEADINGS, "b", "strong") if _text(each) == title)
    return next(chain(titled if title else (), article.iter("h1")), None)


def _is_prose(text: str) -> bool:
    return len(text) > 150 or (len(text.split()) > 9 and bool(_SENTENCE_END.search(text)))


def _is_of_a_link(element: etree._Element) -> bool:
    """As in a list of other stories, each with its date."""
    return bool(element.xpath("ancestor-or-self::li[1]//a[not(.//time or @rel='author')]"))


def _is_of_publishing(element: etree._Element) -> bool:
    classes = f"{element.get('class', '')} {element.get('itemprop', '')}"
    parent = element.getparent()
    in_sentence = parent is not None and parent.tag == "p" and _is_prose(_text(parent))
    of_a_picture = element.xpath("ancestor::figure") or re.search("photo|image|event", classes)
    if in_sentence or of_a_picture or _is_of_a_link(element) or len(_text(element)) > 150:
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
