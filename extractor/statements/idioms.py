"""Wordings that sound like ownership to both opinions, and are none."""

import re

from extractor.document.candidates import Analysis, Mention, Path
from extractor.records import OWNERSHIP
from extractor.statements.outcomes import lemmas_in
from extractor.statements.pairs import Pair
from extractor.vocabulary import words

_UNDERWRITERS = re.compile(
    r"\b(?:underwriters?|underwriting (?:group|syndicate)|underwritten by)\b"
)
_THE_SALE = re.compile(r"(?P<before>(?:\w+ ){1,3})(?:the|a) (?:\w+ )?(?:sale|disposal) of\b")
_LOST = re.compile(r"X lose (\w+) for Y")
_OF_FORTUNES = re.compile(r"stake (?:in (\w+) of Y|(?:in|of) Y's (\w+))$|stake of X's (\w+)$")


def _is_a_go_between(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """The banks through which a firm sells its shares, and whoever "brokered the sale"."""
    text = analysis.excerpts[x.excerpt].text
    if _UNDERWRITERS.search(text, 0, x.span[0]):
        return True
    sale = x.excerpt == y.excerpt and _THE_SALE.search(text, x.span[1], y.span[0])
    return bool(sale and lemmas_in(sale["before"]) & words("arranging", "relation_words"))


def _is_blamed(y: Mention, analysis: Analysis) -> bool:
    """As in "holds Brisco responsible"."""
    following = re.match(r" (\w+)", analysis.excerpts[y.excerpt].text[y.span[1] :])
    return bool(following and following[1] in words("blamed", "relation_words"))


def _holds_nothing(path: Path) -> bool:
    """As in "a stake in Brisco's success", "lost the race for it", "wrongly named as its owner"."""
    of_fortunes, lost = _OF_FORTUNES.search(path.link), _LOST.fullmatch(path.link)
    return bool(
        (of_fortunes and words("fortunes", "relation_words") & set(of_fortunes.groups()))
        or (lost and lost[1] in words("contest", "relation_words"))
        or (path.mood.modality == "denied" and path.link.endswith(" X as owner of Y"))
    )


def _is_only_so_linked(pair: Pair, excerpt: int) -> bool:
    paths = [path for path in pair.paths if path.x.excerpt == excerpt]
    return bool(paths) and all(map(_holds_nothing, paths))


def is_no_ownership(pair: Pair, analysis: Analysis) -> bool:
    """Whether all that speaks for it is such a wording."""
    opinion = pair.opinions.get(OWNERSHIP)
    ends = [(path.x, path.y) for _, path in pair.matches]
    ends += [(opinion.x, opinion.y)] if opinion else []
    return pair.type == OWNERSHIP and all(
        _is_a_go_between(x, y, analysis)
        or _is_blamed(y, analysis)
        or _is_only_so_linked(pair, y.excerpt)
        for x, y in ends
    )
