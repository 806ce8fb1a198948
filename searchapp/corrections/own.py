"""The user's own statements, and which of the documents' they overrule."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from extractor.facts.assemble import claim_of
from extractor.facts.fact import BIDS
from extractor.facts.periods import first_day, last_day
from extractor.facts.timeline import known_by, order
from extractor.records import Evidence
from searchapp.corrections.marks import DOCUMENT_PREFIX, USER
from searchapp.corrections.records import Correction
from searchapp.index.schema import Citation


def users_statement(correction: Correction, source: str, sentence: str, **fields: Any) -> Citation:
    """It never holds the correction's note, which the public does not see."""
    document = DOCUMENT_PREFIX + correction.id
    address = re.search(r"https?://\S*[^\s.,;)]", source)
    return Citation(
        id=document,
        document=document,
        document_id=document,
        title=source,
        url=address[0] if address else None,
        sentences=(Evidence(sentence),),
        pattern=USER,
        **fields,
    )


def _agree(one: Citation, other: Citation) -> bool:
    """ "Owns" and "a stake" agree with any figure that they allow."""
    if not (one.stake and other.stake):
        return True
    return one.stake.agrees_with(other.stake) and one.is_joint == other.is_joint


def _is_dated_otherwise(citation: Citation, date: str) -> bool:
    own = citation.event_date
    return bool(own and not (own.startswith(date) or date.startswith(own)))


def _against_holding(own: Citation, said: Sequence[Citation]) -> Iterator[Citation]:
    start = first_day(own.event_date or own.date or "")
    for each in said:
        is_same = each.status == "current" and _agree(each, own)
        is_redated = own.event_date and _is_dated_otherwise(each, own.event_date)
        if known_by(each) >= start and (not is_same or is_redated):
            yield each
    if own.event_date:
        # The same stake just before, which would make it older than the user says.
        for each in reversed([each for each in said if "" < known_by(each) < start]):
            if each.status != "current" or not _agree(each, own):
                break
            yield each


def _against_ending(end: str, said: Sequence[Citation]) -> Iterator[Citation]:
    for each in reversed(said):
        if each.status == "current" and known_by(each) <= last_day(end):
            break
        is_early = "" < known_by(each) < first_day(end)
        if each.status == "current" or is_early or _is_dated_otherwise(each, end):
            yield each


def contradicted_by(own: Citation, others: Iterable[Citation]) -> set[str]:
    """The ids of those that tell otherwise of the time that it covers. Newer ones are news."""
    until = last_day(own.date) if own.date else ""
    said = [
        each
        for each in sorted(others, key=order)
        if claim_of(each) == "stated" and (each.status in BIDS) == (own.status in BIDS)
        if known_by(each) <= until
    ]
    found: list[Citation] = []
    if own.status in BIDS:
        found += (each for each in said if known_by(each) == known_by(own))
    elif own.status == "current":
        found += _against_holding(own, said)
    else:
        found += _against_ending(own.event_date, said) if own.event_date else ()
        if own.since:
            held = [e for e in said if known_by(e) < first_day(own.event_date or own.since)]
            found += _against_holding(replace(own, event_date=own.since), held)
    return {each.id for each in found}
