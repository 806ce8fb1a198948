"""Takes the forms that make a correction, and sends the user back to see its effect."""

from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from searchapp.corrections import actions
from searchapp.corrections.records import Correction
from searchapp.web.site import archive

blueprint = Blueprint("correcting", __name__)


def _note() -> str:
    return request.form.get("note", "").strip()


def _show(correction: Correction, endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, made=correction.id, **values), 303)


def _show_fact(correction: Correction, fact_id: str) -> Response:
    if fact := archive().latest().fact(fact_id):
        return _show(correction, "facts.page", fact_id=fact.id)
    return _show(correction, "corrections.page")


def _show_entity(correction: Correction, entity_id: str) -> Response:
    if entity := archive().latest().entity(entity_id):
        return _show(correction, "entities.page", entity_id=entity.id)
    return _show(correction, "corrections.page")


@blueprint.post("/fact/<fact_id>")
def change_fact(fact_id: str) -> Response:
    action = request.form["action"]
    plain_actions = {"confirm": actions.confirm, "reject": actions.reject, "swap": actions.swap}
    if action in plain_actions:
        correction = plain_actions[action](archive(), fact_id, note=_note())
    elif action == "status":
        correction = actions.set_status(archive(), fact_id, request.form["status"], note=_note())
    else:
        abort(400, "A fact can be confirmed, rejected, swapped or given another status.")
    return _show_fact(correction, fact_id)


@blueprint.post("/fact/<fact_id>/statement/<statement_id>/reject")
def reject_statement(fact_id: str, statement_id: str) -> Response:
    return _show_fact(actions.reject_statement(archive(), statement_id), fact_id)


@blueprint.post("/entity/<entity_id>/rename")
def rename(entity_id: str) -> Response:
    correction = actions.rename(archive(), entity_id, request.form["name"], note=_note())
    return _show_entity(correction, entity_id)


@blueprint.post("/entity/<entity_id>/merge")
def merge(entity_id: str) -> Response:
    into = request.form["into"]
    return _show_entity(actions.merge(archive(), entity_id, into, note=_note()), into)


@blueprint.post("/entity/<entity_id>/split")
def split(entity_id: str) -> Response:
    correction = actions.split(
        archive(),
        entity_id,
        names=request.form.getlist("names"),
        documents=request.form.getlist("documents"),
        new_name=request.form.get("new_name", "").strip() or None,
        note=_note(),
    )
    return _show_entity(correction, entity_id)


@blueprint.post("/patterns/switch-off")
def switch_off() -> Response:
    type_, pattern = request.args["type"], request.args["pattern"]
    correction = actions.disable_pattern(archive(), type_, pattern)
    return _show(correction, "browse.patterns", type=type_, pattern=pattern)
