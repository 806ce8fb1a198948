"""The part of a firm that a post is over. Who chairs its audit committee is not its chairman."""

import re

from extractor.document.candidates import Analysis, Mention
from extractor.document.text.wordnet import place_type
from extractor.statements.posts import Post
from extractor.vocabulary import words

_PART = (
    r"(?:(?!of |and |the |an? )[\w.&-]+ (?:and )?){0,4}"
    rf"(?:{'|'.join(sorted(words('remits', 'roles')))})\b"
)
# Further titles may come first: "chairman and chief executive of".
_OF = r"(?: officer)?(?P<more>(?:,| and|, and) (?:[A-Za-z-]+ ?){1,3}?)? (?:of|for|at) (?:the )?"
_OF_A_PART = re.compile(rf"{_OF}(?P<part>{_PART}) (?:of|at) (?:the )?<?")
_BEFORE_ITS_PART = re.compile(rf"{_OF}<?")
_ITS_PART = re.compile(rf">?(?:['’]s?)?(?: <[\w.]+>)? (?P<part>{_PART})")
_FOR_A_PLACE = re.compile(r"(?: officer)? for (?:the )?(?P<place>[A-Z][\w.]*(?: [A-Z][a-z]+)?)")
_AFTER_A_PLACE = re.compile(r"['’]s? (?P<place>[A-Z][\w.]*(?: [A-Z][a-z]+)?) (?:[a-z]+ ){0,2}")


def _part(text: str, post: Post, employer: Mention) -> str:
    """As in "head of Acme's retail arm" and "head of the retail arm of Acme"."""
    between = post.span[1], employer.span[0]
    found = joint = _OF_A_PART.fullmatch(text, *between)
    if not found and (joint := _BEFORE_ITS_PART.fullmatch(text, *between)):
        is_a_possessor = text[employer.span[1] :].startswith(("'", "’")) or not employer.is_name
        found = _ITS_PART.match(text, employer.span[1]) if is_a_possessor else None
    part = found["part"] if found else ""
    # The "president and chairman of the audit committee" is the firm's president.
    return "" if joint and joint["more"] and part.endswith("committee") else part


def _place(text: str, post: Post, employer: Mention) -> str:
    """As in "Acme's chief for Asia" and "Acme's UK chief". A "German chief" is only German."""
    found = _FOR_A_PLACE.match(text, post.span[1])
    found = found or _AFTER_A_PLACE.fullmatch(text, employer.span[1], post.span[0])
    place = found["place"].rstrip(".") if found else ""
    is_a_place = place_type(place) or place_type(f"{place}.")
    return place if is_a_place in ("country", "place") else ""


def remit_of(post: Post, employer: Mention | None, analysis: Analysis) -> str:
    """What must follow the title, such as "of retail arm" or "for Asia"; mostly nothing."""
    if not employer or employer.excerpt != post.excerpt:
        return ""
    is_at_the_top = post.category.split()[-1].lower() in words("at_the_top", "roles")
    if not is_at_the_top or analysis.names[employer.named].kind != "organization":
        return ""
    text = analysis.excerpts[post.excerpt].text
    if part := _part(text, post, employer):
        return f"of {part}"
    return f"for {place}" if (place := _place(text, post, employer)) else ""
