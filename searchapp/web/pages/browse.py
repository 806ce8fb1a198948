"""The archive at large: its owners, its categories and its patterns."""

from collections import Counter

from flask import Blueprint, Response, render_template, request

from extractor.records import Pattern
from searchapp.web.paging import page_of
from searchapp.web.replies import download_list, list_of, wants_download
from searchapp.web.site import archive

_ROWS = 25
_EXAMPLES = 4

blueprint = Blueprint("browse", __name__)


def _busiest_first() -> list[Pattern]:
    return sorted(archive().patterns(), key=lambda pattern: -pattern.support)


@blueprint.get("/browse")
def page() -> str:
    known = _busiest_first()
    busiest = {p.type: p for p in reversed(known) if p.example and p.enabled}.values()
    return render_template(
        "browse.html",
        owners=archive().largest_owners(_ROWS),
        categories=archive().commonest_categories(_ROWS),
        facts_by_type=archive().overview().facts_by_type,
        pattern_counts=Counter(pattern.type for pattern in known),
        busiest=sorted(busiest, key=lambda pattern: -pattern.support)[:_EXAMPLES],
    )


@blueprint.get("/category/<path:name>")
def category(name: str) -> str | Response:
    reply = list_of(archive().roles(name))
    if wants_download():
        return download_list(reply, name)
    return render_template("list.html", entity=None, heading=f"Every {name}", reply=reply)


@blueprint.get("/patterns")
def patterns() -> str:
    known = _busiest_first()
    wanted = {name: request.args.get(name) for name in ("type", "origin", "pattern")}
    chosen = [
        pattern
        for pattern in known
        if all(not value or getattr(pattern, name) == value for name, value in wanted.items())
    ]
    return render_template(
        "patterns.html",
        patterns=page_of(chosen),
        types=Counter(pattern.type for pattern in known),
        origins=Counter(pattern.origin for pattern in known),
    )
