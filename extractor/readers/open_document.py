"""A text in the OpenDocument format, as LibreOffice saves it."""

from collections.abc import Iterator

import odfdo
from lxml import etree

from extractor.readers.clippings import clipping
from extractor.readers.markup import empty, mark_tabbed_tables, text_of
from extractor.readers.source import Problem, Source
from extractor.readers.zipped import office_package
from extractor.records import Document

_AS_HTML = {
    **{"p": "p", "h": "p", "line-break": "br", "table": "table", "table-row": "tr"},
    **{"table-cell": "td", "table-header-rows": "thead"},
}
_UNSEEN = {"tracked-changes", "annotation", "note-citation", "hidden-text", "desc", "title"}


def read(source: Source) -> Iterator[Document | Problem]:
    document = odfdo.Document(office_package(source))
    parser = etree.XMLParser(resolve_entities=False)
    content, styles = (
        etree.fromstring(part.serialize(), parser) for part in (document.content, document.styles)
    )
    looks = {
        _attributes(style).get("name"): _attributes(look)
        for tree in (styles, content)
        for style in tree.iter("{*}style")
        for look in style.iter("{*}text-properties")
    }
    [body] = content.iterfind("{*}body")
    # Notes and frames are anchored within sentences.
    for aside in reversed(list(body.iter("{*}note", "{*}frame"))):
        if (paragraph := next(aside.iterancestors("{*}p", "{*}h"), None)) is not None:
            moved = etree.Element("div")
            moved.extend(aside)
            paragraph.addnext(moved)
    for element in list(body.iter("{*}*")):
        _mark_up(element, looks.get(_attributes(element).get("style-name", ""), {}))
    mark_tabbed_tables(body)
    return clipping(source, text_of(body))


def _attributes(element: etree._Element) -> dict[str, str]:
    return {etree.QName(name).localname: value for name, value in element.items()}


def _mark_up(element: etree._Element, look: dict[str, str]) -> None:
    """Gives the element the name and attributes that it would have in HTML."""
    name, attributes = etree.QName(element).localname, _attributes(element)
    is_struck = look.get("text-line-through-style", "none") != "none"
    is_today = name == "date" and attributes.get("fixed") != "true"
    if (
        name in _UNSEEN
        or is_struck
        or is_today
        or "none" in (look.get("display"), attributes.get("display"))
    ):
        empty(element)
    elif look.get("text-position", "").startswith("super"):
        element.tag = "sup"
    elif name in ("s", "tab"):
        element.text = " " if name == "s" else "\t"
    elif name in _AS_HTML:
        element.tag = _AS_HTML[name]
        if name == "table-cell":
            element.set("rowspan", attributes.get("number-rows-spanned", "1"))
            width = attributes.get("number-columns-spanned") or attributes.get(
                "number-columns-repeated"
            )
            element.set("colspan", width or "1")
