"""Finds the articles in the text of a Nexis, Factiva or ProQuest export, in whatever format."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extractor.document.text.wordnet import is_given_name
from extractor.readers.dates import DATE, MONTH, in_english
from extractor.readers.tables.rows import ROW
from extractor.records import Span


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t{ROW}]*+(?:{pattern})[ \t]*$", re.MULTILINE)


_FACTIVA_END = _line(r"(?:AN\s+)?Do[ck]umento? (?=\w*\d{8})[A-Za-z0-9]{20,26}")
_NEXIS_START = _line(r"(?:FOCUS - |Dokument )?\d+ (?:of|von) \d+(?: DOCUMENTS?)(?: .{0,40})?")
_PROQUEST_START = _line(r"Document \d+ of \d+")
_PROQUEST_TEXT = re.compile(r"^Full [Tt]ext:", re.MULTILINE)
_PROQUEST_FIELD = re.compile(
    r"^(Subject|Credit|Location|People|Company / organization|Title"
    r"|Publication (?:title|date)): (.*)",
    re.MULTILINE,
)
_NEXIS_END = _line("End of Document")
_FACTIVA_FIELD = re.compile(
    rf"^[ \t{ROW}]*+(SE|HD|BY|CR|WC|PD|ET|SN|SC|ED|PG|VOL|LA|CY|LP|TD|ART|CT|RF|CO|IN|NS|RE|IPC|IPD"
    r"|PUB|AN)(?:[ \t]*$|\t| {2,})",
    re.MULTILINE,
)
_REST_CODE = re.compile(rf"^[ {ROW}]*+TD(?:[ \t]*$|\t| {{2,}})", re.MULTILINE)
_WORD_COUNT = re.compile(r"[\d,. ]+ (?:words|mots|Wörter|palabras|parole|woorden|palavras)")
_COPYRIGHT = re.compile(r"\(c\)|©|copyright\b|.*all rights reserved", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:byline|section|length|dateline|highlight|source|series|type|edition|headline):",
    re.IGNORECASE,
)
_TRAILER = re.compile(
    r"^(?:(?:LOAD-DATE|Load-Date|LANGUAGE|PUBLICATION-TYPE|GRAPHIC|JOURNAL-CODE|SUBJECT):"
    r"|(?:Classification|Graphic)$| {8,}Copyright \d{4})",
    re.MULTILINE,
)
_DATE = re.compile(DATE, re.IGNORECASE)
_ISSUE = re.compile(rf"(?:{MONTH}|spring|summer|autumn|fall|winter),? \d{{4}}", re.IGNORECASE)
_AUTHOR = r"[A-Z][\w.'’-]*(?: (?:de |van |von )?[A-Z][\w.'’-]*){1,2}"
_BYLINE = re.compile(rf"{_AUTHOR}(?:(?:, | and ){_AUTHOR})*(?:(?:,| in) [A-Z][\w ]*)?")
_FILLED_LINE = re.compile(r"\S.*")
_PARAGRAPH = re.compile(r"\S.*(?:\n.*\S.*)*")


class Article(NamedTuple):
    title: str
    date: str | None  # as written
    publisher: str
    body: Span


def exported_articles(text: str) -> list[Article]:
    """None at all if the text is no export. Cover sheets and lists of results are left out."""
    if starts := list(_NEXIS_START.finditer(text)):
        ends = [*(start.start() for start in starts[1:]), len(text)]
        return [_classic_nexis(text, s.end(), end) for s, end in zip(starts, ends, strict=True)]
    if (starts := list(_PROQUEST_START.finditer(text))) and _PROQUEST_TEXT.search(text):
        ends = [*(start.start() for start in starts[1:]), len(text)]
        return [_proquest(text, s.end(), end) for s, end in zip(starts, ends, strict=True)]
    for mark, read in ((_FACTIVA_END, _factiva), (_NEXIS_END, _nexis_uni)):
        parts = list(_parts_before(mark, text))
        articles = [read(text, *part) for part in parts]
        if any(articles[:-1]):
            # A part whose heading is not understood is kept, undated, unless it is the last words.
            return [
                article or Article("", None, "", part)
                for article, part in zip(articles, parts, strict=True)
                if article or part is not parts[-1]
            ]
    return []


def without_codes(body: str) -> str:
    """Blanks the code between an article's lead and its rest, so that offsets hold."""
    return _REST_CODE.sub(lambda code: "\n" * len(code[0]), body)


def _parts_before(mark: re.Pattern[str], text: str) -> Iterator[Span]:
    start = 0
    for end in mark.finditer(text):
        yield start, end.start()
        start = end.end()
    if start:
        yield start, len(text)


def _clean(words: str) -> str:
    return " ".join(words.replace(ROW, " ").split())


def _date(line: str) -> str | None:
    match = len(line) < 70 and _DATE.search(in_english(line))
    return match[0] if match and match.start() < 15 else None


def _factiva(text: str, start: int, end: int) -> Article | None:
    return _factiva_by_codes(text, start, end) or _factiva_by_order(text, start, end)


