"""A fact as a plain sentence that is no stronger than its evidence."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from extractor.facts import Fact, Phase
from extractor.facts.fact import BIDS, Doubt, Standing
from extractor.facts.periods import last_day
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Price, Statement, Status
from extractor.records.stake import CONTROL
from searchapp.questions.stakes import money, part_of, size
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
_DOUBTS: dict[Doubt, str] = {
    "unclear": "The wording does not clearly say so.",
    "unrepeated": "Many stories name this company, and hardly any says so.",
    "reversed": "More stories have it the other way round.",
    "contested": "Better attested owners leave no room for this stake.",
}
_ENDINGS = {
    "rejected": ("reject", "rebuff", "spurn", "turned down"),
    "blocked": ("blocked", "veto"),
    "withdrawn": ("withdr",),
    "dropped": ("dropped", "dropping", "abandon", "gave up", "scrapped"),
    "called off": ("called off", "terminat", "cancel", "collapsed", "fell through"),
}
_MOST_SPEAKERS = 3
JOINTLY = " jointly with others"
_PLANS = {"agreed": "agreed to", "offered": "offered to", "possible": "may", None: "plans to"}


def claim(fact: Fact) -> str:
    """The fact as a sentence without its date: "Acme holds 9% of Brill." """
    return full_stop(clause(fact))


def sentence(fact: Fact) -> str:
    """The fact with its date: "Acme holds 9% of Brill (as of 5 May 2006)." """
    return dated(clause(fact), fact.as_of)


def clause(fact: Fact) -> str:
    """Says of a lead, an allegation or a denial what it is, so that none is quoted as a fact."""
    said = _plainly(fact) + _ending(fact)
    if fact.stance != "stated" and fact.status not in BIDS:
        by = f" by {series(fact.speakers[:_MOST_SPEAKERS])}" if fact.speakers else ""
        said = f"It is {fact.stance}{by} that {said}"
    return qualified(said, [fact])


def _ending(fact: Fact) -> str:
    """When it ended, where a document says so. The report's own date would be taken for that."""
    is_dated = fact.status == "former" and fact.timeline and fact.timeline[-1].exact
    if not (is_dated and fact.end and fact.type in (OWNERSHIP, IS_A)) or fact.successor:
        return ""
    if fact.end == fact.as_of:
        return ""
    if fact.deal == "sale":
        return f" {on(fact.end)}"
    if fact.start and last_day(fact.start) < fact.end:
        return f" from {date_in_words(fact.start)} to {date_in_words(fact.end)}"
    return f" until {date_in_words(fact.end)}"


def qualified(said: str, facts: Sequence[Fact]) -> str:
    if any(fact.doubt for fact in facts):
        return f"Unconfirmed: {said}"
    is_disputed = any(fact.is_disputed and fact.status == "current" for fact in facts)
    return f"{said}, though that is disputed" if is_disputed else said


def doubt(fact: Fact) -> str:
    """Why it is only a lead."""
    return _DOUBTS[fact.doubt] if fact.doubt else ""


def _plainly(fact: Fact) -> str:
    if fact.type == OWNERSHIP:
        return f"{fact.subject_name} {ownership(fact)}"
    if fact.type == RELATIVE:
        kin = f"the {fact.category}" if fact.category else "a relative"
        return f"{fact.subject_name} {_TO_BE[fact.status]} {kin} of {fact.object_name}"
    if fact.type != IS_A:
        return relation(fact.type, fact.status, fact.subject_name, fact.object_name or "")
    if fact.successor and fact.successor.is_reported:
        return f"{fact.subject_name} was {role(fact)}, before {fact.successor.name}"
    if fact.successor:
        return f"{fact.subject_name} was {role(fact)}; later stories name {fact.successor.name}"
    is_rumour = (fact.status, fact.stance) == ("planned", "alleged")
    verb = "is rumoured to become" if is_rumour else _TO_BE[fact.status]
    return f"{fact.subject_name} {verb} {role(fact)}"


def is_sole_post(category: str) -> bool:
    return any(f" {post} " in f" {category.lower()} " for post in words("sole"))


