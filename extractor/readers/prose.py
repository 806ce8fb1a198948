"""What the formats with one story a file share: clean text, its headline and its dateline."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from extractor.readers.dates import MONTH
from extractor.readers.source import Problem, unify_line_ends
from extractor.readers.stories import dated
from extractor.records import Document

_TYPESETTING = {
    **dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff\0\x1a")),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys(map(ord, "\u00a0\u202f"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011"), "-"),
    **dict.fromkeys(map(ord, "\u2029\f"), "\n\n"),
}
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE_LINE = re.compile(
    rf"(?:(?:date|published)(?: on)?:? )?((?:[a-z]+day,? )?"
    rf"(?:{MONTH} {_DAY},? \d{{4}}|{_DAY} {MONTH},? \d{{4}}"
    rf"|\d{{4}}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{{4}}))",
    re.IGNORECASE,
)
_HEADLINE = re.compile(r"\s*+([^\n]{1,150}+)\n\s*\n(?=[^\n]*\S)")
_SENTENCE_END = re.compile(r"""[.,;:]["'’”)]*$""")
_WORDS_IN_A_LABEL = 6


def tidy(text: str) -> str:
    """Ligatures, soft hyphens and loose accents would make one name two."""
    return unicodedata.normalize("NFC", unify_line_ends(text).translate(_TYPESETTING))


def table_row(cells: Sequence[str]) -> str:
    """A row of labels and figures stays one line. Cells of prose become paragraphs."""
    filled = [cell for cell in cells if cell]
    prose = any(len(cell.split()) > _WORDS_IN_A_LABEL or cell.endswith(".") for cell in filled)
    return ("\n\n" if prose else "; ").join(filled)


def date_line(text: str) -> str | None:
    """A date that stands alone on one of the first lines, as on a clipping or press release."""
    lines = [line.strip() for line in text[:1000].splitlines() if line.strip()]
    return next((match[1] for line in lines[:3] if (match := _DATE_LINE.fullmatch(line))), None)


def split_headline(text: str) -> tuple[str, str]:
    """The headline, if there is one, and the rest. A headline claims more than its story does."""
    match = _HEADLINE.match(text)
    line = match[1].strip() if match else ""
    if not match or _SENTENCE_END.search(line) or _DATE_LINE.fullmatch(line):
        return "", text
    return line, text[match.end() :]


def clipping(
    name: str, text: str, title: str = "", date: str | None = None, url: str | None = None
) -> Iterator[Document | Problem]:
    """A story whose headline and date, unless they are given, are looked for in its first lines."""
    text = tidy(text)
    date = date or date_line(text)
    if not title:
        title, text = split_headline(text)
    return dated(Document(name, text.strip(), tidy(title), date, url), name)
