"""Wordings whose status the pair model misreads, as it has seen none of them."""

import re

from extractor.document.candidates import Analysis, Path, Side
from extractor.records import OWNERSHIP, Status
from extractor.statements.outcomes import lemmas_in
from extractor.statements.status import status_by_syntax
from extractor.vocabulary import words

_BACKS_OUT = re.compile(r"X (?:pull plug|renege) on ")
_CAME_TO_NOTHING = re.compile(
    r"\b(?:collapse|breakdown|termination|cancellation|abandonment) of "
    r"(?:its|their|(?:[A-Z]\S* ){0,3}\S+['’]s?) (?:[^\s,]+ ){0,3}"
    r"(?:takeover|purchase|acquisition) of (?:the )?<?$"
)
_GONE = re.compile(
    r"(?: \S+){0,3} to (?:(?:zero|nil)\b(?!-)|0(?:\.0+)? ?(?:%|pct|per ?cent))"
    r"| (?:was|were|has been|have been) (?:confiscated|expropriated|forfeited)\b"
)
_ONLY_A_RIGHT = re.compile(
    r"X (?:hold|have|own|receive) (?:warrant|option) (?:for|on|over) (?:stake \w+ )?Y"
)
_SOLD_FOR = re.compile(r"(?:sell|auction) Y on behalf of X")
# Only the seller or a price may stand between, since a further clause may be of another plan.
_NOT_YET_CLEARED = re.compile(
    r"(?: (?:for|from)(?: (?!and\b)[^\s,;]+){1,3}){0,2},? \(?"
    r"(?:pending|subject to) (?:\w+ ){0,3}(?:approval|clearance)"
)
_ONCE_CLOSED: dict[Side, Status] = {"buys": "current", "sells": "former"}
_THEN_CLOSED = re.compile(
    r"[^.;]{0,80}? and (?:closed|completed|finali[sz]ed) the "
    r"(?:deal|sale|transaction|acquisition|purchase)\b(?! (?:of|with|to|for))"
)


def plain_status(path: Path, analysis: Analysis) -> Status | None:
    """As of "reneged on its purchase of Brisco", or "bought it, pending approval"."""
    text = analysis.excerpts[path.y.excerpt].text
    if path.link == "X miss out on Y" or _is_called_off(path, text):
        return "cancelled"
    if _SOLD_FOR.fullmatch(path.link):
        return status_by_syntax(path, OWNERSHIP)
    if path.mood.modality == "agreed" and _THEN_CLOSED.match(text, path.y.span[1]):
        return _ONCE_CLOSED.get(path.x_side)
    if path.mood.modality:
        return None
    is_kept = path.link in ("X keep Y", "X retain Y")
    if is_kept and lemmas_in(text) & words("sell", "relation_words"):
        return "current"  # it is what the sale left
    is_bought = path.x_side == "buys" and path.mood.tense == "past"
    if _ONLY_A_RIGHT.fullmatch(path.link) or (
        is_bought and _NOT_YET_CLEARED.match(text, path.y.span[1])
    ):
        return "planned"
    return "former" if "stake" in path.link and _is_gone(path, text) else None


def _is_called_off(path: Path, text: str) -> bool:
    """As in "after the collapse of Acme's takeover of Brisco"."""
    if path.mood.modality != "dropped":
        return False
    before = text[: path.y.span[0]][-150:]
    return bool(_BACKS_OUT.match(path.link) or _CAME_TO_NOTHING.search(before))


def _is_gone(path: Path, text: str) -> bool:
    """As in "cut its stake in Brisco to zero". One that is written down to zero is still held."""
    is_gone = _GONE.match(text, path.y.span[1]) or path.link.startswith("X forfeit ")
    return bool(is_gone) and not lemmas_in(text) & words("valuing", "relation_words")
