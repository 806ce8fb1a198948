"""The rows of a table whose columns are known, as entries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from extractor.entities.keys import name_words
from extractor.readers.dates import DATE, Dates
from extractor.readers.parties import has_legal_form, party
from extractor.readers.stakes import read_stake
from extractor.readers.tables.columns import Columns, names_an_owner, parts_of_role
from extractor.readers.tables.headings import CAPTIONS, RELATIONS, STATUSES, is_figure
from extractor.readers.tables.names import (
    AFFILIATES,
    NOTE_MARK,
    Name,
    is_a_kind_of_holder,
    name_at_start,
    name_in,
)
from extractor.readers.tables.posts import post_entries
from extractor.readers.tables.rows import Row
from extractor.records import OWNERSHIP, Kind, Span, Stake, Stance, Status
from extractor.records.document import Entry, Party
from extractor.records.stake import CONTROL, UNSIZED

_NOTHING = re.compile(r"[-–—]+ ?%?|nil|none|0(?:[.,]0*)? ?%?", re.IGNORECASE)
_NO_DATE = re.compile(r"\W*|n/?a|none|null|present|current|ongoing|to date", re.IGNORECASE)
_INDIRECT = re.compile(
    r"(?<!or )(?<!and )\bindirect|controlled corporation|\bdeemed|of spouse", re.I
)
_THROUGH = re.compile(
    r"\b(?:(?:held|owned)(?: \w+)? (?:through|via|by)|subsidiar(?:y|ies) of) ", re.I
)
_ENDED = re.compile(
    r"\b(?:resigned|retired|ceased|sold|disposed|dissolved|liquidated|struck off|deregistered"
    r"|stepped down|until|former)\b(?! from)",
    re.IGNORECASE,
)
_NOT_CONTROLLED = re.compile(
    r"(?i)associate|joint venture|\bjv\b|affiliate|investment|related|shareholdings"
)
_ITSELF = re.compile(r"(?i)(?:the )?(?:company|registrant|parent(?: company)?)")
_PERCENT = re.compile(
    r"(?<![\d.,<>–-])(?<!than )(?<!over )(?<!to )(?<!least )(?<![<>–-] )\d{1,3}(?:[.,]\d+)? ?%"
)
_OF_SHARES = re.compile(r"\(?[\d,. ]+ (?:ordinary |common )?shares\)?", re.IGNORECASE)
_OPEN_STATUSES: tuple[Status, ...] = ("cancelled", "planned", "former")
_DOUBTS: tuple[Stance, ...] = ("denied", "alleged")
_DAY = re.compile(DATE, re.IGNORECASE)


class TableReader:
    """Reads the rows in their order, as each may depend on those above it."""

    def __init__(
        self,
        columns: Columns,
        header: Sequence[str],
        company: str | None,
        caption: str,
        notes: Mapping[str, tuple[str, Span]],
    ) -> None:
        self.has_unclear_stakes = False
        self._columns, self._header, self._caption, self._notes = columns, header, caption, notes
        self._company = party(company, "organization") if company else None
        self._section = ""
        self._parents: dict[int, Party] = {}  # by tier
        self._above: dict[int, Name] = {}  # by column, for a name that is given once for its rows
        self._scale = 1
        self._dates = Dates()

    def read(self, body: Sequence[Row]) -> Iterator[tuple[int, Entry]]:
        """Each entry with the number of its row."""
        for row in body:
            for part in ("start", "end", "date"):
                self._dates.note(self._cell(row, part))
        self._settle_scale(body)
        has_details = 2 * sum(any(row.cells[1:]) for row in body) >= len(body)
        for number, row in enumerate(body):
            if has_details and row.cells[0] and not any(row.cells[1:]) and not self._is_member(row):
                # An address under a name, or a division under its company, starts no section.
                if not row.tier and not re.search(r"\d|c/o|^\(", row.cells[0]):
                    self._section, self._parents = row.cells[0], {}
                continue
            for entry in self._entries(row):
                if not entry.object or name_words(entry.subject.name) != name_words(
                    entry.object.name
                ):
                    yield number, self._dated(entry, row)

    def _is_member(self, row: Row) -> bool:
        """A subsidiary whose other cells are empty."""
        is_list = self._columns.subject is None and self._columns.object == 0
        is_company = has_legal_form(row.cells[0]) and name_in(row.cells[0]) is not None
        return is_list and is_company and not _THROUGH.search(row.cells[0] + " ")

    def _cell(self, row: Row, column: str | int | None) -> str:
        number = self._columns.others.get(column) if isinstance(column, str) else column
        return row.cells[number] if number is not None and number < len(row.cells) else ""

    def _settle_scale(self, body: Sequence[Row]) -> None:
        """A sheet stores 60% as 0.6, but 0.6 may also mean 0.6%."""
        cells = [
            cell for row in body for n in self._columns.percents if (cell := self._cell(row, n))
        ]
        stakes = [stake for cell in cells if (stake := read_stake(cell))]
        if stakes and all(stake.high <= 1 for stake in stakes) and not any("%" in c for c in cells):
            is_whole = self._columns.object is None and abs(sum(s.high for s in stakes) - 1) < 0.002
            self._scale, self.has_unclear_stakes = 100, not is_whole

    def _name(self, row: Row, column: int) -> Name | None:
        is_pair = None not in (self._columns.subject, self._columns.object)
        if cell := self._cell(row, column):
            if column == self._columns.subject:
                cell = f"{self._cell(row, 'given')} {cell}".strip()
            self._above.pop(column, None)
            if self._company and column == self._columns.subject and _ITSELF.fullmatch(cell):
                return Name(self._company.name, (), ())
            if name := name_in(cell):
                self._above[column] = name
            return name
        return self._above.get(column) if is_pair and column == 0 == self._columns.object else None

    def _party(self, name: Name, kind: Kind | None, likely: Kind | None = None) -> Party:
        return party(name.text, kind, aliases=name.aliases, likely=likely)

    def _entries(self, row: Row) -> Iterator[Entry]:
        columns = self._columns
        several = re.split(r"; ?(?![^(]*\))", self._cell(row, columns.subject))
        if len(several) > 1 and all(map(_is_party, several)):
            for part in self._apart(row, several):
                yield from self._entries(part)
            return
        names = [
            None if n is None else self._name(row, n) for n in (columns.subject, columns.object)
        ]
        if any(n is not None and not name for n, name in zip(columns[1:3], names, strict=True)):
            return
        subject, owned = names
        company = self._party(owned, "organization") if owned else self._company
        if company is None:
            return
        if subject and not columns.is_ownership:
            role = self._cell(row, "role") if "role" in columns.others else self._post_in_heading()
            if names_an_owner(role):
                posts = (part for part in parts_of_role(role) if not names_an_owner(part))
                yield from filter(None, [self._holding(row, subject, owned, company)])
                role = ", ".join(posts)
            yield from post_entries(self._party(subject, None, "person"), role, company)
        elif subject and is_a_kind_of_holder(subject.text):
            return
        elif entry := self._holding(row, subject, owned, company):
            yield from [entry] if subject else self._as_related(entry, row)

    def _apart(self, row: Row, names: list[str]) -> Iterator[Row]:
        """A row for each party of a cell. The row's own figure is not that of each."""
        shares = self._columns.percents
        for name in names:
            cells = ["" if n in shares else cell for n, cell in enumerate(row.cells)]
            cells[self._columns.subject or 0] = name
            yield Row(cells, row.tier)

    def _as_related(self, entry: Entry, row: Row) -> Iterator[Entry]:
        """A list of group companies may have the company's own parent in it, and its sisters."""
        relation, kind = self._cell(row, "relation"), self._cell(row, "type")
        # As a company's type, "holding company" is what it does.
        words = relation or (kind if "parent" in kind.lower() else "")
        if RELATIONS["parent"].fullmatch(words) and self._company and entry.object:
            is_indirect = "ultimate" in words.lower() and "immediate" not in words.lower()
            stake = self._stake(row)[0] or CONTROL
            yield replace(
                entry,
                subject=entry.object,
                object=self._company,
                stake=stake,
                is_indirect=is_indirect,
            )
        elif not relation or RELATIONS["holding"].fullmatch(relation):
            yield entry

    def _post_in_heading(self) -> str:
        heading = self._header[self._columns.subject or 0].lower()
        return "director" if "director" in heading or "board" in heading else ""

    def _holding(
        self, row: Row, subject: Name | None, owned: Name | None, company: Party
    ) -> Entry | None:
        marks = (subject or owned or Name("", (), ())).marks
        notes = [self._notes[mark] for mark in marks if mark in self._notes]
        stake, is_past = self._stake(row)
        remarks = " ".join([self._cell(row, "capacity"), self._section])
        is_indirect = bool(_INDIRECT.search(remarks)) or self._is_indirect_by_column(row)
        owner = self._party(subject, None) if subject else self._company
        is_own = owner and self._company and owner.name == self._company.name
        if self._columns.is_groups_share and not is_own and stake and 0 < stake.high < 100:
            stake = UNSIZED
        if not subject:
            self._parents = {
                tier: above for tier, above in self._parents.items() if tier < row.tier
            }
            parent = self._parents[max(self._parents)] if self._parents else None
            if parent and re.search(r"(?i)\bdivisions?\b.{0,200}\bindented", self._caption):
                return None
            self._parents[row.tier] = company
            words = [text for text, _ in notes] + [self._section]
            through = next(filter(None, map(_held_through, words)), None)
            # A figure short of the whole is the group's share, and not that of the firm between.
            if through and (stake is None or stake.percent == 100 or not notes):
                parent = party(through, "organization")
            is_indirect = not parent and (
                is_indirect or bool(through or _INDIRECT.search(" ".join(words)))
            )
            owner = parent or owner
        if owner is None or (stake and not stake.high):
            return None
        is_past = is_past or any(_ENDED.match(text) for text, _ in notes)
        return Entry(
            type=OWNERSHIP,
            subject=owner,
            object=company,
            stake=stake or self._unstated_stake(row),
            is_indirect=is_indirect,
            status="former" if is_past else "current",
            context=tuple(span for text, span in notes if not subject and len(text) < 200),
        )

    def _is_indirect_by_column(self, row: Row) -> bool:
        if not self._header:
            return False
        subject = self._columns.subject
        if subject is not None and re.search(r"(?i)ultimate|\bubo\b", self._header[subject]):
            return True
        if AFFILIATES.match(self._cell(row, subject)):
            return True
        if re.search(r"(?i)ultimate|beneficial|\bubo\b", self._cell(row, "role")):
            return True
        filled = [
            n for n in self._columns.percents if (s := _stake_in(self._cell(row, n))) and s.high
        ]
        return any(re.search(r"(?i)^(?!.*\bdirect).*\bindirect", self._header[n]) for n in filled)

    def _stake(self, row: Row) -> tuple[Stake | None, bool]:
        """The stake, which is 0 where the row says that nothing is held, and whether it is past."""
        cells = [self._cell(row, column) for column in self._columns.percents]
        stakes = [stake for cell in cells if (stake := _stake_in(cell))]
        if len(stakes) > 1 and all(stake.percent is not None for stake in stakes):
            stakes = [Stake.exactly(min(100, round(sum(stake.low for stake in stakes), 6)))]
        if not stakes and cells and cells[0] in self._notes:  # "* Less than 1%"
            note = re.sub(r"(?i)\bone\b", "1", self._notes[cells[0]][0])
            bound = re.search(r"(?i)less than [\d.]+ ?(?:%|per ?cent)", note)
            return bound and read_stake(bound[0]), False
        words = self._cell(row, self._columns.subject) if self._header else " ".join(row.cells)
        if not stakes and (beside := _PERCENT.findall(words)):
            return read_stake(beside[0]) if len(beside) == 1 else None, False  # "Acme Ltd (60%)"
        before = _stake_in(self._cell(row, self._columns.earlier))
        if before and before.high and not any(stake.high for stake in stakes):
            return before, True
        if not stakes or (self.has_unclear_stakes and stakes[0].high):
            return None, False
        low, high = (round(self._scale * edge, 6) for edge in (stakes[0].low, stakes[0].high))
        return replace(stakes[0], low=low, high=high), False

    def _unstated_stake(self, row: Row) -> Stake:
        """A subsidiary or a parent is one by control. Any other holding may be of any size."""
        subject, owned = self._columns.subject, self._columns.object
        headings = " ".join(
            self._header[n] for n in (subject, owned) if n is not None and self._header
        )
        if subject is not None:
            return CONTROL if re.search("(?i)parent|subsidiar", headings) else UNSIZED
        kinds = [cell for n, cell in enumerate(row.cells) if n != owned and not is_figure(cell)]
        topic = self._section or self._caption[-300:]
        is_mixed = _NOT_CONTROLLED.search(" ".join([headings, topic])) or any(
            re.fullmatch("(?i)associate|joint venture", cell) for cell in kinds
        )
        return UNSIZED if is_mixed or self.has_unclear_stakes else CONTROL

    def _dated(self, entry: Entry, row: Row) -> Entry:
        start, end = self._cell(row, "start"), self._cell(row, "end")
        asides = " ".join(re.findall(r"\(([^)]*)\)", " ".join(row.cells)))
        ended = _ENDED.search(f"{asides} {self._cell(row, 'status')}")
        if ended and (day := _DAY.search(asides, ended.end())):
            end = end or day[0]
        has_ended = ended or not _NO_DATE.fullmatch(end) or CAPTIONS["past"].search(self._section)
        words = self._cell(row, "status")
        status = next((each for each in _OPEN_STATUSES if STATUSES[each].search(words)), None)
        # An inactive subsidiary is still owned, but an inactive holder or officer has gone.
        if has_ended or (words.lower() == "inactive" and self._columns.subject is not None):
            status = "former"
        return replace(
            entry,
            start=self._date(start) or entry.start,
            end=self._date(end) or entry.end,
            date=self._date(self._cell(row, "date")),
            status=status or entry.status,
            stance=next((each for each in _DOUBTS if STATUSES[each].search(words)), "stated"),
        )

    def _date(self, written: str) -> str | None:
        with suppress(ValueError):
            return None if _NO_DATE.fullmatch(written) else self._dates.read_partial(written)
        return None


def _is_party(words: str) -> bool:
    """And not the address that follows one."""
    name = name_in(words)
    return bool(name and not name.text[0].isdigit() and ("%" in words or party(name.text).kind))


def _stake_in(cell: str) -> Stake | None:
    text = _OF_SHARES.sub("", NOTE_MARK.sub("", cell)).strip()
    return Stake.exactly(0) if _NOTHING.fullmatch(text) else read_stake(text.strip("()"))


def _held_through(words: str) -> str | None:
    match = _THROUGH.search(words)
    name = match and name_at_start(words[match.end() :])
    return name if name and has_legal_form(name) else None
