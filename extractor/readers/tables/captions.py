"""What the words above a table say: what it lists, of which company, and as of when."""

import re
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from extractor.document.text.wordnet import is_common_word
from extractor.entities.keys import loose_key
from extractor.readers.dates import DATE, MONTH, Dates
from extractor.readers.tables.headings import CAPTIONS, is_heading, topic_of
from extractor.readers.tables.names import (
    company_in_caption,
    company_of_document,
    names_another,
    with_legal_form,
)
from extractor.records import Document, Span

_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")
_AS_OF = re.compile(rf"\b(?:as (?:of|at|on)|at) ({DATE})", re.IGNORECASE)
_AS_OF_NO_YEAR = re.compile(rf"\bat (?:{MONTH} \d\d?|\d\d? {MONTH})\b", re.IGNORECASE)
_PARAGRAPHS = 5
_REACH = 1500  # characters above a table
_PAGE_BREAK = 300  # characters between the two halves of a table, at most


class Setting(NamedTuple):
    caption: str
    span: Span | None  # of the words that name its topic
    topic: str | None
    company: str | None
    date: str | None
    header: tuple[str, ...] | None


class _Paragraph(NamedTuple):
    words: str
    span: Span | None  # None for the title


class Captions:
    def __init__(self, story: Document, company: str | None, hint: str) -> None:
        """`company` is the user's. The hint, such as a sheet's name, may give a topic."""
        self._story, self._given = story, company
        self._hinted = topic_of(re.sub(r"[\W_]", " ", hint))
        self._in_full = cache(partial(with_legal_form, text=story.text))
        self.own_company = company_of_document(story.title, story.text)

    def setting(
        self, between: Span, header: tuple[str, ...] | None, before: Setting | None
    ) -> Setting:
        """By the words since the last table, whose setting holds on if this is its next page."""
        above = self._paragraphs(*between)
        # A heading of another matter ends what the one before it announced.
        others = [n for n, (words, span) in enumerate(above) if span and _is_another_heading(words)]
        topical = [
            n for n, (words, _) in enumerate(above) if n > max(others, default=-1) and _topic(words)
        ]
        is_continued = not others and (
            not topical or "continued" in above[topical[-1]].words.lower()
        )
        is_near = between[1] - between[0] < _PAGE_BREAK
        if before and is_continued and is_near and header in (None, before.header):
            return before
        topic = _topic(above[topical[-1]].words) if topical else None
        # A heading and the sentence under it belong together, but not with another topic's words.
        first = topical[-1] if topical else max(0, len(above) - 1)
        while first - 1 in topical and _topic(above[first - 1].words) == topic:
            first -= 1
        captions = [words for words, _ in above[first:]]
        caption = " ".join(captions)
        span = above[topical[-1]].span if topical else None
        date = _as_of(caption, header or ())
        return Setting(caption, span, topic or self._hinted, self._company(captions), date, header)

    def _paragraphs(self, start: int, end: int) -> list[_Paragraph]:
        found = list(_PARAGRAPH.finditer(self._story.text, max(start, end - _REACH), end))
        above = [
            _Paragraph(" ".join(paragraph[0].split()), paragraph.span()) for paragraph in found
        ]
        title = [_Paragraph(self._story.title, None)] if start == 0 and end < _REACH else []
        return [*title, *above][-_PARAGRAPHS:]

    def _company(self, captions: list[str]) -> str | None:
        joined = [
            f"{words} {rest}" if words.lower().endswith(" of") else words
            for words, rest in zip(captions, [*captions[1:], ""], strict=False)
        ]
        named = next(filter(None, map(company_in_caption, reversed(joined))), None)
        own = self.own_company
        found = named or (None if own is None or names_another(captions, own) else own)
        # "Acme common stock" is that of the Acme Corporation which the user or the cover names.
        for fuller in filter(None, (self._given, own)):
            is_same = found and loose_key(found) == loose_key(fuller)
            if found and is_same and fuller.lower().startswith(found.lower()):
                return fuller
        return self._in_full(found) if found else self._given


def _topic(words: str) -> str | None:
    """A sentence that only mentions subsidiaries does not make the next table a list of them."""
    topic = topic_of(words)
    if topic == "holdings" and CAPTIONS["other"].search(words):
        return None
    is_sentence = words.endswith((".", ":")) and sum(map(str.islower, words.split())) > 4
    return (
        None
        if topic == "holdings" and is_sentence and not CAPTIONS["listing"].search(words)
        else topic
    )


def _is_another_heading(words: str) -> bool:
    parts = re.findall(r"[^\W\d]+", words)
    is_plain = 0 < len(parts) <= 4 and all(map(is_common_word, parts)) and words[-1].isalpha()
    return is_plain and not (
        topic_of(words) or is_heading(words) or CAPTIONS["aside"].search(words)
    )


def _as_of(caption: str, header: tuple[str, ...]) -> str | None:
    """The day that the table is of. Its year may head a column, under "as at June 30"."""
    headings = " ".join(header)
    year = max(re.findall(r"\b(?:19|20)\d\d\b", headings), default="")
    day = _AS_OF_NO_YEAR.search(headings)
    found = _AS_OF.search(f"{day[0]} {year}" if day and year else f"{caption} {headings}")
    with suppress(ValueError):
        return Dates().read(found[1]) if found else None
    return None
