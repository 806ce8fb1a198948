"""A tree of HTML, or of the like-named elements of other formats, as paragraphs and tables."""

import re
from contextlib import suppress
from itertools import groupby

from lxml import etree

from extractor.readers.prose import with_labels_apart
from extractor.readers.source import decode
from extractor.readers.tables.grid import Cell, table_text
from extractor.readers.tables.lists import LIST_TITLE
from extractor.readers.tables.rows import ROW
from extractor.readers.tables.typed import with_typed_tables

_BLOCKS = {
    *("p", "div", "section", "article", "blockquote", "quote", "hr", "figcaption", "main"),
    *("head", "h1", "h2", "h3", "h4", "h5", "h6", "header", "footer", "address", "center"),
    *("ul", "ol", "li", "list", "item", "dt", "dd", "caption", "tr", "td", "th"),
}
_LINE_BREAKS = {"br", "lb"}
# Struck-out words are what the writer took back.
_UNSEEN = {"script", "style", "title", "template", "del", "s", "strike", "ix:header"}
_UNSEEN_STYLE = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all"
    r"|text-decoration(?:-line)?\s*:[^;]{0,40}line-through)",
    re.IGNORECASE,
)
# On what holds other elements these only serve the layout, or fade the page in.
_UNSEEN_WORDS = re.compile(r"(?<![\w-])(?:font-size|opacity)\s*:\s*0(?:p[xt])?\s*(?:;|!|$)")
_STYLE_TOKEN = re.compile(r"([^{}]*+)([{}])")
_PLAIN_SELECTOR = re.compile(r"\s*(?:[a-z]+\d?)?([.#][\w-]+)\s*")
_NOTE_MARK = re.compile(r"(?=.{1,20}$)(?:[\[(]?(?:\d{1,3}|[a-z])\b[\])]?[, ]*)+|[*†‡]+")
_INDENT = re.compile(r"(?:padding-left|margin-left|text-indent)\s*:\s*(-?\d+(?:\.\d+)?)(\w*)")
_POINTS = {"in": 72, "em": 12, "cm": 28}
_POINTS_A_SPACE = 6
_LONGEST_ITEM = 200
_BLANK_LINE = re.compile(r"\n\s*\n")
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w:.-]+)|^([\w:.-]+)$", re.IGNORECASE)
_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


def decode_html(data: bytes, charset: str | None = None) -> str:
    """A label from outside, as in an e-mail, counts before the page's own."""
    head = etree.fromstring(data[:100_000] + b"<p>", etree.HTMLParser(encoding="iso-8859-1"))
    labels = "//meta/@charset | //meta[@http-equiv]/@content[contains(., 'charset')]"
    declared = [
        _CHARSET.search(label.strip()) for label in ([] if head is None else head.xpath(labels))
    ]
    return decode(
        data, charset or next((found[1] or found[2] for found in declared if found), None)
    )


