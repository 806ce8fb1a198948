"""The text of a file to its stories, with their headlines, dates and tables."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.readers.datelines import own_date
from extractor.readers.news_exports import exported_articles, without_codes
from extractor.readers.printed_mail import printed_messages
from extractor.readers.prose import split_headline, tidy, without_tagline
from extractor.readers.source import Problem, Source
from extractor.readers.stories import dated
from extractor.readers.tables.lists import LIST_TITLE
from extractor.readers.tables.reading import with_tables
from extractor.records import Document


def clipping(
    source: Source, text: str, title: str = "", date: str | None = None, url: str | None = None
) -> Iterator[Document | Problem]:
    return stories_in(
        source, Document(source.name, without_tagline(tidy(text)).strip(), tidy(title), date, url)
    )


def stories_in(source: Source, whole: Document) -> Iterator[Document | Problem]:
    """A headline and a date, unless they are given, are looked for in the first lines."""
    articles = exported_articles(whole.text) or printed_messages(whole.text)
    for number, article in enumerate(articles, 1):
        story = _part(whole, *article.body)
        story = replace(
            story,
            text=without_codes(story.text),
            id=f"{whole.id}#{number}" if len(articles) > 1 else whole.id,
            title=article.title,
            date=article.date,
            publisher=article.publisher,
        )
        yield from finished(source, story)
    if not articles:
        title, body = (whole.title, whole.text) if whole.title else split_headline(whole.text)
        # Without its indent, the first name of a list would pass for the parent of the rest.
        first = len(whole.text) - len(body)
        story = _part(whole, first, len(whole.text), keeps_indent=bool(LIST_TITLE.match(title)))
        yield from finished(
            source, replace(story, title=title, date=whole.date or own_date(whole.text))
        )


def finished(source: Source, story: Document) -> Iterator[Document | Problem]:
    story, warnings = with_tables(story, source.options)
    yield from warnings
    yield from dated(story, story.id)


def _part(whole: Document, start: int, end: int, *, keeps_indent: bool = False) -> Document:
    text = whole.text[start:end].lstrip("\n" if keeps_indent else None)
    start = end - len(text)
    pages = tuple(max(0, page - start) for page in whole.page_starts if page <= end)
    scanned = tuple(page for page in whole.scanned_pages if page <= len(pages))
    return replace(whole, text=text.rstrip(), page_starts=pages, scanned_pages=scanned)
