"""Sets each fact against the other owners of its firm, or the other holders of its post."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from extractor.facts.fact import Fact, rank
from extractor.facts.owners import Owners
from extractor.facts.posts import is_single_post, settle_posts
from extractor.records import IS_A, OWNERSHIP
from extractor.scratch import Scratch, Sorter, Table

T = TypeVar("T")


def settled(
    found: Iterable[tuple[Fact, T]], beside: Any, scratch: Scratch
) -> Iterator[tuple[Fact, T]]:
    """Best first, each with what came beside it, whose type is given.

    A fact that was settled among other rivals comes out as a new one would.
    """
    ranked: Sorter[tuple[Fact, T]] = Sorter(scratch, tuple[Fact, beside])
    by_object: Sorter[tuple[Fact, T]] = Sorter(scratch, tuple[Fact, beside])
    holdings: Sorter[Fact] = Sorter(scratch, Fact)
    for each in found:
        fact = each[0]
        if fact.object and fact.type == OWNERSHIP:
            holdings.add(fact.object, fact)
            by_object.add(fact.object, each)
        elif fact.object and fact.type == IS_A and is_single_post(fact):
            by_object.add(fact.object, each)
        else:
            ranked.add(rank(fact), each)

    by_company = Table(scratch, list[Fact], holdings.groups())
    owners = Owners(lambda company: by_company.get(company, ()))
    for company, about in by_object.groups():
        roles = [fact for fact, _ in about if fact.type == IS_A]
        is_owned = len(roles) < len(about)
        changed = (*(owners.settle(company) if is_owned else ()), *settle_posts(roles))
        by_id = {fact.id: fact for fact in changed}
        for fact, own in about:
            ranked.add(rank(by_id[fact.id]), (by_id[fact.id], own))
    return ranked.records()
