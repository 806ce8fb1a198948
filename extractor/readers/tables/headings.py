"""What a table's headings and caption say that it holds."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import lru_cache

from extractor.vocabulary import DATA, words

_DATA = tomllib.loads((DATA / "tables.toml").read_text("utf-8"))
_COLUMNS = {part: re.compile(pattern) for part, pattern in _DATA["columns"].items()}
CAPTIONS = {topic: re.compile(pattern, re.I) for topic, pattern in _DATA["captions"].items()}
RELATIONS = {kind: re.compile(pattern, re.I) for kind, pattern in _DATA["relations"].items()}
STATUSES = {kind: re.compile(pattern, re.I) for kind, pattern in _DATA["statuses"].items()}
NO_PARTY = re.compile(_DATA["no_party"], re.IGNORECASE)
PARTIES = {"owner", "owned", "officer", "company", "name", "surname"}

_NOTE_MARK = re.compile(r"\((?:\d{1,2}|[a-z]|notes? ?\d*)\)")
_WORD = re.compile(r"%|[a-z]+|\d+")
_NAME_OF = re.compile(r"^names?(?: and address(?:es)?)?(?: of(?: the)?)?\b ?| ?\bnames?$")
_FIGURE = re.compile(r"(?!(?:19|20)\d\d ?%?$)[<>~$£€(]?\s?\d[\d.,]*\s?%?\)?")


def _words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:300])
    return _WORD.findall(_NOTE_MARK.sub(" ", spaced.lower()))


@lru_cache(maxsize=4096)
def part_of(heading: str) -> str | None:
    """The part that a column plays: "owner", "percent" and so on."""
    text = " ".join(_words(heading))
    if not text:
        return None
    text = _NAME_OF.sub("", text)
    return next((part for part, pattern in _COLUMNS.items() if pattern.fullmatch(text)), None)


def is_heading(cell: str) -> bool:
    found = [word for word in _words(cell) if not word.isdigit()]
    known = words("heading", "tables")
    return bool(found) and 4 * sum(w in known or w == "%" for w in found) >= 3 * len(found)


def is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell))


def is_header(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if not filled or any(map(is_figure, filled)):
        return False
    if len(filled) == 1:
        return is_heading(filled[0]) and not cells[0]
    # The first column may be one of numbers, under any heading.
    is_numbered = len(filled) > 2 and len(filled[0]) < 8 and all(map(is_heading, filled[1:3]))
    return is_heading(filled[0]) or is_numbered


def column_parts(header: Sequence[str], named: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns of each part. `named` has the headings that the user gave."""
    given = {_key(heading): part for part, heading in named.items()}
    parts: dict[str, list[int]] = {}
    present = {given[key] for key in map(_key, header) if key in given}
    for number, heading in enumerate(header):
        part = given.get(_key(heading))
        if part is None and (part := part_of(heading)) in present:
            continue
        if part:
            parts.setdefault(part, []).append(number)
    return parts


def _key(heading: str) -> str:
    return "".join(heading.casefold().split())


def topic_of(caption: str) -> str | None:
    """ "holders", "holdings" or "officers". A list of directors' shares is one of holders."""
    found = [
        (match.start(), t)
        for t in ("holders", "holdings")
        if (match := CAPTIONS[t].search(caption))
    ]
    if found:
        return min(found)[1]
    return "officers" if CAPTIONS["officers"].search(caption) else None
