"""Who is who: what someone is, lists by role, and who runs or works at a place."""

from collections import Counter, defaultdict

from extractor.entities.countries import country_of, nationalities_of
from extractor.entities.keys import loose_key, name_key, name_words
from extractor.facts import STATUS_ORDER, Fact
from extractor.facts.categories import head_noun, is_kind_of
from extractor.facts.posts import post_of
from extractor.records import IS_A, OWNERSHIP
from searchapp.index.roles import RoleList
from searchapp.questions import wording
from searchapp.questions.inquiry import (
    Finding,
    Inquiry,
    Outcome,
    by_status,
    found,
    no,
    other_party,
)
from searchapp.questions.jobs import (
    each_role,
    holders_of,
    holds_post,
    is_at_the_top,
    is_over_a_part,
    post_and_field,
    singular_role,
)
from searchapp.questions.paging import LongList
from searchapp.questions.people import is_board_seat
from searchapp.questions.reply import MOST_SOURCES
from searchapp.questions.vocabulary import words

_BY_VERB = {"head": "running", "founder": "founding", "chairman": "chairing"}
_MOST_LIKE_NAMED = 20
_YEARS_IN_OFFICE = 5  # so long before the latest report of a post, its holder is old news
_WELL_ATTESTED = 2  # stories: within one year, a lone later mention does not displace so many


def _standing(fact: Fact) -> int:
    """A post that has only passed to a successor may still be what someone is known for."""
    return 0 if fact.successor else STATUS_ORDER.index(fact.status)


def _says_more(fact: Fact, bare: Fact) -> bool:
    """As "chairman of Acme" does than "a chairman", unless far more stories say only that."""
    own, theirs = fact.category or "", bare.category or ""
    is_known_post = fact.object and fact.sources >= _WELL_ATTESTED and wording.is_sole_post(own)
    if is_known_post and is_kind_of(theirs, own):
        return True  # "a Japanese prime minister" is the prime minister of Japan
    is_attested = fact.sources >= _WELL_ATTESTED or bare.sources <= _WELL_ATTESTED
    return is_attested and is_kind_of(own, theirs)


def _adds_nothing(bare: Fact, others: list[Fact]) -> bool:
    return bare.object_name is None and any(
        fact is not bare and _standing(fact) == _standing(bare) and _says_more(fact, bare)
        for fact in others
    )


def _is_outdated(role: Fact, ended: list[Fact]) -> bool:
    """Whether it is a loose word for a post that has ended since: "a minister", "chief of Acme"."""
    if role.status != "current":
        return False
    since = (post for post in ended if (role.as_of or "") <= (post.end or ""))
    if role.object is None:
        noun = head_noun(role.category or "")
        return any(head_noun(post.category or "") == noun for post in since)
    is_vague = role.category in words("at_the_top")
    return is_vague and any(post.object == role.object and is_at_the_top(post) for post in since)


def _agreement(roles: list[Fact]) -> dict[str, int]:
    """For each role, how often other stories use its words. A misreading has words of its own."""
    said = {fact.id: set(name_words(fact.category or "")) for fact in roles}
    stories: Counter[str] = Counter()
    for fact in roles:
        stories.update(dict.fromkeys(said[fact.id], fact.sources))
    return {f.id: sum(stories[word] - f.sources for word in said[f.id]) for f in roles}


def _own_roles(inquiry: Inquiry) -> list[Fact]:
    """The best attested first, and last the bare titles that a fuller role takes in."""
    roles = inquiry.facts(IS_A, subject=inquiry.x.id)
    by_noun = defaultdict(list)
    for fact in roles:
        by_noun[head_noun(fact.category or "")].append(fact)
    ended = [fact for fact in roles if fact.status == "former" and fact.object]
    is_person = inquiry.x.kind == "person"
    agreement = {} if is_person else _agreement(roles)
    return sorted(
        roles,
        key=lambda fact: (
            _is_outdated(fact, ended)
            or _adds_nothing(fact, by_noun[head_noun(fact.category or "")]),
            _standing(fact),
            -fact.sources * (3 if fact.object and is_person else 1),
            -agreement.get(fact.id, 0),
        ),
    )


