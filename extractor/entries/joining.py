"""Decides which entity each party is. A wrong merge invents links, so doubt leaves two."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import chain, combinations

from msgspec.structs import replace

from extractor.entities.keys import legal_family, loose_key, name_key, name_words
from extractor.entries.groups import Group, Groups, exact_key
from extractor.records import Entity, Extraction
from extractor.scratch import Scratch, Sorter, Table

Link = tuple[str, str]  # keys of two groups
Ties = Callable[[str], frozenset[str]]  # the entities that one is tied to
_MOST_NAMESAKES = 50  # of one name that are compared in pairs; more are left apart


def join(
    groups: Groups, links: Collection[Link], extraction: Extraction, scratch: Scratch
) -> dict[str, Entity]:
    """Joins groups to each other and to the prose's entities. Gives those, with their new names."""
    _merge_companies(groups, links, scratch)
    in_prose = list(_find_companies(groups, extraction))
    for group in in_prose:
        groups.put(group)
    for group in _find_people(groups, links, extraction, scratch):
        groups.put(group)
        in_prose.append(group)
    entities = dict(extraction.entities)
    for group in sorted(in_prose, key=lambda group: group.key):
        name, known = group.name, entities[group.entity]
        is_fuller = legal_family(name) and not legal_family(known.name) and not name.isupper()
        shown = name if is_fuller else known.name
        aliases = {*known.aliases, *group.aliases, known.name, name} - {shown}
        entities[group.entity] = replace(known, name=shown, aliases=tuple(sorted(aliases)))
    return entities


def entity_of(group: Group, in_prose: Mapping[str, Entity]) -> Entity:
    """Once the groups are joined."""
    name = group.name or _name_by_number(group)
    return in_prose.get(group.entity) or Entity(
        _entity_id(group), name, group.kind or "organization", group.aliases
    )


def _by(
    key: Callable[[str], str], groups: Iterable[Group], scratch: Scratch
) -> Iterator[tuple[str, list[Group]]]:
    namesakes: Sorter[Group] = Sorter(scratch, Group)
    for group in groups:
        namesakes.add(key(group.name), group)
    return namesakes.groups()


def _is_company(group: Group) -> bool:
    return group.kind != "person" and not group.is_nameless


def _merge_companies(groups: Groups, links: Iterable[Link], scratch: Scratch) -> None:
    @cache
    def linked(key: Callable[[str], str]) -> set[frozenset[str]]:
        """The few namesakes of which one owns the other. First asked for before any is merged."""
        ends = ((groups.at(one), groups.at(other)) for one, other in links)
        return {frozenset((a.key, b.key)) for a, b in ends if key(a.name) == key(b.name)}

    def merge(namesakes: list[Group], key: Callable[[str], str]) -> None:
        if 1 < len(namesakes) <= _MOST_NAMESAKES and not any(
            one.differs_by_number(other) or {one.key, other.key} in linked(key)
            for one, other in combinations(namesakes, 2)
        ):
            groups.merge(namesakes[0], namesakes[1:])

    for _, namesakes in _by(exact_key, filter(_is_company, groups), scratch):
        if any(group.kind == "organization" for group in namesakes):
            merge(namesakes, exact_key)
    # "Acme" is "Acme Ltd" if no other Acme is listed.
    for _, namesakes in _by(name_key, filter(_is_company, groups), scratch):
        if len(namesakes) == 2 and sum(bool(legal_family(g.name)) for g in namesakes) == 1:
            merge(namesakes, name_key)


def _among(key: Callable[[str], str], names: list[str], groups: Groups) -> dict[str, list[Group]]:
    """The companies that share a key with one of the names."""
    found: dict[str, list[Group]] = {key(name): [] for name in names}
    for group in filter(_is_company, groups) if found else ():
        if key(group.name) in found:
            found[key(group.name)].append(group)
    return found


