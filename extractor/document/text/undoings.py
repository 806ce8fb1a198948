"""Finds words that undo what was said earlier: "The takeover collapsed", "That is not true"."""

import re

_THE_DEAL = (
    r"the (?:proposed |planned )?"
    r"(?:deal|sale|takeover|acquisition|purchase|merger|transaction|agreement|offer|bid)"
)
_UNDONE = (
    r"(?:terminated|abandoned|withdrawn|withdrew|cancell?ed|scrapped|called off|blocked|vetoed"
    r"|annulled|voided|reversed|rescinded|dropped)"
)
_WHEN = r"(?:(?:later|then|since|now|subsequently|eventually|ultimately) )?"
_UNDOING = re.compile(
    rf"\b(?:{_THE_DEAL} (?:was|has|has been|had been) {_WHEN}(?:been )?{_UNDONE}"
    rf"|{_THE_DEAL} (?:has |had )?{_WHEN}(?:(?:fell|fallen) (?:through|apart)|collapsed|lapsed)"
    rf"|{_UNDONE} {_THE_DEAL}\b(?! (?:of|for|to|with|price))"
    r"|denied the (?:report|claim|story|rumou?r))",
    re.IGNORECASE,
)
_NOT_SO = re.compile(
    r"\b(?:not|never|[Ii]f|[Uu]nless|[Ww]hether|Had|Should|could|would|might|may|nearly|almost)\b"
)
_THE_REPORT = r"(?:the|that|its|these|those) (?:reports?|claims?|story|stories|article|statement)"
# The writer's own words. A quoted "That is not true" is only one side's denial.
_TAKING_BACK = re.compile(
    rf"(?:But |However, |In fact, )?(?:(?:That|This|{_THE_REPORT})"
    r" (?:is|was|are|were|proved|turned out to be) (?:\w+ly )?"
    r"(?:not (?:true|correct|so|the case)|untrue|false|wrong|incorrect|unfounded|a lie|a hoax)"
    r"|(?:He|She|It|They) (?:does|do|did|has|have) not"
    rf"|(?:\w+ ){{1,4}}retracted {_THE_REPORT}"
    rf"|{_THE_REPORT} (?:was|were|has been) {_WHEN}retracted)\.",
    re.IGNORECASE,
)


def takes_back(sentence: str) -> bool:
    """Whether all that it says is that the sentence before it is false."""
    return bool(_TAKING_BACK.fullmatch(sentence))


def undoing_in(sentence: str) -> int | None:
    """Where in the sentence those words begin."""
    found = _UNDOING.search(sentence)
    return found.start() if found and not _NOT_SO.search(sentence, 0, found.start()) else None
