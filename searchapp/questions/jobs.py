"""Roles as people type them."""

import re
from collections.abc import Sequence

from extractor.document.text.wordnet import marks, singular
from extractor.facts import Fact, rank
from extractor.facts.categories import canonical, head_noun, is_kind_of
from extractor.facts.posts import post_of
from searchapp.index.archive import Archive
from searchapp.questions.vocabulary import words
from searchapp.questions.wording import is_sole_post


def post_and_field(role: str) -> tuple[list[str], list[str]]:
    """The words of a role before its first preposition, and those from there on."""
    parts = role.lower().replace("-", " ").split()
    marks = (at for at, word in enumerate(parts) if at and word in words("prepositions"))
    cut = next(marks, len(parts))
    return parts[:cut], parts[cut:]


def singular_role(role: str) -> str:
    """Makes "vice president of sales" of "Vice-presidents of sales"."""
    post, field = post_and_field(role)
    head = -2 if len(post) > 1 and post[-1] == "general" else -1
    post[head] = singular(post[head])
    # Stories call the same people founders and co-founders.
    return re.sub(r"\bco ?founder\b", "founder", " ".join(post + field))


def each_role(roles: str) -> list[str]:
    """The posts in "chairman of the board and CEO", in the singular."""
    plain = re.sub(r"(?i) of the board\b", "", roles)
    parts = [plain] if post_and_field(plain)[1] else re.split(r"(?i),| (?:and|or|&) ", plain)
    return [singular_role(part) for part in parts if part.strip("- ")]


def is_job(role: str) -> bool:
    """Whether WordNet has its noun as a kind of person."""
    post, _ = post_and_field(role)
    has_other_words = any(word in words("fillers") + words("asking") for word in post[:-1])
    return not has_other_words and "p" in marks(head_noun(role)).lower()


def holders_of(archive: Archive, role: str) -> Sequence[Fact]:
    """Everyone with a role. In "head of research" the field may be the fact's object."""
    post, field = post_and_field(role)
    holders = archive.roles(role)
    if not field:
        return holders
    in_field = archive.roles_in_field(" ".join(field[1:]))
    in_post = [fact for fact in in_field if is_kind_of(fact.category or "", " ".join(post))]
    return sorted({fact.id: fact for fact in (*holders, *in_post)}.values(), key=rank)


def is_at_the_top(fact: Fact) -> bool:
    """An executive director may run a charity, but a plain director runs nothing."""
    if post_of(fact.category) == "director":
        return canonical(fact.category or "") == "executive director"
    return post_of(fact.category) in map(post_of, words("leading_posts"))


def is_over_a_part(fact: Fact, role: str | None) -> bool:
    """Whether "the chairman" was asked for, and this is only that of a committee or a division."""
    if not role or post_and_field(role)[1] or not is_sole_post(role):
        return False
    field = post_and_field(fact.category or "")[1]
    return bool(field) and "board" not in field and fact.object_kind == "organization"


def holds_post(fact: Fact, role: str | None) -> bool:
    """Whether a role is the one that was typed, if any. "Boss" is whichever post is at the top."""
    if not role:
        return True
    if singular_role(role) in words("at_the_top"):
        return is_at_the_top(fact)
    return any(is_kind_of(fact.category or "", each) for each in (role, *each_role(role)))
