"""A fact as a plain sentence that is no stronger than its evidence."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from extractor.facts import Fact, Phase
from extractor.records import IS_A, OWNERSHIP, Status
from extractor.records.stake import CONTROL
from searchapp.questions.stakes import part_of, size
from searchapp.questions.vocabulary import words

_VERBS: dict[str, dict[Status, str]] = {
    "partnership_with": {
        "current": "{X} is a partner of {Y}",
        "planned": "{X} plans a partnership with {Y}",
        "former": "{X} was a partner of {Y}",
        "cancelled": "A partnership of {X} with {Y} was called off or denied",
    },
    "competitor_of": {
        "current": "{X} is a rival of {Y}",
        "planned": "{X} may become a rival of {Y}",
        "former": "{X} was a rival of {Y}",
        "cancelled": "It was denied that {X} is a rival of {Y}",
    },
    "supplier_of": {
        "current": "{X} supplies {Y}",
        "planned": "{X} plans to supply {Y}",
        "former": "{X} was a supplier of {Y}",
        "cancelled": "A deal for {X} to supply {Y} was called off or denied",
    },
    "sued": {
        "current": "{X} sued {Y}",
        "planned": "{X} may sue {Y}",
        "former": "{X} sued {Y}, and the suit has ended",
        "cancelled": "A suit by {X} against {Y} was dropped or denied",
    },
}
_TO_BE: dict[Status, str] = {
    "current": "is",
    "planned": "is expected to become",
    "former": "was",
    "cancelled": "did not become",
}
_PLANS = {
    "agreed": "agreed to buy",
    "offered": "offered to buy",
    "possible": "may buy",
    None: "plans to buy",
}


def claim(fact: Fact) -> str:
    """The fact as a sentence without its date: "Acme holds 9% of Brill." """
    return full_stop(clause(fact))


def sentence(fact: Fact) -> str:
    """The fact with its date: "Acme holds 9% of Brill (as of 5 May 2006)." """
    return dated(clause(fact), fact.as_of)


def clause(fact: Fact) -> str:
    if fact.type == IS_A:
        return f"{fact.subject_name} {_TO_BE[fact.status]} {role(fact)}"
    if fact.type == OWNERSHIP:
        return f"{fact.subject_name} {ownership(fact)}"
    return relation(fact.type, fact.status, fact.subject_name, fact.object_name or "")


def is_sole_post(category: str) -> bool:
    return any(f" {post} " in f" {category.lower()} " for post in words("sole"))


def role(fact: Fact) -> str:
    """ "chairman of Acme", but "an analyst at Acme": an article unless only one holds the post."""
    category = fact.category or ""
    if fact.object_name is None:
        return with_article(category)
    is_titled = is_sole_post(category) and fact.subject_kind == "person"
    post = category if is_titled else with_article(category)
    return f"{post} {fact.related_to or 'of'} {fact.object_name}"


def _part(company: str | None, held: Fact | Phase) -> str:
    return part_of(company, held.stake)


def ownership(fact: Fact) -> str:
    """What follows the owner's name."""
    part = _part(fact.object_name, fact)
    if fact.status == "planned":
        return f"{_PLANS[fact.firmness]} {part}"
    if fact.status == "cancelled":
        return f"did not buy {part}: the deal was dropped, rejected or denied"
    if fact.status == "former":
        if fact.deal == "sale":
            return f"sold {part}"
        held = f"formerly {'owned' if fact.control else 'held'} {part}"
        return f"{held}, before {fact.superseded_by} took control" if fact.superseded_by else held
    holds = f"{'owns' if fact.control else 'holds'} {part}"
    return f"{holds}, with a sale pending" if fact.deal == "sale" else holds


def held_then(fact: Fact) -> str:
    if fact.type == OWNERSHIP:
        held = f"{'owned' if fact.control else 'held'} {_part(fact.object_name, fact)}"
        return f"{fact.subject_name} {held} at that time"
    return clause(replace(fact, status="former")) + " at that time" * (fact.type != "sued")


def held_before(fact: Fact, later: Fact) -> str:
    since = f"later stories name {later.subject_name}"
    return f"{fact.subject_name} was reported as {role(fact)}, though {since}"


