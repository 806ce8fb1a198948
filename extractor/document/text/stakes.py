"""Reads how much of something a text speaks of: "9 pct", "fifty one per cent", "more than half"."""

import re
import unicodedata
from collections.abc import Iterator

from text_to_num import alpha2digit

from extractor.records.stake import CONTROL, MAJORITY, MINORITY, Stake

_NUMBER_WORD = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_FIGURE = (
    r"(?:\d{1,3}[\s-]\d\d?/\d\d?|\d\d?/\d\d?|\d{0,3}\s?[¼-¾⅐-⅞]|\d{1,3}(?:[.,·]\d{1,8})?|\.\d{1,8}"
    rf"|{_NUMBER_WORD}(?:[\s-]+(?:(?:point|and)\s+)?{_NUMBER_WORD}){{0,6}}(?:\s+and\s+a\s+half)?)"
)
_UNIT = r"[\s-]{0,2}(?:%|per[\s-]?cent\b|pct\b|pc\b)"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_ABOVE = r"more\s+than|greater\s+than|over|above|in\s+excess\s+of|exceeding|>"
_AT_LEAST = r"at\s+least|not?\s+less\s+than|a\s+minimum\s+of"
_BELOW = r"less\s+than|under|below|<"
_AT_MOST = r"up\s+to|at\s+most|as\s+much\s+as|not?\s+more\s+than|a\s+maximum\s+of"
_STAKE = re.compile(
    rf"""(?<![\w.,·/])(?:
      (?P<nearly>(?:almost|nearly)\s+)?(?P<whole>(?:wholly|fully|totally)[\s-]+own)
    | (?P<even>50\s?[-/:]\s?50\b(?!{_UNIT})|fifty-fifty)
    | (?P<word>majority|minority|controlling)\b
    | (?:(?P<above>{_ABOVE})|(?P<at_least>{_AT_LEAST})|(?P<below>{_BELOW})|(?P<at_most>{_AT_MOST})
        |(?P<between>between)|(?P<since>from|by))?\s{{0,2}}(?:an?\s+(?=\d))?
      (?:(?P<figure>{_FIGURE})
         (?:(?:{_UNIT})?
            (?P<joint>\s?[-–]\s?|\s+to\s+|(?(between)\s+and\s+|,?\s+but\s+(?:{_BELOW}|{_AT_MOST})\s+))
            (?P<upper>{_FIGURE}))?{_UNIT}(?![-–]\d)
         (?P<tail>\s?\+|\s+or\s+(?:more|less)|[\s-]+(?:plus|minus|less)[\s-]+(?:one|1|a)\b)?
       | (?P<fraction>(?:(?P<count>{"|".join(_COUNTS)})[\s-]+)?(?P<part>{"|".join(_PARTS)})s?)
         (?=[\s-]+(?:of|the|its|stake|interest|share|own)(?!\s+(?:a|one)\s+per))
      ))""",
    re.VERBOSE | re.IGNORECASE,
)
_HINT = re.compile(r"%|cent|pct|pc\b|own|50|fifty|[jn]ority|controlling|" + "|".join(_PARTS), re.I)
_NO_BOUND = re.compile(r"\b(?:t(?:ook|ak\w+)|hand\w*|control|ma[dk]\w+)\s+$", re.IGNORECASE)
_PART_OF_A_POINT = re.compile(rf"\b(?:{'|'.join(_PARTS)})s?\s+of\s+$", re.IGNORECASE)
_WORDED = {"majority": MAJORITY, "minority": MINORITY, "controlling": CONTROL}


def _number(figure: str) -> float | None:
    """The whole figure, or None: a part of it would be another stake."""
    if figure[0].isalpha() and figure.isascii():
        spelled = " ".join(figure.lower().replace("-", " ").split())
        figure = alpha2digit(spelled.replace("and a half", "point five"), "en", 0)
    if re.fullmatch(r"\d*(?:[.·]\d+|,\d\d?)?", figure):
        return float(re.sub("[,·]", ".", figure))
    if parts := re.fullmatch(r"(?:(\d+)[\s-])?(\d+)/([1-9]\d?)", figure):
        is_proper = int(parts[2]) < int(parts[3])
        return int(parts[1] or 0) + int(parts[2]) / int(parts[3]) if is_proper else None
    if not figure[-1].isdecimal() and figure[-1].isnumeric():
        return int(figure[:-1].strip() or 0) + unicodedata.numeric(figure[-1])
    return None


def _value(found: re.Match[str], group: str) -> float | None:
    if found["fraction"]:
        count, part = (found["count"] or "").lower(), found["part"].lower()
        value = 100 * _COUNTS.get(count, part == "half") / _PARTS[part]
    else:
        value = _number(found[group].strip()) or 0
    return round(value, 4 if found["figure"] else 1) if 0 < value <= 100 else None


def _bounded(found: re.Match[str], value: float, before: str) -> Stake:
    tail = (found["tail"] or "").lower()
    if "plus" in tail:
        return Stake(value, 100, includes_low=False, includes_high=False)
    if found["at_least"] or tail.endswith(("more", "+")):
        return Stake(value, 100)
    if found["above"] and not (found["above"].lower() == "over" and _NO_BOUND.search(before)):
        return Stake(value, 100, includes_low=False)
    if found["at_most"] or tail.endswith("less"):
        return Stake(0, value, includes_low=False)
    if found["below"] or tail:
        return Stake(0, value, includes_low=False, includes_high=False)
    return Stake.exactly(value)


def _stakes(found: re.Match[str], before: str) -> Iterator[tuple[int, Stake]]:
    if found["nearly"]:
        yield found.start("whole"), _WORDED["majority"]
    elif found["whole"] or found["even"]:
        yield found.start(), Stake.exactly(100 if found["whole"] else 50)
    elif found["word"]:
        yield found.start(), _WORDED[found["word"].lower()]
    elif (value := _value(found, "figure")) and not _PART_OF_A_POINT.search(before):
        start = found.start("figure" if found["figure"] else "part")
        if not found["upper"]:
            stake = _bounded(found, value, before)
            yield from [(start, stake)] if stake.low < 100 or stake.includes_low else []
        elif upper := _value(found, "upper"):
            if found["since"] and "to" in found["joint"]:  # a change, and no range
                yield start, Stake.exactly(value)
                yield found.start("upper"), Stake.exactly(upper)
            elif value < upper:
                is_below = bool(re.search(rf"but\s+(?:{_BELOW})", found["joint"]))
                yield start, Stake(value, upper, not found["above"], not is_below)


def find_stakes(text: str) -> Iterator[tuple[int, Stake]]:
    """Each share of a whole, with the place of its figure. Whether it is a holding is left open."""
    for found in _STAKE.finditer(text) if _HINT.search(text) else ():
        yield from _stakes(found, text[max(0, found.start() - 20) : found.start()])
