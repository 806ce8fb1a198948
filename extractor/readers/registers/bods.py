"""The Beneficial Ownership Data Standard, versions 0.1 to 0.4."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from extractor.readers.parties import party
from extractor.readers.registers.numbers import number, record_id
from extractor.readers.registers.pages import Link
from extractor.readers.source import Problem
from extractor.readers.stakes import read_stake
from extractor.records import IS_A, OWNERSHIP, Stake
from extractor.records.document import Entry, Party
from extractor.records.stake import UNSIZED
from extractor.scratch import Scratch, Table

TITLE = "Beneficial ownership statements"
Object = dict[str, Any]

# By the type of an interest, in lower case and without hyphens.
_HOLDINGS = ("shareholding", "votingrights", "rightstosurplusassetsondissolution", "")
_ROLES = {
    "boardmember": "director",
    "boardchair": "chair",
    "seniormanagingofficial": "senior managing official",
    **{role: role for role in ("settlor", "trustee", "protector", "nominee", "nominator")},
    **{f"{role}oftrust": role for role in ("settlor", "trustee", "protector", "beneficiary")},
    "beneficiaryoflegalarrangement": "beneficiary",
}


def read(
    file: str, objects: Callable[[], Iterator[Object | Problem]], scratch: Scratch
) -> Iterator[Link | Problem]:
    known = _Records(file, scratch)
    for statement in objects():
        if not isinstance(statement, Problem):
            known.note(statement)
    for statement in objects():
        if isinstance(statement, Problem):
            yield statement
        elif "subject" in _details(statement):
            yield from known.links(statement)


def _details(statement: Object) -> Object:
    details: Object = statement.get("recordDetails", statement)
    return details


def _id(statement: Object) -> str:
    return str(statement.get("recordId") or statement.get("statementID"))


def _reference(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("describedByEntityStatement") or value.get("describedByPersonStatement")
    return str(value or "")


def _type(interest: Object) -> str:
    kind = str(interest.get("type", "")).strip().lower().replace("-", "")
    return "" if kind in ("unknowninterest", "unpublishedinterest") else kind


class _Records:
    """The parties of a file, by which its relationships are read."""

    def __init__(self, file: str, scratch: Scratch) -> None:
        self._file = file
        self._parties: Table[Party] = Table(scratch, Party)
        self._nominations: dict[str, dict[str, str]] = {}  # each with its nominee and nominator

    def note(self, statement: Object) -> None:
        details, id = _details(statement), _id(statement)
        if "subject" not in details:
            if found := self._party(id, details):
                self._parties[id] = found
            return
        for interest in details.get("interests") or ():
            if _type(interest) in ("nominee", "nominator"):
                seats = self._nominations.setdefault(_reference(details["subject"]), {})
                seats[_type(interest)] = _reference(details.get("interestedParty"))

    def _party(self, id: str, details: Object) -> Party | None:
        names = [
            name.get("fullName") or f"{name.get('givenName', '')} {name.get('familyName', '')}"
            for name in details.get("names") or ()
        ]
        names = [name for name in (details.get("name"), *names) if name and name.strip()]
        if not names:
            return None  # withheld or unknown
        own_id = record_id("bods", self._file, id)
        if "names" in details:
            return party(names[0], "person", (own_id,), tuple(names[1:]))
        if "arrangement" in str(details.get("entityType")) and not details.get("identifiers"):
            own_id = f"unnamed:{own_id}"  # each "Joint shareholding" is another
        given = [
            (i.get("scheme") or "", str(i.get("id", ""))) for i in details.get("identifiers") or ()
        ]
        numbers = [found for scheme, code in given if (found := number(scheme, code))]
        aliases = tuple(details.get("alternateNames") or ())
        return party(names[0], "organization", (*numbers, own_id), aliases)

    def links(self, statement: Object) -> Iterator[Link]:
        details = _details(statement)
        holder_id, held_id = (
            _reference(details.get("interestedParty")),
            _reference(details["subject"]),
        )
        seats = self._nominations.get(holder_id, {})
        # What a nomination holds is held by its nominee.
        holder = self._parties.get(seats.get("nominee", holder_id))
        held = self._parties.get(held_id)
        if not holder or not held:
            return
        interests = details.get("interests") or [{}]
        kinds = set(map(_type, interests))
        best = next(
            (kind for kind in _HOLDINGS if kind in kinds), None
        )  # shares and votes are one link
        day = str(statement.get("statementDate", ""))[:10] or None
        for interest in interests:
            kind, level = (
                _type(interest),
                interest.get("directOrIndirect") or interest.get("interestLevel"),
            )
            linked = held
            if kind == "nominee":
                linked = self._parties.get(self._nominations[held_id].get("nominator", ""), held)
            if kind == "nominator" or (kind in _HOLDINGS and kind != best):
                continue
            is_closed = statement.get("recordStatus") == "closed"
            end = interest.get("endDate") or (day if is_closed else None)
            has_ended = bool(end) and (not day or str(end) <= day or is_closed)
            is_holding = kind == best
            entry = Entry(
                type=OWNERSHIP if is_holding else IS_A,
                subject=holder,
                object=linked,
                role=None if is_holding else _ROLES.get(kind, "person with significant control"),
                stake=_stake(interest.get("share") or {}) if is_holding else None,
                is_indirect=is_holding and level == "indirect",
                status="former" if has_ended else "current",
                start=interest.get("startDate"),
                end=end if has_ended else None,
                date=day,
            )
            words = re.sub(
                r"(?<=[a-z])(?=[A-Z])|-", " ", interest.get("type") or "interest"
            ).lower()
            yield Link(entry, f"{words}, indirect" if level == "indirect" else words)


def _stake(share: Object) -> Stake:
    if isinstance(written := share.get("exact"), str):  # as a sheet's converter leaves it
        return read_stake(written) or UNSIZED
    if isinstance(exact := share.get("exact"), int | float) and 0 < exact <= 100:
        return Stake.exactly(exact)
    low, includes_low = _bound(share, "minimum", "exclusiveMinimum", 0)
    high, includes_high = _bound(share, "maximum", "exclusiveMaximum", 100)
    if not 0 <= low <= high <= 100 or not high or (low, high) == (0, 100):
        return UNSIZED
    return Stake(low, high, includes_low and low > 0, includes_high)


def _bound(share: Object, name: str, exclusive_name: str, default: float) -> tuple[float, bool]:
    """Up to version 0.2 the exclusive field is a flag, and later the bound itself."""
    exclusive = share.get(exclusive_name)
    if isinstance(exclusive, int | float) and not isinstance(exclusive, bool):
        return exclusive, False
    value = share.get(name)
    return (value, not exclusive) if isinstance(value, int | float) else (default, True)
