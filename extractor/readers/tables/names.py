"""The names in a table's cells, and the company that the table is about."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from extractor.document.text.wordnet import is_common_word, is_given_name, place_type
from extractor.entities.keys import loose_key
from extractor.readers.parties import has_legal_form, is_legal_form, is_organization
from extractor.readers.tables.headings import NO_PARTY, is_heading, topic_of
from extractor.readers.tables.posts import holds_a_post
from extractor.records.document import CELL_BREAK
from extractor.vocabulary import words

NOTE_MARK = re.compile(
    r"\((?:\d{1,2}|[a-z]|[ivx]{1,4}|[*†‡]+|(?i:see |refer )?(?i:notes?)\b[^)]*)\)|[*†‡#]+"
)
_OTHER_NAME = re.compile(
    r"""\((?:formerly|previously|f/k/a|d/b/a|trading as)(?: known as)? ([^)]+)\)"""
    r"""|\((?:the )?["“]([^)]+)["”]\)""",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\((?:[a-z][^)]*|[^)]*\d[^)]*|(?:Resigned|Retired|Appointed|Dormant)[^)]*)\)")
_ADDRESS = re.compile(
    r",? (?:c/o |P\.? ?O\.? Box|\d+[A-Z]? (?:[\w.]+ ){1,3}"
    r"(?:St|Street|Ave|Avenue|Road|Rd|Blvd|Boulevard|Drive|Lane|Way|Place|Plaza|Square|Yards)\b).*"
)
_ACCOUNT = re.compile(r"<[^>]*>")  # as Australia's registers name the trust behind a holder
AFFILIATES = re.compile(
    r"(?i)^(?:entities|funds) (?:affiliated|associated|managed|advised) (?:with|by) "
)
_PLAIN_POSTS = {"founder", "co-founder", "chairman", "director", "president", "ceo", "cfo"}
_IDEOGRAPHS = re.compile(r"[\u2e80-\ud7ff\uff00-\uffef]+")
_ITEM_NUMBER = re.compile(r"^(?:\d{1,3}[.)]|[-–•·]+)\s+")
_CONNECTORS = {"&", "and", "of", "de", "du", "van", "der", "von", "la", "for", "y"}
_ABOUT = re.compile(
    r"\b(?:subsidiaries|undertakings|companies|entities|(?:share|stock)holders|shareholdings?|owners"
    r"|ownership|directors|officers|board|management|team|members|trustees|structure)"
    r"(?: and [\w ]{3,25}?)? (?:of|in)\s+|\b(?:shares|stock|capital|interests?) (?:of|in)\s+",
    re.IGNORECASE,
)
_END_OF_NAME = re.compile(
    r"\s+(?:as (?:of|at)|at|on|for the|and (?:its|subsidiar\w+)|annual|[–—-])\s|['’]s\b|[:;*|]"
    r"|\s\((?!\w+\) \w)|\s(?=\d{4}\b)",
    re.IGNORECASE,
)
_OF_STOCK = re.compile(r"\bof ((?:[A-Z][\w&.,-]* ){1,6})(?:common stock|ordinary shares|shares)")
_BEFORE_TOPIC = re.compile(
    r"(.{3,90}?)(?:['’]s)?[\s:,|–—-]+(?:(?:and|list of|principal|significant|major|consolidated) )*"
    r"(?:annual report|(?:form )?(?:10-k|20-f)|report and accounts"
    r"|financial statements|proxy statement|subsidiar|share"
    r"|stock|board|director|officer|group structure|ownership|cap table|register of|management)",
    re.IGNORECASE,
)
_DEFINED = re.compile(
    r"""\((?:the )?["“']?(?:the )?(?:company|registrant|issuer)["”']?[),]""", re.I
)
_REGISTRANT = re.compile(
    r"^(.+)\n[\s_-]*\(?(?:exact )?name of (?:the )?(?:registrant|issuer)", re.I | re.M
)
_COMPANY_IN_TEXT = re.compile(
    r"(?:[A-Z][\w&'’-]*,? ){1,6}(?:Ltd|Limited|Inc|LLC|plc|PLC|Plc|Corp|GmbH|AG)\b"
)


class Name(NamedTuple):
    text: str
    aliases: tuple[str, ...]
    marks: tuple[str, ...]  # of footnotes: "1", "*"


def name_in(cell: str) -> Name | None:
    """None for a total, a heading, or anything else that is no name."""
    marks = tuple(mark.strip("()") for mark in NOTE_MARK.findall(cell))
    aliases = tuple(one or other for one, other in _OTHER_NAME.findall(cell))
    text = _REMARK.sub("", _OTHER_NAME.sub("", NOTE_MARK.sub("", _ITEM_NUMBER.sub("", cell))))
    if _IDEOGRAPHS.search(text) and re.search("[A-Za-z]{3}", text):  # a name in two scripts
        text = re.sub(r"\(\s*\)", "", _IDEOGRAPHS.sub("", text)).strip()
        text = re.sub(r"^\((.*)\)$", r"\1", text)
    text = " ".join(_ACCOUNT.sub("", _ADDRESS.sub("", text)).split()).rstrip(",;:")
    text = AFFILIATES.sub("", text)
    text = _without_what_follows(text)
    parts = text.split()
    is_sentence = sum(w.islower() and len(w) > 3 for w in parts) > max(1, len(parts) // 3)
    if not re.search(r"[^\W\d]", text) or len(parts) > 16 or is_sentence or NO_PARTY.search(text):
        return None
    is_label = is_heading(text) and (
        len(parts) < 2 or not has_legal_form(text) or text.lower().startswith("the ")
    )
    is_place = (
        not has_legal_form(text)
        and place_type(text)
        and (len(parts) > 1 or place_type(text) != "city")
    )
    return None if is_label or is_place else Name(text, aliases, marks)


def _without_what_follows(text: str) -> str:
    """A person's post, or a company's address, that shares the cell."""
    name, _, post = text.partition(", ")
    if " " in name and holds_a_post(post) and not has_legal_form(post):
        return name
    parts = text.split()[:20]
    if len(parts) < 3 or has_legal_form(text):
        return text
    if is_given_name(parts[0]) and len(parts) == 3 and parts[2].lower() in _PLAIN_POSTS:
        return " ".join(parts[:2])
    starts = (" ".join(parts[:count]).rstrip(",") for count in range(len(parts) - 1, 1, -1))
    company = next(filter(has_legal_form, starts), text)
    return (
        company
        if re.search(r"\d{4}|\d,", text[len(company) :]) and len(parts) > len(company.split()) + 2
        else text
    )


def is_a_kind_of_holder(name: str) -> bool:
    """As in a table of holders by their country or their kind."""
    parts = name.lower().split()
    is_ordinary = (
        len(parts) == 1 and is_common_word(name) and not name.isupper() and name.endswith("s")
    )
    is_region = bool(
        re.match(r"(?i)rest of |(?:north|south|latin|continental) (?:america|europe)$", name)
    )
    return is_ordinary or is_region or words("kinds_of_holder", "tables").issuperset(parts)


def name_at_start(text: str) -> str | None:
    """The company's name with which the text begins."""
    name: list[str] = []
    for word in _END_OF_NAME.split(text[:200] + " ")[0].split():
        is_form = bool(name) and is_legal_form(word) and word not in ("as", "company", "companies")
        if has_legal_form(" ".join(name)) and not is_form and not _goes_on(name[-1], word):
            break
        if word.islower() and not is_form and word not in _CONNECTORS and (name or word != "the"):
            break
        name.append(word)
        if word.endswith(".") and len(word) > 5 and word.count(".") == 1:  # the sentence's end
            break
    while name and name[-1] in _CONNECTORS:
        name.pop()
    found = " ".join(name).removeprefix("the ").rstrip(",")
    found = (
        found
        if re.search(r"(?i)(?:\b(?:inc|corp|co|ltd|bros)|\.\w+)\.$", found)
        else found.rstrip(".")
    )
    return found if _is_company(found) else None


def _goes_on(form: str, word: str) -> bool:
    """As in "Acme Corporation of Ohio"."""
    return word == "of" and form.lower() in ("company", "corporation")


def _is_company(name: str) -> bool:
    parts = re.findall(r"[^\W\d]+", name)
    own = [word for word in parts if not is_heading(word) and word.lower() not in ("our", "its")]
    if not own or place_type(name):
        return False
    if not has_legal_form(name) and (topic_of(name) or len(parts) > 6):
        return False
    return is_organization(name) or not all(is_common_word(word.lower()) for word in own)


def company_in_caption(caption: str) -> str | None:
    """As in "Subsidiaries of Acme Inc." and "Acme plc: major shareholders"."""
    for about in _ABOUT.finditer(caption):
        if name := name_at_start(caption[about.end() :]):
            return name
    if (stock := _OF_STOCK.search(caption)) and (name := name_at_start(stock[1])):
        return name
    return _whole_name(before[1]) if (before := _BEFORE_TOPIC.match(caption)) else None


def _whole_name(text: str) -> str | None:
    name = name_at_start(text)
    is_whole = name and len(name) >= len(text.strip(" *.")) and is_organization(name)
    return name if is_whole else None


def company_of_document(title: str, text: str) -> str | None:
    """The company whose report or filing this is."""
    if (cover := _REGISTRANT.search(text, 0, 10_000)) and (name := name_at_start(cover[1].strip())):
        return name
    defined = set()
    for definition in _DEFINED.finditer(text):
        before = text[max(0, definition.start() - 120) : definition.start()].rstrip()
        defined |= {m[0] for m in _COMPANY_IN_TEXT.finditer(before) if m.end() >= len(before) - 1}
    if len({loose_key(name) for name in defined}) == 1:
        return min(defined)
    lines = [title, *filter(None, map(str.strip, text[:600].split("\n")))][:5]
    for line in takewhile(lambda line: CELL_BREAK not in line or line is title, lines):
        before_topic = _BEFORE_TOPIC.match(line)
        if name := _whole_name(before_topic[1] if before_topic else line):
            return name
    return company_in_caption(title)


def with_legal_form(name: str, text: str) -> str:
    """A caption's "Acme" is the "ACME CORPORATION" that stands beside the page's number."""
    whole = rf"{re.escape(name)},? ([a-z.]{{2,12}})"
    beside = rf"(?im)^(?:\d{{1,3}} +{whole}|{whole} +\d{{1,3}})$"
    for first, second in () if has_legal_form(name) else re.findall(beside, text):
        if is_legal_form(form := first or second):
            return f"{name} {form.title() if len(form) > 4 and not name.isupper() else form}"
    return name


def names_another(captions: Sequence[str], company: str) -> bool:
    """Whether the words above a table speak of some other company, which it may be about."""
    own = loose_key(company)
    named = [loose_key(name) for caption in captions for name in _COMPANY_IN_TEXT.findall(caption)]
    return any(not key.endswith(own) and not own.endswith(key) for key in named)
