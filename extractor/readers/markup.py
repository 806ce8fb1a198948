"""A tree of HTML, or of the like-named elements of Word and trafilatura, as paragraphs of text."""

import re

from lxml import etree

from extractor.readers.prose import table_row

_BLOCKS = {
    *("p", "div", "section", "article", "blockquote", "quote", "pre", "hr", "figcaption"),
    *("head", "h1", "h2", "h3", "h4", "h5", "h6", "header", "footer", "address", "center"),
    *("ul", "ol", "li", "list", "item", "dt", "dd", "table", "caption"),
}
_ROWS = {"tr", "row"}
_CELLS = {"td", "th", "tc", "cell"}
_LINE_BREAKS = {"br", "lb", "cr"}
# Struck-out words are what the writer took back.
_UNSEEN = {"script", "style", "title", "template", "del", "s", "strike", "moveFrom", "Fallback"}
_BLANK_LINE = re.compile(r"\n\s*\n")


def parse_html(html: str) -> etree._Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    return etree.fromstring(f"<html>{html}".encode(), parser)


def text_of(root: etree._Element) -> str:
    parts: list[list[str]] = [[]]  # the pieces of the text, then of each open row and cell
    preformatted = 0

    def add(text: str | None) -> None:
        if text:
            parts[-1].append(text if preformatted else text.replace("\n", " "))

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag = str(element.tag).rpartition("}")[2]
        if tag in _BLOCKS or (tag in _ROWS and event == "start"):
            parts[-1].append("\n\n")
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "end":
            if tag in _CELLS:
                cell = _paragraphs(parts.pop())
                parts[-1].append(cell)
            elif tag in _ROWS:
                row = table_row([cell.strip() for cell in parts.pop()])
                parts[-1].append(f"{row}\n\n")
            if element is not root:
                add(element.tail)
        elif tag in _UNSEEN:
            walk.skip_subtree()
        else:
            if tag in _ROWS or tag in _CELLS:
                parts.append([])
            elif tag in _LINE_BREAKS:
                parts[-1].append("\n")
            add(element.text)
    return _paragraphs(parts[0])


def _paragraphs(pieces: list[str]) -> str:
    paragraphs = (" ".join(block.split()) for block in _BLANK_LINE.split("".join(pieces)))
    return "\n\n".join(filter(None, paragraphs))
