"""The form for a fact of the user's own, which also changes a stake or a date."""

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from werkzeug import Response

from extractor.facts import Fact
from extractor.records import IS_A, OWNERSHIP, RELATIVE
from searchapp.corrections import adding
from searchapp.corrections.adding import Typed, WhichPartyError
from searchapp.corrections.marks import DOCUMENT_PREFIX
from searchapp.corrections.review import telling_fact
from searchapp.corrections.values import stake_as_typed
from searchapp.questions.stakes import size
from searchapp.web.forms import note, or_again, show
from searchapp.web.site import archive, entity_or_404, fact_or_404, refuse_if_read_only

blueprint = Blueprint("adding", __name__)

_NEW = "new:"  # and then a kind, as the choice for a name that the archive does not have
_VERBS = {
    OWNERSHIP: "owns, or holds a stake in",
    IS_A: "has a role at",
    RELATIVE: "is a relative of",
    "partnership_with": "is a partner of",
    "competitor_of": "is a rival of",
    "supplier_of": "supplies",
}


def _fields_of(fact: Fact) -> dict[str, str]:
    """Without its dates: the start of the old stake is not that of a new one."""
    return {
        "subject": fact.subject_name,
        "subject_id": f"{fact.subject} {fact.subject_name}",
        "object": fact.object_name or "" if fact.object else "",
        "object_id": f"{fact.object} {fact.object_name}" if fact.object else "",
        "type": fact.type,
        "role": fact.category or "",
        "stake": size(fact.stake) or stake_as_typed(fact.stake) or "",
        "field": "" if fact.object else fact.object_name or "",
        "indirect": "yes" * fact.is_indirect,
        "joint": "yes" * fact.is_joint,
        "status": fact.status,
    }


@blueprint.get("/add")
def page() -> str:
    refuse_if_read_only()
    changed = fact_or_404(request.args["fact"]) if "fact" in request.args else None
    values = request.form.to_dict() or (_fields_of(changed) if changed else {})
    if not values and "entity" in request.args:
        entity = entity_or_404(request.args["entity"])
        side = "subject" if entity.kind == "person" else "object"
        values = {side: entity.name, f"{side}_id": f"{entity.id} {entity.name}"}
    mistake = g.get("mistake")
    unclear = mistake if isinstance(mistake, WhichPartyError) else None
    types = dict.fromkeys((OWNERSHIP, IS_A, *archive().relation_types()))
    return render_template(
        "add.html",
        changed=changed,
        values=values,
        types={each: _VERBS.get(each, each.replace("_", " ")) for each in types},
        unclear=unclear,
        candidates=[(e, telling_fact(archive(), e)) for e in unclear.candidates] if unclear else [],
    )


def _party(side: str) -> dict[str, str]:
    """A choice among namesakes comes with the name that it was made for, and lapses with it."""
    name = request.form.get(side, "")
    choice, _, chosen_for = request.form.get(f"{side}_id", "").partition(" ")
    if not choice or chosen_for.split() != name.split():
        return {side: name}
    if choice.startswith(_NEW):
        return {side: name, f"new_{side}": choice.removeprefix(_NEW)}
    chosen = archive().entity(choice)
    return {side: chosen.id if chosen else name}


@blueprint.post("/add")
@or_again(page)
def add() -> Response:
    fields = {name: request.form.get(name, "") for name in Typed._fields}
    typed = Typed(**fields | _party("subject") | _party("object"))
    correction = adding.add(archive(), typed, note())
    found = archive().latest().view.find((("document", DOCUMENT_PREFIX + correction.id),))
    if found:
        return show(correction, "facts.page", fact_id=found[0].id)
    return show(correction, "corrections.page")


@blueprint.get(f"/document/{DOCUMENT_PREFIX}<correction_id>")
def source(correction_id: str) -> Response:
    """A statement of the user's has no document, so its link leads to its fact."""
    found = archive().view.find((("document", DOCUMENT_PREFIX + correction_id),))
    if not found:
        abort(404, "That correction was undone.")
    return redirect(url_for("facts.page", fact_id=found[0].id))
