"""Who is who: what someone is, lists by role, and who runs or works at a place."""

from collections.abc import Sequence
from typing import overload

from extractor.entities.keys import name_words
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.categories import canonical, is_kind_of
from extractor.records import IS_A, OWNERSHIP
from searchapp.questions import wording
from searchapp.questions.inquiry import Finding, Inquiry, Outcome, by_status, found, no, other_party
from searchapp.questions.reading import singular_role
from searchapp.questions.vocabulary import words


class LongList(Sequence[Finding]):
    """A list of roles that stays in the index but for the page that is shown."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self.facts = facts

    def __len__(self) -> int:
        return len(self.facts)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        return (
            found(self.facts[index]) if isinstance(index, slice) else Finding((self.facts[index],))
        )


def _own_roles(inquiry: Inquiry) -> list[Fact]:
    """The best attested first, and a role with its organisation before the bare title."""
    return sorted(
        inquiry.facts(IS_A, subject=inquiry.x.id),
        key=lambda fact: (
            STATUS_ORDER.index(fact.status),
            -fact.sources * (3 if fact.object else 1),
        ),
    )


def who_is(inquiry: Inquiry) -> Outcome:
    roles = _own_roles(inquiry)
    if not roles:
        return summary(inquiry)
    if inquiry.x.kind == "person":
        return Outcome(found(roles))
    owners = inquiry.facts(OWNERSHIP, object=inquiry.x.id)
    return Outcome(
        found(by_status([*roles, *(f for f in owners if f.control and f.status == "current")]))
    )


def summary(inquiry: Inquiry) -> Outcome:
    x = inquiry.x

    def place(fact: Fact) -> tuple[bool, bool, bool]:
        """Owners, holdings, other relations, people."""
        return fact.type == IS_A, fact.type != OWNERSHIP, fact.subject == x.id

    facts = inquiry.at_the_time(inquiry.archive.facts_about(x.id))
    others = [fact for fact in facts if fact.type != IS_A or fact.subject != x.id]
    ordered = by_status([*_own_roles(inquiry), *sorted(others, key=place)])
    return Outcome([Finding((f,)) if f.type == IS_A else other_party([f], x)[0] for f in ordered])


def _post(category: str | None) -> str:
    """A title without the words that leave it the same post: "acting chairman" is "chairman"."""
    return " ".join(w for w in canonical(category or "").split() if w not in words("same_post"))


def role_list(inquiry: Inquiry) -> Outcome:
    role = inquiry.reading.form.role or singular_role(inquiry.reading.role or "")
    if not inquiry.entities:
        facts = inquiry.archive.roles(role)
        if inquiry.reading.when is None and facts:
            return Outcome(LongList(facts))
        return Outcome(found(inquiry.at_the_time(facts[:] or _in_field(inquiry, role, None))))
    place = inquiry.x.id
    facts = inquiry.at_the_time(
        inquiry.archive.roles(role, place)[:] or _in_field(inquiry, role, place)
    )
    if role.split()[-1] in words("sole") or role in words("sole"):
        # The president of a company, before the presidents of its divisions.
        facts.sort(key=lambda fact: _post(fact.category) != _post(role))
    return Outcome(found(by_status(facts)))


def _in_field(inquiry: Inquiry, role: str, place: str | None) -> list[Fact]:
    """For "vice president of marketing": the field is the fact's object, or else in its sentence."""
    parts = role.split()
    at = next((at for at, word in enumerate(parts) if at and word in words("prepositions")), None)
    if at is None:
        return []
    post, field = " ".join(parts[:at]), " ".join(parts[at + 1 :])
    if place is None:
        return [
            f for f in inquiry.archive.roles_in_field(field) if is_kind_of(f.category or "", post)
        ]
    phrase = " ".join(name_words(role))
    return [
        fact
        for fact in inquiry.archive.roles(post, place)
        if any(
            phrase in " ".join(name_words(c.sentence)) for c in inquiry.archive.citations(fact, 5)
        )
    ]


def _people(inquiry: Inquiry) -> list[Fact]:
    facts = inquiry.facts(IS_A, object=inquiry.x.id)
    return [fact for fact in facts if fact.subject_kind == "person"]


def staff(inquiry: Inquiry) -> Outcome:
    return Outcome(found(_people(inquiry)))


def leaders(inquiry: Inquiry) -> Outcome:
    posts = [_post(post) for post in words("leading_posts")]
    facts = [fact for fact in _people(inquiry) if _post(fact.category) in posts]
    if inquiry.reading.when is None:
        facts.sort(key=lambda fact: posts.index(_post(fact.category)))
        facts.sort(key=lambda fact: (fact.as_of or "")[:3], reverse=True)
    return Outcome(found(by_status(facts)))


def board(inquiry: Inquiry) -> Outcome:
    posts = [_post(post) for post in words("board_posts")]
    return Outcome(found(fact for fact in _people(inquiry) if _post(fact.category) in posts))


def employers(inquiry: Inquiry) -> Outcome:
    roles = _own_roles(inquiry)
    placed = [fact for fact in roles if fact.object]
    if not placed and roles:
        return Outcome(found(roles), "The documents name no organisation, only these roles.")
    return Outcome(found(placed, "object"))


def position(inquiry: Inquiry) -> Outcome:
    return Outcome(found(inquiry.facts(IS_A, subject=inquiry.x.id, object=inquiry.y.id)))


def has_role(inquiry: Inquiry) -> Outcome:
    role = inquiry.reading.role and singular_role(inquiry.reading.role)
    place = inquiry.y if len(inquiry.entities) > 1 else None
    roles = _own_roles(inquiry)
    there = [fact for fact in roles if place is None or fact.object == place.id]
    held = [
        f for f in there if inquiry.holds(f) and (not role or is_kind_of(f.category or "", role))
    ]
    if held:
        return Outcome(found(held), verdict="yes")
    what = f"is {wording.with_article(role)}" if role else "works"
    return no(
        f"{inquiry.x.name} {what}{f' at {place.name}' if place else ''}", found(there or roles)
    )
