"""Markdown: one story a file, with its title, date and URL in front matter or its first lines."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from extractor.readers.clippings import clipping
from extractor.readers.markup import parse_html, text_of
from extractor.readers.source import Problem, Source
from extractor.readers.stories import column_key, first_value
from extractor.records import Document

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w[\w -]*[:=].*?)\n\1 *(?:\n|$)", re.DOTALL)
_SETTING = re.compile(r"^(\w[\w -]*)[:=](.*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^\w+\]:?|(?<=[\w.,\]])(?:\[\d{1,3}\])+(?![(\[:])")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|\n]*\|)?([^][|\n]*)\]\]")


def read(source: Source) -> Iterator[Document | Problem]:
    text = source.text()
    fields = {}
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        for name, value in _SETTING.findall(front[2]):
            fields[column_key(name)] = value.strip().strip("\"'")
    text = _WIKI_LINK.sub(r"\1", _FOOTNOTE_MARK.sub("", text))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    return clipping(
        source,
        text_of(parse_html(html)),
        first_value(fields, "title") or "",
        first_value(fields, "date"),
        first_value(fields, "url"),
    )