def subsidiary(fact: Fact) -> str:
    """Current control, told from below."""
    if fact.subject_kind != "organization" or fact.deal == "sale":
        return clause(fact)
    stake = "" if fact.stake == CONTROL else f", which owns {_part('it', fact)}"
    return f"{fact.object_name} is a subsidiary of {fact.subject_name}{stake}"


def _day(fact: Fact, event: Phase) -> str:
    """When it happened, so that the date of a later story is not taken for that."""
    if event.date and event.exact:
        return f" {on(event.date)}"
    return (
        f", as first reported {on(event.date)}" if event.date and event.date != fact.as_of else ""
    )


def purchase(fact: Fact, bought: Phase) -> str:
    """One purchase in a fact's history, and what has become of it."""
    said = f"{fact.subject_name} bought {_part(fact.object_name, bought)}{_day(fact, bought)}"
    if fact.status == "former":
        return f"{said}, and no longer holds it"
    if size(fact.stake) and fact.stake != bought.stake:
        return f"{said}, and holds {size(fact.stake)}"
    return said


def completed_bid(fact: Fact, bid: Phase) -> str:
    """A bid in the history of what became a holding."""
    since = ownership(replace(fact, object_name="it"))
    return f"{fact.subject_name} had planned to buy {_part(fact.object_name, bid)}, and {since}"


def sale(fact: Fact, sold: Phase) -> str:
    if sold.status == "current":
        return f"{fact.subject_name} plans to sell {_part(fact.object_name, sold)}"
    said = f"{fact.subject_name} sold {_part(fact.object_name, sold)}{_day(fact, sold)}"
    return said if fact.status == "former" else f"{said}, but later {ownership(fact)}"


def relation(type: str, status: Status, subject: str, object: str) -> str:
    """A user's type is worded by its name: "lender_to" is a noun, "licenses" a verb."""
    if type in _VERBS:
        return _VERBS[type][status].format(X=subject, Y=object)
    phrase = type.replace("_", " ")
    first, last = phrase.partition(" ")[0], phrase.rpartition(" ")[2]
    is_verb = first.endswith(("ed", "s")) and not first.endswith("ss")
    if is_verb or last not in words("prepositions"):
        label = "" if status == "current" else f" [{status}]"
        return f"{subject} {phrase} {object}{label}"
    return f"{subject} {_TO_BE[status]} {with_article(phrase)} {object}"


def reading(template: str, values: Mapping[str, str]) -> str:
    """Fills in a form's reading. A part between bars is left out if its value is missing."""
    parts = (
        part
        for part in template.split("|")
        if all(slot in values for slot in "XYR" if f"{{{slot}}}" in part)
    )
    return "".join(parts).format_map(values)


def with_article(noun: str) -> str:
    lower = noun.lower()
    if lower.startswith(("a ", "an ", "the ")):
        return noun
    if not set(lower.replace("-", " ").split()).isdisjoint(words("ranks")):
        return f"the {noun}"
    if noun[:2].isupper() or noun[1:2] == ".":  # letters that are spelled out: an MP, a U.S. firm
        takes_an = noun[0] in "AEFHILMNORSX"
    else:
        takes_an = lower.startswith((*"aeiou", "heir", "hono")) and not lower.startswith(
            ("uni", "eu", "uti", "use", "ura", "ukr", "one")
        )
    return f"{'an' if takes_an else 'a'} {noun}"


def date_in_words(date: str) -> str:
    """ "2019-03-05" is "5 March 2019", and "2019-03" is "March 2019"."""
    year, *rest = date.split("-")
    month = [words("months")[int(number) - 1] for number in rest[:1]]
    day = [str(int(number)) for number in rest[1:]]
    return " ".join([*day, *month, year])


def on(date: str) -> str:
    return f"{'on' if date.count('-') == 2 else 'in'} {date_in_words(date)}"


def when(as_of: str | None) -> str:
    return f"as of {date_in_words(as_of)}" if as_of else "undated"


def dated(text: str, as_of: str | None) -> str:
    return f"{text} ({when(as_of)})."


def full_stop(text: str) -> str:
    return text if text.endswith(".") else f"{text}."


def series(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
