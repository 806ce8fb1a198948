"""Settles the owners of a company: who is to be believed, and who took over from whom."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from extractor.entities.countries import country_of
from extractor.entities.keys import loose_key, name_words
from extractor.facts.fact import BIDS, STATUS_SET, WELL_ATTESTED, Fact, Phase
from extractor.facts.periods import STILL
from extractor.facts.timeline import OUTNUMBERED, ended_by, is_soon_after, without_successor
from extractor.facts.weighing import MONTHS_TOGETHER, unweighed, weighed_together
from extractor.records.stake import CONTROL, UNSIZED

CHAIN_DEPTH = 5
# Far more than any company has; it bounds the work where the documents' links are a tangle.
_MOST_PARENTS = 100
_OF_A_STATE = ("the", "of", "state", "government")
_LONG_NAME = 12  # letters; shorter names often differ in just one


def is_chain_link(fact: Fact) -> bool:
    """Whether the owner can be, or have been, a parent: not where a small stake is stated."""
    is_held = fact.status not in BIDS and unweighed(fact).is_sound
    return is_held and (fact.control or fact.stake == UNSIZED)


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
    short, long = sorted((loose_key(one), loose_key(other)), key=len)
    first, second = (set(key.split()) - {"family"} for key in (short, long))
    initials = "".join(word[0] for word in name_words(max(one, other, key=len)))
    has_initials = len(short) > 2 and initials.startswith(short)
    is_a_slip = len(short) >= _LONG_NAME and short[:1] == long[:1] and _is_one_slip(short, long)
    is_one_state = _state_in(one) == _state_in(other) != ""
    return first <= second or second <= first or has_initials or is_a_slip or is_one_state


def _state_in(name: str) -> str:
    """ "norway" for Norway, the Norwegian State and the Government of Norway."""
    return country_of(" ".join(word for word in name_words(name) if word not in _OF_A_STATE))


def _is_one_slip(one: str, other: str) -> bool:
    """In a long word, as "Fund A" and "Fund B" are two."""
    differing = set(one.split()) ^ set(other.split())
    return OSA.distance(one, other) == 1 and all(w.isalpha() and len(w) > 5 for w in differing)


def _is_of_unknown_age(later: Phase, held: Phase) -> bool:
    """A purchase that the holder's own story tells in passing, with no date, may be the older."""
    return later.is_retold and later.date == held.as_of and held.deal != "sale"


def _follows_undated(later: Phase, held: Phase) -> bool:
    """An undated report may be the older or the newer, but is no older than what it tells of."""
    return held.deal == "sale" or (later.date or "")[:4] > held.last_year


def _displaces_owner(rival: Fact, later: Phase, fact: Fact) -> bool:
    held, is_purchase = fact.timeline[-1], later.deal == "purchase"
    is_recent = is_soon_after(later.latest, held.latest, MONTHS_TOGETHER)
    is_just_reported = bool(held.latest) and is_soon_after(later.latest, held.latest)
    if not is_purchase:
        # Naming the person behind a firm says nothing of its parent, nor the parent of the person.
        is_other_level = fact.is_indirect or rival.subject_kind != fact.subject_kind
        surnames = {loose_key(each.subject_name).rpartition(" ")[2] for each in (fact, rival)}
        if fact.subject_kind == "person" and len(surnames) == 1:
            return False  # more often one person under two spellings than an heir
        if is_just_reported and held.deal != "sale":
            return False  # with no word of a deal, more often another name for the same owner
        is_outnumbered = fact.sources >= OUTNUMBERED * rival.sources
        # Two who are reported side by side are as a rule a parent and its own parent.
        if is_other_level or (is_outnumbered and is_recent) or (later.date or "") <= held.latest:
            return False
    is_in_the_news = is_just_reported or (is_recent and fact.sources >= WELL_ATTESTED)
    if later.is_retold and is_in_the_news and held.deal != "sale":
        return False  # its sale would be a story's news
    if not held.latest:
        return is_purchase and _follows_undated(later, held)
    if held.deal == "sale" and is_purchase:
        return later.latest >= held.latest
    return (later.date or "") > _control_since(fact) and later.latest > held.latest


