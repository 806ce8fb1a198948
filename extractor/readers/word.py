"""A Word file: its paragraphs, tables, text boxes and notes, with tracked changes accepted."""

from collections.abc import Iterator

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.package import Package
from lxml import etree

from extractor.readers.markup import text_of
from extractor.readers.prose import clipping
from extractor.readers.source import Problem, Source
from extractor.readers.zipped import office_package
from extractor.records import Document

_TEXT = qn("w:t")
_CHARACTERS = {qn("w:tab"): " ", qn("w:noBreakHyphen"): "-"}
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)


def read(source: Source) -> Iterator[Document | Problem]:
    # The library's own Paragraph.text leaves out tracked insertions and content controls.
    main = Package.open(office_package(source)).main_document_part
    notes = [link.target_part for link in main.rels.values() if link.reltype in _NOTES]
    # The file's own date is the day it was saved, which says nothing of when its facts held.
    return clipping(source.name, "\n\n".join(_text(part.blob) for part in (main, *notes)))


def _text(xml: bytes) -> str:
    tree = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    for element in tree.iter():
        if element.tag != _TEXT:  # other elements hold field codes and the positions of drawings
            element.text = _CHARACTERS.get(str(element.tag))
        element.tail = None
    return text_of(tree)
