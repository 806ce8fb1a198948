"""What most needs a human eye, and what the last build changed."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from searchapp.corrections import actions, log, review, watching
from searchapp.corrections.news_wording import headline, was
from searchapp.index.news import News
from searchapp.web.forms import note, or_again, show
from searchapp.web.paging import Page, page_of
from searchapp.web.site import archive, refuse_if_read_only, site

blueprint = Blueprint("review", __name__, url_prefix="/review")
blueprint.before_request(refuse_if_read_only)

_SHOWN = 5  # of each kind, on the page that has them all
_NEWS_SHOWN = 8


@blueprint.app_template_global()
def names_watching(entity_id: str) -> list[str]:
    return watching.names_watching(archive(), entity_id)


@blueprint.get("")
def page() -> str:
    watched = watching.watched_entities(archive())
    lists: dict[str, Sequence[Any]] = {
        "corrections": review.questioned(archive()),
        "contradictions": review.contradictions(archive(), watched),
        "duplicates": review.duplicates(archive(), watched),
        "leads": review.leads(archive(), watched),
    }
    only = request.args.get("only") or None
    if only and only not in lists:
        abort(400, f"`only` must be one of {', '.join(lists)}.")
    news = News(archive(), watched)
    return render_template(
        "review.html",
        totals={kind: len(items) for kind, items in lists.items()},
        sections={only: page_of(lists[only])}
        if only
        else {kind: Page(items[:_SHOWN], len(items), 1, 1, 0) for kind, items in lists.items()},
        only=only,
        place=_place(),
        archive=archive(),
        telling_fact=review.telling_fact,
        watched=watched,
        watched_names=watching.watched_names(site().index_path),
        headline=headline(news),
        news=[(item, was(item)) for item in news[:_NEWS_SHOWN]],
        news_total=len(news),
    )


def _place() -> dict[str, Any]:
    """Where in the lists the user is, so that a decision leads back to there."""
    return {name: request.args[name] for name in ("only", "page", "at") if request.args.get(name)}


@blueprint.post("")
@or_again(page)
def decide() -> Response:
    action, _, target = request.form["decision"].partition(" ")
    if action == "undo":
        log.drop(site().index_path, {target})
        return redirect(url_for(".page", undone=1, **_place()), 303)
    if action == "merge":
        absorbed, _, kept = target.partition(" ")
        return show(actions.merge(archive(), absorbed, kept, note()), ".page", **_place())
    makers = {"confirm": actions.confirm, "reject": actions.reject, "dismiss": review.dismiss}
    make = makers.get(action) or abort(400, "That is no decision that this page takes.")
    return show(make(archive(), target, note()), ".page", **_place())


@blueprint.get("/news")
def news() -> str:
    found = News(archive(), watching.watched_entities(archive()))
    shown = page_of(found)
    return render_template(
        "news.html",
        headline=headline(found),
        shown=shown,
        items=[(item, was(item), archive().citations(item.fact, 1)) for item in shown.items],
        watched_names=watching.watched_names(site().index_path),
    )


@blueprint.post("/watch")
@or_again(news)
def watch() -> Response:
    for name in request.form.getlist("name"):
        watching.set_watched(site().index_path, name, watched="stop" not in request.form)
    if entity := archive().entity(request.args.get("entity", "")):
        return redirect(url_for("entities.page", entity_id=entity.id), 303)
    return redirect(url_for(".news" if "news" in request.args else ".page"), 303)
