"""Why two entities may be one, in words for the user who reviews them."""

from collections.abc import Iterable

_NAMES = {
    "same": "They have the same name, or nearly.",
    "reworded": "The names have the same words.",
    "reordered": "The names have the same words.",
    "spelling": "One name may be another spelling of the other.",
    "clipped": "One name may be short for the other.",
    "start": "One name may be short for the other.",
    "end": "One name may be short for the other.",
    "gap": "One name may be short for the other.",
    "longer": "One name may be short for the other.",
    "contraction": "One name may be short for the other.",
    "initials": "One name has the initials of the other.",
    "nickname": "One first name is a nickname for the other.",
    "surname": "They have the same surname.",
    "other": "A document seems to use both names for one.",
    "renamed": "A document gives one as a former or trading name of the other.",
    "number": "They have the same number in a register.",
}
_SIGNS = {
    "is short for it": "A document uses one for the other.",
    "side by side": "A document has both names, and does not say that they are one.",
    "same staff": "The same person works for both.",
    "same ties": "They have a like owner or holding.",
    "same employer": "They have the same employer.",
    "same job": "They have the same job.",
    "two legal forms": "Their legal forms differ.",
    "other employers": "They have different employers.",
    "other callings": "They are in different lines of work.",
    "one is a junior": "Only one is called Jr. or the like.",
    "known namesakes": "The documents have several people of this name.",
    "years apart": "They are reported many years apart.",
    "undated": "The documents of one have no date.",
}


def reason(likeness: str, signs: Iterable[str]) -> str:
    return " ".join([_NAMES[likeness], *(_SIGNS[sign] for sign in signs if sign in _SIGNS)])
