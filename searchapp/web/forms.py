"""What all forms that correct something share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from extractor.errors import AskwhoError
from extractor.facts.fact import digest
from searchapp.corrections.actions import Note, Sent
from searchapp.corrections.records import Correction

Handler = Callable[..., ResponseReturnValue]


def note() -> Note:
    """The same form with the same values is the same correction, so a double click makes one."""
    text = request.form.get("note", "").strip()
    if not request.form.get("once"):
        return text
    return Sent(text, digest(request.full_path, sorted(request.form.lists()))[:8])


def show(correction: Correction, endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, made=correction.id, **values), 303)


def or_again(page: Callable[..., ResponseReturnValue]) -> Callable[[Handler], Handler]:
    """After a mistake, show the form's page again, with the message and with what was typed."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def handle(**values: str) -> ResponseReturnValue:
            try:
                return handler(**values)
            except AskwhoError as error:
                g.mistake = error
                return make_response(page(**values), 400)

        return handle

    return decorate
