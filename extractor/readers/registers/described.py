"""One reader for the registers that data/registers.toml describes."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from extractor.entities.keys import name_words
from extractor.readers.parties import party
from extractor.readers.registers.numbers import number
from extractor.readers.registers.pages import Link
from extractor.readers.source import Problem
from extractor.readers.stories import column_key
from extractor.records import IS_A, OWNERSHIP, Kind, Stake
from extractor.records.document import Entry, Party
from extractor.vocabulary import DATA

Record = Mapping[str, str]
FORMATS: dict[str, dict[str, Any]] = tomllib.loads((DATA / "registers.toml").read_text("utf-8"))
_ROLE_FILLING = re.compile(r"^(?:corporate|is) | of$")
_NO_VALUE = {"null", "none", "n/a", "nan", "-"}


def field_key(name: str) -> str:
    return column_key(name.removeprefix("data."))


def format_with(keys: set[str]) -> str | None:
    """The first format whose fields are all there."""
    for name, format in FORMATS.items():
        if all(not keys.isdisjoint(need.split("|")) for need in format["needs"]):
            return name
    return None


def flattened(objects: Iterable[dict[str, Any] | Problem]) -> Iterator[dict[str, str] | Problem]:
    """Each record of a snapshot, or of an API's answer with its list of "items"."""
    for value in objects:
        if isinstance(value, Problem):
            yield value
        elif isinstance(items := value.get("items"), list):
            shared = dict(_fields({**value, "items": None}, "list"))
            yield from (shared | dict(_fields(item)) for item in items if isinstance(item, dict))
        else:
            yield dict(_fields(value))


def _fields(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, field in value.items():
        if isinstance(field, dict):
            yield from _fields(
                field, prefix if name in ("data", "attributes") else prefix + column_key(name)
            )
        elif field is not None:
            text = ", ".join(map(str, field)) if isinstance(field, list) else str(field)
            yield prefix + column_key(name), text


def read(name: str, records: Iterable[Record | Problem]) -> Iterator[Link | Party | Problem]:
    format = FORMATS[name]
    for record in records:
        if isinstance(record, Problem):
            yield record
        elif (subject := _party(record, format["subject"])) is None:
            continue
        elif "link" not in format:
            if subject.name and subject.numbers:
                yield subject
        elif link := _link(record, format, subject):
            yield link


def _first(record: Record, fields: Iterable[str]) -> str:
    for field in fields:
        if (value := record.get(field)) and value.lower() not in _NO_VALUE:
            return value
    return ""


def _matches(record: Record, patterns: Mapping[str, str]) -> bool:
    return any(re.search(pattern, record.get(field, "")) for field, pattern in patterns.items())


def _kind(record: Record, field: str) -> Kind | None:
    value = field if field.startswith("=") else record.get(field, "")
    if value.startswith(("=organization", "corporate", "legal-person")):
        return "organization"
    return "person" if value.startswith(("=person", "individual")) else None


def _party(record: Record, fields: Mapping[str, Any]) -> Party | None:
    numbers = []
    if "numbers_if" not in fields or _matches(record, fields["numbers_if"]):
        for register, names in fields.get("numbers", {}).items():
            found = (number(register, record[name]) for name in names if name in record)
            numbers += list(filter(None, found))[:1]
    name = _first(record, fields.get("name", ()))
    if not name and (not numbers or "born" in fields):
        return None
    aliases = tuple(record[field] for field in fields.get("aliases", ()) if field in record)
    kind = _kind(record, fields.get("kind", ""))
    found_party = party(name, kind, tuple(numbers), aliases, fields.get("likely"))
    if born := [record[field].zfill(2) for field in fields.get("born", ()) if field in record]:
        # A person has no number, but a name with a month of birth is nearly as good as one.
        parts = name_words(found_party.name) or [""]
        birth = f"born:{'-'.join(born[:2])}:{parts[0]} {parts[-1]}"
        return party(name, "person", (birth,))
    return found_party


def _link(record: Record, format: Mapping[str, Any], subject: Party) -> Link | None:
    words = _first(record, format["link"])
    meaning: Mapping[str, Any] = next(
        (link for link in format["links"] if re.search(link["match"], words)), {}
    )
    linked = _party(record, format["object"])
    if (
        not linked
        or not meaning.keys() & {"stake", "role"}
        or _matches(record, format.get("void", {}))
    ):
        return None
    start, end = _period(record, format)
    plain = words.replace("-", " ").replace("_", " ")
    role = meaning.get("role")
    entry = Entry(
        type=IS_A if role is not None else OWNERSHIP,
        subject=subject,
        object=linked,
        role=role or (None if role is None else _ROLE_FILLING.sub("", plain.lower())),
        stake=Stake(*meaning["stake"]) if "stake" in meaning else None,
        is_indirect=meaning.get("indirect", False),
        status="former" if end or _matches(record, format.get("ended", {})) else "current",
        start=start or None,
        end=end or None,
        date=_first(record, format.get("date", ())) or None,
    )
    return Link(entry, meaning.get("words", plain))


def _period(record: Record, format: Mapping[str, Any]) -> tuple[str, str]:
    if period := format.get("period"):
        for prefix in map(period["fields"].format, range(1, 6)):
            if record.get(f"{prefix}periodtype") == period["type"]:
                return record.get(f"{prefix}startdate", "")[:10], record.get(
                    f"{prefix}enddate", ""
                )[:10]
    return _first(record, format.get("start", ())), _first(record, format.get("end", ()))
