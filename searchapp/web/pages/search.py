"""Plain search of the documents' words."""

from flask import Blueprint, abort, render_template, request

from extractor.errors import AskwhoError
from searchapp.index.search import Results, check_search, search
from searchapp.web.marking import cut
from searchapp.web.paging import page_number, page_size
from searchapp.web.site import archive

blueprint = Blueprint("search", __name__)


def results() -> Results:
    """Of the search that the URL asks for."""
    text = request.args.get("q", "")
    since, until = (request.args.get(name, "").strip() or None for name in ("since", "until"))
    try:
        check_search(text, since, until)
    except AskwhoError as error:
        abort(400, str(error))
    store = archive().store
    return search(store, text, since=since, until=until, page=page_number(), per_page=page_size())


@blueprint.get("/search")
def page() -> str:
    found = results()
    passages = [cut(hit.passage, [("subject", span) for span in hit.marks]) for hit in found.hits]
    return render_template("search.html", results=found, passages=passages)
