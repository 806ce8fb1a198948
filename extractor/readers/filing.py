"""A filing in the wrapper of the SEC's EDGAR system: each document in it is a file of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from extractor.readers.clippings import clipping
from extractor.readers.markup import parse_html, text_of
from extractor.readers.source import Problem, Source
from extractor.readers.text import plain_text
from extractor.records import Document

_FILED = re.compile(r"FILED AS OF DATE:\s*(\d{8})")
_COMPANY = re.compile(r"COMPANY CONFORMED NAME:[ \t]*(\S.*?)(?: */\w+/?)? *$", re.MULTILINE)
_TYPE = re.compile(r"<TYPE>(.*)")
_FILE_NAME = re.compile(r"<FILENAME>(.*)")
# Pictures, and the filing's figures over again for programs.
_NOT_FOR_READING = re.compile(r"GRAPHIC|ZIP|EXCEL|XML|JSON|EX-10[01]\.[A-Z]+|EX-27.*")
_HTML = re.compile(r"<(?:html|body|div|p|font|td)[\s>]", re.IGNORECASE)
# Before HTML, these tags marked pages, tables and their columns. A page's number stands above.
_PAGE_BREAK = re.compile(r"(?:^ *-?\d{1,3}-? *\n\s*?)?^ *<PAGE>.*$", re.MULTILINE)
_LAYOUT_TAG = re.compile(r"</?(?:TABLE|CAPTION|S|C|FN|F\d+)>")


def read(source: Source) -> Iterator[Document | Problem]:
    header, *documents = source.text().split("<DOCUMENT>")
    filed = _FILED.search(header)
    # A filing on another company's shares names both, and leaves it open which a table is about.
    companies = set(_COMPANY.findall(header))
    if len(companies) == 1 and not source.options.company:
        source = replace(source, options=structs.replace(source.options, company=companies.pop()))
    for number, document in enumerate(documents, 1):
        details, _, text = document.partition("<TEXT>")
        text = text.partition("</TEXT>")[0]
        kind, file_name = _TYPE.search(details), _FILE_NAME.search(details)
        name = source.name if number == 1 else f"{source.name}#{number}"
        if kind and _NOT_FOR_READING.fullmatch(kind[1].strip()):
            continue
        if re.match(r"\s*(?:<PDF>|begin \d{3} )", text):
            packed = file_name[1].strip() if file_name else "this part"
            yield Problem(name, f"packed within the filing; download {packed} on its own")
            continue
        if _HTML.search(text):
            text = text_of(parse_html(text))
        else:
            text = _LAYOUT_TAG.sub(lambda tag: " " * len(tag[0]), _PAGE_BREAK.sub("", text))
            text = plain_text(text)
        yield from clipping(replace(source, name=name), text, date=filed[1] if filed else None)
