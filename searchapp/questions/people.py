"""People's comings and goings, their boards and their families."""

from dataclasses import replace

from extractor.document.text.wordnet import singular
from extractor.entities.keys import name_words
from extractor.facts import Fact, Phase
from extractor.facts.posts import post_of
from extractor.records import IS_A, RELATIVE
from extractor.records.statement import PAIR_MODEL
from searchapp.index.schema import Citation
from searchapp.questions import wording
from searchapp.questions.deals import events_of
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, found, no, other_party
from searchapp.questions.jobs import holds_post
from searchapp.questions.vocabulary import stem, words

_JUST_BEFORE, _JUST_AFTER = 12, 25  # characters
# Each kind of kin, and what the other then is.
_INVERSE = {
    "parents": "children",
    "children": "parents",
    "spouses": "spouses",
    "siblings": "siblings",
}


def _changes(inquiry: Inquiry, events: list[tuple[Fact, Phase]]) -> Outcome:
    events.sort(key=lambda event: (not event[1].exact, -event[0].sources))
    firsts = {fact.subject: fact for fact, _ in reversed(events)}
    return Outcome(
        [
            Finding((fact,), clause=wording.dated_event(fact, phase), event=phase)
            for fact, phase in events
            if firsts[fact.subject] is fact
        ]
    )


def _staff(inquiry: Inquiry) -> list[Fact]:
    roles, role = inquiry.archive.facts(object=inquiry.x.id, type=IS_A), inquiry.reading.role
    return [fact for fact in roles if fact.subject_kind == "person" and holds_post(fact, role)]


def departures(inquiry: Inquiry) -> Outcome:
    def endings(fact: Fact) -> list[Phase]:
        """To be called "former" in some year is not to have left in it."""
        own = fact.timeline[:-1] if fact.successor else fact.timeline
        return [
            phase
            for place, phase in enumerate(own)
            if phase.status == "former" and (phase.exact or place or not inquiry.reading.time)
        ]

    staff = _staff(inquiry)
    # Someone who is still there, and whose earlier post is only recalled, has not left.
    staying = {fact.subject for fact in staff if fact.status == "current"}
    events = events_of(inquiry, staff, endings)
    return _changes(
        inquiry, [(f, end) for f, end in events if end.exact or f.subject not in staying]
    )


def appointment(inquiry: Inquiry, fact: Fact) -> list[Phase]:
    """The first report of a post dates it if that tells of the appointment."""
    first = fact.timeline[0]
    citations = (each for each in inquiry.archive.citations(fact) if each.date == first.date)
    return [first] if first.status == "current" and any(map(_appoints, citations)) else []


def _appoints(citation: Citation) -> bool:
    """By its pattern, or the words by the name. In "Roe was named to replace Vane", Vane is not."""
    first, end = citation.subject_span or (0, 0)
    beside = (
        citation.sentence[max(0, first - _JUST_BEFORE) : first]
        + citation.sentence[end : end + _JUST_AFTER]
    )
    said = beside if citation.pattern == PAIR_MODEL else citation.pattern
    return not set(map(stem, name_words(said))).isdisjoint(map(stem, words("appointed")))


def arrivals(inquiry: Inquiry) -> Outcome:
    def beginnings(fact: Fact) -> list[Phase]:
        told = (
            p for p in fact.timeline if p.status == "planned" or (p.status == "current" and p.exact)
        )
        return list(told) or appointment(inquiry, fact)

    staff = _staff(inquiry)
    if "board" in inquiry.reading.cues:
        staff = list(filter(is_board_seat, staff))
    return _changes(inquiry, events_of(inquiry, staff, beginnings))


def is_board_seat(fact: Fact) -> bool:
    return post_of(fact.category) in map(post_of, words("board_posts"))


def boards(inquiry: Inquiry) -> Outcome:
    seats = [f for f in inquiry.facts(IS_A, subject=inquiry.x.id) if f.object and is_board_seat(f)]
    firsts = {fact.object: fact for fact in reversed(seats)}
    return Outcome(found((fact for fact in seats if firsts[fact.object] is fact), "object"))


def _kind_of_kin(word_stem: str) -> str:
    return next((kind for kind in _INVERSE if word_stem in map(stem, words(kind))), word_stem)


def _is_kin_asked(fact: Fact, asked: set[str]) -> bool:
    """A son answers for "children", and a child may be the son that is asked for."""
    own, neutral = stem(fact.category or ""), set(map(stem, words("either_sex")))
    is_alike = _kind_of_kin(own) in map(_kind_of_kin, asked)
    return not asked or own in asked or (is_alike and not neutral.isdisjoint({own, *asked}))


def relatives(inquiry: Inquiry) -> Outcome:
    """X's son is whoever is called so; failing that, whoever has X as a father or mother."""
    cues = inquiry.reading.cues
    typed = [word for word in cues if stem(word) in map(stem, words("kin"))]
    asked = {f"{singular(word)}-in-law" if "law" in cues else stem(word) for word in typed}
    theirs = inquiry.facts(RELATIVE, object=inquiry.x.id)
    own = inquiry.facts(RELATIVE, subject=inquiry.x.id)
    if "whose" in cues:
        theirs, own = own, theirs
    called = [fact for fact in theirs if _is_kin_asked(fact, asked)]
    told = {party for fact in theirs for party in (fact.subject, fact.object)}
    inverse = [
        fact
        for fact in own
        if not told >= {fact.subject, fact.object}
        if not asked
        or _INVERSE.get(_kind_of_kin(stem(fact.category or "")), "") in map(_kind_of_kin, asked)
    ]
    is_one_sex = bool(asked) and asked.isdisjoint(map(stem, words("either_sex")))
    return Outcome(other_party(called if called and is_one_sex else called + inverse, inquiry.x))


def is_relative(inquiry: Inquiry) -> Outcome:
    """Whether X is Y's son, or whatever kin the question has."""
    theirs = relatives(replace(inquiry, entities=(inquiry.y,))).findings
    kin = [f for f in theirs if inquiry.x.id in (f.facts[0].subject, f.facts[0].object)]
    if any(inquiry.holds(finding.facts[0]) for finding in kin):
        return Outcome(kin, verdict="yes")
    return no(inquiry, f"{inquiry.x.name} is so related to {inquiry.y.name}", kin, is_shown=False)
