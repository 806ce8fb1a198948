"""Gathers statements into facts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod

from extractor.entities.keys import name_key
from extractor.facts.bids import S, tracks
from extractor.facts.categories import canonical
from extractor.facts.fact import BID_SUFFIX, BIDS, Fact, Phase, digest
from extractor.facts.succession import Succession
from extractor.facts.timeline import order, phases, story_of, with_timeline
from extractor.records import OWNERSHIP, Entity, Statement

# Stories about a company often name its parent, so one that almost none names is a misreading.
_STORIES_PER_PARENT_MENTION = 50
_MUCH_SURER = 0.25


def pair_id(
    type: str,
    subject: str,
    object: str | None,
    field: str | None,
    category: str | None,
    directed: bool,
) -> str:
    """Names what statements must share to be one fact. `field` is an object that is no name."""
    parties = [subject, object or f" {name_key(field or '')}"]
    return digest(type, *(parties if directed else sorted(parties)), canonical(category or ""))


def pair_of(statement: Statement, directed: Mapping[str, bool]) -> str:
    return pair_id(
        statement.type,
        statement.subject,
        statement.object,
        statement.object_text,
        statement.category,
        directed.get(statement.type, True),
    )


def _commonest(values: Sequence[str | None]) -> str | None:
    if len(values) == 1:
        return values[0]
    counts = Counter(value for value in values if value)
    return max(sorted(counts), key=counts.__getitem__, default=None)


def _support(statements: Iterable[Statement]) -> list[float]:
    """The best confidence in each independent story."""
    best: dict[str, float] = {}
    for statement in statements:
        story = story_of(statement)
        best[story] = max(best.get(story, 0), statement.confidence)
    return list(best.values())


def _best_first(statements: Sequence[S], fact: Fact) -> list[S]:
    """Those that say what the fact says come first, and repeats of a story last."""
    firsts: dict[str, S] = {}
    repeats = []
    for statement in sorted(
        statements,
        key=lambda statement: (
            statement.status != fact.status,
            statement.stake != fact.stake,
            statement.control != fact.control,
            -statement.confidence,
            statement.date != fact.as_of,
        ),
    ):
        if firsts.setdefault(story_of(statement), statement) is not statement:
            repeats.append(statement)
    ordered = [*firsts.values(), *repeats]
    # The sentence behind the "as of" date leads, or comes second if another is much surer.
    for position, statement in enumerate(ordered):
        if (statement.status, statement.date) == (fact.status, fact.as_of):
            is_weaker = statement.confidence < ordered[0].confidence - _MUCH_SURER
            ordered.insert(int(is_weaker), ordered.pop(position))
            break
    return ordered


def _fact(
    pair: str,
    statements: Sequence[Statement],
    history: Sequence[Phase],
    entity: Callable[[str], Entity],
) -> Fact:
    first = statements[0]
    subject = entity(first.subject)
    target = entity(first.object) if first.object else None
    status = history[-1].status
    support = _support(statements)
    confidence = 1 - prod(1 - each for each in support)
    last = history[-1]
    if target and status == "current" and last.control and last.deal is None:
        confidence *= min(
            1, _STORIES_PER_PARENT_MENTION * len(support) / (target.document_count or 1)
        )
    fact = Fact(
        id=pair + BID_SUFFIX if first.type == OWNERSHIP and status in BIDS else pair,
        type=first.type,
        subject=subject.id,
        subject_name=subject.name,
        subject_kind=subject.kind,
        object=first.object,
        object_name=target.name if target else _commonest([s.object_text for s in statements]),
        object_kind=target.kind if target else None,
        category=_commonest([statement.category for statement in statements]),
        related_to=_commonest([statement.related_to for statement in statements]),
        status=status,
        confidence=round(confidence, 3),
        sources=len(support),
        statement_count=len(statements),
    )
    return with_timeline(fact, history)


def facts_of_pair(
    pair: str, statements: Iterable[S], entity: Callable[[str], Entity]
) -> list[tuple[Fact, list[S]]]:
    """The facts that one pair's statements give, each with its own, other owners aside."""
    ordered = sorted(statements, key=order)
    if not ordered:
        return []
    parts = tracks(ordered) if ordered[0].type == OWNERSHIP else [(ordered, phases(ordered))]
    facts = [(_fact(pair, own, history, entity), own) for own, history in parts]
    return [(fact, _best_first(own, fact) if len(own) > 1 else own) for fact, own in facts]


def assemble(
    statements: Iterable[S], entities: Mapping[str, Entity], directed: Mapping[str, bool]
) -> list[tuple[Fact, list[S]]]:
    """All facts, each with its statements."""
    pairs = defaultdict(list)
    for statement in statements:
        if statement.subject != statement.object:
            pairs[pair_of(statement, directed)].append(statement)
    found = [
        item
        for pair, own in pairs.items()
        for item in facts_of_pair(pair, own, entities.__getitem__)
    ]

    owners: dict[str, list[Fact]] = {}
    for fact, _ in found:
        if fact.type == OWNERSHIP and fact.object:
            owners.setdefault(fact.object, []).append(fact)
    succession = Succession(lambda company: owners.get(company, ()))
    contested = (company for company, facts in owners.items() if len(facts) > 1)
    settled = {fact.id: fact for company in contested for fact in succession.settle(company)}
    return [(settled.get(fact.id, fact), own) for fact, own in found]
