"""What the formats with one story a file share: clean text, and its headline."""

import re
import unicodedata

from extractor.readers.datelines import is_date_line
from extractor.readers.source import unify_line_ends
from extractor.readers.tables.rows import ROW

_TYPESETTING = {
    **dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff\0\x1a")),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
    **dict.fromkeys(map(ord, "\u00a0\u202f"), " "),
    **dict.fromkeys(map(ord, "\u2010\u2011"), "-"),
    **dict.fromkeys(map(ord, "\u2029\f"), "\n\n"),
}
_HEADLINE = re.compile(
    r"\s*+(?:(?i:for immediate release|(?:press|news|media) release)\s*\n\s*+)?"
    r"([^\n]{1,150}+)\n(?:\s*\n(?=[^\n]*\S)|(?=By [A-Z][^\n]{3,60}(?<!\.)\n))"
)
_SENTENCE_END = re.compile(r"""[.,;:]["'’”)]*$""")
_TAGLINE = re.compile(r"^From [\w ]{3,30}, the [\w ]{0,20}(?:encyclopa?edia|wiki)\n+", re.MULTILINE)
_LABEL_WORD = rf"(?:[^\sa-z{ROW}]\S*+|of|and|for|the|de|van|von|plc|regards,?|wishes,?|sincerely,?)"
_LABEL_LINE = re.compile(
    rf"^(?=.{{1,45}}$)(?:{_LABEL_WORD} +){{0,6}}(?!(?:of|and|for|the|de|van|von|&) *$)"
    rf"{_LABEL_WORD}(?<!\.) *\n(?=[^\sa-z{ROW}](?!(?:td|nc|lc|imited|orp)\b))",
    re.MULTILINE,
)


def tidy(text: str) -> str:
    """Ligatures, soft hyphens and loose accents would make one name two."""
    return unicodedata.normalize("NFC", unify_line_ends(text).translate(_TYPESETTING))


def without_tagline(text: str) -> str:
    """A wiki's line under the title would pass for the name that the article is about."""
    return _TAGLINE.sub("", text[:500], count=1) + text[500:]


def with_labels_apart(text: str) -> str:
    """A name, post or address on a line of its own is no part of the sentence below it."""
    return _LABEL_LINE.sub(r"\g<0>\n", text)


def split_headline(text: str) -> tuple[str, str]:
    """The headline, if there is one, and the rest. A headline claims more than its story does."""
    match = _HEADLINE.match(text)
    line = match[1].strip() if match else ""
    if not match or _SENTENCE_END.search(line) or is_date_line(line) or ROW in line:
        return "", text
    return line, text[match.end() :]
