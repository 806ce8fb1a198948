"""The JSON API, as docs/api.md describes it."""

from itertools import islice
from typing import Any

from flask import Blueprint, abort, request

from extractor.facts import Fact, is_stale
from extractor.records import Entity
from searchapp.index.schema import Citation
from searchapp.index.store import StoredDocument
from searchapp.questions import wording
from searchapp.questions.names import description
from searchapp.web.graph import ownership_around
from searchapp.web.pages.search import results
from searchapp.web.paging import Page, page_of
from searchapp.web.replies import reply_to
from searchapp.web.site import archive, document_or_404, entity_or_404, fact_or_404, names_like
from searchapp.web.suggestions import completions

Json = dict[str, Any]

_FACT_FIELDS = (
    *("id", "type", "subject", "subject_name", "object", "object_name", "category", "status"),
    *("percent", "control", "as_of", "confidence", "sources", "corrected"),
    *("standing", "doubt", "speakers"),
)
_SENTENCES_WITH_A_FACT = 3

blueprint = Blueprint("api", __name__, url_prefix="/api")


def _paging(page: Page[Any]) -> Json:
    return {"total": page.total, "page": page.page, "pages": page.pages}


def _entity(entity: Entity) -> Json:
    return {
        "id": entity.id,
        "name": entity.name,
        "kind": entity.kind,
        "aliases": entity.aliases,
        "former_names": [{"name": name, "date": date} for name, date in entity.former_names],
        "documents": entity.document_count,
    }


def _fact(fact: Fact, evidence: list[Citation]) -> Json:
    return {
        **{field: getattr(fact, field) for field in _FACT_FIELDS},
        "percent_min": fact.stake and fact.stake.low,
        "percent_max": fact.stake and fact.stake.high,
        "indirect": fact.is_indirect,
        "joint": fact.is_joint,
        "disputed": fact.is_disputed,
        "stale": is_stale(fact.as_of, archive().newest_date),
        "ended_by": fact.successor and fact.successor.fact,
        "text": wording.sentence(fact),
        "evidence": [_evidence(citation) for citation in evidence],
    }


def _with_best_sentences(fact: Fact) -> Json:
    return _fact(fact, archive().citations(fact, _SENTENCES_WITH_A_FACT))


def _evidence(citation: Citation) -> Json:
    return {
        "statement": citation.id,
        "document": citation.document_id,
        "key": citation.document,
        "title": citation.title,
        "date": citation.date,
        "url": citation.url,
        "page": citation.page,
        "ocr": citation.ocr,
        "sentence": citation.sentence,
        "sentences": [each.text for each in citation.sentences],
        "span": citation.span,
        "status": citation.status,
        "pattern": citation.pattern,
    }


def _document(document: StoredDocument) -> Json:
    fields = ("key", "id", "title", "date", "url")
    return {field: getattr(document, field) for field in fields} | {"notes": document.is_notes}


@blueprint.get("/ask")
def ask() -> Json:
    return reply_to(request.args.get("q", "")).as_json()


@blueprint.get("/search")
def search() -> Json:
    return results().as_json()


@blueprint.get("/suggest")
def suggest() -> Json:
    found = completions(archive(), request.args.get("q", ""))
    return {
        "suggestions": [
            _entity(entity) | {"completion": text, "description": description(archive(), entity)}
            for entity, text in found
        ]
    }


@blueprint.get("/entities")
def entities() -> Json:
    if name := request.args.get("q", "").strip():
        found = page_of(names_like(name))
        return {"entities": [_entity(entity) for entity in found.items], **_paging(found)}
    positions = page_of(range(archive().overview().entities))
    listed = islice(archive().entities(), positions.offset, positions.offset + len(positions.items))
    return {"entities": [_entity(entity) for entity in listed], **_paging(positions)}


@blueprint.get("/entities/<entity_id>")
def entity(entity_id: str) -> Json:
    found = entity_or_404(entity_id)
    facts = page_of(archive().facts_about(found.id))
    aside = archive().set_aside(found.id)
    return {
        **_entity(found),
        "corrected": archive().entity_marks(found.id),
        "facts": list(map(_with_best_sentences, facts.items)),
        "claims": [_with_best_sentences(fact) for fact in aside if not fact.doubt],
        "leads": [_with_best_sentences(fact) for fact in aside if fact.doubt],
        **_paging(facts),
    }


@blueprint.get("/facts/<fact_id>")
def fact(fact_id: str) -> Json:
    found = fact_or_404(fact_id)
    citations = page_of(archive().citations(found))
    return {**_fact(found, list(citations.items)), **_paging(citations)}


@blueprint.get("/documents")
def documents() -> Json:
    total = archive().overview().documents
    if own_id := request.args.get("id"):
        found = page_of(archive().documents(0, total, own_id))
        return {"documents": [_document(document) for document in found.items], **_paging(found)}
    positions = page_of(range(total))
    listed = archive().documents(positions.offset, len(positions.items))
    return {"documents": [_document(document) for document in listed], **_paging(positions)}


@blueprint.get("/documents/<key>")
def document(key: str) -> Json:
    found = document_or_404(key)
    facts = page_of(archive().document_facts(key))
    return {
        **_document(found),
        "source": found.source,
        "text": found.text,
        "page_starts": found.page_starts,
        "facts": [_fact(fact, [citation]) for fact, citation in facts.items],
        **_paging(facts),
    }


@blueprint.get("/graph")
def graph() -> Json:
    entity = entity_or_404(request.args.get("id") or abort(400, "`id` must name an entity."))
    return ownership_around(entity) or {"focus": [], "nodes": [], "links": [], "total": 0}
