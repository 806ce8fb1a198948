"""The roles that a cell gives someone: "Chairman and Chief Executive Officer" is two."""

import re
from collections.abc import Iterator

from extractor.readers.dates import MONTH
from extractor.readers.parties import is_organization, party
from extractor.records import IS_A
from extractor.records.document import Entry, Party
from extractor.vocabulary import words

_BETWEEN_POSTS = re.compile(r"(,? and |, | & |; | ?/ ?| [–—-] | of | at | for )", re.IGNORECASE)
_FORMER = re.compile(r"^(?:former(?:ly)?|previously|ex|retired|past|was)[ -]", re.IGNORECASE)
_PERIOD = re.compile(
    rf",? (?:(?:since|from|effective|appointed) (?:{MONTH} (?:\d\d?, )?|\d\d? {MONTH} )?(\d{{4}}))?"
    rf" ?(?:(?:to|until|through) (?:{MONTH} (?:\d\d?, )?|\d\d? {MONTH} )?(\d{{4}}))?(?<=\d)\b",
    re.IGNORECASE,
)
_NOT_YET = re.compile(r"(?i)[ -](?:designate|elect)$|^(?:incoming|proposed) ")
_OWN_COMPANY = re.compile(
    r"(?i)(?:the )?(?:board(?: of directors)?|company|group|registrant|corporation)"
)
# Whatever their field, these are officers of the company itself.
_OF_THE_WHOLE = re.compile(r"vice[- ]president|\b[es]?vp$")


def is_post(text: str) -> bool:
    parts = re.findall(r"[^\W\d]+", text.lower())
    return len(parts) < 8 and not words("posts", "tables").isdisjoint(parts)


def holds_a_post(cell: str) -> bool:
    return any(map(is_post, _BETWEEN_POSTS.split(cell)))


def post_entries(person: Party, cell: str, company: Party) -> Iterator[Entry]:
    """A post that the cell ties to a division or another firm is not given to the company."""
    for clause in re.split(
        r";|,? (?=(?:and )?(?:previously|formerly) )", re.sub(r"\([^)]*\)", "", cell)
    ):
        clause = " ".join(clause.split()).removeprefix("and ")
        period = _PERIOD.search(clause)
        start, end = period.groups() if period else (None, None)
        posts, tail = _posts_and_tail(clause[: period.start() if period else None].rstrip(".,"))
        is_former = bool(end)
        for post in posts:
            is_former = is_former or bool(_FORMER.match(post))
            role = _NOT_YET.sub("", _FORMER.sub("", post)).lower()
            employer: Party | None
            if not tail or _OWN_COMPANY.fullmatch(tail) or _OF_THE_WHOLE.search(role):
                employer = company
            else:
                employer = party(tail, "organization") if is_organization(tail) else None
            yield Entry(
                type=IS_A,
                subject=person,
                object=employer,
                field=None if employer else tail,
                role=role,
                start=start,
                end=end,
                status="planned" if _NOT_YET.search(post) else "former" if is_former else "current",
            )


def _posts_and_tail(clause: str) -> tuple[list[str], str]:
    pieces = _BETWEEN_POSTS.split(clause)
    posts: list[str] = []
    for number in range(0, len(pieces), 2):
        piece, joint = pieces[number], pieces[number - 1].strip().lower() if number else ""
        if joint in ("of", "at", "for", "-", "–", "—") or not is_post(piece):
            if _OWN_COMPANY.fullmatch(piece) or piece.lower() == "directors":
                continue
            return posts, "".join(pieces[number:])
        posts.append(piece)
    return posts, ""
