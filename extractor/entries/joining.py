"""Decides which entity each party is. A wrong merge invents links, so doubt leaves two."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from itertools import combinations

from msgspec.structs import replace

from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.entries.groups import Group, Groups, exact_key
from extractor.records import Entity, Extraction

Link = tuple[Group, Group]
_MOST_NAMESAKES = 50  # of one name that are compared in pairs; more are left apart


def join(groups: Groups, links: Sequence[Link], extraction: Extraction) -> dict[str, Entity]:
    """Gives each group its entity's id, and returns the entities with those of the groups."""
    _merge_companies(groups, links)
    _find_companies(groups, extraction)
    for group in groups:
        group.entity = group.entity or _new_id(group)
    _find_people(groups, links, extraction)
    entities = dict(extraction.entities)
    for group in groups:
        name = group.name or _name_by_number(group)
        known = entities.get(group.entity) or Entity(
            group.entity, name, group.kind or "organization"
        )
        is_fuller = legal_family(name) and not legal_family(known.name) and not name.isupper()
        shown = name if is_fuller else known.name
        aliases = {*known.aliases, *group.aliases, known.name, name} - {shown}
        entities[group.entity] = replace(known, name=shown, aliases=tuple(sorted(aliases)))
    return entities


def _by(key: Callable[[str], str], groups: Iterable[Group]) -> dict[str, list[Group]]:
    found = defaultdict(list)
    for group in groups:
        found[key(group.name)].append(group)
    return found


def _companies(groups: Groups) -> list[Group]:
    return [group for group in groups if group.kind != "person" and not group.is_nameless]


def _merge_companies(groups: Groups, links: Sequence[Link]) -> None:
    linked = {(one.root(), other.root()) for one, other in links}

    def merge(namesakes: list[Group]) -> None:
        if 1 < len(namesakes) <= _MOST_NAMESAKES and not any(
            one.differs_by_number(other) or {(one, other), (other, one)} & linked
            for one, other in combinations(namesakes, 2)
        ):
            for other in namesakes[1:]:
                namesakes[0].take_in(other)

    for namesakes in _by(exact_key, _companies(groups)).values():
        if any(group.kind == "organization" for group in namesakes):
            merge(namesakes)
    linked = {(one.root(), other.root()) for one, other in links}
    # "Acme" is "Acme Ltd" if no other Acme is listed.
    for namesakes in _by(name_key, _companies(groups)).values():
        if len(namesakes) == 2 and sum(bool(legal_family(g.name)) for g in namesakes) == 1:
            merge(namesakes)


def _find_companies(groups: Groups, extraction: Extraction) -> None:
    """Each entity of the prose goes to the one group that fits it best, or to none."""
    companies = _companies(groups)
    by_name, by_loose_name = _by(name_key, companies), _by(loose_key, companies)
    claims: dict[Group, list[tuple[int, str]]] = defaultdict(list)
    for entity in extraction.entities.values():
        if entity.kind != "organization":
            continue
        fits: dict[Group, int] = {}
        for name in (entity.name, *entity.aliases):
            # A short form such as "Acme" stands for the parent, and is no sign of an "Acme Ltd".
            if name == entity.name or legal_family(name):
                for group in by_name.get(name_key(name), ()):
                    fits[group] = max(fits.get(group, 0), _fit(entity, name, group))
        for group in () if fits else by_loose_name.get(loose_key(entity.name), ()):
            fits[group] = int(any(exact_key(n) == loose_key(n) for n in (entity.name, group.name)))
        best = max(fits.values(), default=0)
        chosen = [group for group, fit in fits.items() if fit == best]
        if best and len(chosen) == 1:
            claims[chosen[0]].append((best, entity.id))
    for group, claimants in claims.items():
        claimants.sort(reverse=True)
        if len(claimants) == 1 or claimants[0][0] > claimants[1][0]:
            group.entity, group.kind = claimants[0][1], "organization"


