"""Facts as the nodes and links that the graph's script draws."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from flask import url_for

from extractor.facts import Fact, rank
from extractor.records import OWNERSHIP, RELATIVE, Entity
from extractor.records.stake import CONTROL, UNSIZED
from searchapp.export import labels
from searchapp.questions import stakes, wording
from searchapp.questions.reply import Reply
from searchapp.web.replies import facts_in
from searchapp.web.site import archive, site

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
    facts, total = best_ownership(entity, MOST_LINKS)
    graph = graph_of(facts, [entity])
    return graph and graph | {"total": total}


def best_ownership(entity: Entity, on_a_side: int) -> tuple[list[Fact], int]:
    """An entity's owners and holdings, current and controlling ones first, and the count of all."""
    owners = archive().facts(object=entity.id, type=OWNERSHIP)
    holdings = archive().facts(subject=entity.id, type=OWNERSHIP)
    best = [fact for side in (owners, holdings) for fact in sorted(side, key=_weight)[:on_a_side]]
    return best, len(owners) + len(holdings)


def graph_for(reply: Reply) -> dict[str, Any] | None:
    entity = portrayed_by(reply)
    return ownership_around(entity) if entity else graph_of(links_in(reply), reply.entities)


def portrayed_by(reply: Reply) -> Entity | None:
    """The entity, where the question is only who or what it is."""
    is_portrait = reply.kind in ("summary", "who_is") and len(reply.entities) == 1
    return reply.entities[0] if is_portrait else None


def links_in(reply: Reply) -> list[Fact]:
    return [
        fact
        for fact in facts_in(reply)
        if fact.object and (fact.type == OWNERSHIP or reply.kind == "connection")
    ]


def provenance() -> str:
    """The line that dates a picture or a report."""
    today = wording.date_in_words(date.today().isoformat())
    if site().is_demo:
        return f"Made with Askwho on {today}, from invented documents."
    newest = archive().newest_date
    until = f"documents up to {wording.date_in_words(newest)}" if newest else "undated documents"
    return f"Made with Askwho on {today}, from {until}."


def _weight(fact: Fact) -> tuple[object, ...]:
    status, *support = rank(fact)
    return (status, not fact.is_well_attested, not fact.control, *support)


def _link(fact: Fact, is_directed: bool) -> dict[str, Any]:
    if fact.category:
        label = relation = f"{fact.category} of" if fact.type == RELATIVE else fact.category
    elif fact.type != OWNERSHIP:
        label = relation = fact.type.replace("_", " ")
    elif fact.is_merger:
        label = relation = "merger"
    else:
        # A bare arrow reads as "owns", so any other holding has to say what it is.
        relation = stakes.size(fact.stake) or stakes.label(fact.stake)
        label = "" if fact.stake == CONTROL else "stake" if fact.stake == UNSIZED else relation
    notes = labels.standing(fact, archive())
    # The saved image has no table beside it, so an arrow carries its own reservations.
    words = [label, *labels.manner(fact), *(each for each in notes if each != "current")]
    return {
        "id": fact.id,
        "source": fact.subject,
        "target": fact.object,
        "ownership": fact.type == OWNERSHIP,
        "directed": is_directed,
        "status": fact.status,
        "label": ", ".join(filter(None, words)),
        "text": wording.sentence(fact),
        "standing": ", ".join(notes),
        "stale": notes[0] != fact.status,
        "relation": relation,
        "when": wording.when(fact.as_of),
        "url": url_for("facts.page", fact_id=fact.id),
        "card": url_for("facts.card", fact_id=fact.id),
    }
