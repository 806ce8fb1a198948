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
_THE_SALE = re.compile(
    r"(?P<before>(?:\w+ ){1,3})(?:the|a) (?:\w+ )?(?:sale|disposal|auction) of\b"
)
_HIRED = r"(?:hire[ds]?|appoint(?:s|ed)?|retain(?:s|ed)?|engage[ds]?|mandate[ds]?|tap(?:s|ped))"
_TO_SELL = r" to (?:sell|auction|market)\b"
_HIRED_BEFORE = re.compile(rf"\b{_HIRED} (?:[a-z]+ ){{0,2}}<?$")
_HIRED_AFTER = re.compile(
    rf",?(?: (?:which|was|were|has|have|had|been|is|won|holds|an?|the))+ {_HIRED}{_TO_SELL}"
)
_OFFICE = r"(?i:receivers?|liquidators?|administrators?|trustees?)"
_OFFICE_BEFORE = re.compile(rf"\b{_OFFICE},? <?$")
_OFFICE_AFTER = re.compile(
    rf">?,? (?:acting )?(?:as|the|its|\w+['’]s) (?:[\w-]+ )?{_OFFICE}\b(?!['’])"
)
_ON_BEHALF = re.compile(r" on (?:its |their |his |her )?behalf\b")
_AS_A_PLEDGE = re.compile(
    r"(?:['’]s?)?(?: shares| stock)? (?:as (?:collateral|security)|in escrow)\b"
)
_TAKING = re.compile(r"X (?:hold|take|receive|accept|keep) ")
_LEFT_OUT = re.compile(
    r"\b(?:except(?: for)?|excluding|with the exception of|apart from|other than) (?:the )?<?$"
)
_TO_THE_BUYER = re.compile(r">?,? to <?")
_FORGONE = re.compile(
    r"\b(?i:rather than|instead of|far from|without) (?:[a-z]+ly )?(?P<verb>[a-z]+)"
    r"(?: over| out)? (?:an? (?:\w+ )?stake in |control of |all of )?(?:the )?<?$"
)
_FROM_DOING = re.compile(r"(?P<verb>(?: [a-z]+){1,3}) [A-Z].{0,60} from \w+ing (?:over )?")
_GETTING = words("buy", "relation_words") | words("own", "relation_words")
_SELLING = words("sell", "relation_words")
_LOST = re.compile(r"X lose (\w+) for Y|lose (\w+) for Y to X")
_TAKEN_FOR = re.compile(
    r"X (?:pose|masquerade|pass off \w+self) as |X claim stake "
    r"|(?:see|regard|view|perceive|consider|think|describe|portray) X as owner of Y"
)
_BY_MISTAKE = re.compile(r" (?:by mistake|in error)\b")
_RERATING = re.compile(r"X (?:cut|lower|raise|lift|move|upgrade|downgrade) Y")
_TO_A_RATING = re.compile(
    r""" to (?:an? )?["'“‘]?(?:buy|sell|hold|neutral|junk|(?:over|under|out)(?:weight|perform))"""
    r"""(?:[.,;"'”’]| from | rating|$)"""
)
_OF_ITS_PEOPLE = re.compile(
    r"X's (?:management|manager|employee|staff|worker|lender|creditor|foundation)"
    r" (?:buy|acquire|own|hold|take) "
)
_NOT_THE_SHARES = re.compile(
    r"X (?:need|require) stake |X \w+ (?:proxy|undertaking) (?:for|over) stake "
    r"|licen[cs]e Y(?: \w+)? from X$"
)
_IN_OFFICE = re.compile(
    r"(?:buy|acquire|purchase|sell) X (?:during \w+ )?as (?:Y's )?"
    r"(?:executive|ceo|chief|president|chair\w*|head|boss)(?: of Y)?"
)
_A_NAME_AND = re.compile(r"[A-Z]\S* and $")
_OF_FORTUNES = re.compile(r"stake (?:in (\w+) of Y|(?:in|of) Y's (\w+))$|stake of X's (\w+)$")


