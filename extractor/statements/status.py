"""What a path says by itself of status, and whether it states anything at all."""

from extractor.document.candidates import Mood, Path
from extractor.records import OWNERSHIP, Stance, Status

_NOT_YET = ("agreed", "offered", "planned", "possible")


def is_held(status: Status) -> bool:
    """Now or once, as against only sought."""
    return status in ("current", "former")


def stance_of(mood: Mood) -> Stance:
    """Of a holding or a post. A deal that is rumoured is planned, and one that is denied is off."""
    if mood.modality == "denied":
        return "denied"
    is_doubted = mood.modality == "possible" and mood.tense == "present"
    return "alleged" if is_doubted or mood.is_hearsay else "stated"


def claimed(mood: Mood) -> Status:
    """The status of what is only alleged or denied."""
    return "former" if mood.is_hearsay and mood.former else "current"


def is_stated(path: Path, type_name: str) -> bool:
    if type_name != OWNERSHIP:
        return path.mood.modality != "denied"
    is_a_deal = path.x_side == "bids" or (bool(path.x_side) and not path.mood.is_charge)
    return is_a_deal or stance_of(path.mood) == "stated"


def _of_buyer(path: Path) -> Status | None:
    """A bare "its purchase of Acme" does not say whether it is done."""
    mood = path.mood
    if mood.modality in ("dropped", "denied"):
        return "cancelled"
    if mood.modality in _NOT_YET or (path.x_side == "bids" and mood.modality != "done"):
        return "planned"
    is_dated = bool(mood.tense) and mood.when[:4].isdigit()  # "spent $9m to buy it in 2017"
    return "current" if mood.modality == "done" or mood.tense == "past" or is_dated else None


def status_by_syntax(path: Path, type_name: str) -> Status | None:
    mood = path.mood
    if type_name == OWNERSHIP and path.x_side == "sells":  # who has yet to sell still owns
        is_done = mood.modality == "done" or (not mood.modality and mood.tense in ("past", ""))
        return "former" if is_done else "current"
    if type_name == OWNERSHIP and path.x_side:
        return _of_buyer(path)
    if mood.modality == "denied":
        return None
    if mood.modality == "dropped":
        has_run = type_name != OWNERSHIP and mood.tense in ("", "past")
        return "former" if has_run else "cancelled"
    if mood.modality in _NOT_YET:
        return "planned"
    return "former" if mood.former else "current"