def _fit(entity: Entity, name: str, group: Group) -> int:
    is_main = name == entity.name
    if exact_key(name) == exact_key(group.name):
        return 4 + is_main
    families = {legal_family(name), legal_family(group.name)} - {""}
    # Prose mixes up Inc and Corp, but Acme plc and Acme Ltd are often a parent and its subsidiary.
    is_public = ["plc" in name_words(each) for each in (name, group.name)]
    has_both_forms = bool(legal_family(name) and legal_family(group.name))
    if len(families) > 1 or (has_both_forms and is_public[0] != is_public[1]):
        return 0
    return 2 + is_main


def _ends(name: str) -> str:
    words = [word for word in name_words(name) if word not in ("jr", "sr")] or [""]
    return f"{words[0]} {words[-1]}"


def _middles_agree(one: str, other: str) -> bool:
    own, others = (name_words(name)[1:-1] for name in (one, other))
    is_junior = ["jr" in name_words(name) for name in (one, other)]
    pairs = zip(own, others, strict=False)
    return is_junior[0] == is_junior[1] and all(
        a.startswith(b) or b.startswith(a) for a, b in pairs
    )


def _find_people(groups: Groups, links: Sequence[Link], extraction: Extraction) -> None:
    """Namesakes are one person if they are tied to the same party, or to two that are linked."""
    people = _by(_ends, (g for g in groups if g.kind != "organization" and not g.is_nameless))
    in_prose = defaultdict(list)
    for entity in extraction.entities.values():
        for key in {_ends(name) for name in (entity.name, *entity.aliases) if " " in name}:
            if entity.kind == "person" and key in people:
                in_prose[key].append(entity)
    in_doubt = {key: found for key, found in people.items() if len(found) > 1 or key in in_prose}
    if not in_doubt:
        return
    ties: dict[str, set[str]] = defaultdict(set)
    pairs = [(s.subject, s.object) for s in extraction.statements if s.object]
    for one, other in (*pairs, *((a.root().entity, b.root().entity) for a, b in links)):
        ties[one].add(other)
        ties[other].add(one)

    def are_near(one: str, other: str) -> bool:
        few, many = sorted((ties[one], ties[other]), key=len)
        return any(tie in many or not many.isdisjoint(ties[tie]) for tie in few)

    for key, namesakes in in_doubt.items():
        if len(namesakes) > _MOST_NAMESAKES:
            continue
        for a, b in combinations(namesakes, 2):
            first, second = a.root(), b.root()
            is_alike = first is not second and _middles_agree(first.name, second.name)
            if not is_alike or first.differs_by_number(second) or not are_near(a.entity, b.entity):
                continue
            # One who is as near to a third, whom the other is known not to be, could be either.
            if not any(
                first.differs_by_number(third) != second.differs_by_number(third)
                and are_near(a.entity, third.entity)
                and are_near(b.entity, third.entity)
                for third in namesakes
            ):
                first.take_in(second)
                ties[first.entity] |= ties[second.entity]
        matches = [
            (group, entity)
            for group in namesakes
            for entity in in_prose.get(key, ())
            if not group.merged_into
            and _middles_agree(group.name, entity.name)
            and are_near(group.entity, entity.id)
        ]
        for group, entity in matches:
            if sum(group is g or entity is e for g, e in matches) == 1:
                group.entity, group.kind = entity.id, "person"


def _new_id(group: Group) -> str:
    slug = "-".join(re.findall("[a-z0-9]+", " ".join(name_words(group.name))))[:40].strip("-")
    digest = sha256(f"listed {group.key}".encode("utf-8", "replace")).hexdigest()[:12]
    return f"{slug}-{digest}".lstrip("-")


def _name_by_number(group: Group) -> str:
    register, _, number = group.key.rpartition(":")
    return (
        f"Company {number}"
        if register == "GB-COH"
        else f"{register.partition(':')[0].removeprefix('id-').upper()} {number}"
    )
