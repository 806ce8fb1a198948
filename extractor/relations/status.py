"""What one document says in the end of each pair: current, planned, cancelled or former."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from extractor.candidates import Modality
from extractor.matcher import Matcher
from extractor.records import OWNERSHIP, Deal, Firmness, Status
from extractor.relations.claims import Claim
from extractor.vocabulary import DATA, words

_NOT_YET = ("agreed", "offered", "planned", "possible")
_FIRMNESS: dict[str, Firmness] = {"agreed": "agreed", "offered": "offered", "possible": "possible"}


@dataclass(slots=True)
class Verdict:
    claim: Claim
    status: Status
    deal: Deal | None = None
    firmness: Firmness | None = None
    percent: float | None = None
    control: bool = False
    is_assumed: bool = False  # a bare "purchase of", or a headline, does not say that it is done

    @property
    def position(self) -> int:
        return self.claim.candidate.excerpt


@cache
def _readings() -> dict[str, Matcher]:
    lists = tomllib.loads((DATA / "relations" / "readings.toml").read_text(encoding="utf-8"))
    return {name: Matcher(patterns, "relations/words") for name, patterns in lists.items()}


@lru_cache(maxsize=50_000)
def _reading(link: str) -> str:
    return next(
        (name for name in ("sells", "bids", "buys") if _readings()[name].match(link)), "holds"
    )


def _plain_verdict(claim: Claim) -> Verdict | None:
    mood = claim.candidate.mood
    if mood.modality == "denied":
        return None
    if mood.modality == "dropped":
        has_run = claim.rule.type != OWNERSHIP and mood.tense in ("", "past")
        return Verdict(claim, "former" if has_run else "cancelled")
    if mood.modality in _NOT_YET:
        return Verdict(claim, "planned", firmness=_FIRMNESS.get(mood.modality))
    return Verdict(claim, "former" if mood.former else "current")


def _purchase(claim: Claim, is_bid: bool) -> Verdict:
    mood, link = claim.candidate.mood, claim.link
    modality: Modality = mood.modality
    if not modality and not words("refuse", "relations/words").isdisjoint(link.split()):
        modality = "dropped"
    if modality in ("dropped", "denied"):
        return Verdict(claim, "cancelled", "purchase")
    if modality in _NOT_YET or (is_bid and modality != "done"):
        return Verdict(claim, "planned", "purchase", _FIRMNESS.get(modality or "offered"))
    if modality == "done" or mood.tense == "past":
        return Verdict(claim, "current", "purchase", is_assumed=claim.in_title)
    if mood.tense or not (mood.when or "past" in claim.traits):
        return Verdict(claim, "planned", "purchase", is_assumed=True)
    return Verdict(claim, "current", "purchase", is_assumed=not mood.when)


def _ownership_verdict(claim: Claim) -> Verdict | None:
    candidate, reading = claim.candidate, _reading(claim.link)
    mood = candidate.mood
    percent = candidate.percent
    if reading == "holds":
        is_hearsay = mood.modality == "possible" and mood.tense == "present"
        verdict = None if is_hearsay else _plain_verdict(claim)
    elif reading == "sells":
        is_done = mood.modality == "done" or (not mood.modality and mood.tense in ("past", ""))
        is_pending = mood.modality not in ("dropped", "denied")
        verdict = Verdict(claim, "former" if is_done else "current", "sale" if is_pending else None)
        verdict.is_assumed = not mood.modality and not mood.tense and not mood.when
        is_all = {"with:its", "with:entire", "with:all", "with:the"} & {
            *claim.traits
        } or "X's stake" in claim.link
        if (
            candidate.extent == "part" and not is_all
        ):  # the seller may keep some, how much is not said
            if not is_done:
                percent = None
            elif percent is None and not claim.in_title:
                verdict.status, verdict.deal = "current", None
    else:
        verdict = _purchase(claim, reading == "bids")
    if verdict:
        verdict.percent = (
            None if candidate.extent == "rest" and verdict.status == "current" else percent
        )
        is_minor = not _readings()["whole"].match(claim.link) or bool(
            _readings()["lesser"].match(claim.link)
        )
        in_words = candidate.extent in ("majority", "rest") or (
            not candidate.extent and not is_minor
        )
        is_figure = candidate.percent is not None and candidate.extent != "rest"
        verdict.control = (candidate.percent or 0) > 50 if is_figure else in_words
    return verdict


def _best(verdicts: list[Verdict]) -> Verdict:
    """The clearest sentence. One that gives the stake is clearer than one that does not."""
    best = max(
        verdicts,
        key=lambda v: (
            not v.is_assumed,
            v.percent is not None,
            not v.claim.in_title,
            round(v.claim.confidence, 1),
            -v.position,
        ),
    )
    confidence = max(verdict.claim.confidence for verdict in verdicts)
    return replace(best, claim=replace(best.claim, confidence=confidence))


def _settle_ownership(verdicts: list[Verdict]) -> Iterator[Verdict]:
    """At most two of a pair's verdicts stand: what is held, and a deal that is open or off."""
    open_deals = [v for v in verdicts if v.status in ("planned", "cancelled")]
    stated_open = [v for v in open_deals if not v.is_assumed]
    bought = [v for v in verdicts if v.status == "current" and v.deal == "purchase" and v.control]
    sold = [
        v
        for v in verdicts
        if v.status == "former"
        and not (v.is_assumed and any(o.deal == "sale" and o.status == "current" for o in verdicts))
    ]
    first_open = min((v.position for v in stated_open), default=None)
    completed = [
        v
        for v in bought
        if first_open is None
        or (
            not v.is_assumed
            and (
                v.claim.candidate.mood.modality == "done"
                or v.position < first_open
                or v.claim.candidate.mood.when
            )
        )
    ]
    held = [v for v in verdicts if v.status == "current" and v not in bought] + completed
    if completed:
        open_deals = [
            v
            for v in open_deals
            if v.claim.candidate.extent == "rest"
            and not v.is_assumed
            and v.position >= completed[0].position
        ]
    elif stated_open:  # "its Acme unit" may be said ahead of time, but a stake is a stake
        held = [
            v
            for v in held
            if not v.control
            or not (v.claim.rule.doubtful or v.claim.subject.reference == "implied")
        ]
    elif held:
        open_deals = []
    if sold:
        last_sale = max(sold, key=lambda v: v.position)
        kept = [
            v
            for v in held
            if v.claim.candidate.mood.tense
            and v.deal != "sale"
            and not v.control
            and v.percent
            and v.percent != last_sale.percent
            and v.deal is None
        ]
        regained = [
            v
            for v in completed
            if not v.is_assumed
            and v.claim.candidate.mood.when > last_sale.claim.candidate.mood.when > ""
        ]
        best = _best(kept or regained or sold)
        yield (
            best
            if kept or regained
            else replace(best, deal=next((v.deal for v in sold if v.deal), None))
        )
    elif held:
        minor = [v for v in held if not v.control and v.percent is not None]
        best = _best(minor or held)
        yield replace(best, deal=best.deal or next((v.deal for v in held if v.deal), None))
    cancelled = [v for v in open_deals if v.status == "cancelled"]
    if open_deals:
        yield _best(cancelled or open_deals)