def _is_a_go_between(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """The banks through which a firm sells its shares, and whoever "brokered the sale"."""
    text = analysis.excerpts[x.excerpt].text
    if _UNDERWRITERS.search(text, 0, x.span[0]):
        return True
    sale = x.excerpt == y.excerpt and _THE_SALE.search(text, x.span[1], y.span[0])
    return bool(sale and lemmas_in(sale["before"]) & words("arranging", "relation_words"))


def _is_hired_to_sell(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """As in "hired Acme to sell Brisco" and "Acme has a mandate to sell it"."""
    text, (first, end) = analysis.excerpts[x.excerpt].text, x.span
    is_hired = _HIRED_BEFORE.search(text, 0, first) and re.match(f">?{_TO_SELL}", text[end:])
    return x.excerpt == y.excerpt and bool(is_hired or _HIRED_AFTER.match(text, end, y.span[0]))


def _sells_for_another(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """As a receiver does, and whoever sells a firm "on behalf of" its owner."""
    text, (first, end) = analysis.excerpts[x.excerpt].text, x.span
    in_office = _OFFICE_BEFORE.search(text, 0, first) or _OFFICE_AFTER.match(text, end)
    if x.excerpt != y.excerpt or not (in_office or _ON_BEHALF.match(text, y.span[1])):
        return False
    is_put_up = text.startswith(" up for sale", y.span[1])
    return is_put_up or bool(lemmas_in(text[end : y.span[0]]) & _SELLING)


def _deals_for_an_employer(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """As in "As chief executive of Acme, she bought Brisco". Without "as", it may be her own."""
    return analysis.names[x.named].kind == "person" and any(
        _IN_OFFICE.fullmatch(path.link)
        for path in analysis.paths
        if (path.x.named, path.x.excerpt) == (y.named, y.excerpt)
    )


def _comes_with_its_parent(pair: Pair, y: Mention, analysis: Analysis) -> bool:
    """As in "outsold Acme and its Brisco unit", unless the subject has a part in Acme too."""
    if pair.matches:
        return False
    text = analysis.excerpts[y.excerpt].text
    parents = {
        path.y.named
        for path in analysis.paths
        if (path.x.named, path.x.excerpt) == (y.named, y.excerpt) and path.y.reference == "pronoun"
        if path.link.startswith("X = Y's ") and _A_NAME_AND.search(text, 0, path.y.span[0])
    }
    if not parents:
        return False
    held = {
        opinion.y.named
        for opinion in analysis.opinions
        if (opinion.x.named, opinion.link) == (pair.x, OWNERSHIP) and opinion.odds > 0
    }
    return parents.isdisjoint({pair.x, *held})


def _is_left_out(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """As in "bought" or "sold every mill except Brisco", but not "owns no mill except Brisco"."""
    if x.excerpt != y.excerpt:
        return False
    text = analysis.excerpts[y.excerpt].text
    is_sold_to = _TO_THE_BUYER.fullmatch(text, y.span[1], x.span[0])
    between = text[0 if is_sold_to else x.span[1] : y.span[0]]
    said = lemmas_in(between) if _LEFT_OUT.search(between) else set()
    is_excepted = bool(said & (_GETTING | _SELLING)) and not said & words("negative", "cues")
    return is_excepted or between.endswith(" not include ")


def _is_forgone(y: Mention, analysis: Analysis) -> bool:
    """As in "rather than buy Brisco" and "far from owning it"."""
    found = _FORGONE.search(analysis.excerpts[y.excerpt].text, 0, y.span[0])
    return bool(found and lemmas_in(found["verb"]) & (_GETTING | {"take"}))


def _stops_another(x: Mention, y: Mention, analysis: Analysis) -> bool:
    """As in "blocked Acme from buying Brisco", but not "from buying its unit Brisco"."""
    text = analysis.excerpts[x.excerpt].text
    found = x.excerpt == y.excerpt and _FROM_DOING.fullmatch(text, x.span[1], y.span[0])
    return bool(found and lemmas_in(found["verb"]) & words("restraining", "relation_words"))


def _is_blamed(y: Mention, analysis: Analysis) -> bool:
    """As in "holds Brisco responsible"."""
    following = re.match(r" (\w+)", analysis.excerpts[y.excerpt].text[y.span[1] :])
    return bool(following and following[1] in words("blamed", "relation_words"))


def _is_misnamed(path: Path, text: str) -> bool:
    """As in "wrongly named as its owner" and "listed as its owner by mistake"."""
    if path.link.endswith(" X as owner of Y") and path.mood.modality == "denied":
        return True
    is_a_slip = path.link.endswith(" owner of Y") and _BY_MISTAKE.search(text)
    return bool(is_a_slip and lemmas_in(text) & words("naming", "cues"))


def _holds_nothing(path: Path, analysis: Analysis) -> bool:
    """As in "a stake in Brisco's success" and "lost the race for it"."""
    of_fortunes, lost = _OF_FORTUNES.search(path.link), _LOST.fullmatch(path.link)
    text = analysis.excerpts[path.y.excerpt].text
    return bool(
        (of_fortunes and words("fortunes", "relation_words") & set(of_fortunes.groups()))
        or (lost and words("contest", "relation_words") & set(lost.groups()))
        or path.link.removeprefix("X ").removesuffix(" Y") in words("outdoing", "relation_words")
        or (_TAKING.match(path.link) and _AS_A_PLEDGE.match(text, path.y.span[1]))
        or _TAKEN_FOR.match(path.link)
        or _OF_ITS_PEOPLE.match(path.link)
        or _NOT_THE_SHARES.match(path.link)
        or (_RERATING.fullmatch(path.link) and _TO_A_RATING.match(text, path.y.span[1]))
        or _is_misnamed(path, text)
    )


def _is_only_so_linked(pair: Pair, excerpt: int, analysis: Analysis) -> bool:
    paths = [path for path in pair.paths if path.x.excerpt == excerpt]
    return bool(paths) and all(_holds_nothing(path, analysis) for path in paths)


def is_no_ownership(pair: Pair, analysis: Analysis) -> bool:
    """Whether all that speaks for it is such a wording."""
    if pair.type != OWNERSHIP:
        return False
    opinion = pair.opinions.get(OWNERSHIP)
    ends = [(path.x, path.y) for _, path in pair.matches]
    ends += [(opinion.x, opinion.y)] if opinion else []
    return all(
        _is_a_go_between(x, y, analysis)
        or _is_hired_to_sell(x, y, analysis)
        or _sells_for_another(x, y, analysis)
        or _deals_for_an_employer(x, y, analysis)
        or _comes_with_its_parent(pair, y, analysis)
        or _is_left_out(x, y, analysis)
        or _is_forgone(y, analysis)
        or _stops_another(x, y, analysis)
        or _is_blamed(y, analysis)
        or _is_only_so_linked(pair, y.excerpt, analysis)
        for x, y in ends
    )
