"""The report on an entity or on an answer, as a page and as a Word file."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, abort, render_template, request, url_for

from searchapp.web import report
from searchapp.web.paging import status_filter, year_filter
from searchapp.web.replies import attachment, file_name, reply_to
from searchapp.web.site import archive, entity_or_404

_LARGEST_DIAGRAM = 24 * 2**20
_Pictures = Annotated[list[bytes], msgspec.Meta(max_length=100)]

# A POST brings the diagram, which only a browser can draw. It stores and changes nothing.
blueprint = Blueprint("reports", __name__)


@blueprint.route("/entity/<entity_id>/report", methods=["GET", "POST"])
def entity(entity_id: str) -> str | Response:
    found = entity_or_404(entity_id)
    back = url_for("entities.page", entity_id=found.id)
    return _respond(report.on_entity(found, _choices()), back)


@blueprint.route("/report", methods=["GET", "POST"])
def answer() -> str | Response:
    question = request.args.get("q", "").strip() or abort(400, "`q` must hold a question.")
    reply = reply_to(question, page=1, per_page=report.MOST_ROWS)
    filters = {"status": status_filter(), "year": year_filter()}
    in_words = [f"the {name} “{value}”" for name, value in filters.items() if value]
    back = url_for("answers.page", q=question, status=status_filter(), year=year_filter())
    return _respond(report.on_reply(reply, _choices(), in_words), back)


def _choices() -> report.Choices:
    ids = dict.fromkeys(request.args.get("drawn", "").split())
    if len(ids) > report.MOST_ROWS:
        abort(400, f"A report draws at most {report.MOST_ROWS} links. Close some names first.")
    # An old address may name what has since been rejected or put in doubt.
    facts = {fact.id: fact for fact in map(archive().fact, ids) if fact}
    drawn = [fact for fact in facts.values() if fact.is_sound and fact.object]
    return report.Choices(drawn, with_leads=request.args.get("leads") == "1")


def _respond(gathered: report.Gathered, back: str) -> str | Response:
    title = f"report {gathered.report.title}"
    if request.args.get("format") != "docx":
        return render_template(
            "report.html", **gathered._asdict(), back=back, file_name=file_name(title)
        )
    from searchapp.export import word  # not at the server's start, which it would slow

    return attachment(word.word_file(gathered.report, _pictures()), word.MEDIA_TYPE, title, "docx")


def _pictures() -> list[bytes]:
    request.max_content_length = _LARGEST_DIAGRAM
    try:
        pictures: list[bytes] = msgspec.json.decode(request.get_data() or b"[]", type=_Pictures)
    except msgspec.DecodeError as error:
        abort(400, f"The diagram must be a JSON list of PNG files in Base64: {error}.")
    return pictures
