"""Who is whose wife, son and so on. No pattern says, so the pair model decides alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from extractor.records import RELATIVE, Statement
from extractor.records.statement import PAIR_MODEL
from extractor.statements.citing import cite
from extractor.statements.scorer import LEAST_LEAD, chance
from extractor.story import Story

CLOSE_ODDS = 1.0  # "his sons A and B" has two subjects, which the model rates alike
DOUBT = 1.0  # taken off the odds, since the labels hold too few relatives to fit a scorer to


def relatives(story: Story) -> Iterator[Statement]:
    found: dict[frozenset[int], Statement] = {}
    for word in (d for d in story.analysis.details if d.kind == "kinship" and d.objects):
        other = max(word.objects, key=lambda tie: tie.odds)
        best = max(tie.odds for tie in word.subjects)
        for subject in (tie for tie in word.subjects if tie.odds > best - CLOSE_ODDS):
            ends = subject.mention, other.mention
            confidence = chance(subject.odds - DOUBT) * chance(other.odds - DOUBT)
            are_two = len({story.entities[end.named] for end in ends}) == 2
            if (
                are_two
                and confidence > LEAST_LEAD
                and word.excerpt in (end.excerpt for end in ends)
            ):
                excerpts = word.excerpt, *(end.excerpt for end in ends)
                statement = cite(story, RELATIVE, ends[:1], ends[1:], excerpts)
                found.setdefault(
                    frozenset(end.named for end in ends),
                    replace(
                        statement,
                        category=word.value,
                        pattern=PAIR_MODEL,
                        confidence=round(confidence, 3),
                    ),
                )
    yield from found.values()
