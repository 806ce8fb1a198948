"""Puts the statements about one pair in order, and reads their history from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import astuple, replace

from extractor.facts.fact import BIDS, Fact, Phase, Successor
from extractor.facts.periods import last_day
from extractor.records import IS_A, Price, Stake, Statement, Status
from extractor.records.stake import CONTROL, MAJORITY, UNSIZED
from extractor.records.statement import PAIR_MODEL

# So many stories for each that says otherwise show that the few were misread.
OUTNUMBERED = 3
_MONTHS_IN_THE_NEWS = 3
_OPENING = 400  # characters, within which a story tells its news

# The order of statements that no date tells apart: that in which a deal runs.
_COURSE: tuple[Status, ...] = ("planned", "cancelled", "current", "former")
_LOOSELY_OWNED = "Y = X's company"  # "her company" is also what a chief executive runs
_ENDINGS = {("current", "former"), ("planned", "cancelled")}


def _event_date(statement: Statement) -> str | None:
    """The date that the sentence gives, unless it is still to come."""
    event = (statement.status in BIDS and statement.since) or statement.event_date
    return None if event and statement.date and event > statement.date else event


def known_by(statement: Statement) -> str:
    """The day by which the statement was true. Empty if undated, so that it is never the newest."""
    event = _event_date(statement)
    if event is None or (statement.registered and statement.status == "current" and statement.date):
        return statement.date or ""
    return min(last_day(event), statement.date or last_day(event))


def is_soon_after(day: str, earlier: str, months: int = _MONTHS_IN_THE_NEWS) -> bool:
    """Whether what happened on the earlier day is still in the news. Both may be undated."""
    late, early = (12 * int(each[:4]) + int(each[5:7]) if each else 0 for each in (day, earlier))
    return day >= earlier and late - early <= months


def story_of(statement: Statement) -> str:
    return statement.story or statement.document


def order(statement: Statement) -> tuple[object, ...]:
    return (
        known_by(statement),
        statement.registered,
        _COURSE.index(statement.status),
        statement.percent or 0,
        statement.control,
        astuple(statement.stake) if statement.stake else (),
        statement.deal or "",
        statement.document,
        statement.sentence,
    )


def _is_told_in_passing(statement: Statement) -> bool:
    """With no date of its own, and too far down to be its story's news."""
    return _event_date(statement) is None and (statement.span or (0,))[0] > _OPENING


def _opened_by(statement: Statement) -> Phase:
    event = _event_date(statement)
    return Phase(
        status=statement.status,
        date=event or statement.date,
        as_of=statement.date,
        stake=statement.stake,
        deal=statement.deal,
        firmness=statement.firmness,
        latest=known_by(statement),
        exact=event is not None,
        price=statement.price,
        stance=statement.stance,
        is_retold=_is_told_in_passing(statement),
        is_transfer=statement.is_transfer,
        is_merger=statement.is_merger,
        is_remainder=statement.is_remainder,
        is_joint=statement.is_joint,
        last_year=statement.last_year,
    )


def _better_price(earlier: Price | None, later: Price | None) -> Price | None:
    """The later one, as offers are raised; but a total says more than a price for each share."""
    if earlier and later and later.per_share and not earlier.per_share:
        return earlier
    return later or earlier


def _extended(phase: Phase, new: Phase) -> Phase:
    dated_by = new if new.exact and new.latest == phase.latest else phase
    return replace(
        phase,
        date=dated_by.date,
        exact=dated_by.exact,
        as_of=max(phase.as_of or "", new.as_of or "") or None,
        latest=new.latest,
        last_year=max(phase.last_year, new.last_year),
        deal=phase.deal or new.deal,
        is_transfer=phase.is_transfer if phase.deal else new.is_transfer,
        is_merger=phase.is_merger and new.is_merger,
        price=_better_price(phase.price, new.price),
        stance="stated" if "stated" in (phase.stance, new.stance) else new.stance,
        is_retold=phase.is_retold and new.is_retold and not dated_by.exact,
    )


def _after_partial_sale(held: Phase, sale: Phase) -> Phase | None:
    """What is left if only a part was sold. No document gave its size, so none is shown."""
    if sale.deal != "sale" or sale.percent is None:
        return None
    size = 100 if held.is_whole else held.percent
    if size is not None and sale.percent < size:
        rest = MAJORITY if Stake.exactly(size - sale.percent).gives_control else UNSIZED
    elif size is None and held.control and sale.percent < MAJORITY.low:
        rest = MAJORITY if held.stake == CONTROL else UNSIZED
    else:
        return None
    return replace(sale, status="current", stake=rest, deal=None, exact=False)


def _allows(new: Phase, known: Phase) -> bool:
    """Whether a report's range takes in the stake that is known."""
    return bool(new.stake and known.stake and new.stake.contains(known.stake))


