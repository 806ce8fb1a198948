"""A later majority owner supersedes an earlier one, unless the two are in one chain."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from extractor.entities.keys import loose_key
from extractor.facts.fact import BIDS, STATUS_SET, Fact, Phase
from extractor.facts.periods import STILL
from extractor.facts.timeline import OUTNUMBERED, is_soon_after, with_timeline
from extractor.records.stake import UNSIZED

CHAIN_DEPTH = 5
# Far more than any company has; it bounds the work where the documents' links are a tangle.
_MOST_PARENTS = 100
_LIKELY = 0.5


def is_chain_link(fact: Fact) -> bool:
    """Whether the owner can be, or have been, a parent: not where a small stake is stated."""
    return fact.status not in BIDS and (fact.control or fact.stake == UNSIZED)


def _unsuperseded(fact: Fact) -> Fact:
    return with_timeline(fact, fact.timeline[:-1]) if fact.superseded_by else fact


def _control_since(fact: Fact) -> str:
    """When the run of control that ends the timeline began."""
    since = ""
    for phase in reversed(fact.timeline):
        if phase.status != "current" or not phase.control:
            break
        since = phase.date or since
        if phase.deal == "purchase":
            break
    return since


def _like_named(one: str, other: str) -> bool:
    """Such owners are as a rule one company under two names, or a parent and its unit."""
    first, second = loose_key(one).split(), loose_key(other).split()
    return set(first) <= set(second) or set(second) <= set(first)


def _comes_after(later: Phase, held: Phase, since: str) -> bool:
    if not held.latest:
        # An undated report may be the older or the newer. Only an outright purchase outweighs it.
        return later.deal == "purchase"
    if held.deal == "sale" and later.deal == "purchase":
        return later.latest >= held.latest
    return (later.date or "") > since and later.latest > held.latest


def _is_outweighed(rival: Fact, later: Phase, fact: Fact) -> bool:
    """A passing mention is no takeover if it is doubtful, or follows many that say otherwise."""
    is_recent = is_soon_after(later.latest, fact.timeline[-1].latest)
    return later.deal != "purchase" and (
        rival.confidence < _LIKELY <= fact.confidence
        or (is_recent and fact.sources >= OUTNUMBERED * rival.sources)
    )


class Succession:
    """Settles the owners of one company at a time. `owners_of` gives ownership facts by object."""

    def __init__(self, owners_of: Callable[[str], Iterable[Fact]]) -> None:
        self._owners_of = owners_of
        self._links = cache(self._find_links)
        self._parents = cache(self._find_parents)

    def settle(self, company: str) -> list[Fact]:
        facts = [_unsuperseded(fact) for fact in self._owners_of(company)]
        takeovers = sorted(
            (
                (phase, fact)
                for fact in facts
                for phase in fact.timeline
                if phase.status == "current" and phase.control and phase.date
            ),
            key=lambda takeover: (takeover[0].date, takeover[1].id),
        )
        return [self._settled(fact, takeovers) for fact in facts]

    def _settled(self, fact: Fact, takeovers: Sequence[tuple[Phase, Fact]]) -> Fact:
        if fact.status != "current" or not fact.control or STATUS_SET in fact.corrected:
            return fact
        held, since = fact.timeline[-1], _control_since(fact)
        first = bisect_left(takeovers, since, key=lambda takeover: takeover[0].date or "")
        for position in range(first, len(takeovers)):
            phase, rival = takeovers[position]
            if (
                _comes_after(phase, held, since)
                and not _is_outweighed(rival, phase, fact)
                and not self._in_one_chain(fact, rival, phase)
            ):
                ended = Phase(
                    status="former",
                    date=phase.date if (phase.date or "") >= held.latest else phase.latest,
                    as_of=phase.as_of,
                    stake=held.stake,
                    latest=phase.latest,
                )
                former = with_timeline(fact, (*fact.timeline, ended))
                return replace(former, superseded_by=rival.subject_name)
        return fact

    def _in_one_chain(self, fact: Fact, rival: Fact, takeover: Phase) -> bool:
        until = max(
            self._parents(fact.subject).get(rival.subject, ""),
            self._parents(rival.subject).get(fact.subject, ""),
        )
        return (
            fact.subject == rival.subject
            or until > (takeover.date or "")
            or _like_named(fact.subject_name, rival.subject_name)
        )

    def _find_links(self, company: str) -> list[tuple[str, str]]:
        facts = (_unsuperseded(fact) for fact in self._owners_of(company))
        links = sorted(filter(is_chain_link, facts), key=lambda fact: (-fact.sources, fact.id))
        return [(fact.subject, fact.end or STILL) for fact in links[:_MOST_PARENTS]]

    def _find_parents(self, company: str) -> dict[str, str]:
        """Each direct or indirect parent, with the date until which it was one."""
        parents: dict[str, str] = {}
        level = {company: STILL}
        for _ in range(CHAIN_DEPTH):
            above: dict[str, str] = {}
            for child, held_until in level.items():
                for parent, end in self._links(child):
                    if min(end, held_until) > parents.get(parent, ""):
                        parents[parent] = above[parent] = min(end, held_until)
                if len(parents) >= _MOST_PARENTS:
                    return parents
            level = above
        return parents
