"""Gathers statements into facts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from extractor.entities.keys import name_key
from extractor.facts.bids import S, tracks, with_failures_dated
from extractor.facts.categories import canonical
from extractor.facts.evidence import best_first
from extractor.facts.fact import BID_SUFFIX, BIDS, VOUCHING, Fact, Phase, digest
from extractor.facts.settling import settled
from extractor.facts.timeline import OUTNUMBERED, known_by, order, phases, story_of, with_timeline
from extractor.facts.weighing import weighed_alone
from extractor.records import IS_A, OWNERSHIP, Entity, Stance, Statement
from extractor.records.statement import LEAST_CONFIDENCE, PAIR_MODEL
from extractor.scratch import Scratch, Sorter

LEAD_SUFFIX = "-lead"  # after the id of a pair, for what only unclear statements say of it
Found = tuple[Fact, list[Statement]]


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


def _marks(statement: Statement) -> tuple[str, ...]:
    """What the user did to it. Only the statements of an index have marks."""
    return getattr(statement, "corrected", ())


def _is_clear(statement: Statement) -> bool:
    return statement.confidence >= LEAST_CONFIDENCE or not VOUCHING.isdisjoint(_marks(statement))


def claim_of(statement: Statement) -> Stance:
    """A rumoured or denied deal is a plan or a cancelled one. Only what holds can be alleged."""
    return "stated" if statement.status in BIDS else statement.stance


def _fact(
    fact_id: str,
    statements: Sequence[Statement],
    echoes: Sequence[Statement],
    history: Sequence[Phase],
    entity: Callable[[str], Entity],
) -> Fact:
    first = statements[0]
    subject = entity(first.subject)
    target = entity(first.object) if first.object else None
    support = _support(statements)
    speakers = (each.speaker for each in statements if each.stance == history[-1].stance)
    fact = Fact(
        id=fact_id,
        type=first.type,
        subject=subject.id,
        subject_name=subject.name,
        subject_kind=subject.kind,
        object=first.object,
        object_name=target.name if target else _commonest([s.object_text for s in statements]),
        object_kind=target.kind if target else None,
        category=_commonest([statement.category for statement in statements]),
        related_to=_commonest([statement.related_to for statement in statements]),
        status=history[-1].status,
        # Most stories leave out that a holding is indirect, so a few that say so are enough.
        is_indirect=OUTNUMBERED * sum(each.is_indirect for each in statements) >= len(statements),
        speakers=tuple(dict.fromkeys(filter(None, speakers))),
        registered=any(each.registered for each in statements),
        sources=len(support),
        statement_count=len(statements) + len(echoes),
        corrected=tuple(sorted({mark for each in statements for mark in _marks(each)})),
    )
    told_of = target if first.type != IS_A else subject if subject.kind == "person" else None
    has_pattern = any(each.pattern != PAIR_MODEL for each in statements)
    telling = len(_support([*statements, *echoes])) if echoes else len(support)
    fact = with_timeline(fact, history)
    return weighed_alone(fact, support, told_of, telling, has_pattern=has_pattern)


def _is_echo(unclear: Statement, history: Sequence[Phase]) -> bool:
    """Whether it says of a holding or post no more than the clear statements do."""
    return unclear.type in (OWNERSHIP, IS_A) and any(
        unclear.status == phase.status
        and unclear.percent in (None, phase.percent)
        and (phase.control or not unclear.control)
        for phase in history
    )


def _facts(
    pair: str,
    suffix: str,
    statements: list[S],
    entity: Callable[[str], Entity],
    unclear: Sequence[S] = (),
) -> list[tuple[Fact, list[S]]]:
    """Those of `unclear` that echo a fact are cited last, and have no part in its history."""
    if not statements:
        return []
    is_ownership = statements[0].type == OWNERSHIP
    found: list[tuple[Fact, list[S]]] = []
    for own, history in tracks(statements) if is_ownership else [(statements, phases(statements))]:
        bid = BID_SUFFIX if is_ownership and history[-1].status in BIDS else ""
        echoes = [each for each in unclear if _is_echo(each, history)]
        unclear = [each for each in unclear if not _is_echo(each, history)]
        fact = _fact(f"{pair}{bid}{suffix}", own, echoes, history, entity)
        if found and found[0][0].status == "current":
            fact = replace(fact, is_bid_for_more=True)
        found.append((fact, (best_first(own, fact) if len(own) > 1 else own) + echoes))
    return found


def _news(unclear: Iterable[S], clear: Sequence[S]) -> list[S]:
    """An unclear statement is worth a lead only if it adds to what the clear ones say."""
    told = {statement.status for statement in clear}
    return [
        statement
        for statement in unclear
        if statement.status not in told
        if not (
            clear and statement.status == "planned" and known_by(statement) <= known_by(clear[-1])
        )
    ]


def _is_disputed(fact: Fact, denials: Iterable[Statement]) -> bool:
    """Not by a denial from before the purchase or appointment, nor by one of another stake."""
    held = fact.timeline[-1]
    began = held.date if held.deal == "purchase" or held.exact else None
    return fact.status == "current" and any(
        _is_clear(denial) and (denial.date or "9999") >= (began or "")
        for denial in denials
        if not (denial.stake and fact.stake) or denial.stake.agrees_with(fact.stake)
    )


def facts_of_pair(
    pair: str, statements: Iterable[S], entity: Callable[[str], Entity]
) -> list[tuple[Fact, list[S]]]:
    """The facts, leads, allegations and denials of one pair, each with its own statements.

    They are not yet set against the other owners or holders.
    """
    by_claim: dict[Stance, list[S]] = defaultdict(list)
    for statement in sorted(with_failures_dated(list(statements)), key=order):
        by_claim[claim_of(statement)].append(statement)
    clear = list(filter(_is_clear, by_claim["stated"]))
    unclear = [statement for statement in by_claim["stated"] if not _is_clear(statement)]
    found = [
        (replace(fact, is_disputed=True) if _is_disputed(fact, by_claim["denied"]) else fact, own)
        for fact, own in _facts(pair, "", clear, entity, unclear)
    ]
    others = [each for each in unclear if not any(_is_echo(each, f.timeline) for f, _ in found)]
    found += _facts(pair, LEAD_SUFFIX, _news(others, clear), entity)
    for claim in ("alleged", "denied"):
        own = list(filter(_is_clear, by_claim[claim])) or by_claim[claim]
        found += _facts(pair, f"-{claim}", own, entity)
    return found


def by_pair(
    statements: Iterable[Statement], directed: Mapping[str, bool], scratch: Scratch
) -> Iterator[tuple[str, list[Statement]]]:
    sorter: Sorter[Statement] = Sorter(scratch, Statement)
    for statement in statements:
        if statement.subject != statement.object:
            sorter.add(pair_of(statement, directed), statement)
    return sorter.groups()


def assemble(
    statements: Iterable[Statement], entities: Mapping[str, Entity], directed: Mapping[str, bool]
) -> Iterator[Found]:
    """All facts, leads, allegations and denials, best first, each with its statements."""
    scratch = Scratch()
    found = (
        each
        for pair, own in by_pair(statements, directed, scratch)
        for each in facts_of_pair(pair, own, entities.__getitem__)
    )
    return settled(found, list[Statement], scratch)
