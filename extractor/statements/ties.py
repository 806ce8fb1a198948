"""The stakes and dates that the pair model ties to both of two names."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from extractor.document.candidates import Analysis, Mention, Tie, TiedDetail
from extractor.document.pairs.outputs import STATUSES
from extractor.records import Stake, Status
from extractor.statements.citing import past_date
from extractor.statements.pairs import Ends
from extractor.statements.scorer import Features, chance, log_odds
from extractor.statements.status import is_held
from extractor.story import Story

LEAST_CONFIDENCE = 0.75  # that a figure or a date is this statement's
LEAST_ODDS_AGAINST = -1.0
_BECOMING = re.compile(r"\b(?:bec[oa]m\w+|will|would|as an?)\b")
_BETWEEN = re.compile(r"\b[Bb]etween (?:(?:\w+ )?\d{4} and )?$")
NOT_HELD = re.compile(
    r"(?:(?! (?:but|and|though) )[^,;%]){0,80}?(?: not|n['’]t) (?:already |yet |currently |now )?"
    r"(?:own|owned|hold|held)\b"
)
_A_MOVE = re.compile(
    r"\b(?:(?:soar|surg|jump|spik|tumbl|plung|climb|slump|rall|gain)(?:e?d|es?|ied|ing|s)?|rose|fell|by)"
    r" (?:about |nearly |almost |over |more than |as much as )?$"
)
_AFTERWARDS = re.compile(
    r"\b(?:retain(?:s|ed|ing)?|keep(?:s|ing)?|kept|leaving (?:it|him|her|them) with"
    r"|(?:and|but) (?:now|still) (?:holds?|owns?|has)) (?:an? |the remaining |about )?$"
)
_THROUGH = re.compile(r"(?i)\b(?:through|via) (?:(?:his|her|its|their|the) (?:[a-z-]+ ){0,3})?<?$")
_OF_A_NAME = re.compile(r"\S*(?: pct| per ?cent)?(?: stake| interest)? (?:of|in) [A-Z<]")
_OF_A_FIRM = re.compile(
    r"\S*(?: pct| per ?cent)?[ -](?:of|in [A-Z<]|stake|interest|own|held|share|equity)"
)


def _other_side(detail: TiedDetail, analysis: Analysis) -> set[int]:
    """In "Acme sold 60% to Brisco but kept 40%", the second figure is not Brisco's."""
    if not _AFTERWARDS.search(analysis.excerpts[detail.excerpt].text[: detail.span[0]][-40:]):
        return set()
    paths = (path for path in analysis.paths if path.x.excerpt == detail.excerpt)
    return {
        max(path.x, path.y, key=lambda mention: mention.span).named
        for path in paths
        if {path.x_side, path.y_side} == {"buys", "sells"}
    }


def _is_a_move(detail: TiedDetail, text: str) -> bool:
    """As in "its shares soared 16%" and "raised its stake by 5%", but not "gained 16% of Acme"."""
    start = detail.span[0]
    return bool(_A_MOVE.search(text[:start][-30:])) and not _OF_A_FIRM.match(text, start)


def _held_firms(detail: TiedDetail, text: str) -> list[Tie]:
    """In "its unit Acme holds 9% of Brisco" and "9% of Brisco through Acme", not Acme."""
    as_holder = {tie.mention.named: tie.odds for tie in detail.subjects}
    best = max((tie.odds for tie in detail.objects), default=0)
    return [
        tie
        for tie in detail.objects
        if tie.odds == best or tie.odds >= as_holder.get(tie.mention.named, tie.odds)
        if not _is_a_vehicle(tie, detail, text)
    ]


def _is_a_vehicle(tie: Tie, detail: TiedDetail, text: str) -> bool:
    if tie.mention.excerpt != detail.excerpt or not _OF_A_NAME.match(text, detail.span[1]):
        return False
    return bool(_THROUGH.search(text[: tie.mention.span[0]][-60:]))


class Tied(NamedTuple):
    detail: TiedDetail
    subject: Tie
    object: Tie
    describes_a_unit: bool  # "its wholly owned unit", against "will become wholly owned"
    is_lacked: bool  # "the 60% that it does not own"
    is_in_a_span: bool  # "between 2007 and 2011", which dates no purchase

    @property
    def odds(self) -> float:
        return min(self.subject.odds, self.object.odds)


Ties = dict[tuple[str, int, int], list[Tied]]  # by the detail's kind and the two names


def find_ties(analysis: Analysis) -> Ties:
    """Each list has the likeliest first."""
    ties: Ties = defaultdict(list)
    for detail in (detail for detail in analysis.details if detail.kind in ("stake", "date")):
        text, start = analysis.excerpts[detail.excerpt].text, detail.span[0]
        if detail.kind == "stake" and _is_a_move(detail, text):
            continue
        is_wholly = detail.stake == Stake.exactly(100) and text[start].isalpha()
        describes_a_unit = is_wholly and not _BECOMING.search(text[max(0, start - 40) : start])
        is_lacked = detail.kind == "stake" and bool(NOT_HELD.match(text, detail.span[1] + 1))
        is_in_a_span = detail.kind == "date" and bool(_BETWEEN.search(text[:start][-30:]))
        others = _other_side(detail, analysis)
        objects = _held_firms(detail, text) if detail.kind == "stake" else detail.objects
        for subject in (tie for tie in detail.subjects if tie.mention.named not in others):
            for other in objects:
                key = detail.kind, subject.mention.named, other.mention.named
                ties[key].append(
                    Tied(detail, subject, other, describes_a_unit, is_lacked, is_in_a_span)
                )
    for found in ties.values():
        found.sort(key=lambda tied: -tied.odds)
    return dict(ties)


