"""A document's full text, with its facts marked."""

import re

from flask import Blueprint, render_template, request

from searchapp.web.marking import marked_text, marked_title
from searchapp.web.site import archive, document_or_404
from searchapp.web.tables import with_tables

blueprint = Blueprint("documents", __name__)


@blueprint.get("/document/<key>")
def page(key: str) -> str:
    document = document_or_404(key)
    at = re.fullmatch("([0-9]{1,10})-([0-9]{1,10})", request.args.get("at", ""))
    span = (int(at[1]), int(at[2])) if at else None
    found = archive().document_facts(key)
    citations = [citation for _, citation in found]
    return render_template(
        "document.html",
        document=document,
        title=marked_title(document.title, citations),
        blocks=with_tables(document, marked_text(document, citations, span), citations, span),
        found=found,
        span=span,
    )
