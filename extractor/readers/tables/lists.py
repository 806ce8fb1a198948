"""Marks as tables two things without columns: a list of holdings and a register's extract."""

import re
from collections.abc import Iterator

from extractor.document.text.wordnet import is_common_word, place_type
from extractor.readers.parties import has_legal_form, is_organization
from extractor.readers.tables.headings import CAPTIONS, is_heading
from extractor.readers.tables.labels import COMPANY_LABEL, label_part
from extractor.readers.tables.rows import ROW, row_line
from extractor.readers.tables.trees import tree_ranges

Change = tuple[int, int, str]  # a stretch of the text, and what takes its place

_LINE = re.compile(r"^[^\S\n]*+(?=\S).*", re.MULTILINE)
LIST_TITLE = re.compile(
    r"^[^\n]{0,60}\b(?:subsidiaries|subsidiary (?:companies|undertakings)|shareholders)\b"
    r"[^\n]{0,100}$",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(r"(?:[-•*·▪]|\(?\d{1,3}[.)])\s+")
_PLACE = re.compile(
    r"(.{3,}?)(?: (\([A-Z][\w .,'-]{2,40}(?:, [\d.]+%)?\))|(?:,| [–—-]) "
    r"(an? [A-Z][\w .]{2,60}?(?: \([\d.]+% owned\))?)\.?"
    r"| [–—-] ([A-Z][\w .,]{2,30}|[\d.]+ ?%)|:? (\(?[\d.]+ ?%\)?))"
)
_LABELLED = re.compile(r"\s*([A-Za-z][\w ()/'.-]{1,40}):\s*(.*)")
_LINES_ABOVE_A_LIST = 12


def list_changes(text: str) -> list[Change]:
    return list(_extract(text)) or list(_flattened_trees(text)) or list(_subsidiaries(text))


def _flattened_trees(text: str) -> Iterator[Change]:
    """Those in a format that keeps no spaces. Marked, they get a warning and are no prose."""
    lines = list(_LINE.finditer(text))
    for start, end, rows in tree_ranges([line[0] for line in lines], has_indents=False):
        yield lines[start].start(), lines[end - 1].end(), f"\n{rows}\n"


def _subsidiaries(text: str) -> Iterator[Change]:
    position = 0
    while title := LIST_TITLE.search(text, position):
        position = title.end()
        if title[0].rstrip().endswith(".") and not has_legal_form(title[0]):
            continue
        names: list[re.Match[str]] = []
        for number, line in enumerate(_LINE.finditer(text, position)):
            if ROW in line[0] or (not names and number >= _LINES_ABOVE_A_LIST):
                break
            if _is_name(line[0]) and (names or _is_company(line[0])):
                if names or not text[
                    max(0, line.start() - 9) : line.start()
                ].rstrip().lower().endswith(" of"):
                    names.append(line)
            elif names and not re.fullmatch(r"[\W\d]*", line[0]):
                break
        while names and not _is_company(names[-1][0]) and not names[-1][0][0].isspace():
            names.pop()
        if len(names) > 1 and 2 * sum(_is_company(name[0]) for name in names) > len(names):
            yield names[0].start(), names[-1].end(), _listed([name[0] for name in names])
            position = names[-1].end()


def _item(line: str) -> list[str]:
    """A name, and its place or stake if that follows."""
    line = line.strip()
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    placed = _PLACE.fullmatch(line[:200])
    return [placed[1], next(filter(None, placed.groups()[1:]))] if placed else [line]


def _is_name(line: str) -> bool:
    name = _item(line)[0]
    parts = name.split()
    small = [word for word in parts if word.islower() and len(word) > 3 and "." not in word]
    is_title = is_heading(name) or CAPTIONS["holdings"].search(name) or name.endswith(":")
    # Ordinary words on a line of their own are the next heading, unless they are indented.
    is_title = is_title or (
        not _is_company(line)
        and not line[0].isspace()
        and not is_organization(name)
        and all(map(is_common_word, parts))
        and not place_type(name)
    )
    return len(parts) < 14 and not small and not is_title and bool(re.search(r"[^\W\d]", name))


def _is_company(line: str) -> bool:
    item = _item(line)
    return len(item) > 1 or has_legal_form(item[0].rstrip("*"))


def _listed(lines: list[str]) -> str:
    indents = [len(line.expandtabs()) - len(line.expandtabs().lstrip()) for line in lines]
    tiers = {indent: tier for tier, indent in enumerate(sorted(set(indents)))}
    rows = (row_line(_item(line), tiers[n]) for line, n in zip(lines, indents, strict=True))
    return "\n" + "\n".join(rows) + "\n"


def _extract(text: str) -> Iterator[Change]:
    """Lines such as "Name: Acme Ltd" and "Director: Jane Roe", whose values may run on below."""
    if not re.search(
        r"(?im)^[ \t]*+(?:share|stock|direct|secret|member|owner|parent|benef)[\w ()]*:", text
    ):
        return
    block: list[re.Match[str]] = []
    for line in [*_LINE.finditer(text), None]:
        is_value = line and block and line.start() == block[-1].end() + 1 and ROW not in line[0]
        if line and (_LABELLED.fullmatch(line[0]) or is_value) and len(line[0]) < 400:
            block.append(line)
            continue
        rows = [
            list(labelled.groups()) if (labelled := _LABELLED.fullmatch(one[0])) else ["", one[0]]
            for one in block
        ]
        labels = [label for label, _ in rows]
        if any(map(COMPANY_LABEL.fullmatch, labels)) and any(map(label_part, labels)):
            yield block[0].start(), block[-1].end(), "\n".join(map(row_line, rows))
        block = []
