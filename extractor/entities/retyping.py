"""Gives a name whose document leaves its kind in doubt the kind that other documents show."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from extractor.candidates import Analysis, Named
from extractor.entities.keys import loose_key
from extractor.records import Kind

AGREEMENT = 0.7  # of the votes
SURE_VOTE = 4  # against 1 for a document that is in doubt itself


def _keys(named: Named) -> set[str]:
    """A person's short name is shared with too many others to count."""
    aliases = named.aliases if named.kind == "organization" else []
    return {loose_key(name) for name in (named.name, *aliases)}


def retype(analyses: Sequence[Analysis]) -> None:
    names = [named for analysis in analyses for named in analysis.names]
    votes: dict[str, Counter[Kind]] = defaultdict(Counter)
    shown: set[tuple[str, Kind]] = set()  # beyond doubt, somewhere
    for named in names:
        for key in _keys(named):
            if named.certainty == 2:
                votes[key][named.kind] += SURE_VOTE
                shown.add((key, named.kind))
            elif named.certainty == 1:
                votes[key][named.kind] += 1
    for named in names:
        if named.certainty < 2 and (tally := votes.get(key := loose_key(named.name))):
            kind, weight = max(tally.items(), key=lambda vote: (vote[1], vote[0]))
            if weight > 1 and weight >= AGREEMENT * tally.total():
                named.kind, named.certainty = kind, 2 if (key, kind) in shown else 1
