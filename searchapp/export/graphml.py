"""GraphML for Gephi: an entity a node, and a fact an edge with its best source."""

from collections.abc import Iterator, Mapping
from html import escape

from extractor.facts import Fact, is_stale
from searchapp.export.labels import dated_label, unlinked_role
from searchapp.export.selection import Selection
from searchapp.export.xml_text import xml_text
from searchapp.index.schema import Citation
from searchapp.questions.stakes import extent
from searchapp.questions.wording import sentence

_KEYS = {
    "node": dict.fromkeys(("label", "kind", "roles"), "string"),
    "edge": {
        **dict.fromkeys(("label", "type", "category", "status", "stake", "summary"), "string"),
        **dict.fromkeys(("as_of", "start_date", "end_date", "corrected", "standing"), "string"),
        **dict.fromkeys(("sentence", "document", "date", "url"), "string"),
        **dict.fromkeys(("percent", "percent_min", "percent_max", "confidence"), "double"),
        **dict.fromkeys(("control", "mutual", "indirect", "joint"), "boolean"),
        **dict.fromkeys(("disputed", "stale", "ocr"), "boolean"),
        **dict.fromkeys(("sources", "page"), "int"),
    },
}


def export(selection: Selection) -> Iterator[bytes]:
    return (f"{line}\n".encode() for line in _lines(selection))


def _lines(selection: Selection) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in _KEYS.items():
        for name, type in keys.items():
            yield f'<key id="{owner}_{name}" for="{owner}" attr.name="{name}" attr.type="{type}"/>'
    # All edges are directed, as NetworkX refuses a mixed graph; `mutual` marks those that are not.
    yield '<graph edgedefault="directed">'
    yield from _nodes(selection)
    newest = selection.archive.newest_date
    directed = selection.archive.relation_types()
    for fact, citations in selection.cited_facts():
        if fact.object:
            yield _edge(fact, citations[0], newest, mutual=not directed.get(fact.type, True))
    yield "</graph>"
    yield "</graphml>"


def _nodes(selection: Selection) -> Iterator[str]:
    nodes: dict[str, tuple[str | None, str | None, list[str]]] = {}
    for fact in selection.facts():
        *_, roles = nodes.setdefault(fact.subject, (fact.subject_name, fact.subject_kind, []))
        if fact.object:
            nodes.setdefault(fact.object, (fact.object_name, fact.object_kind, []))
        else:
            roles.append(unlinked_role(fact))
    for id, (name, kind, roles) in nodes.items():
        data = _data("node", {"label": name, "kind": kind, "roles": "; ".join(roles)})
        yield f'<node id="{_text(id)}">{data}</node>'


def _edge(fact: Fact, source: Citation, newest: str | None, mutual: bool) -> str:
    values = {
        "label": dated_label(fact, newest),
        "type": fact.type,
        "category": fact.category,
        "status": fact.status,
        "percent": fact.percent,
        "percent_min": fact.stake and fact.stake.low,
        "percent_max": fact.stake and fact.stake.high,
        "stake": extent(fact.stake),
        "control": fact.control,
        "mutual": mutual,
        "indirect": fact.is_indirect,
        "joint": fact.is_joint,
        "disputed": fact.is_disputed,
        "stale": is_stale(fact.as_of, newest),
        "standing": fact.standing,
        "summary": sentence(fact),
        "as_of": fact.as_of,
        "start_date": fact.start,
        "end_date": fact.end,
        "confidence": fact.confidence,
        "sources": fact.sources,
        "corrected": ", ".join(fact.corrected),
        "sentence": source.sentence,
        "document": source.document_id,
        "date": source.date,
        "page": source.page,
        "ocr": source.ocr,
        "url": source.url,
    }
    ends = f'source="{_text(fact.subject)}" target="{_text(fact.object)}"'
    # Gephi merges the edges between two nodes unless this attribute tells them apart.
    label = f'label="{_text(values["label"])}"'
    return f'<edge id="{_text(fact.id)}" {ends} {label}>{_data("edge", values)}</edge>'


def _data(owner: str, values: Mapping[str, object]) -> str:
    return "".join(
        f'<data key="{owner}_{name}">{_text(value)}</data>'
        for name, value in values.items()
        if value is not None and value != ""
    )


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return escape(xml_text(str(value)))
