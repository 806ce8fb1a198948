"""The leads, allegations and denials that bear on a question, and are shown beside its answers."""

from extractor.facts import Fact
from extractor.facts.categories import is_kind_of
from extractor.records import IS_A, OWNERSHIP, RELATIVE
from searchapp.questions.inquiry import Finding, Inquiry, other_party
from searchapp.questions.jobs import each_role

_OWNED = """owners parent shareholders ultimate_owners earlier_owners buyers bidders sellers price
when_dealt outcome"""
_OWNER = "holdings subsidiaries purchases bids sales deals"
# By the kind of question: the type that it asks about, and whether X is the subject.
_SCOPES = {
    **dict.fromkeys(_OWNED.split(), (OWNERSHIP, False)),
    **dict.fromkeys(_OWNER.split(), (OWNERSHIP, True)),
    **dict.fromkeys(
        (
            "list",
            "founders",
            "chairs",
            "spokespeople",
            "leaders",
            "board",
            "staff",
            "departures",
            "arrivals",
        ),
        (IS_A, False),
    ),
    **dict.fromkeys(("who_is", "employers", "has_role", "boards", "when_in_post"), (IS_A, True)),
}


def _bears_on(fact: Fact, inquiry: Inquiry) -> bool:
    form, is_subject = inquiry.reading.form, fact.subject == inquiry.x.id
    if len(inquiry.entities) > 1:
        return inquiry.y.id in (fact.subject, fact.object)
    if form.relation:
        is_asked_for = form.asks == "either" or is_subject == (form.asks == "object")
        return fact.type == form.relation and is_asked_for
    if form.kind == "relatives":
        return fact.type == RELATIVE
    if form.kind not in _SCOPES:
        return form.kind in ("summary", "timeline")
    role = form.role or inquiry.reading.role
    has_role = not role or any(is_kind_of(fact.category or "", each) for each in each_role(role))
    return (fact.type, is_subject) == _SCOPES[form.kind] and has_role


def set_aside(inquiry: Inquiry) -> list[Finding]:
    if not inquiry.entities:
        return []
    facts = [f for f in inquiry.archive.set_aside(inquiry.x.id) if _bears_on(f, inquiry)]
    return other_party(facts, inquiry.x)
