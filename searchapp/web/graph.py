"""Facts as the nodes and links that the graph's script draws."""

from collections.abc import Sequence
from typing import Any

from flask import url_for

from extractor.facts import Fact, is_stale, rank
from extractor.records import OWNERSHIP, Entity
from extractor.records.stake import CONTROL, UNSIZED
from searchapp.questions import stakes, wording
from searchapp.web.site import archive

# On either side of one entity. A taller drawing would pass the canvas limits of phones.
MOST_LINKS = 200


def graph_of(facts: Sequence[Fact], focus: Sequence[Entity]) -> dict[str, Any] | None:
    """None where no fact joins two entities. `focus` is drawn first and stands out."""
    links = list({fact.id: fact for fact in facts if fact.object}.values())
    if not links:
        return None
    parties = {fact.subject: (fact.subject_name, fact.subject_kind) for fact in links}
    objects = {fact.object: (fact.object_name, fact.object_kind) for fact in links}
    nodes = objects | parties
    directed = archive().relation_types()
    return {
        "focus": [entity.id for entity in focus if entity.id in nodes],
        "nodes": [
            {"id": id_, "name": name, "kind": kind, "url": url_for("entities.page", entity_id=id_)}
            for id_, (name, kind) in nodes.items()
        ],
        "links": [_link(fact, directed.get(fact.type, True)) for fact in links],
        "total": len(links),
    }


def ownership_around(entity: Entity) -> dict[str, Any] | None:
    """An entity's owners and holdings: the current and controlling ones first."""
    owners = archive().facts(object=entity.id, type=OWNERSHIP)
    holdings = archive().facts(subject=entity.id, type=OWNERSHIP)
    best = [fact for side in (owners, holdings) for fact in sorted(side, key=_weight)[:MOST_LINKS]]
    graph = graph_of(best, [entity])
    return graph and graph | {"total": len(owners) + len(holdings)}


def _weight(fact: Fact) -> tuple[object, ...]:
    status, *support = rank(fact)
    return (status, not fact.is_well_attested, not fact.control, *support)


def _link(fact: Fact, is_directed: bool) -> dict[str, Any]:
    if fact.category:
        label = relation = fact.category or ""
    elif fact.type != OWNERSHIP:
        label = relation = fact.type.replace("_", " ")
    else:
        # A bare arrow reads as "owns", so any other holding has to say what it is.
        relation = stakes.size(fact.stake) or stakes.label(fact.stake)
        label = "" if fact.stake == CONTROL else "stake" if fact.stake == UNSIZED else relation
    is_old = is_stale(fact.as_of, archive().newest_date)
    badge = wording.badge(fact.standing, fact.status, fact.as_of, is_old)
    # The saved image has no table beside it, so an arrow carries its own reservations.
    notes = {
        "indirect": fact.is_indirect,
        "disputed": fact.is_disputed and fact.status == "current",
        badge.removeprefix("planned, "): badge != fact.status,
    }
    return {
        "id": fact.id,
        "source": fact.subject,
        "target": fact.object,
        "ownership": fact.type == OWNERSHIP,
        "directed": is_directed,
        "status": fact.status,
        "label": ", ".join(filter(None, [label, *filter(notes.get, notes)])),
        "stale": badge != fact.status,
        "relation": relation,
        "when": wording.when(fact.as_of),
        "url": url_for("facts.page", fact_id=fact.id),
        "card": url_for("facts.card", fact_id=fact.id),
    }
