"""Whether a stake is held through another party, or by an ultimate or beneficial owner."""

import re
from collections import defaultdict
from collections.abc import Sequence

from extractor.records import OWNERSHIP, Statement
from extractor.records.statement import PAIR_MODEL
from extractor.story import Story

_BEHIND = re.compile(
    r"(?<!direct and )(?<!direct or )(?<!directly or )"
    r"\b(?:[Uu]ltimate(?:ly)?|beneficial|[Ii]ndirect(?:ly)?)(?: [\w%.-]+){0,3}?"
    r" (?:own|control|h[eo]ld|parent|subsidiar|interest|stake|share|invest|acqui)"
    r"|\b(?:own|hold|held|control)\w* indirectly"
)
_OF_ITS_UNIT = re.compile(r"subsidiar\w+ of (?:the )?$")
_FOR_ANOTHER = re.compile(
    r"\b(?:on behalf of|nominee for|in trust for|benefit of) $", re.IGNORECASE
)
_OPENS_THROUGH = re.compile(r"(?:Through|Via) [^;]{1,100}, (?:M[rs]s?\.? )?")
_THROUGH = re.compile(r"[^.;]{0,12}\b(?:through|via)\b")


def without_inversions(statements: Sequence[Statement], story: Story) -> list[Statement]:
    """A firm's immediate parent does not own its ultimate one, though the model may guess so."""
    names = enumerate(story.analysis.names)
    people = {story.entities[number] for number, named in names if named.kind == "person"}
    holders: dict[str, set[tuple[str | None, bool]]] = defaultdict(set)
    for each in statements:
        if each.type == OWNERSHIP and each.control and each.subject not in people:
            holders[each.subject].add((each.object, each.is_indirect))

    def is_inverted(guess: Statement) -> bool:
        above = holders.get(guess.object or "", ())
        below = holders.get(guess.subject, ())
        return any(is_far and (firm, False) in below for firm, is_far in above)

    return [
        each
        for each in statements
        if not ((each.type, each.pattern) == (OWNERSHIP, PAIR_MODEL) and is_inverted(each))
    ]


def is_indirect(statement: Statement) -> bool:
    """Whether the sentence puts another holder between the two."""
    if not statement.subject_span or not statement.object_span:
        return False
    (first, _), (_, last) = sorted((statement.subject_span, statement.object_span))
    sentence = statement.sentence
    is_principal = _FOR_ANOTHER.search(sentence[: statement.subject_span[0]][-20:])
    has_vehicle = first == statement.subject_span[0] and (
        _THROUGH.match(sentence, last) or _OPENS_THROUGH.fullmatch(sentence, 0, first)
    )
    before = sentence[max(0, first - 30) : first]
    if first == statement.object_span[0] and _OF_ITS_UNIT.search(before):
        before = ""  # "an indirect subsidiary of Acme, which Brisco owns"
    return bool(is_principal or has_vehicle or _BEHIND.search(before + sentence[first:last]))
