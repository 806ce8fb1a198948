"""Who came before or after whom in a post."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from extractor.entities.keys import name_words
from extractor.facts import Fact
from extractor.facts.categories import canonical
from extractor.facts.posts import is_single_post, post_of
from extractor.records import IS_A
from extractor.records.statement import Evidence
from searchapp.index.schema import Citation
from searchapp.questions import wording
from searchapp.questions.handovers import Handovers
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, no
from searchapp.questions.jobs import holds_post
from searchapp.questions.terms import is_in_order, last_held, may_be_next
from searchapp.questions.vocabulary import words

_COURSE = ("former", "current", "planned")  # of the holders that one story names
_IN_TURN = {1: "after", -1: "before"}
_SAID_OUTRIGHT = 10  # as much as so many stories that only have one of the two as former
_MOST_STORIES = 10  # whose text is read for that


class _Neighbour(NamedTuple):
    weight: int  # how well it is shown
    fact: Fact
    evidence: tuple[Citation, ...] = ()  # where a story says so outright

    @property
    def rank(self) -> int:
        """Said outright, or shown by a story that names both, or only by the order of dates."""
        return bool(self.evidence) + bool(self.weight)


def _surname_in(name: str) -> str:
    parts = [word for word in name_words(name) if word not in words("generations")]
    return parts[-1] if parts else ""


def _surname(fact: Fact) -> str:
    return _surname_in(fact.subject_name)


def _places(inquiry: Inquiry, fact: Fact) -> dict[str, int]:
    citations = inquiry.archive.citations(fact)
    return {
        each.document: _COURSE.index(each.status) for each in citations if each.status in _COURSE
    }


def _handovers(inquiry: Inquiry, key: str, holders: set[str]) -> Handovers:
    stored = inquiry.archive.stored_document(key)
    return Handovers(stored.text if stored else "", holders)


def _cited(
    inquiry: Inquiry, fact: Fact, key: str, said: tuple[Evidence, ...]
) -> Iterator[Citation]:
    """The story's statement of the post, with the sentences on the change of holder."""
    for each in inquiry.archive.citations(fact) if said else ():
        if each.document == key:
            own = {sentence.span for sentence in each.sentences}
            added = (sentence for sentence in said if sentence.span not in own)
            yield structs.replace(each, sentences=(*each.sentences, *added))


def _is_same_post(one: Fact, other: Fact) -> bool:
    """A "boss" or a "chief" is the chief executive, but a "co-head" heads only a part."""
    posts = {post_of(one.category), post_of(other.category)}
    tops = {"chief executive", *words("at_the_top")}
    titles = (canonical(fact.category or "") for fact in (one, other))
    return len(posts) == 1 or (posts <= tops and "co head" not in titles)


def _next_to(inquiry: Inquiry, fact: Fact, step: int) -> _Neighbour | None:
    """The holder after this one or, with a step of -1, before."""
    own = _places(inquiry, fact)
    colleagues = [
        other
        for other in inquiry.archive.facts(object=fact.object, type=IS_A)
        if other.subject_kind == "person" and other.status != "cancelled"
        if _surname(other) not in name_words(fact.subject_name) and _is_same_post(fact, other)
    ]
    holders = set(map(_surname, [fact, *colleagues]))
    ranked = []
    for other in colleagues:
        # A story that names both says which came first, also where it is undated.
        theirs = _places(inquiry, other)
        gaps = [theirs[document] - own[document] for document in own.keys() & theirs.keys()]
        weight = step * sum((gap > 0) - (gap < 0) for gap in gaps)
        earlier, later = (fact, other)[::step]
        evidence: list[Citation] = []
        for key in sorted(own.keys() & theirs.keys())[:_MOST_STORIES]:
            text = _handovers(inquiry, key, holders)
            said = text.saying(_surname(later), _surname(earlier))
            weight += _SAID_OUTRIGHT * bool(said)
            weight -= _SAID_OUTRIGHT * bool(text.saying(_surname(earlier), _surname(later)))
            evidence += _cited(inquiry, other, key, said)
        is_implied = weight > 0 or (not weight and is_in_order(earlier, later))
        if (evidence and weight > 0) or (is_implied and may_be_next(earlier, later, colleagues)):
            ranked.append(_Neighbour(weight, other, tuple(evidence)))
    ranked.sort(key=lambda each: last_held(each.fact), reverse=step < 0)
    return max(ranked, key=lambda each: each.weight, default=None)


def _named_outright(inquiry: Inquiry, step: int) -> Iterator[Finding]:
    """Where the facts do not give both the same post, the text of X's stories decides."""
    archive, x = inquiry.archive, inquiry.x
    own = _surname_in(x.name)
    cited = (each for fact in archive.facts_about(x.id) for each in archive.citations(fact))
    for key in sorted({each.document for each in cited})[:_MOST_STORIES]:
        told = (fact for fact, _ in archive.document_facts(key))
        roles = [fact for fact in told if fact.type == IS_A and fact.subject_kind == "person"]
        text = _handovers(inquiry, key, {own, *map(_surname, roles)})
        for fact in (each for each in roles if each.object and _surname(each) != own):
            if inquiry.second in (None, fact.object) and holds_post(fact, inquiry.reading.role):
                earlier, later = (own, _surname(fact))[::step]
                if evidence := tuple(_cited(inquiry, fact, key, text.saying(later, earlier))):
                    clause = (
                        f"{fact.subject_name} came {_IN_TURN[step]} {x.name} at {fact.object_name}"
                    )
                    yield Finding((fact,), clause=clause, evidence=evidence)


def _in_turn(inquiry: Inquiry, step: int) -> Iterator[Finding]:
    roles = inquiry.archive.facts(subject=inquiry.x.id, object=inquiry.second, type=IS_A)
    posts = [fact for fact in roles if fact.object and holds_post(fact, inquiry.reading.role)]
    posts.sort(key=lambda fact: (not is_single_post(fact), -fact.sources))
    shown = [next_to for fact in posts if (next_to := _next_to(inquiry, fact, step))]
    # What is shown less well of X's other posts adds only doubt.
    best = max((each.rank for each in shown), default=0)
    for _, other, evidence in (each for each in shown if each.rank == best):
        clause = wording.in_turn(other, inquiry.x.name, is_later=step > 0)
        yield Finding((other,), clause=clause, evidence=evidence)


def neighbours(inquiry: Inquiry, step: int) -> Outcome:
    firsts: dict[str, Finding] = {}
    for finding in list(_in_turn(inquiry, step)) or _named_outright(inquiry, step):
        firsts.setdefault(finding.facts[0].subject, finding)
    return Outcome(list(firsts.values()))


def succeeded(inquiry: Inquiry) -> Outcome:
    """Whether X came after Y."""
    after = list(neighbours(replace(inquiry, entities=(inquiry.y,)), step=1).findings)
    if own := [finding for finding in after if finding.facts[0].subject == inquiry.x.id]:
        return Outcome(own, verdict="yes")
    return no(inquiry, f"{inquiry.x.name} came after {inquiry.y.name}", after, is_shown=False)
