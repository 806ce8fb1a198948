"""Writes a register's records as documents: tables of a readable length, with a record a row."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from extractor.readers.dates import Dates
from extractor.readers.source import Problem, Source
from extractor.records import Document, Stake
from extractor.records.document import CELL_BREAK, Entry, Party, Table

_ROWS_A_DOCUMENT = 250
_HEADER = ("Party", "Link", "To", "Share", "From", "Until")
_NAMES_HEADER = ("Name", "Also known as")


class Link(NamedTuple):
    entry: Entry  # with its dates as they are written
    words: str  # the record's own for the link


def register_documents(
    source: Source, title: str, items: Iterable[Link | Party | Document | Problem]
) -> Iterator[Document | Problem]:
    dates = Dates()
    count = 0
    is_empty = True
    pending: list[Link | Party] = []

    def written() -> Iterator[Document | Problem]:
        nonlocal count
        count += 1
        name = f"{source.name}#{count}" if count > 1 else source.name
        yield from _document(name, title, pending, dates)
        pending.clear()

    try:
        for item in items:
            is_empty = False
            if isinstance(item, Document | Problem):
                yield item
                continue
            pending.append(item)
            if len(pending) == _ROWS_A_DOCUMENT:
                yield from written()
    except Exception:
        if pending:  # a file that is cut short keeps its first records
            yield from written()
        raise
    if pending:
        yield from written()
    if is_empty:
        yield Problem(source.name, "a register, but no record in it names a holder or an officer")


def _document(
    name: str, title: str, items: list[Link | Party], dates: Dates
) -> Iterator[Document | Problem]:
    links = [item for item in items if isinstance(item, Link)]
    parties = tuple(item for item in items if isinstance(item, Party))
    for link in links:
        for day in filter(None, (link.entry.start, link.entry.end)):
            dates.note(day)
    lines = [_row(_HEADER if links else _NAMES_HEADER)]
    entries, unread = [], []
    position = len(lines[0]) + 1
    for entry, words in links:
        line = _row(
            (
                *(
                    _label(entry.subject),
                    words,
                    _label(entry.object) if entry.object else entry.field,
                ),
                *(_share(entry.stake), entry.start, entry.end),
            )
        )
        start, end, date = (_date(day, dates) for day in (entry.start, entry.end, entry.date))
        unread += [
            day for day, read in ((entry.start, start), (entry.end, end)) if day and not read
        ]
        span = (position, position + len(line))
        entries.append(replace(entry, start=start, end=end, date=date, span=span, context=()))
        lines.append(line)
        position += len(line) + 1
    lines += [_row((_label(party), "; ".join(party.aliases))) for party in parties]
    # An extract seldom has a date, but was made no earlier than the last day that it speaks of.
    days = (day for entry in entries for day in (entry.start, entry.end) if len(day or "") == 10)
    latest = max((day for day in days if day and day <= datetime.now().isoformat()), default=None)
    entries = [
        replace(
            entry, date=entry.date or (entry.end if entry.end and len(entry.end) == 10 else latest)
        )
        for entry in entries
    ]
    if unread:
        reason = (
            f"dates such as {unread[0][:40]!r} are unclear and left out; write them as YYYY-MM-DD"
        )
        yield Problem(name, reason, lost=False)
    text = "\n".join(lines)
    tables = (Table((0, len(text)), has_header=True),)
    yield Document(name, text, title, tables=tables, entries=tuple(entries), parties=parties)


def _row(cells: Iterable[str | None]) -> str:
    return CELL_BREAK.join(
        " ".join((cell or "").replace("|", "¦").split()) for cell in cells
    ).rstrip(" |")


def _label(party: Party) -> str:
    shown = next((n for n in party.numbers if not n.startswith(("id-", "born:", "unnamed:"))), None)
    if party.name:
        return f"{party.name} ({shown})" if shown else party.name
    return party.numbers[0]


def _share(stake: Stake | None) -> str:
    if stake is None or not stake.in_figures:
        return ""
    return f"{stake.low:g}%" if stake.percent is not None else f"{stake.low:g} to {stake.high:g}%"


def _date(written: str | None, dates: Dates) -> str | None:
    with suppress(ValueError):
        return dates.read_partial(written) if written else None
    return None