def _buys_out(later: Phase, fact: Fact) -> bool:
    """Whether a purchase of the whole has ended a lesser stake."""
    held = fact.timeline[-1]
    if later.deal != "purchase" or not (later.stake == CONTROL or later.is_whole):
        return False
    if not (held.latest or _follows_undated(later, held)):
        return False
    # A story that tells of the purchase of all shares names other investors only as earlier ones.
    is_looking_back = later.is_whole and later.exact and held.latest == later.as_of
    return held.latest < (later.date or "") or (is_looking_back and held.stake == UNSIZED)


def _with_sale_settled(fact: Fact, bids: Sequence[Fact]) -> Fact:
    """A sale is no longer pending once every bid for the firm has failed."""
    held = fact.timeline[-1]
    if (fact.status, held.status, held.deal) != ("current", "current", "sale"):
        return fact
    is_open = any(bid.status == "planned" for bid in bids)
    has_failed = any(bid.timeline[-1].latest > held.latest > "" for bid in bids)
    return replace(fact, deal=None if has_failed and not is_open else "sale")


class Owners:
    """Settles one company at a time. `owners_of` gives all that is said of a company's owners."""

    def __init__(self, owners_of: Callable[[str], Iterable[Fact]]) -> None:
        cache = lru_cache(maxsize=10_000)
        self._owners = cache(
            lambda company: [unweighed(without_successor(fact)) for fact in owners_of(company)]
        )
        self._by_owner = cache(self._group_by_owner)
        self._links = cache(self._find_links)
        self._parents = cache(self._find_parents)

    def settle(self, company: str) -> list[Fact]:
        facts = weighed_together(
            self._owners(company),
            lambda owner, owned: self._by_owner(owned).get(owner, ()),
            lambda one, other: self._in_one_group(one, other, one.timeline[-1].date or ""),
        )
        takeovers = sorted(
            (
                (phase, fact)
                for fact in facts
                if fact.is_sound and not fact.is_indirect
                for phase in fact.timeline
                if phase.status == "current" and phase.control and phase.date
            ),
            key=lambda takeover: (takeover[0].date, takeover[1].id),
        )
        bids = [fact for fact in facts if fact.is_sound and fact.status in BIDS]
        return [_with_sale_settled(self._settled(fact, takeovers), bids) for fact in facts]

    def _settled(self, fact: Fact, takeovers: Sequence[tuple[Phase, Fact]]) -> Fact:
        if fact.status != "current" or not fact.is_sound or STATUS_SET in fact.corrected:
            return fact
        for phase, rival in takeovers:
            ends = _displaces_owner(rival, phase, fact) if fact.control else _buys_out(phase, fact)
            ends = ends and not _is_of_unknown_age(phase, fact.timeline[-1])
            if ends and not self._in_one_group(fact, rival, phase.date or ""):
                return ended_by(fact, rival, phase, is_reported=phase.deal == "purchase")
        return fact

    def _in_one_group(self, one: Fact, other: Fact, day: str) -> bool:
        if one.subject == other.subject or _like_named(one.subject_name, other.subject_name):
            return True
        return day < max(
            self._parents(one.subject).get(other.subject, ""),
            self._parents(other.subject).get(one.subject, ""),
        )

    def _group_by_owner(self, company: str) -> dict[str, list[Fact]]:
        grouped: dict[str, list[Fact]] = {}
        for fact in self._owners(company):
            if fact.stance == "stated" and fact.doubt != "unclear":
                grouped.setdefault(fact.subject, []).append(fact)
        return grouped

    def _find_links(self, company: str) -> list[tuple[str, str]]:
        links = sorted(
            filter(is_chain_link, self._owners(company)), key=lambda f: (-f.sources, f.id)
        )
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
