"""The last year that an undated story tells of. No earlier purchase can end its holdings."""

from collections.abc import Iterable

from msgspec.structs import replace

from extractor.document.text.dates import find_dates
from extractor.records import OWNERSHIP, Statement
from extractor.story import Story


def _last_year(texts: Iterable[str]) -> str:
    whens = (when for text in texts for _, when in find_dates(text))
    return max((when[:4] for when in whens if when[0].isdigit()), default="")


def with_last_years(statements: list[Statement], story: Story) -> list[Statement]:
    """A sentence with a year speaks of that time. Any other may speak of when it was written."""
    if story.date or not any(each.type == OWNERSHIP for each in statements):
        return statements
    of_the_story = _last_year(excerpt.text for excerpt in story.analysis.excerpts)
    return [
        replace(each, last_year=_last_year([each.sentences[0].text]) or of_the_story)
        if (each.type, each.status) == (OWNERSHIP, "current")
        else each
        for each in statements
    ]
