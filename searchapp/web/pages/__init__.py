"""The HTML pages, a module for each kind."""

from searchapp.web.pages import (
    adding,
    answers,
    browse,
    correcting,
    corrections,
    document_changes,
    documents,
    entities,
    facts,
    reports,
    review,
    search,
)

BLUEPRINTS = [
    module.blueprint
    for module in (
        adding,
        answers,
        browse,
        correcting,
        corrections,
        document_changes,
        documents,
        entities,
        facts,
        reports,
        review,
        search,
    )
]
