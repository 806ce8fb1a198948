"""Whether one term in a post follows another, where no sentence says so."""

from collections.abc import Iterable

from extractor.facts import Fact
from extractor.facts.posts import is_single_post, post_of
from extractor.vocabulary import words

_MOST_YEARS_APART = 10  # in a longer silence, others are likely to have held the post


def last_held(fact: Fact) -> str:
    """The last day on which someone is known to have had a post, or to be about to."""
    own = fact.timeline[:-1] if fact.successor else fact.timeline
    return max((p.latest for p in own if p.status != "former"), default=own[0].date or "")


def _is_one_seat(fact: Fact) -> bool:
    """A firm has one chairman at a time, but many a "head"."""
    return is_single_post(fact) or post_of(fact.category) == "boss"


def may_be_next(earlier: Fact, later: Fact, holders: Iterable[Fact]) -> bool:
    """The one has left or is leaving, the other is seen in office, and no third may lie between."""
    is_passed_on = earlier.status == "former" or later.status == "planned"
    is_seen = any(phase.status != "former" for phase in later.timeline)
    if not (is_passed_on and is_seen and _is_one_seat(earlier) and _is_one_seat(later)):
        return False
    if earlier.end and later.start and earlier.end[:4] == later.start[:4]:
        return True
    first, last = last_held(earlier), last_held(later) or "9999"
    thirds = (
        last_held(third)
        for third in holders
        if third.status == "former" and earlier.status == "former" and _is_one_seat(third)
        if third.subject not in (earlier.subject, later.subject)
    )
    # A holder with no date at all is taken to be of an earlier time than a dated story.
    return not any(first <= day <= last if day else not earlier.as_of for day in thirds)


def is_in_order(earlier: Fact, later: Fact) -> bool:
    """By the dates, or else by who has left."""
    is_unreported = earlier.successor and not earlier.successor.is_reported
    if is_unreported and post_of(earlier.category) not in words("never_shared", "categories"):
        return False  # the later name may be that of a unit's chairman or president
    first, second = last_held(earlier), last_held(later)
    if "" < first < second:
        return int(second[:4]) - int(first[:4]) <= _MOST_YEARS_APART
    has_left = earlier.status == "former" and later.status != "former" and not earlier.successor
    return has_left and first[:4] == second[:4]
