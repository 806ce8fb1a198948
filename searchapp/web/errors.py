"""Every failure as a page, or as JSON under /api/."""

from flask import Flask, Response, json, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import BadRequest, HTTPException, ServiceUnavailable

from extractor.errors import AskwhoError
from searchapp.web.site import site


def _respond(error: HTTPException) -> Response:
    response = Response(status=error.code, headers=error.get_headers())
    if request.path.startswith("/api/"):
        response.content_type = "application/json"
        response.set_data(json.dumps({"error": error.description, "status": error.code}))
    else:
        response.set_data(render_template("error.html", error=error))
    return response


def _stale_form(_: CSRFError) -> Response:
    return _respond(
        BadRequest(
            "Nothing was changed: the form's CSRF token is missing or out of date. "
            "Go back, reload the page and try again."
        )
    )


def _mendable(error: AskwhoError) -> Response:
    """A write fails on what was asked. A read fails only on the state of the index."""
    if request.method == "POST":
        return _respond(BadRequest(str(error)))
    # The message names a folder, which is nothing for the public to know.
    reason = "The archive is not ready. Try again later." if site().read_only else str(error)
    return _respond(ServiceUnavailable(reason))


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, _respond)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(AskwhoError, _mendable)