def _find_companies(groups: Groups, extraction: Extraction) -> Iterator[Group]:
    """Each entity of the prose goes to the one group that fits it best, or to none."""
    in_prose = [each for each in extraction.entities.values() if each.kind == "organization"]
    names = [name for entity in in_prose for name in (entity.name, *entity.aliases)]
    by_name, by_loose_name = _among(name_key, names, groups), _among(loose_key, names, groups)
    claims: dict[Group, list[tuple[int, str]]] = defaultdict(list)
    for entity in in_prose:
        fits: dict[Group, int] = {}
        for name in (entity.name, *entity.aliases):
            # A short form such as "Acme" stands for the parent, and is no sign of an "Acme Ltd".
            if name == entity.name or legal_family(name):
                for group in by_name[name_key(name)]:
                    fits[group] = max(fits.get(group, 0), _fit(entity, name, group))
        for group in () if fits else by_loose_name[loose_key(entity.name)]:
            fits[group] = int(any(exact_key(n) == loose_key(n) for n in (entity.name, group.name)))
        best = max(fits.values(), default=0)
        chosen = [group for group, fit in fits.items() if fit == best]
        if best and len(chosen) == 1:
            claims[chosen[0]].append((best, entity.id))
    for group, claimants in claims.items():
        claimants.sort(reverse=True)
        if len(claimants) == 1 or claimants[0][0] > claimants[1][0]:
            yield replace(group, entity=claimants[0][1], kind="organization")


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


def _ties(groups: Groups, links: Iterable[Link], extraction: Extraction, scratch: Scratch) -> Ties:
    in_prose = ((s.subject, s.object) for s in extraction.statements if s.object)
    listed = ((_entity_id(groups.at(one)), _entity_id(groups.at(other))) for one, other in links)
    found: Sorter[str] = Sorter(scratch, str)
    for one, other in chain(in_prose, listed):
        found.add(one, other)
        found.add(other, one)
    ties = Table(scratch, list[str], found.groups())
    return lru_cache(maxsize=10_000)(lambda entity: frozenset(ties.get(entity, ())))


def _find_people(
    groups: Groups, links: Iterable[Link], extraction: Extraction, scratch: Scratch
) -> Iterator[Group]:
    """Merges namesakes, and gives the groups that are people of the prose."""
    in_prose = defaultdict(list)
    for entity in (entity for entity in extraction.entities.values() if entity.kind == "person"):
        for key in {_ends(name) for name in (entity.name, *entity.aliases) if " " in name}:
            in_prose[key].append(entity)
    people = (group for group in groups if group.kind != "organization" and not group.is_nameless)
    ties = None
    for key, namesakes in _by(_ends, people, scratch):
        if (len(namesakes) > 1 or key in in_prose) and len(namesakes) <= _MOST_NAMESAKES:
            ties = ties or _ties(groups, links, extraction, scratch)
            yield from _settle_namesakes(groups, namesakes, in_prose.get(key, ()), ties)


def _settle_namesakes(
    groups: Groups, namesakes: list[Group], in_prose: Sequence[Entity], ties: Ties
) -> Iterator[Group]:
    """Namesakes are one person if they are tied to the same party, or to two that are linked."""
    ids = {group.key: _entity_id(group) for group in namesakes}
    circles = {each: ties(each) for each in (*ids.values(), *(entity.id for entity in in_prose))}

    def are_near(one: str, other: str) -> bool:
        few, many = sorted((circles[one], circles[other]), key=len)
        return any(tie in many or not many.isdisjoint(ties(tie)) for tie in few)

    for (a, a_id), (b, b_id) in combinations(ids.items(), 2):
        if not are_near(a_id, b_id):
            continue
        first, second = groups.at(a), groups.at(b)
        is_alike = first != second and _middles_agree(first.name, second.name)
        if not is_alike or first.differs_by_number(second):
            continue
        # One who is as near to a third, whom the other is known not to be, could be either.
        thirds = (
            groups.at(c) for c, id in ids.items() if are_near(a_id, id) and are_near(b_id, id)
        )
        if all(first.differs_by_number(c) == second.differs_by_number(c) for c in thirds):
            circles[_entity_id(first)] |= circles[_entity_id(second)]
            groups.merge(replace(first, entity=_entity_id(first)), [second])
    matches = [
        (group, entity)
        for entity in in_prose
        for group in dict.fromkeys(map(groups.at, ids))
        if _middles_agree(group.name, entity.name) and are_near(_entity_id(group), entity.id)
    ]
    for group, entity in matches:
        if sum(group == g or entity is e for g, e in matches) == 1:
            yield replace(group, entity=entity.id, kind="person")


def _entity_id(group: Group) -> str:
    if group.entity:
        return group.entity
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
