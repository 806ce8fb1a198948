"""Records with named fields, from JSON or from a sheet, to documents."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from extractor.readers.datelines import dateline_date
from extractor.readers.dates import Dates
from extractor.readers.html_entities import without_entities
from extractor.readers.source import Problem, Source, unify_line_ends
from extractor.readers.tables.reading import with_tables
from extractor.readers.tables.rows import ROW
from extractor.records import Document
from extractor.vocabulary import DATA

USUAL_NAMES: dict[str, list[str]] = tomllib.loads((DATA / "columns.toml").read_text("utf-8"))
_NO_VALUE = {"", "-", "n/a", "#n/a", "na", "nan", "nat", "none", "null"}
# In lower case or closed, as a wire's "<BR>" is a ticker.
_TAG = re.compile(r"</[A-Za-z]\w*>|<(?:p|div|br|hr|em|strong|span|img|li|h\d)(?: [^<>]*)?/?>|<!-- ")
_BLOCK_TAG = re.compile(r"<(?:p|div|br|li|table)\b", re.IGNORECASE)
_CUT_MARK = re.compile(r"(?:\[\+\d+ chars\]|\[(?:…|\.\.\.)\]|\w(?:…|\.\.\.))\s*$")
_SENTENCE_BREAK = re.compile(r"(?<=\w[a-z\d)%])(?<!\b[MDS][rst])(?<!Mrs)[.!?][\"”’']?\s+|\n\s*\n")


class Record(NamedTuple):
    where: str
    fallback_id: str
    fields: Mapping[str, object]


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """Makes one name of Article Text, article_text and articleText."""
    return re.sub(r"[\W_]", "", name.casefold()) or name


def no_text_column(names: Iterable[str]) -> str:
    listed = ", ".join(name for name in names if name)[:200]
    return f"no text column among: {listed}; name it with --text-column"


def read_records(
    source: Source, records: Iterable[Record | Problem]
) -> Iterator[Document | Problem]:
    dates = Dates()
    # From the first date that a later one may settle, the stories wait for the end of the file.
    waiting: list[tuple[str, Document]] = []
    try:
        for record in _noting_absent_column(source, records):
            story = (
                record
                if isinstance(record, Problem)
                else _story(record, source.options.text_column)
            )
            if isinstance(story, Problem):
                yield story
                continue
            if ROW in story.text:
                story, warnings = with_tables(story, source.options)
                yield from warnings
            if dates.note(story.date or "") or waiting:
                waiting.append((record.where, story))
            else:
                yield from dated(story, record.where, dates)
    except Exception:
        yield from _all_dated(waiting, dates)  # a file that is cut short keeps its first stories
        raise
    yield from _all_dated(waiting, dates)


def _noting_absent_column(
    source: Source, records: Iterable[Record | Problem]
) -> Iterator[Record | Problem]:
    """One --text-column serves a whole folder, so a file may lack it, but the user is told."""
    wanted = column_key(source.options.text_column or "")
    names: set[str] = set()
    for record in records:
        if wanted and isinstance(record, Record):
            names.update(map(column_key, record.fields))
        yield record
    if wanted not in names and not names.isdisjoint(USUAL_NAMES["text"]):
        reason = f"has no column {source.options.text_column!r}, so its usual text column was read"
        yield Problem(source.name, reason, lost=False)


def _all_dated(stories: list[tuple[str, Document]], dates: Dates) -> Iterator[Document | Problem]:
    for where, story in stories:
        yield from dated(story, where, dates)


def dated(story: Document, where: str, dates: Dates | None = None) -> Iterator[Document | Problem]:
    """The story with its date as written turned into an ISO date, or else into a problem."""
    try:
        day = (dates or Dates()).read(story.date) if story.date else None
    except ValueError as error:
        day = None
        yield Problem(where, str(error), lost=False)
    yield replace(story, date=day)


def _story(record: Record, text_column: str | None) -> Document | Problem:
    fields = {column_key(name): value for name, value in record.fields.items()}
    if text_column and column_key(text_column) in fields:
        values = [fields.pop(column_key(text_column))]
    else:
        values = [fields[name] for name in USUAL_NAMES["text"] if name in fields]
    if not values:
        return Problem(record.where, no_text_column(record.fields))
    # Where there are several, the others hold a teaser or an article's number.
    text = max((value for value in values if isinstance(value, str)), key=len, default="")
    if not text or text.isspace():
        return Problem(record.where, "holds no text")
    text = _without_markup(unify_line_ends(text))
    return Document(
        id=first_value(fields, "id") or record.fallback_id,
        text=text,
        title=_without_markup(first_value(fields, "title") or ""),
        date=first_value(fields, "date") or dateline_date(text),
        url=first_value(fields, "url"),
        cut_off_at=_cut_off_at(text),
    )


def _without_markup(text: str) -> str:
    if not _TAG.search(text):
        return without_entities(text)
    from extractor.readers.markup import parse_html, text_of

    # Blogs leave their paragraphs to blank lines, and tag only links and emphasis.
    breaks = r"\n\s*\n(?!\s*<)" if _BLOCK_TAG.search(text) else r"\n"
    return text_of(parse_html(re.sub(breaks, lambda found: found[0].replace("\n", "<br>"), text)))


def _cut_off_at(text: str) -> int | None:
    """A news service that gives only a story's start cuts it anywhere, even within a name."""
    mark = _CUT_MARK.search(text, max(0, len(text) - 40))
    if not mark:
        return None
    return max((end.end() for end in _SENTENCE_BREAK.finditer(text, 0, mark.start())), default=0)


def first_value(fields: Mapping[str, object], role: str) -> str | None:
    for name in USUAL_NAMES[role]:
        if name in fields:
            value = " ".join(str(fields[name]).split())
            if value.lower() not in _NO_VALUE:
                return value
    return None