def _names_between(detail: TiedDetail, mention: Mention) -> int:
    if mention.excerpt != detail.excerpt:
        return 1
    first, last = sorted((detail.span, mention.span))
    others = (tie.mention for tie in (*detail.subjects, *detail.objects))
    return min(
        len({m.named for m in others if m.excerpt == detail.excerpt and first < m.span < last}), 2
    )


def _rival_features(tied: Tied, found: list[Tied]) -> Features:
    """Of two figures or dates for one pair, at most one is right. The same one twice is surer."""
    said = tied.detail.stake, tied.detail.value
    comparable = [t for t in found if not t.detail.stake or t.detail.stake.in_figures]
    rivals = [t.odds for t in comparable if (t.detail.stake, t.detail.value) != said]
    return {
        "behind a rival": max([0, *(odds - tied.odds for odds in rivals)]),
        "rivals": min(len(rivals), 2),
        "repeated": len(comparable) - len(rivals) > 1,
    }


def tie_features(
    tied: Tied, found: list[Tied], status: Status, excerpts: Mapping[int, str]
) -> Features:
    """`excerpts` show the relation itself, each with the pattern that finds it there, if any."""
    detail, qualities = tied.detail, tied.subject.qualities
    features = _rival_features(tied, found) | {
        "bias": 1,
        "weaker tie": min(tied.odds, 4),
        "stronger tie": min(max(tied.subject.odds, tied.object.odds), 4),
        "behind another subject": max(tie.odds for tie in detail.subjects) - tied.subject.odds,
        "behind another object": max(tie.odds for tie in detail.objects) - tied.object.odds,
        "in the same sentence": detail.excerpt in excerpts,
        "beside a pattern": bool(excerpts.get(detail.excerpt)),
        "names before the subject": _names_between(detail, tied.subject.mention),
        "names before the object": _names_between(detail, tied.object.mention),
    }
    if detail.kind == "date":
        return features | {status: 1, "side": qualities["ends" if status == "former" else "starts"]}
    own = max(qualities[one] for one in STATUSES if is_held(one) == is_held(status))
    is_whole = detail.stake == Stake.exactly(100)
    is_on_path = "stake" in excerpts.get(detail.excerpt, "")
    # In "all of Acme and its unit Brisco", the figure is of Acme, and not Acme's.
    bought = (tie.odds for tie in detail.objects if tie.mention.named == tied.subject.mention.named)
    return features | {
        "held or sought": min(own, 3),
        "whole": is_whole,
        "on a path": is_on_path,
        "of the subject": max([0, *(min(odds, 3) + 2 for odds in bought)]),
    }


def candidates(ties: Ties, kind: str, ends: Ends, status: Status) -> list[Tied]:
    """That a bidder is a wholly owned unit says nothing of the size of its bid."""
    found = ties.get((kind, *ends), ())
    return [
        tied
        for tied in found
        if not (tied.is_lacked if is_held(status) else tied.describes_a_unit)
        if not (tied.is_in_a_span and status == "current")
    ]


def _likely(
    kind: Literal["stake", "date"],
    ties: Ties,
    ends: Ends,
    status: Status,
    excerpts: Mapping[int, str],
) -> list[TiedDetail]:
    found = candidates(ties, kind, ends, status)
    rated = [
        (chance(log_odds(kind, tie_features(tied, found, status, excerpts))), tied.detail)
        for tied in found
    ]
    rated.sort(key=lambda one: -one[0])
    return [detail for confidence, detail in rated if confidence >= LEAST_CONFIDENCE]


def stake_of(
    ties: Ties, ends: Ends, status: Status, excerpts: Mapping[int, str]
) -> TiedDetail | None:
    """In "a majority stake of 60%", the figure says more."""
    found = _likely("stake", ties, ends, status, excerpts)
    in_figures = (detail for detail in found if detail.stake and detail.stake.in_figures)
    return next(in_figures, found[0] if found else None)


def may_be_minority(ties: Ties, ends: Ends, status: Status) -> bool:
    """Whether the likeliest figure, though too unsure to be given, speaks against control."""
    likeliest = next(iter(candidates(ties, "stake", ends, status)), None)
    if likeliest is None or likeliest.detail.stake is None or not is_held(status):
        return False
    return likeliest.odds > LEAST_ODDS_AGAINST and not likeliest.detail.stake.gives_control


def event_of(
    story: Story, ties: Ties, ends: Ends, status: Status, excerpts: Mapping[int, str]
) -> tuple[str, int] | None:
    """When it began or, for what is former, ended, with the excerpt that says so."""
    for detail in _likely("date", ties, ends, status, excerpts) if is_held(status) else ():
        if date := past_date(story, detail.value):
            return date, detail.excerpt
    return None
