"""A story's pairs as statements, with their sentences, stakes and dates."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.document.text.dates import find_dates
from extractor.records import OWNERSHIP, Statement
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.statements.citing import cite, past_date
from extractor.statements.date_places import beginning_of
from extractor.statements.deals import with_deal
from extractor.statements.grounds import Grounds, grounds_for, with_patterns
from extractor.statements.holdings import claimed_stake, with_extent
from extractor.statements.pairs import Pair
from extractor.statements.scorer import LEAST_LEAD
from extractor.statements.status import claimed, is_held, is_stated, stance_of
from extractor.statements.ties import Ties, event_of, stake_of
from extractor.statements.verdicts import Verdicts, is_outright
from extractor.story import Story

IN_DOUBT = 0.5  # a short name that fits two of the story's firms gives only a lead


def _made_on(story: Story, grounds: Grounds) -> str | None:
    """The year of a plan that the story only looks back on: "agreed two years ago to buy"."""
    when = grounds.paths[0].mood.when if grounds.paths else ""
    date = past_date(story, when) if not when.startswith("--") else None  # "in May" may lie ahead
    return date if date and story.date and date[:4] < story.date[:4] else None


def _ended_in(story: Story, grounds: Grounds) -> str | None:
    """In an undated text, the one date in the sentence that calls a deal off."""
    if story.date:
        return None
    dates = {when for _, when in find_dates(story.analysis.excerpts[grounds.excerpts[0]].text)}
    return past_date(story, dates.pop()) if len(dates) == 1 else None


_DATING = {"planned": _made_on, "cancelled": _ended_in}


def relation_statements(
    story: Story, pair: Pair, verdicts: Verdicts, ties: Ties
) -> Iterator[Statement]:
    analysis = story.analysis
    for status, confidence in verdicts.items():
        grounds = grounds_for(pair, status, analysis)
        if grounds is None or confidence < LEAST_LEAD:
            continue
        if any(mentions[0].reference == "ambiguous" for mentions in grounds[1:3]):
            confidence = min(confidence, IN_DOUBT)
        about = ties, (pair.x, pair.y), status, with_patterns(pair, grounds)
        stake = stake_of(*about) if pair.type == OWNERSHIP else None
        event = event_of(story, *about)
        excerpts = grounds.excerpts[:1] + ([stake.excerpt] if stake else [])
        excerpts += [*grounds.excerpts[1:], *(event[1:] if event else ())]
        statement = replace(
            cite(story, pair.type, grounds.subjects, grounds.objects, excerpts),
            status=status,
            event_date=event[0] if event else None,
            since=_DATING[status](story, grounds) if status in _DATING else None,
            pattern=grounds.pattern,
            confidence=round(confidence, 3),
        )
        if status == "former" and event:
            statement = replace(statement, since=beginning_of(story, event[1], event[0]))
        if pair.type == OWNERSHIP:
            has_a_bid = pair.others_bid > 0 or not all(map(is_held, verdicts))
            statement = with_deal(statement, grounds, has_a_bid=has_a_bid)
            statement = with_extent(statement, pair, stake, ties, analysis)
        yield statement


def disputed_holdings(story: Story, pair: Pair) -> Iterator[Statement]:
    """What a sentence only alleges, or denies. The model is silent here, so a pattern decides."""
    found = {}
    for rule, path in pair.matches if pair.type == OWNERSHIP else ():
        is_clear = path.mood.is_claim and is_outright(path) and not path.is_guessed
        is_company = story.analysis.names[pair.y].kind == "organization"
        if is_clear and is_company and not is_stated(path, pair.type):
            found[stance_of(path.mood)] = rule, path
    for stance, (rule, path) in found.items():
        yield replace(
            cite(story, OWNERSHIP, [path.x], [path.y], [path.x.excerpt]),
            status="former" if path.x_side == "sells" else claimed(path.mood),
            stake=claimed_stake(path, stance, story.analysis),
            stance=stance,
            speaker=path.speaker,
            pattern=rule.pattern,
            confidence=rule.precision or LEAST_CONFIDENCE,
        )
