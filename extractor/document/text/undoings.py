"""Finds words that call off a deal which was named earlier, as in "The takeover collapsed"."""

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


def undoing_in(sentence: str) -> int | None:
    """Where in the sentence those words begin."""
    found = _UNDOING.search(sentence)
    return found.start() if found and not _NOT_SO.search(sentence, 0, found.start()) else None
