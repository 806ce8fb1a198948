"""Partners, rivals, suppliers, suits, and the types that a user added."""

from extractor.facts import Fact
from searchapp.questions import wording
from searchapp.questions.inquiry import Inquiry, Outcome, by_status, found, no, other_party


def related(inquiry: Inquiry) -> Outcome:
    form = inquiry.reading.form
    relation = form.relation or ""
    if not inquiry.entities:
        return Outcome(found(inquiry.facts(relation)))
    if form.is_yes_no:
        return _is_related(inquiry, relation)
    facts: dict[str, Fact] = {}
    if form.asks != "object":
        facts |= {fact.id: fact for fact in inquiry.facts(relation, object=inquiry.x.id)}
    if form.asks != "subject":
        facts = {fact.id: fact for fact in inquiry.facts(relation, subject=inquiry.x.id)} | facts
    others = {entity.id for entity in inquiry.entities[1:]}
    asked = (fact for fact in facts.values() if others <= {fact.subject, fact.object})
    findings = other_party(by_status(asked), inquiry.x)
    if form.kind == "partners" and not (findings or others):  # a law firm's are people
        findings = found(inquiry.at_the_time(inquiry.archive.roles("partner", inquiry.x.id)))
    return Outcome(findings)


def _is_related(inquiry: Inquiry, relation: str) -> Outcome:
    x, y = inquiry.x, inquiry.y
    facts = inquiry.facts(relation, subject=x.id, object=y.id)
    if held := [fact for fact in facts if inquiry.holds(fact)]:
        return Outcome(found(held), verdict="yes")
    reverse = inquiry.facts(relation, subject=y.id, object=x.id)
    said = {fact.id: fact for fact in (*facts, *reverse)}
    claim = wording.relation(relation, "current", x.name, y.name)
    return no(inquiry, claim, found(said.values()), is_shown=any(map(inquiry.rules_out, facts)))
