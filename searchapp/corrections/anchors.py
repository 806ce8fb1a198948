"""Describes entities and facts so that they are found again when their ids have changed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, product, starmap

from extractor.entities.keys import legal_family, name_key, name_words
from extractor.facts import Fact
from extractor.facts.assemble import LEAD_SUFFIX, claim_of, pair_id
from extractor.facts.fact import digest
from extractor.records import Entity, Kind
from searchapp.corrections.marks import is_users
from searchapp.corrections.records import DOCUMENTS_LISTED, EntityRef, FactRef
from searchapp.index.schema import Citation
from searchapp.index.view import View

_SPELLINGS_KEPT = 3


def sentence_digest(citation: Citation) -> str:
    return digest(citation.sentences[0].text)


def rests_on(citation: Citation, digest_of_sentence: str) -> bool:
    """Any of its sentences will do, as a rebuild may find more of them or another that decides."""
    return any(digest(each.text) == digest_of_sentence for each in citation.sentences)


def is_part_of(citation: Citation, document_ids: Collection[str]) -> bool:
    """A later release may cut a document into articles, whose ids add "#1" and so on to its own."""
    own = citation.document_id
    return own in document_ids or ("#" in own and own.rpartition("#")[0] in document_ids)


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


def document_ids(citations: Iterable[Citation]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(citation.document_id for citation in citations))


def unseen(citations: Iterable[Citation], listed: Sequence[str], day: str | None) -> list[Citation]:
    """Those of documents that came after a correction. A full list may have been cut short."""
    known, is_whole = set(listed), len(listed) != DOCUMENTS_LISTED
    return [
        each
        for each in citations
        if not (is_part_of(each, known) or is_users(each))
        if is_whole or (each.date or "") > (day or "")
    ]


def entity_ref(view: View, entity: Entity) -> EntityRef:
    citations = list(islice(citations_of(view, entity.id), 10 * DOCUMENTS_LISTED))
    spellings = tuple(commonest_spellings(citations, entity.id)[:_SPELLINGS_KEPT])
    split_by = next(
        (split for split, new in view.changes.split_off.items() if new == entity.id), None
    )
    documents = document_ids(citations)[:DOCUMENTS_LISTED]
    return EntityRef(entity.name, entity.kind, entity.id, spellings, documents, split_by)


def fact_ref(view: View, fact: Fact) -> FactRef:
    citations = view.citations(fact.id)
    is_aside = fact.id.endswith(LEAD_SUFFIX) and view.fact(fact.id.removesuffix(LEAD_SUFFIX))

    def spellings(entity_id: str) -> tuple[str, ...]:
        return tuple(commonest_spellings(citations, entity_id)[:_SPELLINGS_KEPT])

    target = None
    if fact.object and fact.object_name and fact.object_kind:
        target = EntityRef(fact.object_name, fact.object_kind, fact.object, spellings(fact.object))
    return FactRef(
        type=fact.type,
        subject=EntityRef(
            fact.subject_name, fact.subject_kind, fact.subject, spellings(fact.subject)
        ),
        object=target,
        field=None if target else fact.object_name,
        category=fact.category,
        bid=fact.is_bid,
        stance=claim_of(citations[0]),
        statuses=tuple(sorted({each.status for each in citations})) if is_aside else (),
        documents=document_ids(citations),
    )


def _goes_by(entity: Entity, name: str) -> bool:
    return name_words(name) in map(name_words, (entity.name, *entity.aliases))


def _called(view: View, name: str, kind: Kind) -> list[Entity]:
    found = view.names.with_form("name", name_key(name))
    if kind == "person" and not found:
        # One who was known by a surname alone may have gained a first name.
        return view.names.with_form("surname", name_key(name))
    return found


def namesakes(view: View, name: str, kind: Kind | None = None) -> list[Entity]:
    """Those that go by a name. Acme AG is no namesake of Acme Ltd, but a bare Acme is."""
    family = legal_family(name)
    return [
        entity
        for entity in view.names.with_form("name", name_key(name))
        if kind is None or (entity.kind == "person") == (kind == "person")
        if not family or legal_family(entity.name) in ("", family) or _goes_by(entity, name)
    ]


def counterparts(view: View, entity_id: str) -> set[str]:
    parties = (party for f in view.facts_about(entity_id) for party in (f.subject, f.object))
    return {party for party in parties if party and party != entity_id}


def _parties(view: View, ref: EntityRef) -> list[str]:
    """Only the closest matches, since one story may say the same of Acme NV and of Acme Plc."""
    parties: list[Entity] = []
    for name in (ref.name, *ref.spellings):
        if not any(_goes_by(party, name) for party in parties):
            found = _called(view, name, ref.kind)
            own = [entity for entity in found if name_words(entity.name) == name_words(name)]
            parties += own or [entity for entity in found if _goes_by(entity, name)] or found
    return [party.id for party in parties]


def _with_same_id(view: View, ref: EntityRef) -> Entity | None:
    """Only a lead: a rebuild can give the id to a namesake, so the documents must agree too."""
    entity = view.entity(ref.id)
    return entity if entity and entity.name == ref.name else None


def find_entity(view: View, ref: EntityRef) -> Entity | None:
    """A name is enough for the only company that has it. Otherwise the documents must agree."""
    if ref.split_by:
        return view.entity(view.changes.split_off.get(ref.split_by, ""))
    unchanged = _with_same_id(view, ref)
    agreeing = (is_part_of(each, ref.documents) for each in citations_of(view, ref.id))
    if unchanged and (not ref.documents or any(agreeing)):
        return unchanged
    names = (ref.name, *ref.spellings)
    candidates = list(
        dict.fromkeys(each for name in names for each in _called(view, name, ref.kind))
    )
    named = [entity for entity in candidates if _goes_by(entity, ref.name)]
    if len(named) == 1 and "person" not in (ref.kind, named[0].kind):
        return named[0]

    def shared_documents(entity: Entity) -> int:
        cited = citations_of(view, entity.id)
        return len({each.document_id for each in cited if is_part_of(each, ref.documents)})

    shared = {entity: count for entity in candidates if (count := shared_documents(entity))}
    return max(shared, key=lambda entity: (entity in named, shared[entity]), default=None)


def _is_stated_in(view: View, pair: str, documents: Sequence[str]) -> bool:
    return any(is_part_of(each, documents) for _, own in view.pair(pair) for each in own)


def find_pairs(view: View, ref: FactRef) -> list[str]:
    """The pairs that a fact has become: more than one if a party has come apart."""

    def pair_of(subject: str, target: str | None) -> str:
        directed = view.directed.get(ref.type, True)
        return pair_id(ref.type, subject, target, ref.field, ref.category, directed)

    if all(_with_same_id(view, party) for party in (ref.subject, ref.object) if party):
        unchanged = pair_of(ref.subject.id, ref.object.id if ref.object else None)
        if _is_stated_in(view, unchanged, ref.documents):
            return [unchanged]
    targets: Sequence[str | None] = _parties(view, ref.object) if ref.object else [None]
    possible = set(starmap(pair_of, product(_parties(view, ref.subject), targets)))
    found = sorted(filter(view.pair, possible))
    shared = [pair for pair in found if _is_stated_in(view, pair, ref.documents)]
    # Two names together are no coincidence, but a name and a job may be a namesake's.
    return shared or (found if len(found) == 1 and ref.object else [])