def _apply_outcomes(verdicts: list[Verdict], outcomes: list[tuple[int, Modality]]) -> None:
    """ "The deal was called off" speaks of the last deal that the story gave."""
    for position, outcome in outcomes:
        if outcome == "denied":
            for verdict in verdicts:
                is_news = (
                    verdict.claim.candidate.mood.tense
                    and verdict.deal != "sale"
                    and verdict.status != "former"
                )
                if (
                    verdict.position == position - 1
                    and is_news
                    and verdict.claim.rule.type == OWNERSHIP
                    and "top:relcl" not in verdict.claim.traits
                ):
                    verdict.status, verdict.firmness, verdict.is_assumed = "cancelled", None, False
            continue
        earlier = [
            v
            for v in verdicts
            if v.deal == "purchase"
            and v.position <= position
            and (v.status == "planned" or v.is_assumed)
        ]
        is_explicit = any(
            v.position == position
            and v.status in ("cancelled", "current")
            and not v.is_assumed
            and v.deal
            for v in verdicts
        )
        if earlier and not is_explicit:
            last = max(earlier, key=lambda v: v.position)
            if outcome == "dropped":
                verdicts.append(replace(last, status="cancelled", firmness=None, is_assumed=False))
            elif len({(v.claim.subject.named, v.claim.object.named) for v in earlier}) == 1:
                for verdict in earlier:
                    verdict.status, verdict.firmness, verdict.is_assumed = "current", None, False


def _end_sellers(settled: list[Verdict]) -> None:
    """In "Acme bought Brisco, a unit of Corvid", Corvid's ownership is over."""
    held = {(v.claim.subject.named, v.claim.object.named) for v in settled if v.status == "current"}
    for purchase in settled:
        if (
            purchase.deal == "purchase"
            and purchase.control
            and purchase.status in ("current", "planned")
        ):
            buyer, target = purchase.claim.subject.named, purchase.claim.object.named
            for other in settled:
                owner = other.claim.subject.named
                in_one_chain = owner == buyer or (owner, buyer) in held or (buyer, owner) in held
                if other.claim.object.named != target or in_one_chain or not other.control:
                    continue
                if purchase.status == "planned" and other.status == "former" and other.is_assumed:
                    other.status = "current"
                elif (
                    purchase.status == "current"
                    and other.status == "current"
                    and not purchase.is_assumed
                ):
                    if other.deal == "sale" or (
                        other.position == purchase.position
                        and not other.deal
                        and not other.claim.candidate.mood.tense
                    ):
                        other.status, other.deal = "former", "sale"


def settle(
    claims: list[Claim], outcomes: list[tuple[int, Modality]], undirected: set[str]
) -> list[Verdict]:
    found = (
        _ownership_verdict(c) if c.rule.type == OWNERSHIP else _plain_verdict(c) for c in claims
    )
    verdicts = [verdict for verdict in found if verdict]
    _apply_outcomes(verdicts, outcomes)
    by_pair: dict[tuple[str, int, int], list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        name, ends = (
            verdict.claim.rule.type,
            [verdict.claim.subject.named, verdict.claim.object.named],
        )
        x, y = sorted(ends) if name in undirected else ends
        by_pair[name, x, y].append(verdict)
    owned, others = [], []
    for (name, _, _), group in by_pair.items():
        group = [verdict for verdict in group if not verdict.claim.in_title] or group
        if name == OWNERSHIP:
            owned += _settle_ownership(group)
        else:
            ended = [verdict for verdict in group if verdict.status in ("former", "cancelled")]
            others.append(_best(ended or group))
    _end_sellers(owned)
    return owned + others