def _is_vaguer(new: Phase, held: Phase) -> bool:
    """Whether a report says too little to change, or to bear out, the stake that is known."""
    if new.stake == CONTROL and new.deal is None and held.percent and not held.control:
        # Stories call a firm the "unit" of its largest holder, beside others that give the figure.
        return bool(held.latest) and is_soon_after(new.latest, held.latest)
    if new.percent is None:
        return (
            not new.control
            and new.stake != held.stake
            and _allows(new, held)
            and new.deal != "sale"
        )
    is_rounded = held.percent is not None and held.percent != new.percent == round(held.percent)
    if is_rounded and new.deal is None and is_soon_after(new.latest, held.latest):
        return True
    # A purchase cannot lower a stake: its figure is that of the shares added.
    return (
        new.deal == "purchase"
        and not new.control
        and (held.control or new.percent < (held.percent or 0))
    )


def _is_less_by_an_unknown_part(new: Phase, held: Phase) -> bool:
    """Then the known stake no longer holds, unless it is what this very sale left."""
    is_retold = held.is_remainder and is_soon_after(new.latest, held.latest)
    return new.is_remainder and new.percent is None and not is_retold


def _is_another_purchase(new: Phase, held: Phase) -> bool:
    """Reports of one purchase go on for a year or so, and those of a takeover for good."""
    if new.status != "current" or new.deal != "purchase" or new.latest == held.latest:
        return False
    is_held_already = held.status == "current" and held.control and _allows(new, held)
    if is_held_already and not new.exact and (held.deal == "purchase" or new.is_retold):
        return False
    return held.deal != "purchase" or int(new.latest[:4]) - int((held.date or "0")[:4]) > 1


def _state(phase: Phase) -> tuple[object, ...]:
    for_sale = phase.status == "current" and phase.deal == "sale"
    return phase.status, phase.stake, phase.firmness, for_sale, bool(phase.date)


def _following(last: Phase, new: Phase) -> list[Phase]:
    """The phases that take the place of the last one, given the next report."""
    if last.status == "current":
        if _is_less_by_an_unknown_part(new, last):
            return [last, new]
        if new.status == "planned" or (new.status == "current" and _is_vaguer(new, last)):
            return [last]
        if new.status == "current" and (kept := _after_partial_sale(last, new)):
            # The figure is that of the part which is for sale.
            new = replace(new, stake=kept.stake)
        if new.status == "former" and (rest := _after_partial_sale(last, new)):
            return [last, rest]
    is_new_term = new.stake is None and new.exact and (new.date or "") > last.latest > ""
    if _is_another_purchase(new, last) or (is_new_term and new.status == "current"):
        return [last, new]
    goes_on = last.status == new.status or (last.status, new.status) in _ENDINGS
    if goes_on and new.percent is None and _allows(new, last):
        new = replace(new, stake=last.stake, is_joint=last.is_joint)
    if new.status == last.status == "planned" and new.firmness is None:
        new = replace(new, firmness=last.firmness)
    return [_extended(last, new)] if _state(last) == _state(new) else [last, new]


def _without_replaced_stakes(statements: Sequence[Statement]) -> Iterator[Statement]:
    """A story that tells of an old stake and of the one that replaced it does not end a holding."""
    held = defaultdict(list)
    for statement in statements:
        if statement.status == "current" and statement.deal != "sale":
            held[story_of(statement)].append(statement)
    for statement in statements:
        if statement.status != "former" or not any(
            _replaces(stake, statement) for stake in held.get(story_of(statement), ())
        ):
            yield statement


def _replaces(stake: Statement, ended: Statement) -> bool:
    if stake.deal == "purchase":
        is_a_history = _is_told_in_passing(ended) and _is_told_in_passing(stake)
        if stake.percent and is_a_history and (stake.span or ()) > (ended.span or ()):
            return True  # a history goes on to tell how a stake was bought back
        return ended.deal is None and ended.percent not in (None, stake.percent)
    return stake.percent not in (None, ended.percent)


def _with_beginnings(statements: Sequence[Statement]) -> Sequence[Statement]:
    """A record of something that has ended may also say when it began."""
    beginnings = [
        replace(each, status="current", event_date=each.since, deal=None, registered=False)
        for each in statements
        if each.since and each.status == "former"
    ]
    return sorted([*beginnings, *statements], key=order) if beginnings else statements


def _is_failed_bid_retold(statement: Statement, last: Phase) -> bool:
    """A new bid is told in plain words. The model alone often misses that an old one is meant."""
    is_reopening = (last.status, statement.status) == ("cancelled", "planned")
    return is_reopening and statement.pattern == PAIR_MODEL and not statement.firmness


