"""Tables of labels and values: a register's extract, an encyclopedia's box, a signature."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from extractor.readers.parties import has_legal_form, is_organization, party
from extractor.readers.stakes import read_stake
from extractor.readers.tables.names import name_in
from extractor.readers.tables.posts import holds_a_post, post_entries
from extractor.readers.tables.rows import Row
from extractor.records import OWNERSHIP
from extractor.records.document import Entry, Party
from extractor.records.stake import CONTROL, UNSIZED

COMPANY_LABEL = re.compile(
    r"(?i)(?:company|entity|legal|registered)(?: name)?|name(?: of (?:the )?company)?"
)
_LABELS = {
    "owner": r"(?:share|stock)holder|owner",
    "beneficial owner": r"(?:ultimate )?beneficial owner|ultimate parent(?: company)?",
    "parent": r"(?:immediate )?parent(?: company)?",
    "owned": r"subsidiar(?:y|ie)",
    "people": r"key people",
    "post": r"(?:managing )?director|(?:company )?secretar(?:y|ie)|chair(?:man|woman)?|ceo|founder",
}
# Between two values, but not within brackets, a number or "Acme, Inc.".
_BETWEEN_VALUES = re.compile(r"(?:; |, |(?<=\)) (?=[A-Z]))(?![^(]*\))")
_PERCENT = re.compile(r"\d{1,3}(?:[.,]\d+)? ?%")
_ENDED = re.compile(r"\b(?:former|until|resigned|ceased)|\d{4} ?[–-] ?\d{2,4}", re.IGNORECASE)
_TWICE = re.compile(r"(\S+ .{2,40}?) \(?(?:Name: )?\1\)?", re.IGNORECASE)
_SIGNATURE = re.compile(r"/s/ ?(.+)")


def label_part(label: str) -> str | None:
    label = re.sub(r"(?:\(s\)|s)?:?$", "", label.lower(), count=1)
    return next((part for part, pattern in _LABELS.items() if re.fullmatch(pattern, label)), None)


def is_labelled(rows: Sequence[Row]) -> bool:
    """Its labels are in the first of two columns, and are not the headings of a header."""
    if any(len(row.cells) > 2 for row in rows):
        return False
    return any(label_part(row.cells[0]) for row in rows[1:]) or len(rows) == 1


def labelled_entries(rows: Sequence[Row], company: str | None) -> Iterator[tuple[int, Entry]]:
    """Each with the number of its row. A label that names a company holds for the rows below."""
    label = ""
    for number, row in enumerate(rows):
        label, value = row.cells[0].rstrip(":") or label, "".join(row.cells[1:])
        if COMPANY_LABEL.fullmatch(label) and row.cells[0]:
            # A plain "Name" may also be that of an officer, under the company's own.
            if label.lower() != "name" or not any(label_part(r.cells[0]) for r in rows[:number]):
                company = value if label.lower() != "name" or is_organization(value) else None
            elif has_legal_form(value):
                company = None if not "".join(rows[number - 1].cells[1:]) else value
        elif company and (part := label_part(label)):
            for item in _items(value):
                for entry in _entries(part, label, item, party(company, "organization")):
                    yield number, replace(entry, status="former") if _ENDED.search(item) else entry


def _items(value: str) -> list[str]:
    items: list[str] = []
    for piece in _BETWEEN_VALUES.split(value):
        # A name has two words at least. A form, a number of shares or a town may follow it.
        is_new = len(re.sub(r"\(.*", "", piece).split()) > 1 and piece[0].isupper()
        is_given_names = bool(items) and items[-1].isupper() and " " not in items[-1]
        if items and (not is_new or is_given_names):
            items[-1] += f", {piece}"
        elif piece:
            items.append(piece)
    return items


def _entries(part: str, label: str, item: str, company: Party) -> Iterator[Entry]:
    name = name_in(re.split(r" \(|,? [–-] |,? (?=\d)", item)[0])
    if not name:
        return
    if part in ("people", "post"):
        role = "".join(re.findall(r"\((.*?)\)", item)[:1]) if part == "people" else label
        role = re.sub(r"(?i)\(s\)$|s$", "", re.sub("(?i)ies$", "y", role))
        yield from post_entries(party(name.text, likely="person"), role, company)
        return
    percent = _PERCENT.search(item)
    stake = (percent and read_stake(percent[0])) or (
        CONTROL if part in ("parent", "owned") else UNSIZED
    )
    other = party(name.text, "organization" if part in ("parent", "owned") else None)
    owner, owned = (company, other) if part == "owned" else (other, company)
    is_indirect = part == "beneficial owner"
    yield Entry(type=OWNERSHIP, subject=owner, object=owned, stake=stake, is_indirect=is_indirect)


def _after_name(cell: str, name: str) -> str:
    is_named = cell.casefold().startswith(name.casefold())
    return cell[len(name) * is_named :].lstrip(", ")


def signature_entries(rows: Sequence[Row], company: str | None) -> Iterator[tuple[int, Entry]]:
    """ "/s/ Jane Roe", and under it the name again with her post, beneath the company's name."""
    signer = ""
    for number, row in enumerate(rows):
        for cell in filter(None, row.cells):
            if signed := _SIGNATURE.search(cell):
                again = _TWICE.match(signed[1])  # the name may be printed in the same cell
                signer, cell = (again[1], signed[1][again.end() :]) if again else (signed[1], "")
            post = re.sub(r"(?i)^(?:title|its):? ?", "", _after_name(cell, signer))
            if signer and holds_a_post(post):
                if company:
                    employer = party(company, "organization")
                    for entry in post_entries(party(signer, "person"), post, employer):
                        yield number, entry
                signer = ""
            elif has_legal_form(cell) and name_in(cell):
                company, signer = cell, ""
