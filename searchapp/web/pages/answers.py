"""The home page, and the answers to a question."""

from flask import Blueprint, Response, render_template, request

from extractor.errors import AskwhoError
from extractor.records import Entity
from searchapp.index.folder import IndexFolder
from searchapp.questions.forms import FORMS
from searchapp.questions.names import description
from searchapp.web.graph import graph_for
from searchapp.web.replies import download_list, reply_to, wants_download
from searchapp.web.site import archive, site
from searchapp.web.suggestions import example_questions

_MOST_NAMESAKES = 200

blueprint = Blueprint("answers", __name__)


@blueprint.get("/")
def page() -> str | Response:
    folder = IndexFolder(site().index_path)
    if not folder.exists():
        return render_template("no_index.html", obstacle=_obstacle(folder))
    question = request.args.get("q", "")
    if not question.strip():
        examples = example_questions(archive())
        return render_template("home.html", overview=archive().overview(), examples=examples)
    reply = reply_to(question)
    if wants_download():
        return download_list(reply, reply.reading)
    return render_template(
        "answer.html",
        reply=reply,
        graph=graph_for(reply),
        namesakes=[(name, found) for name in reply.typed_names if (found := _namesakes(name))],
        examples=example_questions(archive()) if reply.forms else (),
    )


def _namesakes(typed: str) -> list[tuple[Entity, str]]:
    """All that go by a name, also those that the answers leave out, each told apart by a role."""
    entities = [match.entity for match in archive().named(typed)][:_MOST_NAMESAKES]
    return [(each, description(archive(), each)) for each in entities] if len(entities) > 1 else []


def _obstacle(folder: IndexFolder) -> str | None:
    """Why no index could be built there."""
    try:
        folder.check_format()
    except AskwhoError as error:
        return str(error)
    return None


@blueprint.get("/help")
def forms() -> str:
    return render_template("help.html", forms=FORMS)