def _is_still_called_so(statement: Statement, last: Phase) -> bool:
    """For some weeks after someone has left a post, stories still give the title."""
    has_left = statement.type == IS_A and last.status == "former" and last.exact
    is_bare = statement.status == "current" and not (statement.event_date or statement.registered)
    return has_left and is_bare and is_soon_after(known_by(statement), last.latest, months=1)


def _without_afterthoughts(statements: Sequence[Statement]) -> Sequence[Statement]:
    """For a while after many stories say that a bid is off, a few still speak of "the offer"."""
    ends = [each for each in statements if each.status == "cancelled"]
    if not ends or any(each.status not in BIDS for each in statements):
        return statements
    last = known_by(ends[-1])
    later = [each for each in statements if known_by(each) > last]
    is_few = OUTNUMBERED * len(set(map(story_of, later))) <= len(set(map(story_of, ends)))
    is_new = any(each.price or not is_soon_after(known_by(each), last) for each in later)
    return statements[: len(statements) - len(later)] if is_few and not is_new else statements


def _without_guessed_control(statements: Sequence[Statement]) -> Sequence[Statement]:
    """Control that no plain word bears out yields to more stories that tell only of a stake."""
    held = [each for each in statements if each.status == "current"]
    claims = [each for each in held if each.control]
    patterns = {each.pattern for each in claims}
    if {each.stake for each in claims} != {CONTROL} or patterns - {PAIR_MODEL, _LOOSELY_OWNED}:
        return statements
    lesser = (each for each in held if not each.control)
    parts = {story_of(s) for s in lesser if s.pattern != PAIR_MODEL or _LOOSELY_OWNED in patterns}
    is_taken_over = held[-1].control and held[-1].deal == "purchase"
    if is_taken_over or len(parts) <= len(set(map(story_of, claims))):
        return statements
    return [
        replace(each, stake=UNSIZED) if each.stake == CONTROL and each.status == "current" else each
        for each in statements
    ]


def _agreed_on_partners(statements: Sequence[Statement]) -> Sequence[Statement]:
    """Many stories name only the leader of a group, so a few that tell of the others are enough."""
    joint = Counter(each.stake for each in statements if each.is_joint)
    if not joint:
        return statements
    told = Counter(each.stake for each in statements)
    return [
        replace(each, is_joint=OUTNUMBERED * joint[each.stake] >= told[each.stake])
        for each in statements
    ]


def phases(statements: Sequence[Statement]) -> list[Phase]:
    """The history that statements tell. They must be sorted by `order`."""
    history: list[Phase] = []
    parts_sold: dict[float | None, str] = {}  # by size, with the day: later reports repeat them
    told = _without_afterthoughts(_without_guessed_control(_agreed_on_partners(statements)))
    for statement in _with_beginnings(list(_without_replaced_stakes(told))):
        new = _opened_by(statement)
        if (
            new.status == "former"
            and new.percent in parts_sold
            and is_soon_after(new.latest, parts_sold[new.percent])
        ):
            continue
        if history and (
            _is_failed_bid_retold(statement, history[-1])
            or _is_still_called_so(statement, history[-1])
        ):
            continue
        history[-1:] = _following(history[-1], new) if history else [new]
        if new.status == "former" and history[-1].status == "current":
            parts_sold[new.percent] = new.latest
    return history


def with_timeline(fact: Fact, timeline: Sequence[Phase]) -> Fact:
    """The fact with the status, stake and dates that this history leaves it with."""
    last = timeline[-1]
    start = None
    held = False
    for phase in timeline:
        if phase.status == "current" and not held:
            start = phase.date if phase.exact else None
        held = phase.status == "current" or (held and phase.status != "former")
    return replace(
        fact,
        status=last.status,
        stake=last.stake,
        is_joint=last.is_joint,
        deal=last.deal,
        is_transfer=last.is_transfer,
        is_merger=all(phase.is_merger for phase in timeline),
        firmness=last.firmness if last.status in ("planned", "current") else None,
        as_of=last.as_of,
        start=start,
        end=last.date if last.status == "former" else None,
        successor=None,
        stance=last.stance,
        price=next((phase.price for phase in reversed(timeline) if phase.price), None),
        timeline=tuple(timeline),
    )


def ended_by(fact: Fact, later: Fact, takeover: Phase, *, is_reported: bool) -> Fact:
    """The fact as former, because a later owner or holder has taken its place."""
    held = fact.timeline[-1]
    ending = Phase(
        status="former",
        date=takeover.date if (takeover.date or "") >= held.latest else takeover.latest,
        as_of=takeover.as_of,
        stake=held.stake,
        latest=takeover.latest,
        is_joint=held.is_joint,
    )
    former = with_timeline(fact, (*fact.timeline, ending))
    return replace(former, successor=Successor(later.id, later.subject_name, is_reported))


def without_successor(fact: Fact) -> Fact:
    """As its own statements leave it."""
    return with_timeline(fact, fact.timeline[:-1]) if fact.successor else fact
