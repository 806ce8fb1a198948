"""What one claim says by itself: its status, its deal, and how much is owned."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

from extractor.candidates import Modality, Mood
from extractor.matcher import Matcher
from extractor.records import OWNERSHIP, Deal, Firmness, Status
from extractor.relations.claim import Claim
from extractor.vocabulary import DATA, words

_NOT_YET = ("agreed", "offered", "planned", "possible")
_ALL_THAT_IS_HELD = {"with:its", "with:entire", "with:all", "with:the"}  # "sold its stake"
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

    @property
    def mood(self) -> Mood:
        return self.claim.candidate.mood

    @property
    def pair(self) -> tuple[int, int]:
        return self.claim.subject.named, self.claim.object.named

    def conclude(self, status: Status) -> None:
        self.status, self.firmness, self.is_assumed = status, None, False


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


def _sale(claim: Claim) -> Verdict:
    """Of the seller, who still owns what a pending sale is about."""
    mood, percent = claim.candidate.mood, claim.candidate.percent
    is_done = mood.modality == "done" or (not mood.modality and mood.tense in ("past", ""))
    deal: Deal | None = None if mood.modality in ("dropped", "denied") else "sale"
    verdict = Verdict(claim, "former" if is_done else "current", deal, percent=percent)
    verdict.is_assumed = not (mood.modality or mood.tense or mood.when)
    is_all = "X's stake" in claim.link or not _ALL_THAT_IS_HELD.isdisjoint(claim.traits)
    if claim.candidate.extent == "part" and not is_all:  # the seller may keep an unknown share
        if not is_done:
            verdict.percent = None
        elif percent is None and not claim.in_title:
            verdict.status, verdict.deal = "current", None
    return verdict


def _gives_control(claim: Claim) -> bool:
    percent, extent = claim.candidate.percent, claim.candidate.extent
    if extent == "rest":
        return True
    if percent is not None:
        return percent > 50
    if extent:
        return extent == "majority"
    return bool(_readings()["whole"].match(claim.link)) and not _readings()["lesser"].match(
        claim.link
    )


def _ownership_verdict(claim: Claim) -> Verdict | None:
    candidate, reading = claim.candidate, _reading(claim.link)
    verdict: Verdict | None
    if reading == "sells":
        verdict = _sale(claim)
    else:
        is_hearsay = candidate.mood.modality == "possible" and candidate.mood.tense == "present"
        if reading == "holds" and is_hearsay:
            return None
        verdict = (
            _plain_verdict(claim) if reading == "holds" else _purchase(claim, reading == "bids")
        )
        if verdict is None:
            return None
        verdict.percent = candidate.percent
    if candidate.extent == "rest" and verdict.status == "current":
        verdict.percent = None  # "the remaining 40 percent" is not what is now held
    verdict.control = _gives_control(claim)
    return verdict


def verdict_of(claim: Claim) -> Verdict | None:
    """None if the claim says that nothing of the kind holds."""
    return _ownership_verdict(claim) if claim.rule.type == OWNERSHIP else _plain_verdict(claim)