def role(fact: Fact) -> str:
    """ "chairman of Acme", but "an analyst at Acme": an article unless only one holds the post."""
    category = fact.category or ""
    if fact.object_name is None:
        return with_article(category)
    if category.endswith(words("in_government")) and fact.object_name.endswith(" Party"):
        return f"{with_article(category)} from {fact.object_name}"  # a party has no ministers
    is_titled = is_sole_post(category) and fact.subject_kind == "person"
    post = category if is_titled else with_article(category)
    return f"{post} {fact.related_to or 'of'} {fact.object_name}"


def _part(company: str | None, held: Fact | Phase | Statement) -> str:
    return part_of(company, held.stake) + JOINTLY * held.is_joint


def _buy(company: str | None, bid: Fact | Phase | Statement) -> str:
    return f"merge with {company}" if bid.is_merger else f"buy {_part(company, bid)}"


def _parting(told: Fact | Phase) -> tuple[str, str, str]:
    """The verb, its past and its noun. A spin-off or a gift is not called a sale."""
    return (
        ("part with", "parted with", "transfer") if told.is_transfer else ("sell", "sold", "sale")
    )


def ownership(fact: Fact) -> str:
    """What follows the owner's name."""
    part = _part(fact.object_name, fact)
    buy = _buy(fact.object_name, fact)
    buying = f"merging with {fact.object_name}" if fact.is_merger else f"buying {part}"
    if fact.status == "planned" and fact.stance == "alleged":
        return f"is rumoured to be {buying}"
    if fact.status == "planned":
        return f"{_PLANS[fact.firmness]} {buy}"
    if fact.status == "cancelled" and fact.stance == "denied":
        return f"is not {buying}, according to a denial"
    if fact.status == "cancelled" and fact.is_bid_for_more:  # "did not buy" would deny the holding
        return f"did not add to the holding: a deal for {part} was dropped, rejected or denied"
    if fact.status == "cancelled":
        return f"did not {buy}: the deal was dropped, rejected or denied"
    how = "indirectly " if fact.is_indirect else ""
    _, sold, a_sale = _parting(fact)
    if fact.status == "current":
        holds = f"{how}{'owns' if fact.control else 'holds'} {part}"
        if fact.deal != "sale":
            return holds
        return f"{holds}, with a {a_sale} {'possible' if fact.firmness else 'pending'}"
    if fact.deal == "sale":
        return f"{sold} {part}"
    held = f"{how}{'owned' if fact.control else 'held'} {part}"
    if fact.successor is None:
        return f"formerly {held}"
    if fact.successor.is_reported:
        return f"formerly {held}, before {fact.successor.name} took control"
    return f"{held} in earlier stories; later ones name {fact.successor.name} as the owner"


def held_then(fact: Fact) -> str:
    if fact.type == OWNERSHIP:
        held = f"{'owned' if fact.control else 'held'} {_part(fact.object_name, fact)}"
        return f"{fact.subject_name} {held} at that time"
    return _plainly(replace(fact, status="former")) + " at that time" * (fact.type != "sued")


def subsidiary(fact: Fact) -> str:
    """Current control, told from below."""
    is_plain = not (fact.deal == "sale" or fact.is_disputed or fact.is_joint)
    if fact.subject_kind != "organization" or not is_plain:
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
        return f"{said}, and holds {size(fact.stake)}{JOINTLY * fact.is_joint}"
    return said


def priced(fact: Fact, price: Price, statements: Sequence[Statement]) -> str:
    """A deal with its price, as far along as the statements with that price have it."""
    furthest = min(statements, key=lambda statement: statement.status in BIDS)
    part = _part(fact.object_name, furthest)
    if furthest.status in BIDS:
        plan = _PLANS[furthest.firmness] if furthest.firmness else "bid to"
        did = f"{plan} {_buy(fact.object_name, furthest)}"
    elif (furthest if furthest.subject == fact.subject else fact).deal == "sale":
        did = f"sold {part}" if furthest.status == "former" else f"plans to sell {part}"
    else:
        did = f"bought {part}"
    failed = "; the deal came to nothing" if fact.status == "cancelled" else ""
    return qualified(f"{fact.subject_name} {did} for {money(price)}{failed}", [fact])


def _cut(fact: Fact) -> str:
    return f"cut the holding in {fact.object_name}"


