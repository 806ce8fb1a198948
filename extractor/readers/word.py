"""A Word file: its paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import takewhile

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml.ns import nsmap, qn
from docx.package import Package
from lxml import etree

from extractor.readers.clippings import clipping
from extractor.readers.formats import format_of, read_source
from extractor.readers.markup import empty, mark_tabbed_tables, text_of
from extractor.readers.source import Problem, Source
from extractor.readers.zipped import office_package
from extractor.records import Document

_CHARACTERS = {qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}
_AS_HTML = {
    qn(f"w:{name}"): tag
    for name, tag in {
        "p": "p",
        "tbl": "table",
        "tr": "tr",
        "tc": "td",
        "br": "br",
        "cr": "br",
    }.items()
}
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
_UNSEEN = "*[self::w:strike or self::w:dstrike or self::w:vanish]"
_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
_LIST_STYLE = re.compile(r"List[A-Za-z]*([2-9])")
_POINTS_A_TAB = 36
# These show the day on which the file was last opened.
_TODAY = re.compile(r"\s*(?:DATE|TIME|PRINTDATE|SAVEDATE)\b", re.IGNORECASE)


def read(source: Source) -> Iterator[Document | Problem]:
    # The library's own Paragraph.text leaves out tracked insertions and content controls.
    main = Package.open(office_package(source)).main_document_part
    styles = _unseen_styles(_related(main, RELATIONSHIP_TYPE.STYLES))
    text = "\n\n".join(_text(part, styles) for part in (main, *_related(main, *_NOTES)))
    inserted = _related(main, RELATIONSHIP_TYPE.A_F_CHUNK)  # whole files that Word shows in place
    if text.strip() or not inserted:
        # The file's own date is the day it was saved, which says nothing of when its facts held.
        yield from clipping(source, text)
    for part in inserted:
        name, data = f"{source.name}/{part.partname.filename}", part.blob
        yield from read_source(source.inner(name, format_of(name), BytesIO(data), len(data)))


def _related(main: Part, *kinds: str) -> list[Part]:
    links = main.rels.values()
    return [link.target_part for link in links if link.reltype in kinds and not link.is_external]


def _parse(part: Part) -> etree._Element:
    return etree.fromstring(part.blob, etree.XMLParser(resolve_entities=False))


def _find(element: etree._Element, path: str) -> list[etree._Element]:
    found: list[etree._Element] = etree.XPath(path, namespaces=nsmap)(element)
    return found


def _value(element: etree._Element, path: str, attribute: str = "w:val") -> str:
    found = element.find(path, nsmap)
    return "" if found is None else found.get(qn(attribute), "")


def _unseen_styles(parts: list[Part]) -> set[str]:
    path = f"w:style[w:rPr/{_UNSEEN}{_ON}]"
    return {style.get(qn("w:styleId"), "") for part in parts for style in _find(_parse(part), path)}


def _text(part: Part, unseen_styles: set[str]) -> str:
    tree = _parse(part)
    _remove_todays_date(tree)
    for element in _find(
        tree,
        f"//w:r[w:rPr/{_UNSEEN}{_ON}] | //w:del[w:r] | //w:moveFrom | //w:tr[w:trPr/w:del]"
        " | //w:tabs | //*[local-name()='Fallback']",
    ):
        empty(element)
    for style in _find(tree, "//w:rStyle | //w:pStyle") if unseen_styles else ():
        if style.get(qn("w:val")) in unseen_styles:
            for styled in _find(style, "parent::*/parent::w:r | parent::*/parent::w:p"):
                empty(styled)
    # A text box is anchored anywhere, even within a sentence.
    for box in reversed(_find(tree, "//w:txbxContent")):
        for paragraph in _find(box, "ancestor::w:p[1]"):
            paragraph.addnext(box)
    _mark_up(tree)
    mark_tabbed_tables(tree)
    return text_of(tree)


def _remove_todays_date(tree: etree._Element) -> None:
    for field in _find(tree, "//w:fldSimple"):
        if _TODAY.match(field.get(qn("w:instr"), "")):
            empty(field)
    for code in _find(tree, "//w:instrText"):
        if _TODAY.match(code.text or ""):
            for run in _find(code, "../following-sibling::w:r"):
                if _value(run, "w:fldChar", "w:fldCharType") == "end":
                    break
                empty(run)


def _margin(paragraph: etree._Element) -> str:
    """As it is set, or else by the paragraph's level in a list and the tabs that open it."""
    if (twips := _value(paragraph, "w:pPr/w:ind", "w:left")).isdigit():
        return f"margin-left:{int(twips) / 20}pt"
    level = _value(paragraph, "w:pPr/w:numPr/w:ilvl")
    styled = _LIST_STYLE.fullmatch(_value(paragraph, "w:pPr/w:pStyle"))
    steps = int(level) if level.isdigit() else int(styled[1]) - 1 if styled else 0
    opening = takewhile(lambda each: each.tag != qn("w:t"), paragraph.iterfind("w:r/*", nsmap))
    return f"margin-left:{_POINTS_A_TAB * (steps + sum(e.tag == qn('w:tab') for e in opening))}pt"


def _mark_up(tree: etree._Element) -> None:
    """Gives the elements the names and attributes that they would have in HTML."""
    for run in _find(tree, "//w:r[w:rPr/w:vertAlign/@w:val='superscript']"):
        run.tag = "sup"
    for paragraph in _find(tree, "//w:p[not(ancestor::w:tc)]"):
        paragraph.set("style", _margin(paragraph))
    for table in _find(tree, "//w:tbl"):
        _mark_up_cells(table)
    for element in tree.iter():
        if element.tag != qn("w:t"):  # others hold field codes and the positions of drawings
            element.text = _CHARACTERS.get(str(element.tag))
        element.tail = None
        if element.tag in _AS_HTML:
            element.tag = _AS_HTML[str(element.tag)]


def _mark_up_cells(table: etree._Element) -> None:
    for control in _find(
        table, "w:sdt | w:sdt/w:sdtContent | w:tr/w:sdt | w:tr/w:sdt/w:sdtContent"
    ):
        control.tag = "control"
    etree.strip_tags(table, "control")
    above: dict[int, etree._Element] = {}
    for row in table.findall("w:tr", nsmap):
        column = 0
        for cell in row.findall("w:tc", nsmap):
            width = int(_value(cell, "w:tcPr/w:gridSpan") or 1)
            is_merged = cell.find("w:tcPr/w:vMerge", nsmap) is not None
            if is_merged and _value(cell, "w:tcPr/w:vMerge") != "restart" and column in above:
                above[column].set("rowspan", str(int(above[column].get("rowspan", "1")) + 1))
                row.remove(cell)
            else:
                cell.set("style", "".join(map(_margin, cell.findall("w:p", nsmap)[:1])))
                cell.set("colspan", str(width))
                above[column] = cell
            column += width
