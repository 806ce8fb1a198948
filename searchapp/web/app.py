"""Puts the app together."""

import mimetypes
import secrets
from pathlib import Path

from flask import Flask
from flask_wtf import CSRFProtect
from jinja2 import StrictUndefined

from searchapp.index.archive import Archive
from searchapp.index.folder import IndexFolder
from searchapp.web import api, errors, filters, pages
from searchapp.web.access import Access
from searchapp.web.changer import Changer
from searchapp.web.downloads import queue_downloads
from searchapp.web.guards import guard
from searchapp.web.limits import limit_requests
from searchapp.web.site import Site

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the assets inside the package. A checkout has them at its top level.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
# Windows takes these from its registry, where ".js" is often plain text, which no browser runs.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(index_path: Path, access: Access, port: int, *, is_demo: bool = False) -> Flask:
    for extension, media_type in _TYPES.items():
        mimetypes.add_type(media_type, extension)
    app = Flask(__name__, template_folder=_ASSETS / "templates", static_folder=_ASSETS / "static")
    app.config.update(
        # It signs only CSRF tokens, so a new one at each start loses nothing and none is stored.
        SECRET_KEY=secrets.token_bytes(32),
        # Browsers share cookies across ports, so two servers would overwrite each other's.
        SESSION_COOKIE_NAME=f"askwho-{port}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=access.password is not None,
        WTF_CSRF_TIME_LIMIT=None,
    )
    changer = None if access.public or is_demo else Changer(IndexFolder(index_path))
    site = Site(index_path, Archive(index_path), access.public, is_demo, changer)
    app.extensions["askwho"] = site

    guard(app, access)
    limit_requests(app)
    CSRFProtect(app)
    errors.register(app)
    for blueprint in (*pages.BLUEPRINTS, api.blueprint):
        app.register_blueprint(blueprint)
    queue_downloads(app)

    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.filters.update(filters.FILTERS)
    app.jinja_env.globals.update(filters.GLOBALS, site=site)
    return app
