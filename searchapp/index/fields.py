"""The fields of the two Whoosh indexes, and the lookups in them. docs/whoosh.md describes both."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from whoosh import columns, fields, query

from extractor.entities.keys import name_key
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.categories import canonical, head_noun, lists_for
from extractor.facts.fact import digest, pair_of_fact
from extractor.facts.periods import first_day
from extractor.records import IS_A, Status
from searchapp.index.schema import Citation, Overview

FOLDER = "whoosh"
FACTS, ENTITIES = "facts", "entities"  # the names of the indexes
SUMMARY, PATTERNS = "summary.json", "patterns.json"  # files beside that folder

INPUTS_BYTES = 16  # of the digest of all that a pair's facts were made of

Values = dict[str, Any]  # by field: one value, a list of them, or None


class Summary(Struct, frozen=True):
    """What is known of the index as a whole."""

    overview: Overview
    directed: dict[str, bool]
    categories: list[tuple[str, int]]  # the commonest, each with the length of its list
    owners: list[tuple[str, int]]  # the ids of the largest, each with its number of holdings


class Label(NamedTuple):
    """Enough to filter and count a long list without reading its facts."""

    subject: int  # a hash of its id
    status_number: int
    year_number: int  # 0 for undated

    @property
    def status(self) -> Status:
        return STATUS_ORDER[self.status_number]

    @property
    def year(self) -> str:
        return f"{self.year_number:04}" if self.year_number else ""


def label_of(fact: Fact) -> Label:
    year = int((fact.as_of or "0")[:4])
    return Label(int(digest(fact.subject), 16), STATUS_ORDER.index(fact.status), year)


def _packed() -> fields.COLUMN:
    """MessagePack, which is read many times as fast as Whoosh's pickled stored fields."""
    return fields.COLUMN(columns.VarBytesColumn(write_offsets_cutoff=0))


def fact_schema() -> fields.Schema:
    shown = ("type", "subject", "object", "category", "status", "standing")
    terms = ("pair", "related_to", "deal", "currency", "document", "pattern")
    of_roles = ("list", "head", "word", "field")
    return fields.Schema(
        id=fields.STORED,
        **{name: fields.ID(stored=True) for name in shown},
        **dict.fromkeys((*terms, *of_roles), fields.ID),
        **{
            name: fields.NUMERIC(float, shift_step=0)
            for name in ("percent_min", "percent_max", "price")
        },
        **{
            name: fields.NUMERIC(int, shift_step=0)
            for name in ("as_of", "start", "end", "deal_date")
        },
        record=_packed(),
        citations=_packed(),
        inputs=fields.COLUMN(columns.FixedBytesColumn(INPUTS_BYTES)),
        label=fields.COLUMN(columns.StructColumn("!QBH", (0, 0, 0))),
    )


def entity_schema() -> fields.Schema:
    forms = ("name", "spacing", "loose", "surname", "acronym")
    return fields.Schema(
        id=fields.ID(stored=True),
        kind=fields.ID(stored=True),
        shown_name=fields.STORED,
        **dict.fromkeys((*forms, "start", "first_word", "any_word", "ends"), fields.ID),
        record=_packed(),
        spellings=_packed(),
    )


def day_number(date: str) -> int:
    """20190305. A year or a month stands for its first day."""
    return int(first_day(date).replace("-", ""))


def fact_values(fact: Fact, citations: Sequence[Citation]) -> Values:
    """What a fact is found by."""
    deals = [phase for phase in fact.timeline if phase.deal or phase.status == "planned"]
    dates = {"as_of": fact.as_of, "start": fact.start, "end": fact.end}
    price = fact.price
    values: Values = {
        "pair": pair_of_fact(fact.id),
        "type": fact.type,
        "subject": fact.subject,
        "object": fact.object,
        "category": canonical(fact.category or "") or None,
        "related_to": fact.related_to,
        "status": fact.status,
        "standing": fact.standing,
        "percent_min": fact.stake.low if fact.stake else None,
        "percent_max": fact.stake.high if fact.stake else None,
        "price": price.amount if price and not price.per_share else None,
        "currency": price.currency if price else None,
        "deal": sorted({phase.deal or "purchase" for phase in deals}) if fact.stake else None,
        "deal_date": sorted({day_number(p.date) for p in deals if p.date and fact.stake}),
        **{name: day_number(date) for name, date in dates.items() if date},
        "document": sorted({citation.document for citation in citations}),
        "pattern": sorted({citation.pattern for citation in citations if citation.pattern}),
    }
    if fact.type == IS_A and fact.is_sound and fact.category:
        values |= {
            "list": lists_for(fact.category, is_person=fact.subject_kind == "person"),
            "head": head_noun(fact.category) or None,
            "word": sorted(set(canonical(fact.category).split())),
            "field": None if fact.object else name_key(fact.object_name or "") or None,
        }
    return {name: value for name, value in values.items() if value not in (None, [])}


class Range(NamedTuple):
    """Both ends are included, and None leaves one open."""

    low: float | None = None
    high: float | None = None

    def has(self, number: float) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )


Condition = tuple[str, str | Range]  # a field, and the term or the range that it must have
Lookup = tuple[Condition, ...]  # all must hold


def as_term(text: str) -> bytes:
    """Undecodable bytes of a command line arrive as lone surrogates."""
    return text.encode(errors="surrogatepass")


def as_query(lookup: Lookup) -> query.Query:
    """Built as objects: Whoosh's parser would take a user's text for syntax."""
    parts = [
        query.NumericRange(field, *wanted)
        if isinstance(wanted, Range)
        else query.Term(field, as_term(wanted))
        for field, wanted in lookup
    ]
    return parts[0] if len(parts) == 1 else query.And(parts)


def matches(lookup: Lookup, values: Values) -> bool:
    """What the query would say of a fact that a correction has changed, and no index holds."""

    def holds(field: str, wanted: str | Range) -> bool:
        own = values.get(field, [])
        listed = own if isinstance(own, list) else [own]
        return any(map(wanted.has, listed)) if isinstance(wanted, Range) else wanted in listed

    return all(holds(field, wanted) for field, wanted in lookup)
