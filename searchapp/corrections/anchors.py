"""Describes entities and facts without their ids, and finds them again in a later build."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product

from extractor.entities.keys import name_key, name_words
from extractor.facts import Fact
from extractor.facts.assemble import pair_id
from extractor.facts.fact import BID_SUFFIX, digest
from extractor.records import Entity
from searchapp.corrections.records import EntityRef, FactRef
from searchapp.index.schema import Citation
from searchapp.index.view import View

_DOCUMENTS_KEPT = 20
_SPELLINGS_KEPT = 3


def sentence_digest(citation: Citation) -> str:
    return digest(citation.sentence)


def spelling(citation: Citation, entity_id: str) -> str:
    """What the document calls one of the statement's parties."""
    return citation.subject_text if citation.subject == entity_id else citation.object_text or ""


def commonest_spellings(citations: Iterable[Citation], entity_id: str) -> list[str]:
    counts = Counter(spelling(citation, entity_id) for citation in citations)
    return sorted(filter(None, counts), key=lambda text: (-counts[text], -len(text), text))


def citations_of(view: View, entity_id: str) -> Iterator[Citation]:
    return (
        citation for fact in view.facts_about(entity_id) for citation in view.citations(fact.id)
    )


def _document_ids(citations: Iterable[Citation]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.document_id for citation in citations))[:_DOCUMENTS_KEPT]


def entity_ref(view: View, entity: Entity) -> EntityRef:
    citations = list(islice(citations_of(view, entity.id), 10 * _DOCUMENTS_KEPT))
    spellings = tuple(commonest_spellings(citations, entity.id)[:_SPELLINGS_KEPT])
    return EntityRef(entity.name, entity.kind, spellings, _document_ids(citations))


def fact_ref(fact: Fact, citations: list[Citation]) -> FactRef:
    def spellings(entity_id: str) -> tuple[str, ...]:
        return tuple(commonest_spellings(citations, entity_id)[:_SPELLINGS_KEPT])

    target = None
    if fact.object and fact.object_name and fact.object_kind:
        target = EntityRef(fact.object_name, fact.object_kind, spellings(fact.object))
    return FactRef(
        type=fact.type,
        subject=EntityRef(fact.subject_name, fact.subject_kind, spellings(fact.subject)),
        object=target,
        field=None if target else fact.object_name,
        category=fact.category,
        bid=fact.id.endswith(BID_SUFFIX),
        documents=_document_ids(citations),
    )


def _candidates(view: View, ref: EntityRef) -> list[Entity]:
    keys = dict.fromkeys(map(name_key, (ref.name, *ref.spellings)))
    found = [entity for key in keys for entity in view.names.with_form("name", key)]
    if ref.kind == "person" and not found:
        # One who was known by a surname alone may have gained a first name.
        found = view.names.with_form("surname", name_key(ref.name))
    return list(dict.fromkeys(found))


def _goes_by(entity: Entity, name: str) -> bool:
    return name_words(name) in map(name_words, (entity.name, *entity.aliases))


def find_entity(view: View, ref: EntityRef) -> Entity | None:
    """A name is enough for the only company that has it. Otherwise the documents must agree."""
    candidates = _candidates(view, ref)
    named = [entity for entity in candidates if _goes_by(entity, ref.name)]
    if len(named) == 1 and "person" not in (ref.kind, named[0].kind):
        return named[0]

    def shared_documents(entity: Entity) -> int:
        return len(
            {each.document_id for each in citations_of(view, entity.id)} & set(ref.documents)
        )

    shared = {entity: count for entity in candidates if (count := shared_documents(entity))}
    return max(shared, key=lambda entity: (entity in named, shared[entity]), default=None)


def find_pairs(view: View, ref: FactRef) -> list[str]:
    """The pairs that a fact has become: more than one if a party has come apart."""
    subjects = _candidates(view, ref.subject)
    targets = [entity.id for entity in _candidates(view, ref.object)] if ref.object else [None]
    directed = view.directed.get(ref.type, True)
    ids = {
        pair_id(ref.type, subject.id, target, ref.field, ref.category, directed)
        for subject, target in product(subjects, targets)
    }
    documents = {
        pair: {citation.document_id for _, citations in cited for citation in citations}
        for pair in sorted(ids)
        if (cited := view.pair(pair))
    }
    shared = [pair for pair, own in documents.items() if own.intersection(ref.documents)]
    # Two names together are no coincidence, but a name and a job may be a namesake's.
    return shared or (list(documents) if len(documents) == 1 and ref.object else [])