def _factiva_by_codes(text: str, start: int, end: int) -> Article | None:
    """The full format, where each part stands after a code such as HD or PD."""
    codes = list(_FACTIVA_FIELD.finditer(text, start, end))
    ends = [*(code.start() for code in codes[1:]), end]
    spans = {code[1]: (code.end(), stop) for code, stop in zip(codes, ends, strict=False)}
    body = [spans[code] for code in ("LP", "TD") if code in spans]
    if "PD" not in spans or not body:
        return None
    title, date, publisher = (
        _clean(text[slice(*spans.get(c, (0, 0)))]) for c in ("HD", "PD", "SN")
    )
    return Article(title, date, publisher, (body[0][0], body[-1][1]))


def _factiva_by_order(text: str, start: int, end: int) -> Article | None:
    """Headline, byline, length, date, time, paper, its code, language and copyright."""
    found = list(_FILLED_LINE.finditer(text, start, end))
    lines = [_clean(line[0]) for line in found]
    count = next((n for n, line in enumerate(lines) if _WORD_COUNT.fullmatch(line)), None)
    if count is None or not (date := _date("".join(lines[count + 1 : count + 2]))):
        return None
    above = [line for line in lines[max(0, count - 3) : count] if not re.match("(?i)by ", line)]
    # A byline need not begin with "By", but then there is a headline above it.
    if len(above) > 1 and _BYLINE.fullmatch(above[-1]) and is_given_name(above[-1].split()[0]):
        above = [above[-2]]
    first = count + 2
    while first < len(lines) - 1 and _is_factiva_detail(lines[first], first - count):
        if _COPYRIGHT.match(lines[first - 1]) and not _COPYRIGHT.match(lines[first]):
            break
        first += 1
    papers = [line for line in lines[count + 2 : first] if not line[0].isdigit()]
    body = found[first].start() if first < len(found) else end
    return Article(max(above, key=len, default=""), date, "".join(papers[:1]), (body, end))


def _is_factiva_detail(line: str, position: int) -> bool:
    is_short = len(line.split()) <= 7 and len(line) < 55 and not line.endswith((".", ":", ","))
    return position < 12 and (is_short or bool(_COPYRIGHT.match(line)))


def _nexis_uni(text: str, start: int, end: int) -> Article | None:
    """Headline, paper, date, copyright, labelled lines, and the story under "Body"."""
    found = list(_FILLED_LINE.finditer(text, start, end))
    lines = [_clean(line[0]) for line in found]
    if "Body" not in lines:
        return None
    body = lines.index("Body")
    dates = [
        n for n in range(max(0, body - 15), body) if _date(lines[n]) or _ISSUE.fullmatch(lines[n])
    ]
    dates = [n for n in dates if not _LABEL.match(lines[n]) and not _COPYRIGHT.match(lines[n])]
    if not dates:
        return None
    above = lines[max(0, dates[-1] - 2) : dates[-1]]
    title, publisher = [*above, "", ""][:2]
    span = _before_trailer(text, found[body].end(), end)
    return Article(title, _date(lines[dates[-1]]), publisher, span)


def _classic_nexis(text: str, start: int, end: int) -> Article:
    """Paper, date, headline, labelled lines, and the story."""
    found = list(_PARAGRAPH.finditer(text, start, end))[:14]
    paragraphs = [_clean(paragraph[0]) for paragraph in found]
    dates = [_date(paragraph[0].partition("\n")[0].strip()) for paragraph in found[:4]]
    dated = next((n for n, date in enumerate(dates) if date), None)
    if dated is None:
        return Article("", None, "", _before_trailer(text, start, end))
    labels = [n for n, paragraph in enumerate(paragraphs) if n > dated and _LABEL.match(paragraph)]
    heading = paragraphs[dated + 1 : labels[0] if labels else dated + 2]
    last = labels[-1] if labels else dated + len(heading)
    # In older exports, the headline and the story have labels too.
    heading += [paragraphs[n] for n in labels if paragraphs[n].startswith("HEADLINE:")]
    title = "".join(heading[-1:]).removeprefix("HEADLINE:").strip()
    body = re.compile(r"\s*BODY:").match(text, found[last].end())
    span = _before_trailer(text, (body or found[last]).end(), end)
    return Article(title, dates[dated], _paper(found[:dated]), span)


def _paper(paragraphs: list[re.Match[str]]) -> str:
    lines = (line.strip() for paragraph in paragraphs for line in paragraph[0].split("\n"))
    return next((_clean(line) for line in lines if not _COPYRIGHT.match(line)), "")


def _proquest(text: str, start: int, end: int) -> Article:
    """The headline, labelled lines, the story after "Full text:", and more labelled lines."""
    fields = {field[1]: field[2] for field in _PROQUEST_FIELD.finditer(text, start, end)}
    headline = _FILLED_LINE.search(text, start, end)
    if body := _PROQUEST_TEXT.search(text, start, end):
        below = _PROQUEST_FIELD.search(text, body.end(), end)
        start, end = body.end(), below.start() if below else end
    title = _clean(headline[0]) if headline else ""
    date = _date(fields.get("Publication date", ""))
    return Article(title, date, _clean(fields.get("Publication title", "")), (start, end))


def _before_trailer(text: str, start: int, end: int) -> Span:
    trailer = _TRAILER.search(text, start, end)
    return start, trailer.start() if trailer else end
