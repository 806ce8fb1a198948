"""Who came before or after whom in a post."""

import re
from dataclasses import replace

from extractor.entities.keys import name_words
from extractor.facts import Fact
from extractor.facts.posts import is_single_post, post_of
from extractor.records import IS_A
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, no
from searchapp.questions.jobs import holds_post
from searchapp.questions.vocabulary import words

_COURSE = ("former", "current", "planned")  # of the holders that one story names
_SAID_OUTRIGHT = 10  # as much as so many stories that only have one of the two as former
_MOST_STORIES = 10  # whose text is read for that
_MOST_YEARS_APART = 10  # in a longer silence, others are likely to have held the post
_FOLLOWS = (
    r"(?:succeeds?|succeeding|replaces?|replacing|over from|successor to|place of"
    r"|(?<!be )(?<!was )(?<!been )(?:succeeded|replaced))"
)


def _surname(fact: Fact) -> str:
    parts = [word for word in name_words(fact.subject_name) if word not in words("generations")]
    return parts[-1] if parts else ""


def _last_held(fact: Fact) -> str:
    """The last day on which someone is known to have had a post, or to be about to."""
    own = fact.timeline[:-1] if fact.successor else fact.timeline
    return max((p.latest for p in own if p.status != "former"), default=own[0].date or "")


def _places(inquiry: Inquiry, fact: Fact) -> dict[str, int]:
    citations = inquiry.archive.citations(fact)
    return {
        each.document: _COURSE.index(each.status) for each in citations if each.status in _COURSE
    }


def _is_said_to_follow(text: str, later: str, earlier: str, holders: set[str]) -> bool:
    """`text` is in plain words. No holder's surname may stand between the two."""
    gap = rf"(?: (?!(?:{'|'.join(sorted(holders))})\b)\S+)"
    ways = (
        rf"\b{later}{gap}{{0,40}} {_FOLLOWS}{gap}{{0,9}} {earlier}\b",
        rf"\b{earlier}{gap}{{0,40}} (?:succeeded|replaced){gap}{{0,6}} by{gap}{{0,9}} {later}\b",
        rf"\b{earlier}{gap}{{0,80}} {later}{gap}{{0,30}} {_FOLLOWS} (?:him|her)\b",
    )
    return any(re.search(way, text) for way in ways)


def _texts(inquiry: Inquiry, documents: set[str]) -> list[str]:
    stored = map(inquiry.archive.stored_document, sorted(documents)[:_MOST_STORIES])
    return [" ".join(name_words(each.text)) for each in stored if each]


def _is_same_post(one: Fact, other: Fact) -> bool:
    """A "boss" or a "chief" is the chief executive."""
    posts = {post_of(one.category), post_of(other.category)}
    return len(posts) == 1 or posts <= {"chief executive", *words("at_the_top")}


def _is_in_order(earlier: Fact, later: Fact) -> bool:
    """Of a post that one person holds at a time, by the dates or else by who has left it."""
    if not (is_single_post(earlier) or is_single_post(later)):
        return False
    first, second = _last_held(earlier), _last_held(later)
    if "" < first < second:
        return int(second[:4]) - int(first[:4]) <= _MOST_YEARS_APART
    has_left = earlier.status == "former" and later.status != "former" and not earlier.successor
    return has_left and first[:4] == second[:4]


def _next_to(inquiry: Inquiry, fact: Fact, step: int) -> tuple[int, Fact] | None:
    """How well it is shown, and the holder after this one or, with a step of -1, before."""
    own = _places(inquiry, fact)
    colleagues = [
        other
        for other in inquiry.archive.facts(object=fact.object, type=IS_A)
        if other.subject_kind == "person" and other.status != "cancelled"
        if _surname(other) != _surname(fact) and _is_same_post(fact, other)
    ]
    holders = set(map(_surname, [fact, *colleagues]))
    ranked = []
    for other in colleagues:
        # A story that names both says which came first, also where it is undated.
        theirs = _places(inquiry, other)
        gaps = [theirs[document] - own[document] for document in own.keys() & theirs.keys()]
        weight = step * sum((gap > 0) - (gap < 0) for gap in gaps)
        earlier, later = (fact, other)[::step]
        for text in _texts(inquiry, own.keys() & theirs.keys()):
            weight += _SAID_OUTRIGHT * (
                _is_said_to_follow(text, _surname(later), _surname(earlier), holders)
                - _is_said_to_follow(text, _surname(earlier), _surname(later), holders)
            )
        if weight > 0 or (not weight and _is_in_order(earlier, later)):
            ranked.append((weight, other))
    ranked.sort(key=lambda item: _last_held(item[1]), reverse=step < 0)
    return max(ranked, key=lambda item: item[0], default=None)


def neighbours(inquiry: Inquiry, step: int) -> Outcome:
    roles = inquiry.archive.facts(subject=inquiry.x.id, object=inquiry.second, type=IS_A)
    posts = [fact for fact in roles if fact.object and holds_post(fact, inquiry.reading.role)]
    posts.sort(key=lambda fact: (not is_single_post(fact), -fact.sources))
    shown = [next_to for fact in posts if (next_to := _next_to(inquiry, fact, step))]
    # Once a story names both, the mere order of dates in X's other posts adds only doubt.
    others = [other for weight, other in shown if weight] or [other for _, other in shown]
    findings: dict[str, Finding] = {}
    for other in others:
        clause = wording.in_turn(other, inquiry.x.name, is_later=step > 0)
        findings.setdefault(other.subject, Finding((other,), clause=clause))
    return Outcome(list(findings.values()))


def succeeded(inquiry: Inquiry) -> Outcome:
    """Whether X came after Y."""
    after = list(neighbours(replace(inquiry, entities=(inquiry.y,)), step=1).findings)
    if own := [finding for finding in after if finding.facts[0].subject == inquiry.x.id]:
        return Outcome(own, verdict="yes")
    return no(inquiry, f"{inquiry.x.name} came after {inquiry.y.name}", after, is_shown=False)
