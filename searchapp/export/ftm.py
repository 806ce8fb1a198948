"""FollowTheMoney entities for Aleph and OpenSanctions tools, one a line and each id once.

Those tools show a link as a fact whatever its status, so only what holds, or held until a known
date, gets a schema of its own. Anything else is an UnknownLink whose role says what it is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import sha256

from msgspec.structs import astuple

from extractor.facts import Fact
from extractor.records import IS_A, OWNERSHIP, RELATIVE, Entity
from extractor.vocabulary import words
from searchapp.cli.terminal import printable
from searchapp.export.jsonl import json_line
from searchapp.export.labels import link_label, unlinked_role
from searchapp.export.selection import Selection
from searchapp.index.schema import Citation
from searchapp.questions.stakes import extent
from searchapp.questions.wording import sentence, series

Values = str | Sequence[str | None] | None

# Every organisation is a Company, as only that can be owned; a place takes part as its state.
_SCHEMAS = {"person": "Person", "organization": "Company", "location": "PublicBody"}
_ENDS = {
    "Ownership": ("owner", "asset"),
    "Directorship": ("director", "organization"),
    "Employment": ("employee", "employer"),
    "Family": ("relative", "person"),
    "UnknownLink": ("subject", "object"),
}
# The model's limits on a value's length.
_LONGEST = {
    **dict.fromkeys(("name", "alias", "weakAlias", "previousName"), 384),
    **dict.fromkeys(("summary", "description"), 65_000),
    "sourceUrl": 4096,
}
_LONGEST_STRING = 1024
_WEB_ADDRESS = re.compile(r"https?://[\w.-]+\.\w+(?::\d{1,4})?(?:[/?#]\S{0,3000})?")


def export(selection: Selection) -> Iterator[bytes]:
    documents: set[str] = set()
    # The parties come last, as any fact may still add a role to one.
    roles: dict[str, list[str]] = defaultdict(list)
    proofs: dict[str, list[str]] = defaultdict(list)
    for fact, citations in selection.cited_facts():
        for citation in citations:
            if citation.document not in documents:
                documents.add(citation.document)
                yield _document(citation)
        if fact.object:
            yield from _link(fact, citations)
            roles.setdefault(fact.subject, [])
            roles.setdefault(fact.object, [])
            # Aleph's model has no `proof` on a link, so the parties lead to its documents too.
            proofs[fact.subject] += _proof(citations[:1])
            proofs[fact.object] += _proof(citations[:1])
        else:
            roles[fact.subject].append(unlinked_role(fact))
            proofs[fact.subject] += _proof(citations)
    for id, own_roles in roles.items():
        if entity := selection.archive.entity(id):
            yield _party(entity, own_roles, proofs[id])


def _document(citation: Citation) -> bytes:
    return _entity(
        "Document",
        _id("document", citation.document),
        fileName=citation.document_id,
        title=citation.title,
        publishedAt=citation.date,
        sourceUrl=_web_address(citation),
    )


def _party(entity: Entity, roles: list[str], proof: list[str]) -> bytes:
    return _entity(
        _SCHEMAS[entity.kind],
        _id("party", entity.id),
        name=entity.name,
        # Screening tools match on an alias, which a bare surname or initials are too weak for.
        alias=[alias for alias in entity.aliases if " " in alias],
        weakAlias=[alias for alias in entity.aliases if " " not in alias],
        previousName=[name for name, _ in entity.former_names],
        proof=proof,
        **{"position" if entity.kind == "person" else "description": roles},
    )


def _link(fact: Fact, citations: Sequence[Citation]) -> Iterator[bytes]:
    parties = [_id("party", id) for id in (fact.subject, fact.object)]
    evidence: dict[str, Values] = {
        "status": fact.status,
        "summary": sentence(fact),
        "description": [_quotation(citation) for citation in citations],
        "proof": _proof(citations),
        "recordId": [citation.document_id for citation in citations],
        "sourceUrl": [_web_address(citation) for citation in citations],
    }
    if fact.corrected:
        evidence["summary"] = f"{sentence(fact)} {series(fact.corrected).capitalize()} by a user."
    if fact.type == "sued" and fact.is_sound and fact.status in ("current", "former"):
        case = _id("case", fact.id)
        name = f"{fact.subject_name} v. {fact.object_name}"
        records = evidence.pop("recordId")
        yield _entity("CourtCase", case, _context(fact), name=name, **evidence)
        for role, party in zip(("plaintiff", "defendant"), parties, strict=True):
            seat = {"case": case, "party": party, "role": role, "proof": evidence["proof"]}
            yield _entity("CourtCaseParty", _id(role, fact.id), **seat, recordId=records)
        return
    schema = _schema(fact)
    details: dict[str, Values] = dict(zip(_ENDS[schema], parties, strict=True))
    is_plain = fact.category and schema != "UnknownLink" and not fact.is_disputed
    label = fact.category if is_plain else link_label(fact)
    details["relationship" if schema == "Family" else "role"] = label
    if schema == "Family":
        del evidence["status"]  # the schema has none
    if schema == "Ownership":
        details["ownershipType"] = extent(fact.stake)
        figure = 100 if fact.is_whole else fact.percent
        details["percentage"] = f"{figure:g}" if figure and not fact.is_joint else None
    dates = {"date": fact.as_of, "startDate": fact.start, "endDate": fact.end}
    yield _entity(schema, _id("link", fact.id), _context(fact), **details, **dates, **evidence)


def _context(fact: Fact) -> dict[str, object]:
    """What the model has no property for, so that Askwho reads its own export back whole."""
    stake = fact.stake
    return {
        "type": fact.type,
        "status": fact.status,
        "standing": fact.standing,
        "confidence": fact.confidence,
        "category": fact.category,
        "stake": stake and astuple(stake),
        "indirect": fact.is_indirect,
        "joint": fact.is_joint,
    }


def _schema(fact: Fact) -> str:
    if not fact.is_sound:
        return "UnknownLink"
    holds = fact.status == "current" or (fact.status == "former" and fact.end is not None)
    if holds and fact.type == RELATIVE and fact.subject_kind == fact.object_kind == "person":
        return "Family"
    if holds and fact.object_kind == "organization":
        if fact.type == OWNERSHIP:
            return "Ownership"
        if fact.type == IS_A and fact.subject_kind == "person":
            return _job_schema(re.findall(r"\w+", (fact.category or "").lower()))
    return "UnknownLink"


def _job_schema(role: list[str]) -> str:
    is_director = "director" in role and words("board_director", "ftm").issuperset(role)
    if is_director or not words("board", "ftm").isdisjoint(role):
        return "Directorship"
    return "Employment" if words("no_job", "ftm").isdisjoint(role[-1:]) else "UnknownLink"


def _quotation(citation: Citation) -> str:
    page = f"page {citation.page}" if citation.page else None
    source = filter(
        None,
        (
            citation.title,
            citation.document_id,
            page,
            "OCR" if citation.ocr else None,
            citation.date or "undated",
            *(f"{mark} by a user" for mark in citation.corrected),
        ),
    )
    return f"{citation.sentence} ({', '.join(source)})"


def _proof(citations: Sequence[Citation]) -> list[str]:
    return [_id("document", citation.document) for citation in citations]


def _web_address(citation: Citation) -> str | None:
    return citation.url if _WEB_ADDRESS.fullmatch(citation.url or "") else None


def _id(kind: str, own_id: str | None) -> str:
    """The model allows only letters, digits and hyphens, and gives a dot a meaning of its own."""
    return f"askwho-{kind}-{sha256(str(own_id).encode()).hexdigest()[:20]}"


def _entity(schema: str, id: str, context: object = None, /, **properties: Values) -> bytes:
    filled = {}
    for name, values in properties.items():
        longest = _LONGEST.get(name, _LONGEST_STRING)
        listed = [values] if isinstance(values, str) else values or ()
        if texts := [printable(value)[:longest].strip() for value in listed if value]:
            filled[name] = list(dict.fromkeys(texts))
    entity = {"id": id, "schema": schema, "properties": filled}
    return json_line({**entity, "askwho": context} if context else entity)
