"""Takes the forms that make a correction, and sends the user back to see its effect."""

import secrets
from collections import Counter

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from searchapp.corrections import actions
from searchapp.corrections.anchors import citations_of, spelling
from searchapp.corrections.records import Correction
from searchapp.web.forms import note, or_again, show
from searchapp.web.pages import corrections, facts
from searchapp.web.site import archive, entity_or_404, names_like, refuse_if_read_only

blueprint = Blueprint("correcting", __name__)
blueprint.before_request(refuse_if_read_only)


@blueprint.app_template_global()
def form_id() -> str:
    return secrets.token_hex(8)


def _show_fact(correction: Correction, fact_id: str) -> Response:
    if fact := archive().latest().fact(fact_id):
        return show(correction, "facts.page", fact_id=fact.id)
    return show(correction, "corrections.page")


def _show_entity(correction: Correction, entity_id: str) -> Response:
    if entity := archive().latest().entity(entity_id):
        return show(correction, "entities.page", entity_id=entity.id)
    return show(correction, "corrections.page")


def _fact_page(fact_id: str, **_: str) -> ResponseReturnValue:
    return facts.page(fact_id) if archive().fact(fact_id) else corrections.page()


@blueprint.post("/fact/<fact_id>")
@or_again(_fact_page)
def change_fact(fact_id: str) -> Response:
    action = request.form["action"]
    plain_actions = {"confirm": actions.confirm, "reject": actions.reject, "swap": actions.swap}
    if action in plain_actions:
        correction = plain_actions[action](archive(), fact_id, note())
    elif action == "status":
        status, end = request.form["status"], request.form.get("end", "")
        correction = actions.set_status(archive(), fact_id, status, note(), end=end)
    else:
        abort(400, "A fact can be confirmed, rejected, swapped or given another status.")
    return _show_fact(correction, fact_id)


@blueprint.post("/fact/<fact_id>/statement/<statement_id>/reject")
@or_again(_fact_page)
def reject_statement(fact_id: str, statement_id: str) -> Response:
    return _show_fact(actions.reject_statement(archive(), statement_id, note()), fact_id)


@blueprint.get("/entity/<entity_id>/correct")
def entity(entity_id: str) -> str:
    shown = entity_or_404(entity_id)
    other = request.values.get("other", "").strip()
    citations = list(citations_of(archive().view, shown.id))
    mistake = g.get("mistake")
    return render_template(
        "entity_correct.html",
        entity=shown,
        other=other,
        candidates=[found for found in names_like(other) if found.id != shown.id],
        namesakes=mistake.others if isinstance(mistake, actions.NameInUseError) else [],
        spellings=Counter(spelling(each, shown.id) for each in citations).most_common(),
        documents=list({each.document_id: each for each in citations}.values()),
    )


@blueprint.post("/entity/<entity_id>/rename")
@or_again(entity)
def rename(entity_id: str) -> Response:
    if into := request.form.get("into"):  # the name was in use, and the user took the offer
        return _show_entity(actions.merge(archive(), entity_id, into, note()), into)
    name, keep_apart = request.form["name"], "keep_apart" in request.form
    correction = actions.rename(archive(), entity_id, name, note(), keep_apart=keep_apart)
    return _show_entity(correction, entity_id)


@blueprint.post("/entity/<entity_id>/merge")
@or_again(entity)
def merge(entity_id: str) -> Response:
    into = request.form["into"]
    return _show_entity(actions.merge(archive(), entity_id, into, note()), into)


@blueprint.post("/entity/<entity_id>/split")
@or_again(entity)
def split(entity_id: str) -> Response:
    correction = actions.split(
        archive(),
        entity_id,
        names=request.form.getlist("names"),
        documents=request.form.getlist("documents"),
        new_name=request.form.get("new_name", "").strip() or None,
        note=note(),
    )
    return _show_entity(correction, entity_id)


@blueprint.post("/patterns/switch-off")
@or_again(corrections.page)
def switch_off() -> Response:
    type_, pattern = request.args["type"], request.args["pattern"]
    correction = actions.disable_pattern(archive(), type_, pattern, note())
    return show(correction, "browse.patterns", type=type_, pattern=pattern)