def dated_event(fact: Fact, event: Phase) -> str:
    """One turn in a fact's history, with its own date or else that of its first report."""
    if fact.type == IS_A:
        post = role(fact)
        said = {"current": f"became {post}", "former": f"ceased to be {post}"}.get(
            event.status, f"was named to become {post}"
        )
    else:
        part = _part(fact.object_name, event)
        sell, sold, _ = _parting(event)
        plan = "might" if event.firmness else "planned to"
        held = f"{plan} {sell} {part}" if event.deal == "sale" else f"acquired {part}"
        said = {
            "planned": f"{_PLANS[event.firmness]} {_buy(fact.object_name, event)}",
            "cancelled": f"saw its bid for {part} come to nothing",
            "current": _cut(fact) if event.is_remainder else held,
            "former": f"{sold} {part}",
        }[event.status]
    day = f"{'' if event.exact else ', as first reported'} {on(event.date)}" if event.date else ""
    return qualified(f"{fact.subject_name} {said}{day}", [fact])


def fell_short(fact: Fact) -> bool:
    """Whether it is a stake that was bought along the way, and not the one that was sought."""
    if fact.status in BIDS or fact.control:
        return False
    sought = [phase.percent for phase in fact.timeline if phase.status in BIDS]
    most = max(phase.percent or 0 for phase in fact.timeline if phase.status not in BIDS)
    return not sought or not all(percent and percent <= most for percent in sought)


def outcome(fact: Fact, endings: Sequence[str]) -> str:
    """`endings` are the sentences that say that it failed, and may say how."""
    bid = f"The bid by {fact.subject_name} for {fact.object_name}"
    if fact.status == "cancelled" and fact.stance != "denied":
        said = " ".join(endings).lower()
        ways = [way for way, signs in _ENDINGS.items() if any(sign in said for sign in signs)]
        return f"{bid} failed: it was {series(ways) or 'dropped, rejected or blocked'}"
    if fact.status == "planned":
        return f"{bid} was still pending at the last report: {clause(fact)}"
    if fact.status == "cancelled":
        return clause(fact)
    since = ", and no longer holds it" if fact.status == "former" else ""
    bought = f"{fact.subject_name} bought {_part('it', fact)}{since}"
    ending = "gave it no reported control" if fell_short(fact) else "was completed"
    return qualified(f"{bid} {ending}: {bought}", [fact])


def in_turn(fact: Fact, other: str, *, is_later: bool) -> str:
    """A holder of a post, set before or after another."""
    told = replace(fact, successor=None, status=fact.status if is_later else "former")
    return f"{clause(told)}, {'after' if is_later else 'before'} {other}"


def completed_bid(fact: Fact, bid: Phase) -> str:
    """A bid in the history of what became a holding."""
    since = ownership(replace(fact, object_name="it"))
    return f"{fact.subject_name} had planned to {_buy(fact.object_name, bid)}, and {since}"


def sale(fact: Fact, sold: Phase) -> str:
    sell, did, a_sale = _parting(sold)
    if sold.is_remainder:
        return f"{fact.subject_name} {_cut(fact)}{_day(fact, sold)}"
    if sold.status == "current":
        is_open, part = fact.deal == "sale", _part(fact.object_name, sold)
        if sold.firmness and not is_open:
            return f"A {a_sale} of {part} by {fact.subject_name} was once thought possible"
        verb = "may" if sold.firmness else "plans to" if is_open else "had planned to"
        return f"{fact.subject_name} {verb} {sell} {part}"
    said = f"{fact.subject_name} {did} {_part(fact.object_name, sold)}{_day(fact, sold)}"
    if fact.status == "former":
        return said
    since = ", but later" if sold.date else " at an unknown date, but by other stories"
    return f"{said}{since} {ownership(fact)}"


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


def badge(standing: Standing, status: Status, as_of: str | None, is_stale: bool) -> str:
    """The word or two beside a fact. An old or undated report is not called current."""
    if standing != "fact":
        return standing
    if not is_stale or status not in ("current", "planned"):
        return status
    age = f"as of {as_of[:4]}" if as_of else "undated"
    return age if status == "current" else f"planned, {age}"


def when(as_of: str | None) -> str:
    return f"as of {date_in_words(as_of)}" if as_of else "undated"


def dated(text: str, as_of: str | None) -> str:
    return f"{text} ({when(as_of)})."


def full_stop(text: str) -> str:
    return text if text.endswith(".") else f"{text}."


def series(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
