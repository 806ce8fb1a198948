"""Short labels for tools that would otherwise show every link as a plain, present fact."""

from extractor.facts import Fact
from extractor.records import OWNERSHIP
from searchapp.questions import stakes


def link_label(fact: Fact) -> str:
    """What goes on the arrow from the subject to the object."""
    if fact.category:
        label = fact.category
    elif fact.type != OWNERSHIP:
        label = fact.type.replace("_", " ")
    else:
        label = "indirect " * fact.is_indirect + stakes.label(fact.stake)
    return _with_status(label, fact)


def unlinked_role(fact: Fact) -> str:
    """A role whose object is no entity, and which so has no arrow: "head of marketing"."""
    field = f" {fact.related_to or 'of'} {fact.object_name}" if fact.object_name else ""
    return _with_status(f"{fact.category}{field}", fact)


def _with_status(label: str, fact: Fact) -> str:
    is_disputed = fact.is_disputed and fact.status == "current"
    notes = [fact.standing, "disputed" if is_disputed else fact.status]
    before = ", ".join(note for note in notes if note not in ("fact", "current"))
    return f"{before}: {label}" if before else label
