"""Names that one story's tagger cut at an "and" or a comma, made whole by the other stories."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from extractor.document.candidates import Named
from extractor.entities.keys import legal_form, loose_key

if TYPE_CHECKING:
    from extractor.entities.cast import Cast

_LEAST_STORIES = 2  # that have the name whole
_MOST_PARTS = 3
_MOST_NAMES = 200  # of one story, as each is sought through all of it
_JOINT = re.compile(r",? (?:and|&) |, ")


class Run(NamedTuple):
    """Names that stand in a row, and so may be parts of one."""

    first: int  # among the story's names
    end: int
    written: str


def runs_in(names: Sequence[Named], text: str) -> Iterator[Run]:
    """The shorter first, where two begin alike."""
    for first, named in enumerate(names[:_MOST_NAMES]):
        start = text.find(named.name) if named.kind == "organization" else -1
        place = start + len(named.name)
        for last in range(first + 1, min(first + _MOST_PARTS, len(names))) if start >= 0 else ():
            joint, part = _JOINT.match(text, place), names[last]
            if not (joint and part.kind == named.kind and text.startswith(part.name, joint.end())):
                break
            if legal_form(names[last - 1].name):
                break
            place = joint.end() + len(part.name)
            yield Run(first, last + 1, text[start:place])


def _key(name: str) -> str:
    return loose_key(name).replace(" and ", " ")


def made_whole(casts: Sequence["Cast"]) -> Iterator[tuple[int, "Cast"]]:
    """The stories that change, by number. "Acme and Brisco" stays two if each is known alone."""
    alone: Counter[str] = Counter()
    for cast in casts:
        in_a_run = {number for run in cast.runs for number in range(run.first, run.end)}
        alone.update(
            _key(named.name)
            for number, named in enumerate(cast.names)
            if named.kind == "organization" and number not in in_a_run
        )
    for story, cast in enumerate(casts):
        names = list(cast.names)
        for first, end, written in cast.runs:
            rarest = min(alone[_key(part.name)] for part in cast.names[first:end])
            is_free = names[first] is cast.names[first] or written.startswith(names[first].name)
            if is_free and alone[_key(written)] >= max(_LEAST_STORIES, rarest):
                names[first:end] = (replace(part, name=written) for part in names[first:end])
        if cast.runs and names != cast.names:
            yield story, replace(cast, names=names)
