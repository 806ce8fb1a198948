"""All that the archive says about one person, organisation or place."""

from flask import Blueprint, Response, abort, render_template

from searchapp.web import profile
from searchapp.web.graph import ownership_around
from searchapp.web.paging import page_of
from searchapp.web.replies import aside_from, download_list, first_of, list_of, wants_download
from searchapp.web.site import archive, entity_or_404

_FACTS_IN_A_SECTION = 6
_EVENTS_IN_THE_MARGIN = 20

blueprint = Blueprint("entities", __name__, url_prefix="/entity/<entity_id>")


@blueprint.get("")
def page(entity_id: str) -> str:
    entity = entity_or_404(entity_id)
    facts = archive().facts_about(entity.id)
    sections = profile.sections(entity, facts)
    return render_template(
        "entity.html",
        entity=entity,
        other_names=profile.other_names(entity),
        description=next(iter(sections[0].facts), None),
        corrected=archive().entity_marks(entity.id),
        sections=[
            (section, first_of(section.facts, _FACTS_IN_A_SECTION))
            for section in sections
            if section.facts
        ],
        set_aside=aside_from(archive().set_aside(entity.id)),
        graph=ownership_around(entity),
        events=profile.timeline(facts),
        shown_events=_EVENTS_IN_THE_MARGIN,
    )


@blueprint.get("/<name>")
def section(entity_id: str, name: str) -> str | Response:
    entity = entity_or_404(entity_id)
    sections = profile.sections(entity, archive().facts_about(entity.id))
    _, heading, facts = next((each for each in sections if each.name == name), None) or abort(404)
    reply = list_of(facts)
    if wants_download():
        return download_list(reply, f"{entity.name} {name}")
    return render_template("list.html", entity=entity, heading=heading, reply=reply)


@blueprint.get("/timeline")
def timeline(entity_id: str) -> str:
    entity = entity_or_404(entity_id)
    events = page_of(profile.timeline(archive().facts_about(entity.id)))
    return render_template("list.html", entity=entity, heading="Timeline", events=events)
