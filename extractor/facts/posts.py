"""A post that one person holds at a time ends when a successor takes office."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from extractor.entities.keys import name_words
from extractor.facts.categories import canonical
from extractor.facts.fact import STATUS_SET, Fact, Phase
from extractor.facts.periods import first_day, last_day
from extractor.facts.timeline import OUTNUMBERED, ended_by, is_soon_after, without_successor
from extractor.facts.weighing import MONTHS_TOGETHER, unweighed, weighed_against_holder
from extractor.vocabulary import words

_WELL_KNOWN = 5  # sources


def post_of(category: str | None) -> str:
    """A title without the words that leave it the same post: "acting chairman" is "chairman"."""
    same = words("same_post", "categories") | words("joint", "categories")
    *modifiers, head = canonical(category or "").split() or [""]
    return " ".join([*(word for word in modifiers if word not in same), head])


def is_single_post(fact: Fact) -> bool:
    is_single = post_of(fact.category) in words("single_posts", "categories")
    return is_single and fact.subject_kind == "person" and fact.object is not None


def _is_joint(fact: Fact) -> bool:
    return not words("joint", "categories").isdisjoint(canonical(fact.category or "").split())


def _is_appointment(fact: Fact, term: Phase) -> bool:
    """Whether a document tells of the start of this term."""
    place = fact.timeline.index(term)
    return term.exact or (place > 0 and fact.timeline[place - 1].status == "planned")


def _may_be_one(name: str, other: str) -> bool:
    """In one post, one surname, a part of a name or a slip is more often one person than two."""
    slips = sum(a != b for a, b in zip_longest(name, other))
    short, long = sorted(map(name_words, (name, other)), key=len)
    return slips < 2 or short[-1:] == long[-1:] or set(short) < set(long)


def _succeeds(later: Fact, term: Phase, fact: Fact) -> bool:
    held = fact.timeline[-1]
    if term.latest <= held.latest or _may_be_one(later.subject_name, fact.subject_name):
        return False
    if _is_appointment(later, term) or later.sources >= OUTNUMBERED * fact.sources:
        return True
    # Without word of a change, two names within a few months are as likely a misreading.
    if later.sources == 1 and fact.sources >= _WELL_KNOWN:
        return not is_soon_after(term.latest, held.latest, MONTHS_TOGETHER)
    return not is_soon_after(term.latest, held.latest)


def _covers(term: Phase, day: str) -> bool:
    return (term.date or "") < day < term.latest or is_soon_after(day, term.latest, months=1)


def _without_intruders(holders: Sequence[Fact]) -> list[Fact]:
    """One story's holder, amid the many reports of another's term, is only a lead."""
    known = [fact for fact in holders if fact.is_sound and fact.sources >= _WELL_KNOWN]

    def weighed(fact: Fact) -> Fact:
        term = fact.timeline[-1]
        is_lone = fact.sources == 1 and fact.status == "current" and fact.is_sound
        if is_lone and not (fact.is_vouched_for or _is_appointment(fact, term)):
            for holder in (each for each in known if each.subject != fact.subject):
                terms = (each for each in holder.timeline if each.status == "current" and each.date)
                if any(_covers(each, term.latest) for each in terms):
                    return weighed_against_holder(fact, holder)
        return fact

    return list(map(weighed, holders))


def _settled(fact: Fact, terms: Sequence[tuple[Phase, Fact]]) -> Fact:
    is_open = fact.status == "current" and fact.timeline[-1].latest
    if is_open and fact.is_sound and STATUS_SET not in fact.corrected:
        for term, later in terms:
            if _succeeds(later, term, fact):
                return ended_by(fact, later, term, is_reported=_is_appointment(later, term))
    return fact


def was_succeeded(fact: Fact, reported: str, when: str, others: Iterable[Fact]) -> bool:
    """Whether another's term began between a report of this holder and a later time.

    The fact itself does not show that, if its holder came back for a second term.
    """
    return any(
        reported < (term.date or "") <= (first_day(when) if term.exact else last_day(when))
        for other in others
        if other.is_sound and not _is_joint(other)
        if post_of(other.category) == post_of(fact.category)
        if not _may_be_one(other.subject_name, fact.subject_name)
        for term in other.timeline
        if term.status == "current"
    )


def settle_posts(roles: Iterable[Fact]) -> list[Fact]:
    """The single posts among one organisation's roles, each ended where it was taken over."""
    by_post = defaultdict(list)
    for fact in filter(is_single_post, roles):
        by_post[post_of(fact.category)].append(unweighed(without_successor(fact)))
    settled = []
    for post, holders in by_post.items():
        joint = {fact.subject for fact in holders if _is_joint(fact)}
        if post in words("never_shared", "categories") and not joint:
            holders[:] = _without_intruders(holders)
        terms = [
            (phase, fact)
            for fact in holders
            if fact.is_sound and fact.subject not in joint
            for phase in fact.timeline
            if phase.status == "current" and phase.date
        ]
        terms.sort(key=lambda term: (term[0].date, term[1].id))
        settled += [_settled(fact, terms) for fact in holders]
    return settled
