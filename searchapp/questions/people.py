"""People's comings and goings, their boards and their families."""

from extractor.document.text.wordnet import singular
from extractor.entities.keys import name_words
from extractor.facts import Fact, Phase
from extractor.facts.categories import is_kind_of
from extractor.facts.posts import is_single_post, post_of
from extractor.records import IS_A, RELATIVE
from searchapp.questions import wording
from searchapp.questions.deals import events_of
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, found, other_party
from searchapp.questions.jobs import singular_role
from searchapp.questions.vocabulary import stem, words

_COURSE = ("former", "current", "planned")  # of the holders that one story names
# Each kind of kin, and what the other then is.
_INVERSE = {
    "parents": "children",
    "children": "parents",
    "spouses": "spouses",
    "siblings": "siblings",
}


def _is_asked(inquiry: Inquiry, fact: Fact) -> bool:
    role = inquiry.reading.role
    return not role or is_kind_of(fact.category or "", singular_role(role))


def _last_held(fact: Fact) -> str:
    """The last day on which someone is known to have had a post, or to be about to."""
    own = fact.timeline[:-1] if fact.successor else fact.timeline
    return max((p.latest for p in own if p.status != "former"), default=own[0].date or "")


def _places(inquiry: Inquiry, fact: Fact) -> dict[str, int]:
    citations = inquiry.archive.citations(fact)
    return {
        each.document: _COURSE.index(each.status) for each in citations if each.status in _COURSE
    }


def _next_to(inquiry: Inquiry, fact: Fact, step: int) -> Fact | None:
    """The holder after this one, or with a step of -1 the one before."""
    own = _places(inquiry, fact)
    ranked = []
    for other in inquiry.archive.facts(object=fact.object, type=IS_A):
        is_namesake = name_words(other.subject_name)[-1:] == name_words(fact.subject_name)[-1:]
        if (
            is_namesake
            or post_of(other.category) != post_of(fact.category)
            or other.status == "cancelled"
        ):
            continue
        # A story that names both says which came first, also where it is undated.
        theirs = _places(inquiry, other)
        gaps = (theirs[document] - own[document] for document in own.keys() & theirs.keys())
        together = step * sum((gap > 0) - (gap < 0) for gap in gaps)
        days = (_last_held(fact), _last_held(other))[::step]
        if together > 0 or (not together and is_single_post(fact) and "" < days[0] < days[1]):
            ranked.append((together, other))
    ranked.sort(key=lambda item: _last_held(item[1]), reverse=step < 0)
    return max(ranked, key=lambda item: item[0])[1] if ranked else None


def succession(inquiry: Inquiry, step: int) -> Outcome:
    roles = inquiry.archive.facts(subject=inquiry.x.id, object=inquiry.second, type=IS_A)
    posts = [fact for fact in roles if fact.object and _is_asked(inquiry, fact)]
    posts.sort(key=lambda fact: (not is_single_post(fact), -fact.sources))
    findings: dict[str, Finding] = {}
    for fact in posts:
        if other := _next_to(inquiry, fact, step):
            clause = wording.in_turn(other, fact.subject_name, is_later=step > 0)
            findings.setdefault(other.subject, Finding((other,), clause=clause))
    return Outcome(list(findings.values()))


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
    roles = inquiry.archive.facts(object=inquiry.x.id, type=IS_A)
    return [fact for fact in roles if fact.subject_kind == "person" and _is_asked(inquiry, fact)]


def departures(inquiry: Inquiry) -> Outcome:
    def endings(fact: Fact) -> list[Phase]:
        """To be called "former" in some year is not to have left in it."""
        own = fact.timeline[:-1] if fact.successor else fact.timeline
        return [
            phase
            for place, phase in enumerate(own)
            if phase.status == "former" and (phase.exact or place or not inquiry.reading.time)
        ]

    return _changes(inquiry, events_of(inquiry, _staff(inquiry), endings))


def arrivals(inquiry: Inquiry) -> Outcome:
    def beginnings(fact: Fact) -> list[Phase]:
        return [
            p for p in fact.timeline if p.status == "planned" or (p.status == "current" and p.exact)
        ]

    return _changes(inquiry, events_of(inquiry, _staff(inquiry), beginnings))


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
