"""How far the whole archive bears a fact out. What falls short is a lead.

Among a thousand sentences about a firm one will be misread, however sure the extractor is of it.
Each kind of evidence moves the log-odds of the surest sentence. docs/facts.md has the figures.
"""

from collections.abc import Callable, Iterable, Sequence
from math import exp, log

from msgspec.structs import replace

from extractor.entities.keys import legal_form, name_key
from extractor.facts.fact import BIDS, CONFIRMED, Doubt, Fact, shares_of
from extractor.facts.timeline import is_soon_after
from extractor.records import IS_A, OWNERSHIP, Entity
from extractor.records.stake import CONTROL
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.vocabulary import words

_SUREST, _EVEN = 0.99, 0.5
# Less than independence would give, since like sentences are misread alike.
_FOR_REPEATS = 2.0
_AGAINST_SILENCE, _AGAINST_DEEP_SILENCE = 0.5, 2.0
_AGAINST_RIVALS = 2.5
# So many of a firm's stories may pass for each one that tells of an owner, before that counts
# against it. A small stake or a failed bid is seldom retold, and a figure is seldom misread.
_STORIES_PER_MENTION = 8
_STORIES_PER_FIGURE = 32
# Past so many times that, a lone claim is wrong about as often as right, however sure it reads.
_DEEP_SILENCE = 5
_MODEL_ALONE = 4  # times as many stories count against what no pattern bears out
MONTHS_TOGETHER = 12
_ROUNDING = 1  # stakes that are rounded may add up to so many points over 100


def _moved(confidence: float, log_odds: float) -> float:
    if not log_odds:
        return confidence
    sure = min(max(confidence, 1 - _SUREST), _SUREST)
    return round(1 / (1 + (1 - sure) / sure * exp(-log_odds)), 3)


def _has_small_figure(fact: Fact) -> bool:
    return fact.stake is not None and fact.stake.in_figures and not fact.control


def is_known_minority(fact: Fact) -> bool:
    return fact.status == "current" and _has_small_figure(fact) and unweighed(fact).is_sound


def _stories_since(company: Entity, fact: Fact) -> int:
    """Those from long before a claim could not have told of it."""
    first = min((phase.as_of or "" for phase in fact.timeline), default="")
    if not company.documents_by_year or not first:
        return company.document_count
    earliest = str(int(first[:4]) - 1)
    return sum(count for year, count in company.documents_by_year if year >= earliest)


def _silence(fact: Fact, company: Entity | None, telling: int, has_pattern: bool) -> float:
    """Stories about a firm often name its owner or suitor, so few that do suggest a misreading.

    So it is with a person's stories and a post.
    """
    if fact.type not in (OWNERSHIP, IS_A) or company is None or not fact.is_sound:
        return 0
    is_seldom_told = fact.type == IS_A or _has_small_figure(fact) or fact.status == "cancelled"
    allowed = _STORIES_PER_FIGURE if is_seldom_told else _STORIES_PER_MENTION
    excess = _stories_since(company, fact) / allowed / telling
    excess *= 1 if has_pattern or fact.type == IS_A else _MODEL_ALONE
    deep = _AGAINST_DEEP_SILENCE * log(max(1, excess / _DEEP_SILENCE))
    return _AGAINST_SILENCE * log(max(1, excess)) + deep


def _is_political(fact: Fact) -> bool:
    """Who "controls" a parliament or a party does not own it."""
    if fact.type != OWNERSHIP or legal_form(name := fact.object_name or ""):
        return False
    key = name_key(name)
    is_named_so = key.rpartition(" ")[2] in words("political_endings", "categories")
    return is_named_so or key.removeprefix("us ") in words("political", "categories")


def weighed_alone(
    fact: Fact, support: Sequence[float], target: Entity | None, telling: int, *, has_pattern: bool
) -> Fact:
    """`support` is the confidence of each independent story, and `target` the entity whose
    stories would tell of the fact. `telling` stories do, clearly or not."""
    best = max(support)
    if CONFIRMED in fact.corrected:
        return replace(fact, own_confidence=1.0, confidence=1.0)
    if fact.is_vouched_for:
        best = max(best, LEAST_CONFIDENCE)
    elif _is_political(fact):
        best = min(best, _EVEN)
    if best < LEAST_CONFIDENCE:
        return replace(fact, own_confidence=best, confidence=best, doubt="unclear")
    repeats = _FOR_REPEATS * log(1 + sum(support) - best)
    confidence = _moved(
        best, repeats - (0 if fact.is_vouched_for else _silence(fact, target, telling, has_pattern))
    )
    doubt: Doubt | None = "unrepeated" if confidence < LEAST_CONFIDENCE else None
    return replace(fact, own_confidence=confidence, confidence=confidence, doubt=doubt)


