"""Changes of name that only the parse finds: "Acme said it changed its name last May to Brisco"."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from extractor.document.candidates import Analysis, Path
from extractor.entities.keys import name_key

if TYPE_CHECKING:
    from extractor.entities.cast import Cast

_TO_Y = {"X change name to Y", "change X's name to Y"}
_FROM_Y = {"X change name from Y", "change X's name from Y"}
_ONCE_Y = {"know X as Y", "call X as Y", "name X as Y"}
_FIRST_Y = {
    "X begin as Y",
    *(f"{verb} X as Y" for verb in ("found", "form", "incorporate", "establish", "start")),
}
_RENAMED_Y = "rename X as Y"
_LINKS = {*_TO_Y, *_FROM_Y, *_ONCE_Y, *_FIRST_Y, _RENAMED_Y}
_NO_LONGER = re.compile(
    r"\b(?:(?:formerly|previously|originally|initially|historically) (?:known|called|named)"
    r"|(?:known|called|named) (?:initially|originally)|until|prior to)\b",
    re.IGNORECASE,
)
_INTENDED = ("planned", "agreed", "offered")
_BEFORE_Y = re.compile(r"""\b(?:to|from|as|called|(?:re)?named) (?:[Tt]he )?[<"“]?$""")
_OWN_NAME = re.compile(r"\b(?:its|company['’]s) (?:\w+ )?name\b(?! of| for)")  # not a unit's
_OF_A_DEAL = re.compile(r"\b(?:merg|acqui|spin)")  # then it is unclear which firm took the name


class Renaming(NamedTuple):
    old: int  # among the story's names
    new: int
    is_done: bool


def _is_plainly_of_x(path: Path, analysis: Analysis) -> bool:
    """With no other name between the two, and "the company" only for the story's main one."""
    if not path.x.is_name:
        most = max(named.mentions for named in analysis.names)
        is_main = analysis.names[path.x.named].mentions == most
        return is_main and path.x.reference in ("pronoun", "the company")
    first, last = sorted((path.x.span, path.y.span))
    return path.link not in _ONCE_Y or not any(
        map(str.isupper, analysis.excerpts[path.x.excerpt].text[first[1] : last[0]])
    )


def _renaming(path: Path, analysis: Analysis) -> Renaming | None:
    modality, text = path.mood.modality, analysis.excerpts[path.x.excerpt].text
    is_voted = modality == "agreed" and "holders" in text and "subject" not in text
    is_done = modality in ("", "done") or is_voted
    is_its_own = _OWN_NAME.search(text) and not _OF_A_DEAL.search(text)
    was_once = path.link in _ONCE_Y and (path.mood.former or _NO_LONGER.search(text))
    if (path.link in _FROM_Y and is_its_own) or was_once or path.link in _FIRST_Y:
        return Renaming(path.y.named, path.x.named, is_done=True) if is_done else None
    # A history calls a firm "the company" under each name that it had, and today's is not the old.
    is_news = modality in _INTENDED or (is_done and analysis.names[path.x.named].name in text)
    is_renamed = path.link == _RENAMED_Y and path.x.is_name and is_done
    if (path.link in _TO_Y and is_its_own and is_news) or is_renamed:
        return Renaming(path.x.named, path.y.named, is_done)
    return None


def renamings_in(analysis: Analysis) -> Iterator[Renaming]:
    for path in (path for path in analysis.paths if path.link in _LINKS):
        are_firms = all(analysis.names[e.named].kind == "organization" for e in (path.x, path.y))
        is_the_name = _BEFORE_Y.search(analysis.excerpts[path.y.excerpt].text, 0, path.y.span[0])
        is_plain = are_firms and is_the_name and _is_plainly_of_x(path, analysis)
        if is_plain and (renaming := _renaming(path, analysis)):
            yield renaming


def with_former_names(casts: Sequence["Cast"]) -> Iterator[tuple[int, "Cast"]]:
    """The stories that change, by number. A plan counts once a later story uses the new name."""
    telling = {story: cast for story, cast in enumerate(casts) if cast.renamings}
    last_used = {
        name_key(cast.names[each.new].name): ""
        for cast in telling.values()
        for each in cast.renamings
        if not each.is_done
    }
    for cast in casts if last_used else ():
        keys = (name_key(named.name) for named in cast.names if not cast.renamings)
        for key in last_used.keys() & keys:
            last_used[key] = max(last_used[key], cast.date or "")
    for story, cast in telling.items():
        names = list(cast.names)
        for old, new, is_done in cast.renamings:
            is_used = last_used.get(name_key(names[new].name), "") > (cast.date or "9999")
            # A buyer may take the name of what it buys, which is still another firm.
            are_two = (old, new) in cast.holdings or (new, old) in cast.holdings
            is_known = names[old].name in names[new].former_names
            if (is_done or is_used) and not (are_two or is_known):
                former = [*names[new].former_names, names[old].name]
                names[new] = replace(names[new], former_names=former)
        yield story, replace(cast, names=names)
