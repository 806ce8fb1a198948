"""How much a request may send, and where it is held meanwhile."""

from io import BytesIO
from typing import IO, Any

from flask import Flask, Request, abort, request

from searchapp.web.site import site

LARGEST_REQUEST = 32 * 2**20
LARGEST_UPLOAD = 200_000_000  # of all the files that are added at a time
MOST_FILES = 1000
UPLOAD_LIMITS = f"{LARGEST_UPLOAD // 10**6} MB and {MOST_FILES:,} files at a time"
TOO_MUCH = (
    f"Nothing was added: the limit is {UPLOAD_LIMITS}. "
    "Add fewer, or use `askwho index` in a terminal."
)
LARGEST_UPLOAD_REQUEST = LARGEST_UPLOAD + 1000 * MOST_FILES  # with each file's headers
_MOST_FIELDS = 50  # of the form, besides its files


class _Request(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """In memory: the system's temporary folder is no place for the user's files."""
        return BytesIO()


def limit_requests(app: Flask) -> None:
    """Call it before the CSRF check is added, as that reads the request."""
    app.request_class = _Request
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST

    @app.before_request
    def allow_uploads() -> None:
        if request.endpoint == "document_changes.upload":
            if not site().changer:
                abort(403, "This server takes no uploads.")
            request.max_content_length = LARGEST_UPLOAD_REQUEST
            request.max_form_parts = MOST_FILES + _MOST_FIELDS