def who_is(inquiry: Inquiry) -> Outcome:
    """What it is called and whose it is; failing that, whatever else is known."""
    parents = [
        Finding((fact,), "object", wording.subsidiary(fact))
        for fact in inquiry.facts(OWNERSHIP, object=inquiry.x.id)
        if fact.control and fact.status == "current"
    ]
    roles = found(_own_roles(inquiry))
    is_firm = inquiry.x.kind != "person"
    findings = (
        sorted(roles + parents, key=lambda f: STATUS_ORDER.index(f.status)) if is_firm else roles
    )
    return Outcome(findings) if findings else summary(inquiry)


def summary(inquiry: Inquiry) -> Outcome:
    x = inquiry.x

    def place(fact: Fact) -> tuple[bool, bool, bool]:
        """Owners, holdings, other relations, people."""
        return fact.type == IS_A, fact.type != OWNERSHIP, fact.subject == x.id

    facts = inquiry.at_the_time(inquiry.archive.facts_about(x.id))
    others = [fact for fact in facts if fact.type != IS_A or fact.subject != x.id]
    ordered = by_status([*_own_roles(inquiry), *sorted(others, key=place)])
    return Outcome([Finding((f,)) if f.type == IS_A else other_party([f], x)[0] for f in ordered])


def role_list(inquiry: Inquiry) -> Outcome:
    typed = inquiry.reading.form.role or inquiry.reading.role or ""
    if not inquiry.entities:
        everyone = holders_of(inquiry.archive, singular_role(typed))
        if isinstance(everyone, RoleList) and inquiry.reading.when is None:
            return Outcome(LongList(everyone))
        roles = everyone.every_role() if isinstance(everyone, RoleList) else everyone
        return Outcome(found(_each_once(inquiry.at_the_time(roles))))
    # "Research and development director" is one role; "chairman and president" are two.
    facts = _holders_at(inquiry, singular_role(typed)) or [
        fact for role in each_role(typed) for fact in _holders_at(inquiry, role)
    ]
    are_partial = facts and all(is_over_a_part(fact, typed) for fact in facts)
    message = f"The documents give that title only for parts of {inquiry.x.name}."
    return Outcome(found(_each_once(by_status(facts))), message if are_partial else "")


def _each_once(facts: list[Fact]) -> list[Fact]:
    """An "analyst" in one story and an "oil analyst" in another is on the list once."""
    firsts = {fact.subject: fact for fact in reversed(facts)}
    return [fact for fact in facts if firsts[fact.subject] is fact]


def _holders_at(inquiry: Inquiry, role: str) -> list[Fact]:
    there = inquiry.archive.roles(role, inquiry.x.id) or _in_field(inquiry, role)
    known = {fact.subject for fact in there}  # whose terms a successor may have ended
    others = (fact for fact in _by_nationality(inquiry, role) if fact.subject not in known)
    facts = inquiry.at_the_time([*there, *others])
    if wording.is_sole_post(role):
        # The president of a company, before the presidents of its divisions.
        return _likeliest_holder_first(facts, [post_of(role)])
    if role == "director":  # its board before its directors of sales
        return sorted(facts, key=lambda fact: not is_board_seat(fact))
    return facts + inquiry.at_the_time(_at_like_named(inquiry, role))


def _at_like_named(inquiry: Inquiry, role: str) -> list[Fact]:
    """Whoever asks for Acme Brothers' analysts means those of Acme Brothers Asia too."""
    key = loose_key(inquiry.x.name)
    if inquiry.x.kind != "organization" or " " not in key or role not in words("of_a_house"):
        return []
    begun = inquiry.archive.completions(key, _MOST_LIKE_NAMED)
    units = (each for each in begun if loose_key(each.name).startswith(f"{key} "))
    return [fact for unit in units for fact in inquiry.archive.roles(role, unit.id)]


