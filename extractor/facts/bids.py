"""Tells the bids that ended in a holding from those that stand beside it."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from extractor.facts.fact import BIDS, Phase
from extractor.facts.periods import last_day
from extractor.facts.timeline import OUTNUMBERED, is_soon_after, known_by, phases, story_of
from extractor.records import Statement
from extractor.records.stake import CONTROL

S = TypeVar("S", bound=Statement)

# Control of no stated size: more than any partial stake, and less than a stated whole.
_NEARLY_ALL = 99.99


def _size(phase: Phase) -> float:
    return _NEARLY_ALL if phase.stake == CONTROL else phase.stake.low if phase.stake else 0


def _begun_by(phase: Phase) -> str:
    """A purchase "in 2017" may have come after any bid of that year."""
    return min(last_day(phase.date), phase.latest) if phase.date else ""


def _in_force(holding: Sequence[Phase], day: str) -> Phase | None:
    """The stake that was held on a day."""
    begun = [phase for phase in holding if _begun_by(phase) <= day]
    return begun[-1] if begun and begun[-1].status == "current" else None


def _gives(phase: Phase, bid: Statement, before: Phase | None) -> bool:
    """Whether this phase has what the bid sought, and did not have it already."""
    if before is not None:
        bought_out = phase.deal == "purchase" and phase.control and phase.percent is None
        if phase.status != "current" or not (bought_out or _size(phase) > _size(before)):
            return False
    elif phase.status == "former" and not _size(phase):
        return True
    if bid.percent is not None:
        return _size(phase) >= min(bid.percent, _NEARLY_ALL)
    is_definite = phase.deal == "purchase" or phase.percent is not None
    return phase.control or (is_definite and not (bid.control or before))


def _was_completed(bid: Statement, holding: Sequence[Phase]) -> bool:
    day = known_by(bid)
    before = _in_force(holding, day)
    return any(_gives(phase, bid, before) for phase in holding if _begun_by(phase) > day)


def _is_stale(
    bid: Statement, holding: Sequence[Phase], completed: set[tuple[float | None, bool]]
) -> bool:
    """Whether a plan is the late report of a deal that is done."""
    held = _in_force(holding, known_by(bid))
    if held is None or bid.status != "planned" or (bid.date and not held.date):
        return False
    if held.is_whole or (held.control and (bid.percent, bid.control) in completed):
        return True
    if held.percent is not None:
        return held.percent == bid.percent
    return held.deal == "purchase" and (held.control or not (bid.control or bid.percent))


def _is_retold(hold: Statement) -> bool:
    """Whether a story looks back on a purchase, which settles that it took place."""
    return bool(hold.event_date and hold.date) and not is_soon_after(
        hold.date or "", known_by(hold)
    )


def _was_premature(holds: Sequence[Statement], bids: Sequence[Statement]) -> bool:
    """Whether later news shows that a takeover which was reported as done never was."""
    if any(
        hold.status != "current" or not hold.control or (hold.percent or 100) < 100
        for hold in holds
    ):
        return False
    if any(hold.registered or _is_retold(hold) for hold in holds):
        return False
    last_held = known_by(holds[-1])
    later = [bid for bid in bids if known_by(bid) > last_held and (bid.percent or 100) == 100]
    support = len({story_of(hold) for hold in holds})
    if len({story_of(bid) for bid in later}) >= OUTNUMBERED * support:
        return True
    last_bid = bids[-1]
    if support == 1 and all(hold.deal is None for hold in holds):
        # A lone passing mention, with no word of a purchase, is the dropped bid misread.
        return last_bid.status == "cancelled" and is_soon_after(last_held, known_by(last_bid))
    # An offer that was turned down before the purchase is often retold after it.
    called_off = [bid for bid in bids if bid.status == "cancelled"]
    return (
        all(hold.deal == "purchase" for hold in holds)
        and all(known_by(bid) > last_held for bid in called_off)
        and len({story_of(bid) for bid in later if bid.status == "cancelled"}) >= support
    )


def with_failures_dated(statements: list[S]) -> list[S]:
    """An undated report of a failed bid is of the failure that another undated text dates."""

    def is_undated_failure(statement: Statement) -> bool:
        return statement.status == "cancelled" and not statement.date

    dates = {each.since for each in statements if each.since and is_undated_failure(each)}
    if len(dates) != 1:
        return statements
    [date] = dates
    return [replace(each, since=date) if is_undated_failure(each) else each for each in statements]


def tracks(statements: Sequence[S]) -> list[tuple[list[S], list[Phase]]]:
    """The holding and the open bid, where there is one, each with its statements and history.

    The statements are about one owner and one company, and sorted by `order`.
    """
    bids = [statement for statement in statements if statement.status in BIDS]
    holds = [statement for statement in statements if statement.status not in BIDS]
    if not bids or not holds or _was_premature(holds, bids):
        return [(list(statements), phases(bids or holds))]

    holding = phases(holds)
    completed: list[S] = []
    stale: list[S] = []
    still_open: list[S] = []
    terms: set[tuple[float | None, bool]] = set()
    for bid in bids:
        if _was_completed(bid, holding):
            completed.append(bid)
            terms.add((bid.percent, bid.control))
        else:
            (stale if _is_stale(bid, holding, terms) else still_open).append(bid)

    history = _interleaved(phases(completed), holding)
    held = (holds + completed + stale, history)
    return [held, (still_open, phases(still_open))] if still_open else [held]


def _interleaved(bids: list[Phase], holding: list[Phase]) -> list[Phase]:
    """Keeps the holding's own order, which dates of differing precision could upset."""
    history = []
    for phase in holding:
        while bids and (bids[0].date or "") < _begun_by(phase):
            history.append(bids.pop(0))
        history.append(phase)
    return history
