"""Short labels for tools that would otherwise show every link as a plain, present fact."""

from extractor.facts import Fact, is_stale
from extractor.records import OWNERSHIP, Stake
from searchapp.index.archive import Archive
from searchapp.questions import stakes, wording
from searchapp.questions.reply import Answer


def badge(item: Answer | Fact, newest: str | None) -> str:
    """As on the pages: "current", "as of 1987", "denied"."""
    return wording.badge(item.standing, item.status, item.as_of, is_stale(item.as_of, newest))


def badges(fact: Fact, newest: str | None) -> list[str]:
    """All that a page shows beside a fact, for what is read away from the page."""
    return [
        badge(fact, newest),
        *["disputed"] * (fact.is_disputed and fact.status == "current"),
        *(f"{mark} by a user" for mark in fact.corrected),
    ]


def standing(fact: Fact, archive: Archive) -> list[str]:
    """The same for an answer's fact, which may be as it stood at an earlier time."""
    latest = (archive.fact(fact.id) or fact).status
    return badges(fact, archive.newest_date) + [f"later {latest}"] * (latest != fact.status)


def standing_of(answer: Answer, archive: Archive) -> str:
    """What is said of one link of a chain is not said of the whole."""
    if len(answer.links) == 1:
        return ", ".join(standing(answer.links[0].fact, archive))
    notes = (note for link in answer.links for note in standing(link.fact, archive)[1:])
    in_part = (f"a link {note}" for note in dict.fromkeys(notes))
    return ", ".join([badge(answer, archive.newest_date), *in_part])


def manner(*chain: Fact) -> list[str]:
    """How the top of a chain holds its stake."""
    is_indirect = len(chain) > 1 or any(link.is_indirect for link in chain)
    return ["indirect"] * is_indirect + ["joint"] * any(link.is_joint for link in chain)


def stake(held: Stake | None, *chain: Fact) -> str:
    """For a column of stakes: "9%", "indirect control"."""
    return " ".join([*manner(*chain), stakes.size(held) or stakes.label(held)])


def link_label(fact: Fact) -> str:
    """What goes on the arrow from the subject to the object."""
    if fact.category:
        label = fact.category
    elif fact.type != OWNERSHIP:
        label = fact.type.replace("_", " ")
    elif fact.is_merger:
        label = "merger"
    else:
        label = " ".join([*manner(fact), stakes.label(fact.stake)])
    return _with_status(label, fact)


def dated_label(fact: Fact, newest: str | None) -> str:
    """For a tool that draws the label alone: "9% stake, as of 1987, added by a user"."""
    label = link_label(fact)
    notes = (note.removeprefix("planned, ") for note in badges(fact, newest))
    return ", ".join(
        [label, *(note for note in notes if note not in ("current", *_prefixes(fact)))]
    )


def unlinked_role(fact: Fact) -> str:
    """A role whose object is no entity, and which so has no arrow: "head of marketing"."""
    field = f" {fact.related_to or 'of'} {fact.object_name}" if fact.object_name else ""
    return _with_status(f"{fact.category}{field}", fact)


def _with_status(label: str, fact: Fact) -> str:
    before = ", ".join(_prefixes(fact))
    return f"{before}: {label}" if before else label


def _prefixes(fact: Fact) -> list[str]:
    is_disputed = fact.is_disputed and fact.status == "current"
    notes = [fact.standing, "disputed" if is_disputed else fact.status]
    return [note for note in notes if note not in ("fact", "current")]
