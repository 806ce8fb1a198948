"""The list of corrections, with undo, export and import."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from extractor.errors import AskwhoError
from searchapp.corrections import log, review
from searchapp.corrections.records import Correction
from searchapp.web.forms import or_again
from searchapp.web.paging import page_of
from searchapp.web.site import archive, refuse_if_read_only, site

blueprint = Blueprint("corrections", __name__, url_prefix="/corrections")
# Notes and rejected claims are the newsroom's own, so the public does not even read them.
blueprint.before_request(refuse_if_read_only)


@blueprint.app_template_global()
def correction_just_made() -> Correction | None:
    """The one that the URL names, so that its page can offer to undo it."""
    made = request.args.get("made")
    if not made or site().read_only:
        return None
    return next((each for each, _ in archive().corrections() if each.id == made), None)


@blueprint.get("")
def page() -> str:
    corrections = sorted(archive().corrections(), key=lambda each: not each[1])[::-1]
    return render_template(
        "corrections.html",
        corrections=page_of(corrections),
        lapsed=sum(not applies for _, applies in corrections),
        questioned={each.correction.id for each in review.questioned(archive())},
        imported=request.args.get("imported", type=int),
    )


@blueprint.post("/<correction_id>/undo")
def undo(correction_id: str) -> ResponseReturnValue:
    log.drop(site().index_path, {correction_id})  # gone already, after a double click
    return redirect(url_for(".page", undone=1), 303)


@blueprint.get("/export")
def export() -> Response:
    return Response(
        log.export_corrections(site().index_path),
        mimetype="application/jsonl",
        headers={"Content-Disposition": "attachment; filename=askwho-corrections.jsonl"},
    )


@blueprint.post("/import")
@or_again(page)
def import_file() -> ResponseReturnValue:
    upload = request.files.get("file")
    if not upload:
        raise AskwhoError("Choose a file of corrections to import.")
    added = log.import_corrections(site().index_path, upload.read(), upload.filename or "")
    return redirect(url_for(".page", imported=added), 303)
