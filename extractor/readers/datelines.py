"""Finds the date that a clipping, letter or press release gives itself."""

import re

from extractor.readers.dates import DATE, in_english
from extractor.readers.tables.rows import ROW

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_ZONE = r"(?: ?[A-Z]{1,4}(?:[+-]\d\d?|/[A-Z]{3})?| ?[+-]\d\d:?\d\d)?"
_TIME = r"(?:at )?\d\d?[:.]\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?" + _ZONE
_LABEL = (
    r"(?:date(?: of (?:report|issue|publication))?|dated|(?:first |originally )?published|posted"
    r"|filed|issued|released?|release date|publication date|for immediate release)(?: on)?:? "
)
_BYLINE = r"(?:(?:posted |written )?by [^|•·\d]{1,70}?,? (?:on )?|[^|•·]{1,60}[|•·] ?)"
_PLACE = r"(?-i:[A-Z][\w.'’-]*(?:[ /]\(?[A-Z][\w.'’-]*\)?){0,3}, ){1,2}"
_DATE_LINE = re.compile(
    rf"(?:{_BYLINE}|{_PLACE})??(?:{_LABEL})?(?:{_TIME},? )?{_WEEKDAY}(?P<date>{DATE})"
    rf"(?:,? [a-z]+day)?(?:(?:T| ?[,/|•·–-]? ){_TIME})?\.?"
    r"(?: ?[|•·].*|,? ?\(?(?:last )?(?:updated|modified)\b.*| by [^\d]{1,70}"
    r"|, (?:p[pg]?\.|page) ?\w+|[ ,–—-]+\d+[ -](?:min(?:ute)?s? read|comments?)"
    r"| in (?-i:[A-Z])[\w ,&]{2,30})?",
    re.IGNORECASE,
)
# "LONDON, March 5, 2019 /Wire/ -- " and "OSLO--(WIRE)--Mar. 5, 2019--".
_WIRE_DATELINE = re.compile(
    r"(?-i:(?:[A-Z][\w.'’]*+[ ,/&-]++(?:and |de )?){0,7}?)[–— ]*(?:\([\w .]{2,30}\)[ ,–—-]*)?\(?"
    rf"(?<=.)(?-i:(?<![a-z] )(?<!\bON )){_WEEKDAY}(?P<date>{DATE})\)?,? ?"
    r"(?:/[\w -]{2,30}/|\([\w .-]{2,30}\) ?[–—-]|[–—:]|--|- )"
    rf"(?! ?(?:{DATE}|\d{{4}}\)))",  # "Jane Roe (May 5, 1919 – May 6, 1999)" is a life
    re.IGNORECASE,
)
# "(Oslo, 5 March 2019) Acme", "OSLO / WIRE / March 5, 2019 /" and "Oslo--(Wire - March 5, 2019) -".
_ENCLOSED_DATELINE = re.compile(
    rf"(?:\({_PLACE}|(?-i:[A-Z][\w .,]{{2,40}})(?:/ [\w ]{{2,25}} / |--\([\w .]{{2,30}} - ))"
    rf"(?P<date>{DATE})(?:\)| /)",
    re.IGNORECASE,
)
# Only where one line begins so. Several are a chronology.
_DATE_FIRST = re.compile(rf"^[ \t]*+(?P<date>{DATE}) ?[–—-]+ (?-i:[A-Z])", re.I | re.MULTILINE)
# What is copied from a page may have nothing between the year and the hour.
_JOINED_TIME = re.compile(r"(?<=, (?:19|20)\d\d)(?=\d\d?:\d\d)")
_SIGNED = re.compile(rf"^{ROW}?Dated?:?\s+(?P<date>{DATE})(?:\t.*|\.)?$", re.I | re.MULTILINE)
_OTHER_DATE = re.compile(
    r"\b(?:updated|modified|accessed|retrieved|printed|downloaded|born|birth|on|ended|ending"
    r"|as (?:of|at)|since|until|incorporat\w+|founded|expir\w+|deadline|due"
    r"|(?:effective|record|closing|completion|start|end|meeting|hearing|payment|maturity) date"
    r"|date of (?!report|issue|publication|release)[a-z ]{3,25})\W*$",
    re.IGNORECASE,
)
_OPENING_LINES = 12
_WORDS_IN_PROSE = 25


def is_date_line(line: str) -> bool:
    return len(line) < 150 and bool(_DATE_LINE.fullmatch(line))


def _dateline(line: str) -> re.Match[str] | None:
    return _WIRE_DATELINE.match(line[:200]) or _ENCLOSED_DATELINE.match(line[:200])


def dateline_date(text: str) -> str | None:
    """As it is written in the dateline with which a wire story begins."""
    match = _dateline(" ".join(text[:300].split()))
    return match["date"] if match else None


def own_date(text: str) -> str | None:
    """As it is written: on a line above the story, in its dateline, or beside a signature."""
    above = ""
    found: list[str] = []
    lines = filter(None, (" ".join(line.split()) for line in text[:3000].split("\n")))
    for number, line in zip(range(_OPENING_LINES), lines, strict=False):
        line = _JOINED_TIME.sub(" ", line.removeprefix(ROW))
        line = in_english(line) if len(line) < 22 and line[:1].isdigit() else line
        match = (len(line) < 150 and _DATE_LINE.fullmatch(line)) or _dateline(line)
        if not match and number < 2 and len(_DATE_FIRST.findall(text)) == 1:
            match = _DATE_FIRST.match(line)
        if match and not _OTHER_DATE.search(above[-40:]):
            if found and line == match["date"] != found[0] and above.endswith("."):
                return None  # a chronology, with a date above each event
            found.append(match["date"])
        is_prose = len(line.split()) > _WORDS_IN_PROSE or (len(line) > 60 and line[0].islower())
        if is_prose and number >= 2:
            break
        above = line
    if found:
        return found[0]
    signed = {match["date"] for match in _SIGNED.finditer(text, max(0, len(text) - 1000))}
    return signed.pop() if len(signed) == 1 else None
