"""FollowTheMoney entities, as Aleph, OpenSanctions and Askwho's own export write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from extractor.readers.parties import party
from extractor.readers.registers.numbers import number, record_id
from extractor.readers.registers.pages import Link
from extractor.readers.source import Problem
from extractor.readers.stakes import read_stake
from extractor.readers.stories import dated
from extractor.records import IS_A, OWNERSHIP, Document, Kind, Stake, Status
from extractor.records.document import Entry, Party
from extractor.records.stake import CONTROL, UNSIZED
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.scratch import Scratch, Table

TITLE = "FollowTheMoney entities"
Object = dict[str, Any]

_KINDS: dict[str, Kind | None] = {
    "Person": "person",
    "LegalEntity": None,
    **dict.fromkeys(
        ("Company", "Organization", "PublicBody", "Asset", "Vessel", "Airplane"), "organization"
    ),
}
# A link's schema, with its type, the properties of its two ends, and its role if it gives none.
_LINKS = {
    "Ownership": (OWNERSHIP, "owner", "asset", None),
    "Directorship": (IS_A, "director", "organization", "director"),
    "Employment": (IS_A, "employee", "employer", "employee"),
    "Membership": (IS_A, "member", "organization", "member"),
    "Family": ("relative_of", "person", "relative", "relative"),
    "UnknownLink": (None, "subject", "object", None),
}
_NUMBERS = {"leiCode": "LEI", "ogrnCode": "RU-OGRN", "innCode": "RU-INN", "wikidataId": "WIKIDATA"}
_OWN_ID = "askwho-"
_STATUSES: dict[str, Status] = {"planned": "planned", "cancelled": "cancelled", "former": "former"}
_ENDED = re.compile(r"(?i)former|ended|ceased|inactive|resigned|terminated")
# Exports from before they gave a confidence hold nothing that was less sure than this.
_UNKNOWN_CONFIDENCE = LEAST_CONFIDENCE
_BEST_LEAD = LEAST_CONFIDENCE - 0.01


class _Exported(msgspec.Struct):
    """What Askwho's export says of a link, beyond the model's own properties."""

    type: str
    status: Status = "current"
    standing: Literal["fact", "lead", "alleged", "denied"] = "fact"
    confidence: float = _UNKNOWN_CONFIDENCE
    category: str | None = None
    stake: Stake | None = None
    indirect: bool = False
    joint: bool = False


def read(
    file: str, objects: Callable[[], Iterator[Object | Problem]], scratch: Scratch
) -> Iterator[Link | Party | Document | Problem]:
    parties: Table[Party] = Table(scratch, Party)
    cases: dict[str, dict[str, list[str]]] = {}  # who sues and who is sued, by the case's id
    for entity in _unnested(objects(), Table(scratch, bool)):
        if isinstance(entity, Problem):
            continue
        if entity.get("schema") in _KINDS and (found := _party(file, entity)):
            if str(entity.get("id")) not in parties:
                parties[str(entity.get("id"))] = found
        elif entity.get("schema") == "CourtCaseParty":
            seats = cases.setdefault(_value(entity, "case") or "", {})
            seats.setdefault(_value(entity, "role") or "", []).extend(_values(entity, "party"))

    def named(ids: list[str]) -> list[Party]:
        return [parties.get(id) or Party("", None, (record_id("ftm", file, id),)) for id in ids]

    linked: Table[bool] = Table(scratch, bool)
    for entity in _unnested(objects(), Table(scratch, bool)):
        if isinstance(entity, Problem):
            yield entity
            continue
        schema, id = entity.get("schema"), str(entity.get("id"))
        if schema in _LINKS:
            ends = [_values(entity, name) for name in _LINKS[schema][1:3]]
        elif seats := cases.get(id, {}):
            ends = [seats.get("plaintiff", []), seats.get("defendant", [])]
        else:
            yield from _unlinked(entity, parties.get(id))
            continue
        for end in chain(*ends):
            linked[end] = True
        for one, other in product(*map(named, ends)):
            if link := _link(entity, one, other):
                yield link
    yield from (found for id, found in parties.in_order() if id not in linked)


def _unnested(
    entities: Iterable[Object | Problem], seen: Table[bool]
) -> Iterator[Object | Problem]:
    """OpenSanctions also writes an entity with its links inside it, and so each link twice."""
    for entity in entities:
        yield entity
        properties = entity.get("properties") if isinstance(entity, dict) else None
        for values in properties.values() if isinstance(properties, dict) else ():
            for inner in values if isinstance(values, list) else ():
                if (
                    isinstance(inner, dict)
                    and "schema" in inner
                    and str(inner.get("id")) not in seen
                ):
                    seen[str(inner.get("id"))] = True
                    yield from _unnested([inner], seen)


def _values(entity: Object, name: str) -> list[str]:
    values = (entity.get("properties") or {}).get(name) or []
    listed = values if isinstance(values, list) else [values]
    return [str(value.get("id") if isinstance(value, dict) else value) for value in listed]


def _value(entity: Object, *names: str) -> str | None:
    return next((value for name in names for value in _values(entity, name)), None)


def _party(file: str, entity: Object) -> Party | None:
    names = list(filter(None, [entity.get("caption"), *_values(entity, "name")]))
    if not _values(entity, "name"):
        return None
    name = next((name for name in names if re.search("[A-Za-z]{2}", name)), names[0])
    given = [
        (register, value)
        for field, register in _NUMBERS.items()
        for value in _values(entity, field)
    ]
    if len(places := _values(entity, "jurisdiction")) == 1 and places[0].lower() == "gb":
        given += [("GB-COH", value) for value in _values(entity, "registrationNumber")]
    numbers = [found for register, value in given if (found := number(register, value))]
    others = [*names, *_values(entity, "alias"), *_values(entity, "previousName")]
    aliases = tuple(dict.fromkeys(other for other in others if other != name))[:20]
    own_id = record_id("ftm", file, str(entity.get("id")))
    return party(name, _KINDS[entity["schema"]], (*numbers, own_id), aliases)


def _link(entity: Object, one: Party, other: Party) -> Link | None:
    schema = entity["schema"]
    type, _, _, usual_role = _LINKS.get(schema, ("sued", "", "", None))
    words, end = _value(entity, "role", "relationship"), _value(entity, "endDate")
    status = _value(entity, "status") or ""
    entry = Entry(
        type=type or "",
        subject=one,
        object=other,
        status="former" if end or _ENDED.search(status) else _STATUSES.get(status, "current"),
        start=_value(entity, "startDate"),
        end=end,
        date=_value(entity, "date"),
    )
    if type == OWNERSHIP:
        remarks = " ".join(filter(None, (words, status, _value(entity, "ownershipType"))))
        is_control = re.search(r"(?i)subsidiar|parent|whole or majority", remarks)
        stake = read_stake(_value(entity, "percentage") or "")
        entry = replace(
            entry,
            stake=stake if stake and stake.high else CONTROL if is_control else UNSIZED,
            is_indirect=bool(re.search(r"(?i)indirect|ultimate|beneficial", remarks)),
        )
    elif usual_role:
        entry = replace(entry, role=_role(words, usual_role))
    if schema == "Family":
        entry = _as_kin(entry, words or "")
    if str(entity.get("id")).startswith(_OWN_ID):
        entry = _as_exported(entry, entity.get("askwho"))
    return Link(entry, words or schema.lower()) if entry.type else None


def _role(words: str | None, usual: str) -> str:
    """The record's own word, if it is a plain English one."""
    role = (words or "").lower().removesuffix(" of")
    is_plain = re.fullmatch(r"[a-z][a-z' -]{1,50}", role) and " or " not in role
    return role if is_plain and role not in ("board member", "family member") else usual


