"""Which of a fact's statements to show for it."""

from collections.abc import Sequence

from extractor.facts.bids import S
from extractor.facts.fact import Fact, Phase
from extractor.facts.periods import last_day
from extractor.facts.timeline import known_by, story_of

_MUCH_SURER = 0.25


def best_first(statements: Sequence[S], fact: Fact) -> list[S]:
    """Those that say what the fact says come first, and repeats of a story last."""
    firsts: dict[str, S] = {}
    repeats = []
    for statement in sorted(
        statements,
        key=lambda statement: (
            statement.status != fact.status,
            statement.stake != fact.stake,
            statement.control != fact.control,
            not statement.registered,
            -statement.confidence,
            statement.date != fact.as_of,
        ),
    ):
        if firsts.setdefault(story_of(statement), statement) is not statement:
            repeats.append(statement)
    ordered = [*firsts.values(), *repeats]
    # The sentence behind the "as of" date leads, or comes second if another is much surer.
    for position, statement in enumerate(ordered):
        if (statement.status, statement.stake, statement.date) == (
            fact.status,
            fact.stake,
            fact.as_of,
        ):
            is_weaker = statement.confidence < ordered[0].confidence - _MUCH_SURER
            ordered.insert(int(is_weaker), ordered.pop(position))
            break
    return ordered


def bearing_out(statements: Sequence[S], told: Fact | Phase) -> list[S]:
    """Those that give the status and the stake that are told, and hold for their period."""
    if isinstance(told, Fact) and told.successor:
        told = told.timeline[-2]  # no statement of its own says that it has ended
    same = [each for each in statements if (each.status, each.stake) == (told.status, told.stake)]
    if not same:
        # The report is vaguer than the fact, as when a bid for 60% is "dropped"; or it tells of
        # the sale of a part, and the fact of what is left.
        alike = [each for each in statements if each.status == told.status]
        deciding = [each for each in statements if each.date == told.as_of]
        return [each for each in alike if each.date == told.as_of] or deciding or list(statements)
    until = last_day(told.as_of or "9999")
    then = [each for each in same if known_by(each) <= until] or same
    if isinstance(told, Phase) and told.deal:
        return [each for each in then if each.deal == told.deal] or then
    return then
