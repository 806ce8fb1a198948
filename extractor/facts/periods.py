"""What held when. Dates are YYYY, YYYY-MM or YYYY-MM-DD, and compare as text."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from extractor.facts.fact import BIDS, Fact, Phase
from extractor.records import OWNERSHIP, Statement

STILL = "9999"  # the end of what has not ended
_YEARS_FRESH = 3


def first_day(date: str) -> str:
    return date + "0000-01-01"[len(date) :]


def last_day(date: str) -> str:
    """Only for comparing: every month ends on the 31st."""
    return date + "0000-12-31"[len(date) :]


def is_stale(reported: str | None, newest: str | None) -> bool:
    """Whether a report is undated, or so much older than the newest that it may be out of date."""
    return not reported or int(reported[:4]) < int((newest or reported)[:4]) - _YEARS_FRESH


def as_told(fact: Fact, telling: Phase | Statement) -> Fact:
    """The fact as one phase of it, or one document, has it."""
    return replace(
        fact,
        status=telling.status,
        stake=telling.stake,
        is_joint=telling.is_joint,
        deal=telling.deal,
        is_transfer=telling.is_transfer,
        is_merger=telling.is_merger,
        firmness=telling.firmness,
        stance=telling.stance,
        price=telling.price,
        # A successor can have ended only the last phase.
        successor=fact.successor if telling in fact.timeline[-1:] else None,
    )


def as_of(fact: Fact, when: str) -> Fact | None:
    """The fact as it stood in a year, in a month or on a day; None if nothing dates it so early.

    It is current if it held at any time in that period.
    """
    phase = None
    for following in fact.timeline:
        if not following.date or first_day(following.date) > last_day(when):
            continue
        if phase and phase.status == "current" and following.status != "current":
            # A bid for more leaves a stake as it is.
            is_bid = fact.type == OWNERSHIP and following.status in BIDS
            if is_bid or last_day(following.date) > first_day(when):
                continue
        phase = following
    if phase is None:
        return None
    if phase is fact.timeline[-1] and (phase.as_of or "") <= last_day(when):
        return fact
    reported = phase.as_of if phase.as_of and phase.as_of <= last_day(when) else phase.date
    return replace(as_told(fact, phase), as_of=reported)


@lru_cache(maxsize=4096)
def _periods(timeline: tuple[Phase, ...]) -> list[tuple[str, str]]:
    """From when until when a fact held. An unknown beginning is the empty string."""
    periods: list[tuple[str, str]] = []
    start = None
    for phase in timeline:
        if phase.status == "current" and start is None:
            began = phase.deal == "purchase" or periods or phase.exact
            start = first_day(phase.date) if began and phase.date else ""
        elif phase.status == "former" and (start is not None or not periods):
            periods.append((start or "", last_day(phase.date) if phase.date else STILL))
            start = None
    return periods if start is None else [*periods, (start, STILL)]


def held_together(facts: Iterable[Fact]) -> bool:
    """Whether there was a time at which all held. A plan never held."""
    shared = [("", STILL)]
    for fact in facts:
        shared = [
            (max(start, other_start), min(end, other_end))
            for start, end in _periods(fact.timeline)
            for other_start, other_end in shared
            if start < other_end and other_start < end
        ]
    return bool(shared)