def _as_kin(entry: Entry, words: str) -> Entry:
    """The model's word says what the `relative` is to the `person`, unless it ends in "of"."""
    if words.lower().endswith(" of") or entry.object is None:
        return entry
    return replace(entry, subject=entry.object, object=entry.subject)


def _as_exported(entry: Entry, details: object) -> Entry:
    """What was found in prose stays as sure as it was, and does not pass for a register's word."""
    entry = replace(entry, origin="exported fact", confidence=_UNKNOWN_CONFIDENCE)
    try:
        said = msgspec.convert(details, _Exported)
    except msgspec.ValidationError:
        return entry
    return replace(
        entry,
        type=said.type,
        status=said.status,
        stance="stated" if said.standing == "fact" or said.standing == "lead" else said.standing,
        confidence=min(max(said.confidence, 0), _BEST_LEAD if said.standing == "lead" else 1),
        role=said.category,
        stake=said.stake,
        is_indirect=said.indirect,
        is_joint=said.joint,
    )


def _unlinked(entity: Object, holder: Party | None) -> Iterator[Link | Document | Problem]:
    """The text of a document in Aleph, or the roles in an export that have no company."""
    id = str(entity.get("id"))
    if text := "\n\n".join(_values(entity, "bodyText")):
        title, date = _value(entity, "title") or "", _value(entity, "publishedAt", "date")
        yield from dated(Document(id, text, title, date, _value(entity, "sourceUrl")), id)
    if holder and id.startswith(_OWN_ID):
        for words in _values(entity, "position" if holder.kind == "person" else "description"):
            status, _, post = words.rpartition(": ")
            role, _, field = re.sub(" (?:for|at) ", " of ", post, count=1).partition(" of ")
            entry = Entry(type=IS_A, subject=holder, role=role, field=field or None)
            entry = replace(entry, status=_STATUSES.get(status, "current"))
            yield Link(_as_exported(entry, None), role)
