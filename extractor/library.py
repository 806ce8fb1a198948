"""Askwho's extractor as a library: texts in, statements out."""

import sys
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from extractor.corpus import extract
from extractor.document.analysis import Analyzer
from extractor.document.syntax.download import ensure_model
from extractor.records import AnalyzedDocument, Document, Statement
from extractor.records.statement import LEAST_CONFIDENCE
from extractor.relations.types import RelationType


def extract_statements(
    texts: Iterable[str | Document],
    *,
    model: str | None = None,
    relations: Mapping[str, RelationType] = MappingProxyType({}),
) -> list[Statement]:
    """What the texts say, in their order. A string's `document` is its position, from "0" on."""
    given = [texts] if isinstance(texts, str) else texts
    documents = [
        Document(str(i), text) if isinstance(text, str) else text for i, text in enumerate(given)
    ]
    model = ensure_model(model, lambda message: print(message, file=sys.stderr))
    analyses = Analyzer(model).analyze([(document.title, document.prose) for document in documents])
    analyzed = [
        AnalyzedDocument(d.id, d.id, d.date, analysis)
        for d, analysis in zip(documents, analyses, strict=True)
    ]
    position = {document.id: i for i, document in enumerate(documents)}
    statements = extract(analyzed, model=model, relations=relations).statements
    sound = (s for s in statements if s.confidence >= LEAST_CONFIDENCE and s.stance == "stated")
    return sorted(sound, key=lambda statement: position[statement.document])
