"""Adding, dating, titling and removing documents, and marking them as the user's notes."""

from datetime import date

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from extractor.readers import Options
from extractor.readers.dates import Dates
from extractor.records.document import COLUMN_PARTS
from searchapp.corrections.erasure import resting_on
from searchapp.index import listing, uploads
from searchapp.index.store import StoredDocument
from searchapp.index.waiting import Edit, NotesMark, Removal, Upload
from searchapp.web import limits
from searchapp.web.changer import Changer
from searchapp.web.site import archive, document_or_404, site

LONGEST_TITLE = 300

blueprint = Blueprint("document_changes", __name__)


def _changer() -> Changer:
    kind = "the demo" if site().is_demo else "public"
    return site().changer or abort(
        403, f"This server is {kind}, so its documents stay as they are."
    )


@blueprint.before_request
def _refuse_if_fixed() -> None:
    _changer()


@blueprint.app_context_processor
def _limits() -> dict[str, object]:
    return {"limits": limits, "column_parts": COLUMN_PARTS}


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_much(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return render_template("error.html", error=RequestEntityTooLarge(limits.TOO_MUCH)), 413


def _typed(field: str) -> str:
    words = request.form.get(field, "").split()
    return "".join(filter(str.isprintable, " ".join(words)))


def _to_the_list() -> ResponseReturnValue:
    """With the filters of the list that the form was in."""
    filters = {name: request.args.get(name) for name in ("q", "type", "year", "origin", "page")}
    return redirect(url_for("documents.listing", **filters), 303)  # type: ignore[arg-type]


@blueprint.get("/documents/activity")
def activity() -> str:
    return render_template("parts/activity.html")


@blueprint.post("/documents")
def upload() -> ResponseReturnValue:
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files:
        abort(400, "Choose at least one file to add.")
    if len(files) > limits.MOST_FILES:
        abort(413)
    columns = {part: heading for part in COLUMN_PARTS if (heading := _typed(f"column-{part}"))}
    options = Options(_typed("text_column") or None, _typed("company") or None, columns)
    names = [file.filename or "" for file in files]
    change = Upload(names, options, is_notes="notes" in request.form)
    _changer().submit(change, [file.stream for file in files])
    return _to_the_list()


def _edit_form(document: StoredDocument, mistake: str | None = None) -> str:
    count = len(listing.keys_in_file(archive().store, document.file))
    return render_template("document_edit.html", document=document, count=count, mistake=mistake)


@blueprint.get("/document/<key>/edit")
def edit_form(key: str) -> str:
    return _edit_form(document_or_404(key))


@blueprint.post("/document/<key>/edit")
def edit(key: str) -> ResponseReturnValue:
    document = document_or_404(key)
    title = _typed("title") if "title" in request.form else document.title
    if title.split() == document.title.split():
        title = document.title
    elif len(title) > LONGEST_TITLE:
        return _edit_form(document, f"A title may have {LONGEST_TITLE} characters at most."), 400
    written = _typed("date") if "date" in request.form else document.date
    try:
        day = Dates().read(written) if written else None
    except ValueError:
        mistake = f"“{_typed('date')[:80]}” is not a whole, clear date. Write it as 2021-03-25."
        return _edit_form(document, mistake), 400
    # Tomorrow is today in another time zone.
    if day and day != document.date and (date.fromisoformat(day) - date.today()).days > 1:
        return _edit_form(document, f"{day} is in the future. Check the year."), 400
    _changer().submit(Edit(document.file, key, title, day))
    return _to_the_list()


@blueprint.post("/document/<key>/restore")
def restore(key: str) -> ResponseReturnValue:
    document = document_or_404(key)
    title = document.title if document.title_as_read is None else document.title_as_read
    day = document.date if document.date_as_read is None else document.date_as_read
    _changer().submit(Edit(document.file, key, title, day or None))
    return _to_the_list()


@blueprint.post("/document/<key>/notes")
def mark_file(key: str) -> ResponseReturnValue:
    _changer().submit(NotesMark(document_or_404(key).file, "notes" in request.form))
    return _to_the_list()


@blueprint.post("/documents/notes")
def mark_source() -> ResponseReturnValue:
    path = request.form.get("source", "")
    if path not in {source.path for source in listing.sources(archive().store)}:
        abort(404, "This archive has no such source.")
    _changer().submit(NotesMark(path, "notes" in request.form))
    return _to_the_list()


@blueprint.route("/document/<key>/remove", methods=["GET", "POST"])
def remove(key: str) -> ResponseReturnValue:
    document = document_or_404(key)
    in_file = listing.keys_in_file(archive().store, document.file)
    keys = in_file if "whole" in request.args else [key]
    corrections = resting_on(archive(), keys)
    if request.method == "POST":
        erased = [each.id for each in corrections] if "erase" in request.form else []
        _changer().submit(Removal(document.file, keys, erased))
        return _to_the_list()
    return render_template(
        "document_remove.html",
        document=document,
        count=len(keys),
        others=len(in_file) - len(keys),
        is_upload=uploads.is_upload(document.file),
        corrections=corrections,
    )