def _by_nationality(inquiry: Inquiry, role: str) -> list[Fact]:
    """Stories call the finance minister of France the "French finance minister"."""
    country = country_of(name_key(inquiry.x.name)) if inquiry.x.kind == "location" else ""
    kinds = (inquiry.archive.roles(f"{each} {role}") for each in nationalities_of(country))
    # A French chairman of Acme is no chairman of France.
    return [fact for facts in kinds for fact in facts.every_role() if fact.object is None]


def _likeliest_holder_first(facts: list[Fact], posts: list[str]) -> list[Fact]:
    """Few stories say that a post was given up: of its recent holders, the latest is likeliest."""

    def likelihood(fact: Fact) -> tuple[bool, int, str, bool, str]:
        post, year = post_of(fact.category), (fact.as_of or "")[:4]
        place = posts.index(post) if post in posts else len(posts)
        is_recent = bool(year) and int(year) > latest - _YEARS_IN_OFFICE
        return is_recent, -place, year, fact.sources >= _WELL_ATTESTED, fact.as_of or ""

    latest = max((int(f.as_of[:4]) for f in facts if f.as_of and f.status == "current"), default=0)
    return sorted(facts, key=likelihood, reverse=True)


def _in_field(inquiry: Inquiry, role: str) -> list[Fact]:
    """For "vice president of marketing at Acme": only the sentence has the field."""
    post, field = post_and_field(role)
    phrase = " ".join(name_words(role))
    return [
        fact
        for fact in (inquiry.archive.roles(" ".join(post), inquiry.x.id) if field else ())
        if any(
            phrase in " ".join(name_words(citation.sentence))
            for citation in inquiry.archive.citations(fact, MOST_SOURCES)
        )
    ]


def _people(inquiry: Inquiry) -> list[Fact]:
    facts = inquiry.facts(IS_A, object=inquiry.x.id)
    return [fact for fact in facts if fact.subject_kind == "person"]


def staff(inquiry: Inquiry) -> Outcome:
    return Outcome(found(_people(inquiry)))


def leaders(inquiry: Inquiry) -> Outcome:
    posts = [post_of(post) for post in words("leading_posts")]
    facts = list(filter(is_at_the_top, _people(inquiry)))
    return Outcome(found(by_status(_likeliest_holder_first(facts, posts))))


def board(inquiry: Inquiry) -> Outcome:
    return Outcome(found(filter(is_board_seat, _people(inquiry))))


def _role_asked(inquiry: Inquiry) -> str | None:
    """A verb may stand for it: whoever runs a firm is its head."""
    if inquiry.reading.role:
        return singular_role(inquiry.reading.role)
    return next((role for role, cues in _BY_VERB.items() if inquiry.has_cue(cues)), None)


def employers(inquiry: Inquiry) -> Outcome:
    roles = _own_roles(inquiry)
    placed = [fact for fact in roles if fact.object and holds_post(fact, _role_asked(inquiry))]
    if not placed and roles:
        return Outcome(found(roles), "The documents name no such place, only these roles.")
    return Outcome(found(placed, "object"))


def position(inquiry: Inquiry) -> Outcome:
    return Outcome(found(inquiry.facts(IS_A, subject=inquiry.x.id, object=inquiry.y.id)))


def has_role(inquiry: Inquiry) -> Outcome:
    role = _role_asked(inquiry)
    place = inquiry.y if len(inquiry.entities) > 1 else None
    roles = _own_roles(inquiry)
    there = [fact for fact in roles if place is None or fact.object == place.id]
    asked = [fact for fact in there if holds_post(fact, role)]
    if "board" in inquiry.reading.cues:
        asked = list(filter(is_board_seat, there))
    whole = [fact for fact in asked if not (place and is_over_a_part(fact, role))]
    held = [fact for fact in whole if inquiry.holds(fact)]
    if held:
        return Outcome(found(held), verdict="yes")
    what = f"is {wording.with_article(role)}" if role else "works"
    return no(
        inquiry,
        f"{inquiry.x.name} {what}{f' at {place.name}' if place else ''}",
        found(sorted(there or roles, key=lambda fact: fact not in asked)),
        is_shown=bool(role and place) and any(map(inquiry.rules_out, whole)),
    )
