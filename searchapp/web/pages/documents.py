"""The list of documents, a document's full text with its facts marked, and its original."""

import re
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from searchapp.index import listing as stored
from searchapp.index import uploads
from searchapp.index.folder import IndexFolder
from searchapp.index.search import check_search
from searchapp.index.store import StoredDocument
from searchapp.web.marking import marked_text, marked_title
from searchapp.web.paging import page_of, year_filter
from searchapp.web.site import archive, document_or_404, site
from searchapp.web.tables import with_tables

_MOST_PROBLEMS = 100
# What a browser shows without running anything as our page. All else is only downloaded.
_SHOWN = {".pdf": "application/pdf", ".png": "image/png", ".webp": "image/webp"}
_SHOWN |= dict.fromkeys((".jpg", ".jpeg"), "image/jpeg")

blueprint = Blueprint("documents", __name__)


@blueprint.get("/documents")
def listing() -> ResponseReturnValue:
    if not IndexFolder(site().index_path).exists():
        return redirect(url_for("answers.page"))
    store = archive().store
    words = request.args.get("q", "")
    check_search(words, None, None)
    kind = next((kind for kind in stored.KINDS if kind == request.args.get("type")), None)
    # Paths and faults of this machine are nothing for the public to know.
    is_private = site().changer is not None
    source = request.args.get("origin") if is_private else None
    return render_template(
        "documents.html",
        documents=page_of(stored.DocumentList(store, words, kind, year_filter(), source)),
        kinds={kind: len(stored.DocumentList(store, kind=kind)) for kind in stored.KINDS},
        years=stored.years(store),
        sources=stored.sources(store) if is_private else [],
        problems=stored.problems(store, _MOST_PROBLEMS) if is_private else ([], 0),
    )


@blueprint.get("/document/<key>")
def page(key: str) -> str:
    document = document_or_404(key)
    at = re.fullmatch("([0-9]{1,10})-([0-9]{1,10})", request.args.get("at", ""))
    span = (int(at[1]), int(at[2])) if at else None
    found = archive().document_facts(key)
    citations = [citation for _, citation in found]
    own_title = document.title if document.title_as_read is None else document.title_as_read
    return render_template(
        "document.html",
        document=document,
        title=marked_title(own_title, citations),
        blocks=with_tables(document, marked_text(document, citations, span), citations, span),
        found=found,
        span=span,
        has_original=_original_of(document) is not None,
    )


def _original_of(document: StoredDocument) -> Path | None:
    """Not for the public: a file holds more than its text, such as who wrote it."""
    return None if site().read_only else uploads.original(site().index_path, document.file)


@blueprint.get("/document/<key>/original")
def original(key: str) -> Response:
    path = _original_of(document_or_404(key)) or abort(404, "This server has no such original.")
    shown_as = _SHOWN.get(path.suffix.lower())
    response = send_file(path, shown_as or "application/octet-stream", as_attachment=not shown_as)
    response.headers["Cache-Control"] = "no-store"
    return response
