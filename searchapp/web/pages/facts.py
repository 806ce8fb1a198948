"""One fact, with every sentence that states it and why it was taken."""

from flask import Blueprint, Response, render_template

from extractor.facts.fact import pair_of_fact
from searchapp.corrections.marks import is_users
from searchapp.web.paging import page_of
from searchapp.web.profile import history
from searchapp.web.replies import aside_from, download, first_of, wants_csv
from searchapp.web.site import archive, fact_or_404

blueprint = Blueprint("facts", __name__, url_prefix="/fact/<fact_id>")


@blueprint.get("")
def page(fact_id: str) -> str | Response:
    fact = fact_or_404(fact_id)
    if wants_csv():
        return download([fact], f"{fact.subject_name} {fact.object_name or fact.category}")
    [answer] = first_of([fact], 1).answers
    others = (each for each in archive().set_aside(fact.subject) if each.id != fact.id)
    return render_template(
        "fact.html",
        ended_by=answer.links[0].ended_by,
        set_aside=aside_from(f for f in others if pair_of_fact(f.id) == pair_of_fact(fact.id)),
        fact=fact,
        is_users=is_users,
        citations=page_of(archive().citations(fact)),
        events=history(fact),
        can_swap=archive().relation_types().get(fact.type, False),
    )


@blueprint.get("/card")
def card(fact_id: str) -> str:
    """The part of a page that the graph shows for an arrow."""
    [answer] = first_of([fact_or_404(fact_id)], 1).answers
    return render_template("parts/card.html", item=answer)
