"""The tables of the Whoosh index: their keys and their rows."""

from typing import Literal

from msgspec import Raw, Struct

from extractor.facts import Fact
from extractor.records import Entity, Pattern, Status
from searchapp.index.schema import Citation, DocumentInfo, Overview
from searchapp.index.tables import Table

Side = Literal["subject", "object"]
Label = tuple[Status, str]  # the year is empty for an undated fact

CITATIONS_IN_ROW = 20
ROLES_IN_ROW = 50
MOST_RANKED = 200


class Summary(Struct, frozen=True):
    overview: Overview
    directed: dict[str, bool]


class Rankings(Struct, frozen=True):
    categories: list[tuple[str, int]]
    owners: list[tuple[Entity, int]]


class FactRow(Struct, frozen=True, array_like=True, gc=False):
    """A fact and some of its citations, so that the first few cost no more if it has thousands."""

    fact: Fact
    role_number: int | None  # its place in ROLES
    citations: list[Citation]


class RoleLabels(Struct, frozen=True):
    """The status and year of every role, so that a list is filtered without reading its facts."""

    labels: list[Label]
    packed: bytes  # for each role number, a place in `labels`


class DocumentRow(Struct, frozen=True, array_like=True, gc=False):
    info: DocumentInfo
    fact_ids: list[str]


# The one key of each of these is WHOLE.
WHOLE = "all"
SUMMARY = Table("summary", Summary)
RANKINGS = Table("rankings", Rankings)
PATTERNS = Table("patterns", list[Pattern])
ROLE_LABELS = Table("label", RoleLabels)

ENTITIES = Table("entity", Entity)  # by id
DOCUMENTS = Table("document", DocumentRow)  # by key
EVIDENCE = Table("fact", FactRow)  # by evidence_key
BY_PARTY = Table("party", list[Fact])  # by party_key, best first
BY_FIELD = Table("field", list[Fact])  # roles, by the name_key of an object that is no name
BY_TYPE = Table("type", list[Fact])  # all but roles and ownership, which are too many for a row
BY_PATTERN = Table("pattern", list[str])  # fact ids, by pattern_key

# All roles are numbered, best first, so that a long list is merged and paged as numbers alone.
ROLES = Table("role", list[Raw])  # Facts, by roles_key
CATEGORIES = Table("category", dict[str, bytes])  # by noun: each category's packed role numbers


def evidence_key(fact_id: str, row: int) -> str:
    return f"{fact_id} {row:06}"


def party_key(entity_id: str, side: Side, type: str) -> str:
    return f"{entity_id} {side} {type}"


def pattern_key(type: str, pattern: str) -> str:
    return f"{type} {pattern}"


def roles_key(row: int) -> str:
    return f"{row:08}"
