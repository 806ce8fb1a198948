"""Chooses the sentences that show a relation with its status, and the pattern to name for it."""

from typing import NamedTuple

from extractor.document.candidates import Analysis, Mention, Opinion, Path
from extractor.records import OWNERSHIP, Status
from extractor.records.statement import PAIR_MODEL
from extractor.statements.citing import position
from extractor.statements.pairs import Match, Pair
from extractor.statements.prices import tells_of_a_payment
from extractor.statements.status import is_held, is_stated, status_by_syntax


class Grounds(NamedTuple):
    pattern: str
    subjects: list[Mention]
    objects: list[Mention]
    excerpts: list[int]  # the deciding one first
    paths: list[Path]  # between the two in those excerpts, the pattern's first
    matched: list[Path]  # those of them that fit any pattern


def with_patterns(pair: Pair, grounds: Grounds | None) -> dict[int, str]:
    """Each excerpt that shows the pair, with the pattern that does there, or ""."""
    shown = dict.fromkeys(grounds.excerpts if grounds else (), "")
    return shown | {path.x.excerpt: rule.pattern for rule, path in pair.matches}


def _clarity(match: Match, analysis: Analysis) -> tuple[bool, bool, bool, float, int]:
    """The body says more than a headline, a name more than "it", and a deal more with its price."""
    path, place = match.path, position(analysis, match.path.x.excerpt)
    is_named = path.x.reference == path.y.reference == "name" and not path.is_guessed
    is_priced = bool(path.x_side) and tells_of_a_payment(analysis.excerpts[path.x.excerpt].text)
    return place >= 0, is_named, is_priced, match.rule.precision or 1, -place


def _excerpts_of(opinion: Opinion, is_turned: bool, analysis: Analysis) -> list[int]:
    """The last comes first, since a story tells of a deal before it tells how the deal ended.

    `is_turned` says that the sentence which names the two has another status.
    """
    excerpts = {opinion.x.excerpt, opinion.y.excerpt, *(opinion.cited if is_turned else ())}
    return sorted(excerpts, key=lambda excerpt: -position(analysis, excerpt))


def _is_only_claimed(pair: Pair, status: Status, excerpts: list[int]) -> bool:
    """Where no pattern states the pair, whether these sentences deny or allege it."""
    paths = [path for path in pair.paths if path.x.excerpt in excerpts]
    is_claim = all(
        (path.mood.is_hearsay or path.mood.is_claim) and not is_stated(path, pair.type)
        for path in paths
    )
    has_pattern = any(path.x.excerpt in excerpts for _, path in pair.matches)
    return has_pattern or (bool(paths) and is_claim and is_held(status))


def grounds_for(pair: Pair, status: Status, analysis: Analysis) -> Grounds | None:
    """None where all that speaks for it is a sentence that denies it, or only alleges it."""
    matches = sorted(
        (match for match in pair.matches if is_stated(match.path, pair.type)),
        key=lambda match: _clarity(match, analysis),
        reverse=True,
    )
    link = f"owns {status}" if pair.type == OWNERSHIP else pair.type
    opinion = pair.opinions.get(link) or pair.opinions.get(pair.type)
    agreeing = [m for m in matches if status_by_syntax(m.path, pair.type) == status]
    ends: list[Path | Opinion] = []
    excerpts: list[int] = []
    if opinion and not agreeing:
        ends, excerpts = (
            [opinion],
            _excerpts_of(opinion, bool(matches) or status == "cancelled", analysis),
        )
        matches.sort(key=lambda match: match.path.x.excerpt not in excerpts)
    if match := next(iter(agreeing or matches), None):
        ends.insert(0, match.path)
        excerpts.append(match.path.x.excerpt)
    elif not excerpts or _is_only_claimed(pair, status, excerpts):
        return None
    if status == "cancelled" and pair.called_off_in is not None:
        excerpts.insert(0, pair.called_off_in)
    paths = [match.path] if match else []
    return Grounds(
        match.rule.pattern if match else PAIR_MODEL,
        [end.x for end in ends],
        [end.y for end in ends],
        excerpts,
        paths + [path for path in pair.paths if path.x.excerpt in excerpts],
        [path for _, path in matches if path.x.excerpt in excerpts],
    )
