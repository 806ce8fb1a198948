"""Short labels for tools that would otherwise show every link as a plain, present fact."""

from extractor.facts import Fact
from extractor.records import IS_A, OWNERSHIP, Statement


def stake(holding: Fact | Statement) -> str | None:
    """How much of a company an ownership is about, so that a part is never read as the whole."""
    if holding.type != OWNERSHIP:
        return None
    if holding.percent is None:
        return "whole or majority" if holding.control else "unstated size"
    if holding.percent >= 100:
        return "whole"
    if holding.percent > 50:
        return "majority"
    return "half" if holding.percent == 50 else "minority"


def link_label(fact: Fact) -> str:
    """What goes on the arrow from the subject to the object."""
    if fact.type == IS_A:
        label = fact.category or ""
    elif fact.type != OWNERSHIP:
        label = fact.type.replace("_", " ")
    elif fact.percent is not None:
        label = f"{fact.percent:g}% stake"
    else:
        label = "control" if fact.control else "stake of unstated size"
    return _with_status(label, fact)


def unlinked_role(fact: Fact) -> str:
    """A role whose object is no entity, and which so has no arrow: "head of marketing"."""
    field = f" {fact.related_to or 'of'} {fact.object_name}" if fact.object_name else ""
    return _with_status(f"{fact.category}{field}", fact)


def _with_status(label: str, fact: Fact) -> str:
    return label if fact.status == "current" else f"{fact.status}: {label}"
