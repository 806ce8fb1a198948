"""The HTML pages, a module for each kind."""

from searchapp.web.pages import (
    answers,
    browse,
    correcting,
    corrections,
    documents,
    entities,
    facts,
    reports,
    search,
)

BLUEPRINTS = [
    module.blueprint
    for module in (
        answers,
        browse,
        correcting,
        corrections,
        documents,
        entities,
        facts,
        reports,
        search,
    )
]
