"""What goes into the extractor and what comes out of it."""

from extractor.records.document import AnalyzedDocument, Document
from extractor.records.extraction import Entity, Extraction, Feedback, Pattern
from extractor.records.stake import Stake
from extractor.records.statement import Statement
from extractor.records.terms import IS_A, OWNERSHIP, Deal, Firmness, Kind, Origin, Span, Status

__all__ = [
    "IS_A",
    "OWNERSHIP",
    "AnalyzedDocument",
    "Deal",
    "Document",
    "Entity",
    "Extraction",
    "Feedback",
    "Firmness",
    "Kind",
    "Origin",
    "Pattern",
    "Span",
    "Stake",
    "Statement",
    "Status",
]