def parse_html(html: str) -> etree._Element:
    """The page without what a browser would hide or strike out."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    html = _XML_DECLARATION.sub("", html)
    root = etree.fromstring(f"<html>{html}".encode(errors="replace"), parser)
    names = _unseen_names("\n".join(style.text or "" for style in root.iter("style")))
    for element in root.xpath("/html/body//*[@style or @hidden or @class or @id]"):
        if (
            element.get("hidden") is not None
            or _UNSEEN_STYLE.search(element.get("style", ""))
            or (not len(element) and _UNSEEN_WORDS.search(element.get("style", "")))
            or not names.isdisjoint(f".{name}" for name in element.get("class", "").split())
            or (f"#{element.get('id')}" in names and not element.xpath(".//h1 | .//article"))
        ):
            empty(element)
    return root


def empty(element: etree._Element) -> None:
    element.clear(keep_tail=True)


def _unseen_names(sheet: str) -> set[str]:
    """Each ".class" or "#id" that a plain rule hides. Rules for some screens or print do not."""
    names: set[str] = set()
    selectors: list[str] = []
    for before, brace in _STYLE_TOKEN.findall(sheet[: sheet.rfind("}") + 1]):
        if brace == "{":
            selectors.append(before)
        elif selectors:
            listed = selectors.pop().split(",")
            if "line-through" in before:  # wherever it stands; what is hidden in a tab may be shown
                listed = [selector.strip().rpartition(" ")[2] for selector in listed]
            named = map(_PLAIN_SELECTOR.fullmatch, listed)
            if not selectors and _UNSEEN_STYLE.search(before):
                names.update(match[1] for match in named if match)
    return names


def text_of(root: etree._Element, *, in_cell: bool = False) -> str:
    blocks: list[str] = []
    pieces: list[str] = []

    is_in_list = False  # of companies, by the title above

    def end_paragraph(depth: int = 0, ending: etree._Element | None = None) -> None:
        nonlocal is_in_list
        for paragraph in filter(str.strip, _BLANK_LINE.split("".join(pieces))):
            lines = "\n".join(" ".join(line.split()) for line in paragraph.strip().split("\n"))
            is_in_list = is_in_list and len(lines) < _LONGEST_ITEM
            # A list within a list, or a wider margin, may show who holds whom.
            margin = _indent(ending) if is_in_list and ending is not None else 0
            indent = "  " * max(depth - 1, 0) + " " * round(margin / _POINTS_A_SPACE)
            blocks.append(lines if in_cell else indent + with_labels_apart(lines))
            is_in_list = is_in_list or bool(LIST_TITLE.match(lines))
        pieces.clear()

    walk = etree.iterwalk(root, events=("start", "end"))
    items = 0
    for event, element in walk:
        tag = element.tag
        if tag in _BLOCKS or tag in ("table", "pre"):
            end_paragraph(items, element if event == "end" else None)
        if tag == "li":
            items += 1 if event == "start" else -1
        if event == "end":
            if element is not root and element.tail:
                pieces.append(element.tail.replace("\n", " "))
        elif tag in _UNSEEN:
            walk.skip_subtree()
        elif tag == "table":
            blocks.append(_table(element))
            walk.skip_subtree()
        elif tag == "pre":
            blocks.append(with_typed_tables(_all_text(element)).strip())
            walk.skip_subtree()
        elif tag == "sup" and _NOTE_MARK.fullmatch(mark := _all_text(element).strip()):
            # A row's note may say who holds it, but in a sentence the mark would spoil a word.
            pieces.append(f" ({mark.strip('[]() ')})" if in_cell else "")
            walk.skip_subtree()
        else:
            pieces.append("\n" if tag in _LINE_BREAKS else (element.text or "").replace("\n", " "))
    end_paragraph()
    return "\n\n".join(filter(None, blocks))


def mark_tabbed_tables(root: etree._Element) -> None:
    """In a word processor, columns may be only paragraphs with tabs in them."""
    for parent in dict.fromkeys(paragraph.getparent() for paragraph in root.iter("p")):
        filled = [] if parent is None else [each for each in parent if _all_text(each).strip()]
        for is_tabbed, group in groupby(
            filled, lambda each: each.tag == "p" and "\t" in _all_text(each).strip()
        ):
            paragraphs = list(group)
            text = "\n".join(map(_all_text, paragraphs)) if is_tabbed else ""
            if ROW in with_typed_tables(text):
                for paragraph in paragraphs:
                    empty(paragraph)
                paragraphs[0].tag, paragraphs[0].text = "pre", text


def _all_text(element: etree._Element) -> str:
    return "".join(map(str, element.itertext()))


def _table(table: etree._Element) -> str:
    rows: list[list[Cell]] = []
    above: dict[int, tuple[int, Cell]] = {}  # by column: a cell that reaches down, and to which row
    for number, row in enumerate(table.xpath("tr | */tr | form/*/tr")):
        cells, column = [], 0
        for element in [*row.xpath("td | th"), None]:
            while column in above and above[column][0] > number:
                reaching = above[column][1]
                cells.append(reaching if len(reaching.text) < 200 else reaching._replace(text=""))
                column = int(reaching.right)
            if element is not None:
                width = _count(element, "colspan")
                text = text_of(element, in_cell=True)
                cells.append(Cell(text, column + _indent(element) / 1000, column + width))
                above[column] = (number + _count(element, "rowspan"), cells[-1])
                column += width
        rows.append([cell for cell in cells if cell.text])
    captions = [text_of(caption) for caption in table.findall("caption")]
    if any(ROW in cell.text for row in rows for cell in row):  # a table that only places others
        return "\n\n".join([*captions, *(cell.text for row in rows for cell in row)])
    return "\n\n".join(filter(None, [*captions, table_text(rows, tolerance=0.001)]))


def _count(cell: etree._Element, attribute: str) -> int:
    with suppress(ValueError):
        return min(max(int(cell.get(attribute, "1")), 1), 1000)
    return 1


def _indent(cell: etree._Element) -> float:
    """In points. As thousandths of a column, they leave a cell within its own."""
    styles = " ".join(element.get("style", "") for element in (cell, *cell[:1]))
    points = sum(float(size) * _POINTS.get(unit, 1) for size, unit in _INDENT.findall(styles))
    text = _all_text(cell).lstrip(" \t\n")
    spaces = len(text) - len(text.lstrip())
    return min(max(points + 3 * spaces, 0), 900)