def unweighed(fact: Fact) -> Fact:
    """As it stood before it was set against other owners."""
    if fact.confidence == fact.own_confidence:
        return fact
    return replace(fact, confidence=fact.own_confidence, doubt=None)


def _reversal(fact: Fact, reverse: Iterable[Fact]) -> float:
    """Two firms may hold parts of each other, but not control each other."""
    against = max((each.sources for each in reverse if each.control), default=0)
    if _has_small_figure(fact) or against <= fact.sources:
        return 0
    return _AGAINST_RIVALS * log(against / fact.sources)


def _is_direct_holding(fact: Fact) -> bool:
    return fact.status == "current" and not fact.is_indirect and bool(fact.stake and fact.stake.low)


def _held_meanwhile(rival: Fact, fact: Fact) -> bool:
    """Whether the rival was reported as holder both by the time of the fact, and about then."""
    theirs, ours = rival.timeline[-1], fact.timeline[-1]
    if not (theirs.latest and ours.latest):
        return theirs.latest == ours.latest
    if (theirs.date or "") > ours.latest:
        return False
    is_recent = ours.deal != "purchase" and is_soon_after(
        ours.latest, theirs.latest, MONTHS_TOGETHER
    )
    return is_recent or (theirs.latest > ours.latest and theirs.deal != "sale")


def _crowding(fact: Fact, rivals: Iterable[Fact], are_one: Callable[[Fact, Fact], bool]) -> float:
    """Shares cannot add up to more than the whole, so the least attested give way."""
    if not fact.stake or not _is_direct_holding(fact):
        return 0
    counted = [fact]
    for rival in rivals:
        if rival.sources <= fact.sources:
            break
        twins = (shares_of(rival) == shares_of(each) or are_one(rival, each) for each in counted)
        if _held_meanwhile(rival, fact) and not any(twins):
            counted.append(rival)
            shares = sum(each.stake.low for each in counted if each.stake)
            if shares > 100 + _ROUNDING or (fact.control and rival.control):
                return _AGAINST_RIVALS * log(rival.sources / fact.sources)
    return 0


def _is_only_an_investor(
    fact: Fact, holders: Iterable[Fact], holdings: Callable[[str, str], Iterable[Fact]]
) -> bool:
    """Stories credit a unit to the best known investor in its parent, who controls neither."""
    if (fact.status, fact.stake, fact.deal) != ("current", CONTROL, None):
        return False
    parents = (each for each in holders if each.control and each.sources > fact.sources)
    return any(
        is_known_minority(stake)
        for parent in parents
        for stake in holdings(fact.subject, parent.subject)
    )


def weighed_against_holder(fact: Fact, holder: Fact) -> Fact:
    """A post that another held at the time, by far more stories, was likely misread."""
    confidence = _moved(fact.own_confidence, -_AGAINST_RIVALS * log(holder.sources / fact.sources))
    doubt: Doubt | None = "contested" if confidence < LEAST_CONFIDENCE else None
    return replace(fact, confidence=confidence, doubt=doubt)


def weighed_together(
    owners: Sequence[Fact],
    holdings: Callable[[str, str], Iterable[Fact]],
    are_one: Callable[[Fact, Fact], bool],
) -> list[Fact]:
    """One firm's owners, each set against the others and against the opposite direction.

    `holdings` gives what one party holds of another. `are_one` tells whether two holders are in
    one group, and so may hold the same shares.
    """
    holders = [fact for fact in owners if fact.is_sound and _is_direct_holding(fact)]
    holders.sort(key=lambda fact: (-fact.sources, fact.id))

    def weighed(fact: Fact) -> Fact:
        if not fact.is_sound or fact.is_vouched_for:
            return fact
        reversal = _reversal(fact, holdings(fact.object or "", fact.subject))
        crowding = 0 if fact.status in BIDS else _crowding(fact, holders, are_one)
        confidence = _moved(fact.own_confidence, -reversal - crowding)
        if _is_only_an_investor(fact, holders, holdings):
            confidence = min(confidence, _EVEN)
        doubt: Doubt = "reversed" if reversal > crowding else "contested"
        if confidence == fact.confidence:
            return fact
        return replace(
            fact, confidence=confidence, doubt=doubt if confidence < LEAST_CONFIDENCE else None
        )

    return [weighed(fact) for fact in owners]
